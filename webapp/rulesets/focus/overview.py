"""What the page always shows: tokens, the round's cards, the characters' initiative and the turn order."""

from dataclasses import replace
from itertools import groupby

from webapp.engine.display import Group, Panel, Token
from webapp.engine.fields import LARGEST_NUMBER
from webapp.engine.kinds import kind_name
from webapp.engine.widgets.basic import Entry, Roster, Text
from webapp.engine.widgets.controls import Counter
from webapp.rulesets.focus.cards import holders
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.turn import acting_order, yet_to_act

_MOST_LISTED = 8


def tokens(dungeon: Dungeon) -> list[Token]:
    return [
        replace(Token.of(dungeon, figure), pip="E" if figure.elite else "", pip_shade="white")
        for figure in dungeon.units
    ]


def table_panels(dungeon: Dungeon) -> list[Panel]:
    return [*_cards_panel(dungeon), *_initiative_panel(dungeon)]


def _cards_panel(dungeon: Dungeon) -> list[Panel]:
    entries = [
        Entry(name, name, f"move {one.move}, attack {one.attack}")
        for name, one in sorted(holders(dungeon).items())
    ]
    hint = [] if dungeon.turn else [Text("Pick a card to set it for this round.")]
    return [Panel("Monster cards", widgets=[Roster(entries), *hint])] if entries else []


def _initiative_panel(dungeon: Dungeon) -> list[Panel]:
    """In a crowd, each character's initiative is set in its own panel instead."""
    counters = [
        Counter(one.label, one.initiative, 0, LARGEST_NUMBER, "card", (one.id, "initiative"))
        for one in dungeon.players
    ]
    return [Panel("Initiative", widgets=counters)] if 0 < len(counters) <= _MOST_LISTED else []


def turn_order(dungeon: Dungeon, acting: str | None) -> list[Group]:
    done = set(dungeon.turn.done if dungeon.turn else ())
    following = next((monster.id for monster in yet_to_act(dungeon) if monster.id != acting), None)

    def entry(monster: Figure) -> Entry:
        if dungeon.turn and monster.id == acting:
            return Entry(monster.id, monster.label, "acting", "acting")
        if monster.id in done:
            return Entry(monster.id, monster.label, "done", "quiet")
        return Entry(
            monster.id, monster.label, "next" if monster.id == following else "elite" * monster.elite
        )

    runs = groupby(acting_order(dungeon), lambda monster: (kind_name(dungeon, monster), monster.initiative))
    return [Group(kind, f"initiative {initiative}", [*map(entry, run)]) for (kind, initiative), run in runs]
