"""What formulas can call. The descriptions here are their reference in the manual."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from webapp.engine import Unit
from webapp.gamefiles import measures, transports
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.formulas import NoValue, bounded, number
from webapp.gamefiles.sorts import Sort
from webapp.mechanics import Place

NUMBER, WORD, UNIT, PIECE = Sort.NUMBER, Sort.WORD, Sort.UNIT, Sort.PIECE


@dataclass(frozen=True)
class BuiltIn:
    parameters: str
    """As the manual writes them. One with ? may be left out."""
    takes: Sequence[Sort]
    meaning: str
    call: Callable[..., Any]
    """Takes the actor, and then the arguments."""
    words: str
    """With {0} and {1} for the arguments, {all} for all of them and {self} for the unit."""
    denied: str = ""
    """The words for when it is false, if it is true or false."""
    gives: Sort = NUMBER
    needs: str = ""
    """The formula of the game that it works out."""


def hex_place(actor: GameActor, at: int) -> Place:
    name = actor.position.hex_name(at)
    return Place(name, name, at)


def _going_through(total: Callable[[Any], Any]) -> Callable[..., Any]:
    def call(actor: GameActor, *values: Any) -> Any:
        entries = values if values[1:] else values[0]
        actor.spend(len(entries))
        return total(entries)

    return call


def _sum(values: Any) -> Any:
    total = 0
    for value in values:
        total = bounded(total + number(value))
    return total


def _rounding(to_whole: Callable[[Any], int]) -> Callable[..., Any]:
    return lambda _, value: value if isinstance(number(value), float) else to_whole(value)


def _spend_on_a_search(actor: GameActor, by: str, *search: object) -> None:
    """A search is paid for by the size of the board, and looking in it again is cheap."""
    if by not in measures.MEASURES:
        raise NoValue(f'"{by}" is no measure')
    actor.spend(50)
    actor.remembered(("search", by, *search), lambda: actor.spend(actor.position.board.grid.size // 2))


def _cost(actor: GameActor, unit: Any, target: Any, by: str = "route", without: Any = ()) -> Any:
    gone = [it.at for it in without]
    _spend_on_a_search(actor, by, unit.id, target.at if by in ("route", "detour") else None, *gone)
    return measures.finite(measures.cost(actor.acting_as(unit), target, by, gone))


def _flood(actor: GameActor, origin: Any, end: Any, by: str = "terrain") -> Any:
    _spend_on_a_search(actor, by, origin.at)
    if by == "distance":
        return actor.position.distance(origin.at, end.at)
    return measures.finite(measures.flood(actor, origin.at, by)(end.at))


def _sees(actor: GameActor, it: Any) -> bool:
    actor.spend(10 * actor.position.distance(actor.unit.at, it.at))
    return actor.sees(it.at)


def _in_range(actor: GameActor, one: Any, other: Any) -> bool:
    actor.spend(10 * actor.position.distance(one.at, other.at) if actor.needs_sight else 0)
    return (actor.acting_as(one) if isinstance(one, Unit) else actor).can_hit(one.at, other.at)


def _reach(actor: GameActor, unit: Any) -> list[Place]:
    mover = actor.acting_as(unit)
    places = [*mover.stops, *(transport.at for transport in transports.boardable(mover))]
    actor.spend(5 * len(places))
    return [hex_place(actor, at) for at in places]


def _can_move(actor: GameActor, unit: Any) -> bool:
    mover = actor.acting_as(unit)
    return bool(mover.budget and len(mover.stops) > 1) or bool(transports.boardable(mover))


def _beside(actor: GameActor, it: Any) -> list[Any]:
    by_hex = actor.position.by_hex
    return [by_hex[at] for at in actor.position.board.links[it.at] if at in by_hex]


def _around(actor: GameActor, it: Any) -> list[Place]:
    board = actor.position.board
    return [hex_place(actor, at) for at in board.links[it.at] if board.exists(at)]


_ANY_NUMBERS = [NUMBER] * 20

FUNCTIONS: Mapping[str, BuiltIn] = {
    "min": BuiltIn(
        "a, b, …",
        _ANY_NUMBERS,
        "The least of some numbers, or of one list. Of none, `infinity`.",
        _going_through(lambda it: min(map(number, it), default=math.inf)),
        "the least of {all}",
    ),
    "max": BuiltIn(
        "a, b, …",
        _ANY_NUMBERS,
        "The greatest. Of none, 0.",
        _going_through(lambda it: max(map(number, it), default=0)),
        "the greatest of {all}",
    ),
    "sum": BuiltIn("list", [Sort.NUMBERS], "The total.", _going_through(_sum), "the total of {0}"),
    "count": BuiltIn(
        "list", [Sort.LIST], "How many entries it has.", lambda _, it: len(it), "the number of {0}"
    ),
    "any": BuiltIn(
        "list",
        [Sort.LIST],
        "Whether some entry is true.",
        _going_through(any),
        "there are {0}",
        "there are no {0}",
    ),
    "all": BuiltIn(
        "list",
        [Sort.LIST],
        "Whether every entry is.",
        _going_through(all),
        "all of {0} hold",
        "not all of {0} hold",
    ),
    "abs": BuiltIn("n", [NUMBER], "Without its sign.", lambda _, it: abs(it), "the size of {0}"),
    "round": BuiltIn(
        "n",
        [NUMBER],
        "The nearest whole number, with halves up.",
        _rounding(lambda it: math.floor(it + Fraction(1, 2))),
        "{0}, rounded",
    ),
    "floor": BuiltIn("n", [NUMBER], "Rounded down.", _rounding(math.floor), "{0}, rounded down"),
    "ceil": BuiltIn("n", [NUMBER], "Rounded up.", _rounding(math.ceil), "{0}, rounded up"),
    "distance": BuiltIn(
        "a, b",
        [PIECE, PIECE],
        "The hexes between two units or places.",
        lambda actor, a, b: actor.position.distance(a.at, b.at),
        "the distance from {0} to {1}",
    ),
    "cost": BuiltIn(
        "unit, target, measure?, without?",
        [UNIT, PIECE, WORD, Sort.UNITS],
        "What it costs the unit to get a foe in range, or to a place, by a measure in quotes. "
        "`without` is a list of units to imagine away. With no way there, `infinity`.",
        _cost,
        "the move points from {0} to {1}",
    ),
    "flood": BuiltIn(
        "origin, place, measure?",
        [PIECE, PIECE, WORD],
        "What it would cost this unit to go from the one to the other, by `terrain` if no measure is given.",
        _flood,
        "the move points from {0} to {1}",
    ),
    "sees": BuiltIn(
        "it", [PIECE], "Whether this unit sees it.", _sees, "{self} sees {0}", "{self} does not see {0}"
    ),
    "in_range": BuiltIn(
        "a, b",
        [PIECE, PIECE],
        "Whether a has b in range. If a is a place, whether this unit would from there.",
        _in_range,
        "{0} has {1} in range",
        "{0} does not have {1} in range",
    ),
    "can_harm": BuiltIn(
        "a, b",
        [UNIT, UNIT],
        "By the game's `can_harm`.",
        lambda actor, a, b: actor.acting_as(a).can_harm(b),
        "{0} can harm {1}",
        "{0} cannot harm {1}",
        needs="can_harm",
    ),
    "counters": BuiltIn(
        "a, b",
        [UNIT, UNIT],
        "Whether a would strike back at b.",
        lambda actor, a, b: actor.acting_as(a).counters(b),
        "{0} would strike back at {1}",
        "{0} would not strike back at {1}",
        needs="counters",
    ),
    "damage": BuiltIn(
        "a, b",
        [UNIT, UNIT],
        "What a would deal b, with any dice at their middle. Where the table reports damage, a's `attack`.",
        lambda actor, a, b: actor.acting_as(a).damage(b),
        "the damage from {0} to {1}",
        needs="damage",
    ),
    "beside": BuiltIn("it", [PIECE], "The units next to it.", _beside, "units next to {0}", gives=Sort.UNITS),
    "around": BuiltIn(
        "it", [PIECE], "The hexes of the map next to it.", _around, "hexes next to {0}", gives=Sort.PLACES
    ),
    "reach": BuiltIn(
        "unit",
        [UNIT],
        "The hexes where its move could end, and the transports that it could board.",
        _reach,
        "hexes that {0} can reach",
        gives=Sort.PLACES,
    ),
    "can_move": BuiltIn(
        "unit", [UNIT], "Whether that is more than its own hex.", _can_move, "{0} can move", "{0} cannot move"
    ),
    "threatened": BuiltIn(
        "it",
        [PIECE],
        "Whether a foe could attack that hex next turn. It must be within this unit's `move`.",
        lambda actor, it: it.at in actor.danger,
        "{0} is open to attack",
        "{0} is out of danger",
        needs="can_harm",
    ),
    "effects": BuiltIn(
        "unit, skill?",
        [UNIT, WORD],
        "How many effects it bears, or how many of one skill.",
        lambda _, unit, skill=None: sum(skill in (None, it.skill) for it in unit.effects),
        "the number of effects on {0}",
    ),
    "amounts": BuiltIn(
        "unit",
        [UNIT],
        "The total of its effects' amounts.",
        lambda _, unit: sum(it.amount for it in unit.effects),
        "the strength of the effects on {0}",
    ),
    "has": BuiltIn(
        "unit, condition",
        [UNIT, WORD],
        "Whether it is marked so: `has(target, 'stunned')`.",
        lambda _, unit, name: any(it.name == name for it in unit.conditions),
        "{0} is {1}",
        "{0} is not {1}",
    ),
}
