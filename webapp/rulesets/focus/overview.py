"""What the page always shows: tokens, the round's cards, the characters' initiative and the turn order."""

from webapp.engine import ActingGroup, Panel, Participant, Token, art, kinds
from webapp.engine.display.widgets import Entry, EntryList, NumberInput, Text
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.focus import cards, initiative
from webapp.rulesets.focus.model import Dungeon
from webapp.rulesets.focus.phrases import only_if

GLYPHS: dict[str, art.Glyph] = {
    "spikes": {"path": "m-18 15v-4l6-17 6 17 6-21 6 21 6-17 6 17v4z", "filled": True},
    "flame": {
        "path": "m1-13c1 8 12 12 12 21a13 11 0 0 1-26 0c0-4 2-7 5-10c0 4 2 5 3 6c0-7 1-13 6-17z",
        "filled": True,
    },
    "frost": {"path": "m0-11v30m-13-22.5l26 15m0-15l-26 15m9-21l4 4 4-4m-8 27l4-4 4 4", "filled": False},
    "monster": {"path": art.TOKEN_SHAPES["enemy"], "filled": True},
}
_MOST_LISTED = 8


def tokens(dungeon: Dungeon) -> list[Token]:
    return [
        Token.of(dungeon, figure, rank="elite" if figure.elite else "normal")
        for figure in map(dungeon.as_played, dungeon.units)
    ]


def table_panels(dungeon: Dungeon) -> list[Panel]:
    return [*_cards_panel(dungeon), *_initiative_panel(dungeon), Panel("Edition", dungeon.edition.name)]


def _cards_panel(dungeon: Dungeon) -> list[Panel]:
    entries = [
        Entry(name, name, cards.summary(dungeon, one) or "base stats")
        for name, one in sorted(cards.holders(dungeon).items())
    ]
    hint = [] if dungeon.turn else [Text("Pick a card to set it for this round.")]
    return [Panel("Monster cards", widgets=[EntryList(entries), *hint], on_tv=True)] if entries else []


def _initiative_panel(dungeon: Dungeon) -> list[Panel]:
    if len(dungeon.players) > _MOST_LISTED:
        return [Panel("Initiative", widgets=[Text("Pick a character to set its initiative for this round.")])]
    counters = [
        NumberInput(one.label, one.initiative, 0, LARGEST_NUMBER, "card", (one.id, "initiative"))
        for one in map(dungeon.as_played, dungeon.players)
    ]
    return only_if(counters, Panel("Initiative", widgets=[*counters, Text("A change lasts for this round.")]))


def acting_groups(dungeon: Dungeon) -> list[ActingGroup]:
    begun = dungeon.turn.kind if dungeon.turn else None
    types = initiative.types(dungeon)
    open_on = [one.initiative for one in types if one.waiting and one.kind != begun]

    def note(one: initiative.MonsterType) -> str:
        is_tied = one.waiting and one.kind != begun and open_on.count(one.initiative) > 1
        return f"initiative {one.initiative}{', tied' if is_tied else ''}"

    def members(one: initiative.MonsterType) -> list[Participant]:
        return [Participant(it.id, it.label, "elite" * it.elite) for it in one.members]

    return [ActingGroup(kinds.kind_name(dungeon, one.members[0]), members(one), note(one)) for one in types]
