"""What formulas can call and read. The descriptions here are their reference in the manual."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from webapp.engine import Unit
from webapp.gamefiles import measures, transports
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.formulas import ACTOR, Function, Scope, number
from webapp.gamefiles.position import Stronghold
from webapp.hexes.board import Terrain
from webapp.mechanics import Place


def hex_place(actor: GameActor, at: int) -> Place:
    name = actor.position.hex_name(at)
    return Place(name, name, at)


def _extreme(pick: Callable[..., Any], empty: Any) -> Callable[..., Any]:
    return lambda _, *values: pick(map(number, values if values[1:] else values[0]), default=empty)


def _rounding(to_whole: Callable[[Any], int]) -> Callable[..., Any]:
    return lambda _, value: value if isinstance(number(value), float) else to_whole(value)


def _by(measure: str) -> str:
    if measure not in measures.MEASURES:
        raise ValueError(f'"{measure}" is no measure')
    return measure


def _cost(actor: GameActor, unit: Any, target: Any, by: str = "route", without: Any = ()) -> Any:
    actor.spend(200)
    return measures.finite(measures.cost(actor.acting_as(unit), target, _by(by), [it.at for it in without]))


def _flood(actor: GameActor, origin: Any, end: Any, by: str = "terrain") -> Any:
    actor.spend(200)
    return measures.finite(measures.flood(actor, origin.at, _by(by))(end.at))


def _reach(actor: GameActor, unit: Any) -> list[Place]:
    mover = actor.acting_as(unit)
    places = [*mover.stops, *(transport.at for transport in transports.boardable(mover))]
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


_FUNCTIONS: Mapping[str, tuple[str, Callable[..., Any]]] = {
    "min(a, b, …)": (
        "The least of some numbers, or of one list. Of none, `infinity`.",
        _extreme(min, math.inf),
    ),
    "max(a, b, …)": ("The greatest. Of none, 0.", _extreme(max, 0)),
    "sum(list)": ("The total.", lambda _, values: sum(map(number, values))),
    "count(list)": ("How many entries it has.", lambda _, values: len(values)),
    "any(list)": ("Whether some entry is true.", lambda _, values: any(values)),
    "all(list)": ("Whether every entry is.", lambda _, values: all(values)),
    "abs(n)": ("Without its sign.", lambda _, value: abs(value)),
    "round(n)": (
        "The nearest whole number, with halves up.",
        _rounding(lambda it: math.floor(it + Fraction(1, 2))),
    ),
    "floor(n)": ("Rounded down.", _rounding(math.floor)),
    "ceil(n)": ("Rounded up.", _rounding(math.ceil)),
    "distance(a, b)": (
        "The hexes between two units or places.",
        lambda actor, a, b: actor.position.distance(a.at, b.at),
    ),
    "cost(unit, target, measure?, without?)": (
        "What it costs the unit to get the target in range, or to a place, by a measure in quotes. "
        "`without` is a list of units to imagine away. With no way there, `infinity`.",
        _cost,
    ),
    "flood(origin, place, measure?)": (
        "What it would cost this unit to go from the one to the other.",
        _flood,
    ),
    "sees(it)": ("Whether this unit sees it.", lambda actor, it: actor.sees(it.at)),
    "in_range(a, b)": (
        "Whether a has b in range. If a is a place, whether this unit would from there.",
        lambda actor, a, b: (actor.acting_as(a) if isinstance(a, Unit) else actor).can_hit(a.at, b.at),
    ),
    "can_harm(a, b)": ("By the game's `can_harm`.", lambda actor, a, b: actor.acting_as(a).can_harm(b)),
    "counters(a, b)": (
        "Whether a would strike back at b.",
        lambda actor, a, b: actor.acting_as(a).counters(b),
    ),
    "damage(a, b)": (
        "What a would deal b, with any dice at their middle.",
        lambda actor, a, b: actor.acting_as(a).damage(b),
    ),
    "beside(it)": ("The units next to it.", _beside),
    "around(it)": ("The hexes of the map next to it.", _around),
    "reach(unit)": ("The hexes where its move could end, and the transports that it could board.", _reach),
    "can_move(unit)": ("Whether that is more than its own hex.", _can_move),
    "threatened(it)": (
        "Whether a foe could attack that hex, within this unit's move, next turn.",
        lambda actor, it: it.at in actor.danger,
    ),
    "effects(unit, skill?)": (
        "How many effects it bears, or how many of one skill.",
        lambda _, unit, skill=None: sum(skill in (None, it.skill) for it in unit.effects),
    ),
    "amounts(unit)": (
        "The total of its effects' amounts.",
        lambda _, unit: sum(it.amount for it in unit.effects),
    ),
    "has(unit, condition)": (
        'Whether the table has marked it so: `has(target, "stunned")`.',
        lambda _, unit, name: any(it.name == name for it in unit.conditions),
    ),
}


def _function(usage: str, call: Callable[..., Any]) -> Function:
    most = usage.count(",") + 1
    arity = range(1, 21) if "…" in usage else range(most - usage.count("?"), most + 1)
    return Function(lambda scope, *values: call(scope[ACTOR], *values), arity)


FUNCTIONS = {usage.partition("(")[0]: _function(usage, call) for usage, (_, call) in _FUNCTIONS.items()}
FUNCTION_TEXTS = {usage: text for usage, (text, _) in _FUNCTIONS.items()}


@dataclass(frozen=True)
class SquadOf:
    actor: GameActor


def _side(actor: GameActor, it: Any) -> str:
    return str(getattr(it if hasattr(it, "side") else actor.position.by_hex.get(it.at), "side", ""))


PROPERTIES: Mapping[str, tuple[str, Callable[[GameActor, Any], Any]]] = {
    "range": ("Its longest range.", lambda _, unit: unit.range.most),
    "least_range": ("Its shortest.", lambda _, unit: unit.range.least),
    "side": ('"player", "enemy" or "neutral". For a hex, that of the unit on it, or "".', _side),
    "terrain": (
        "What it stands on, with `name`, `cost`, `cover` and the game's own stats.",
        lambda actor, it: actor.position.board.terrain(it.at),
    ),
    "squad": (
        "Its squad, with `trait`, `sight`, `id` and the game's own stats.",
        lambda actor, unit: SquadOf(actor.acting_as(unit)),
    ),
    "base": (
        "The base on its hex, if any, with `side`, `home`, `hq` and `reserves`.",
        lambda actor, it: actor.position.bases_by_hex.get(it.at),
    ),
    "unit": ("The unit on a hex, if any.", lambda actor, it: actor.position.by_hex.get(it.at)),
    "moved": (
        "Whether it has moved in this turn.",
        lambda actor, unit: actor.position.progress_of(unit.id).moved,
    ),
    "attacked": (
        "Whether it has attacked in this turn.",
        lambda actor, unit: actor.position.progress_of(unit.id).attacked,
    ),
    "finished": ("Whether its turn is over.", lambda actor, unit: actor.position.is_finished(unit.id)),
}
PLAIN_STATS = [
    "hp",
    "max_hp",
    "move",
    "attack",
    "defence",
    "flying",
    "name",
    "kind",
    "id",
    "awake",
    "gait",
    "skill",
    "captures",
    "capacity",
    "passengers",
]
"""Read from a unit as they are."""
OF_OTHERS = ["trait", "sight", "cost", "cover", "home", "hq", "reserves"]


def _exact(value: Any) -> Any:
    return Fraction(str(value)) if isinstance(value, float) else "" if value is None else value


def reader(name: str) -> Callable[[Scope, Any], Any]:
    """Of nothing, such as the base on a hex that has none, every stat is ""."""
    special = PROPERTIES[name][1] if name in PROPERTIES else None

    def read(scope: Scope, owner: Any) -> Any:
        if isinstance(owner, Unit | Stronghold | Place):
            if special:
                return special(scope[ACTOR], owner)
            return (
                scope[ACTOR].acting_as(owner).trait_key if name == "trait" else _exact(getattr(owner, name))
            )
        if isinstance(owner, Terrain):
            return _exact(dict(owner.stats).get(name, getattr(owner, name, 0)))
        if isinstance(owner, SquadOf):
            actor = owner.actor
            return (
                actor.trait_key
                if name == "trait"
                else _exact(actor.unit.squad if name == "id" else actor.squad_stat(name))
            )
        if owner in (None, ""):
            return ""
        raise TypeError(name)

    return read
