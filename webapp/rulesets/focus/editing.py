"""Focus in the editor."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

from webapp.engine import Json, Refusal, Section, Variants, marks
from webapp.hexes.graphs import connected
from webapp.mechanics import editing_from
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.cards.card_words import of_elements
from webapp.rulesets.focus.fields import AFFLICTIONS, ELEMENTS
from webapp.rulesets.focus.model import EDITIONS, Dungeon, Figure
from webapp.rulesets.focus.scenario import PARTY_SIZES, rank_of
from webapp.rulesets.focus.tidying import tidy
from webapp.words import capitalised

_EDITIONS = {key: edition.name for key, edition in EDITIONS.items()}
_CONDITIONS = {key: capitalised(word) for key, word in AFFLICTIONS.items()}
_ELEMENTS = {
    it: capitalised(of_elements((it,)))
    for it in (*ELEMENTS, "any", *map("/".join, combinations(ELEMENTS, 2)))
}
_FIXED_CHOICES: Mapping[str, Mapping[Any, str]] = {
    "edition": _EDITIONS,
    "ranged": {True: "At range", False: "In melee"},
    "Action.ranged": {True: "Ranged", False: "Melee"},
    "Stats.immune": _CONDITIONS | {"push": "Push", "pull": "Pull"},
    **dict.fromkeys(("Action.conditions", "Stats.conditions", "Trap.conditions"), _CONDITIONS),
    **dict.fromkeys(("Action.consume", "Action.infuse"), _ELEMENTS),
}


def _choices(dungeon: Dungeon) -> Mapping[str, Mapping[Any, str]]:
    types = {it.id: it.name for it in dungeon.monsters}
    owners = (it for it in (*dungeon.units, *dungeon.fallen) if it.is_character and dungeon.plays_rounds)
    return {
        **_FIXED_CHOICES,
        "monster": types,
        "Action.summon": types,
        "deck": {it.id: it.name for it in dungeon.decks},
        "owner": {it.id: it.label for it in owners},
    }


def _sort_of(entry: Json) -> str | None:
    """Which of `idle_keys` it has."""
    if "side" not in entry or entry["side"] == "player":
        return entry.get("side")
    return "typed" if entry.get("monster") else "enemy" if "at" in entry else "kind"


def _implied(entry: Json) -> Json:
    rank = "elite" if entry.get("elite") else "normal"
    return {"ranks": [rank] * len(PARTY_SIZES)} if entry.get("ranks") == [] else {}


def _fill(dungeon: Dungeon, section: Section, start: int) -> Collection[int]:
    if section.path != ("rooms",):
        return [start]
    board, bounds = dungeon.board, dungeon.hidden.union(dungeon.doors)

    def is_floor(at: int) -> bool:
        return at not in bounds and board.terrain(at).enter != "none"

    if not is_floor(start):
        raise Refusal("Tap the floor of a room that is not closed yet, or drag over its hexes.")
    room = connected(start, lambda at: filter(is_floor, board.links[at]))
    if inside := next((it for it in dungeon.players if it.at in room), None):
        raise Refusal(
            f"No wall or door shuts this off from {inside.label}. Add them, or drag over its hexes."
        )
    return room if len(room) < sum(map(is_floor, range(board.grid.size))) else [start]


def _unveiled(dungeon: Dungeon) -> Dungeon:
    if not (dungeon.rooms or dungeon.waiting):
        return dungeon
    return replace(dungeon, rooms=(), units=(*dungeon.waiting, *dungeon.units), waiting=())


def _party_sizes(monster: Figure) -> str:
    """Those that it comes with."""
    return "/".join(str(size) for size, it in zip(PARTY_SIZES, monster.ranks, strict=True) if it != "none")


def _marks(dungeon: Dungeon) -> Iterator[marks.Mark]:
    if dungeon.hidden:
        yield marks.area(dungeon.hidden, "watch", "Closed: only you see inside")
    yield from (marks.border(room.hexes) for room in dungeon.rooms)
    for monster in (it for it in dungeon.waiting if rank_of(dungeon, it) == "none"):
        yield marks.badge(monster.at, f"with {sizes}" if (sizes := _party_sizes(monster)) else "never")


def _secret_ids(dungeon: Dungeon) -> Collection[str]:
    """The types that have yet to stand on the board, and the decks that only they use."""
    met = {it.monster for it in (*dungeon.units, *dungeon.fallen)}
    seen_decks = {it.deck for it in dungeon.monsters if it.id in met}
    return (dungeon.types.keys() - met) | ({it.id for it in dungeon.decks} - seen_decks)


EDITING = editing_from(
    __package__,
    _choices,
    sort_of=_sort_of,
    variants=Variants("Edition", _EDITIONS, Dungeon.in_edition),
    more_kinds=lambda dungeon: [replace(standees.of_type(dungeon, it), kind=None) for it in dungeon.monsters],
    implied=_implied,
    tidy=tidy,
    fill=_fill,
    unveiled=_unveiled,
    marks=lambda dungeon: [*_marks(dungeon)],
    secret_ids=_secret_ids,
)
