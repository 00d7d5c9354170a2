"""What the page always shows: tokens, the round's cards, the characters' initiative and the turn order."""

from dataclasses import replace

from webapp.engine import ActingGroup, Panel, Participant, Token
from webapp.engine.display.widgets import Entry, EntryList, NumberInput, Text
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.engine.model.kinds import kind_name
from webapp.rulesets.focus import cards, order
from webapp.rulesets.focus.model import Dungeon

_MOST_LISTED = 8


def tokens(dungeon: Dungeon) -> list[Token]:
    return [
        replace(Token.of(dungeon, figure), pip="E" if figure.elite else "", pip_shade="white")
        for figure in map(dungeon.as_played, dungeon.units)
    ]


def table_panels(dungeon: Dungeon) -> list[Panel]:
    return [*_cards_panel(dungeon), *_initiative_panel(dungeon)]


def _cards_panel(dungeon: Dungeon) -> list[Panel]:
    entries = [
        Entry(name, name, cards.summary(dungeon, one) or "base stats")
        for name, one in sorted(cards.holders(dungeon).items())
    ]
    hint = [] if dungeon.turn else [Text("Pick a card to set it for this round.")]
    return [Panel("Monster cards", widgets=[EntryList(entries), *hint])] if entries else []


def _initiative_panel(dungeon: Dungeon) -> list[Panel]:
    if len(dungeon.players) > _MOST_LISTED:
        return [Panel("Initiative", widgets=[Text("Pick a character to set its initiative for this round.")])]
    counters = [
        NumberInput(one.label, one.initiative, 0, LARGEST_NUMBER, "card", (one.id, "initiative"))
        for one in map(dungeon.as_played, dungeon.players)
    ]
    return (
        [Panel("Initiative", widgets=[*counters, Text("A change lasts for this round.")])] if counters else []
    )


def acting_groups(dungeon: Dungeon) -> list[ActingGroup]:
    begun = dungeon.turn.kind if dungeon.turn else None
    types = order.types(dungeon)
    open_on = [one.initiative for one in types if one.waiting and one.kind != begun]

    def note(one: order.MonsterType) -> str:
        is_tied = one.waiting and one.kind != begun and open_on.count(one.initiative) > 1
        return f"initiative {one.initiative}{', tied' if is_tied else ''}"

    def members(one: order.MonsterType) -> list[Participant]:
        return [Participant(it.id, it.label, "elite" * it.elite) for it in one.members]

    return [ActingGroup(kind_name(dungeon, one.members[0]), members(one), note(one)) for one in types]
