"""Tests that a candidate must pass. One list of them both decides and explains."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from webapp.engine import AnyPosition, Explanation, Rule, Unit
from webapp.mechanics.targets import Piece, Target
from webapp.words import hexes, terrain_on

T = TypeVar("T")


@dataclass(unsafe_hash=True)
class Filter(Generic[T]):
    rule: Rule
    admits: Callable[[T], object]
    says: Callable[[T], str]
    """A whole sentence on one that fails."""


def passing(things: Iterable[T], filters: Sequence[Filter[T]]) -> list[T]:
    for filter_ in filters:
        things = filter(filter_.admits, things)
    return list(things)


def first_failure(thing: T, filters: Sequence[Filter[T]]) -> Explanation | None:
    return next((Explanation(it.says(thing), it.rule) for it in filters if not it.admits(thing)), None)


def targetable(rule: Rule) -> Filter[Any]:
    return Filter(rule, lambda it: it.is_targetable, lambda it: f"{it.why_unable('cannot-be-targeted')}.")


def foe_of(unit: Unit, rule: Rule) -> Filter[Any]:
    return Filter(
        rule, lambda it: it.side != unit.side, lambda it: f"{it.label} is on the same side as {unit.label}."
    )


def vacant(position: AnyPosition, rule: Rule) -> Filter[int]:
    return Filter(
        rule,
        lambda at: at not in position.by_hex,
        lambda at: f"{position.by_hex[at].label} is already on {position.hex_name(at)}.",
    )


def beside(position: AnyPosition, centre: Target, rule: Rule) -> Filter[int]:
    return Filter(
        rule,
        lambda at: position.board.is_adjacent(centre.at, at),
        lambda at: why_not_beside(position, at, position.hex_name(at), centre),
    )


def why_not_beside(position: AnyPosition, at: int, label: str, centre: Target) -> str:
    if at == centre.at:
        return f"{centre.label} is already on {label}."
    if position.board.has_wall(at, centre.at):
        return f"A thin wall stands between {label} and {centre.label}."
    return f"{label} is {hexes(position.distance(at, centre.at))} from {centre.label}, not next to it."


def enterable(position: AnyPosition, unit: Unit, rule: Rule) -> Filter[int]:
    def says(at: int) -> str:
        who = (
            "Only fliers can enter" if position.board.terrain(at).enter == "fliers" else "Nothing moves into"
        )
        return f"{who} {terrain_on(position.board, at)}."

    return Filter(rule, lambda at: position.board.terrain(at).admits(unit.flying), says)


def yet_to_act(position: AnyPosition, rule: Rule) -> Filter[Piece]:
    done, absent = (set(position.turn.done), position.turn.absent) if position.turn else (set[str](), ())
    return Filter(
        rule,
        lambda it: it.id not in done,
        lambda it: f"{it.label} {'was not activated' if it.id in absent else 'has had its turn'}.",
    )


def joint_least(
    things: Iterable[T], measure: Callable[[T], Any], rule: Rule, says: Callable[[T, T], str]
) -> Filter[T]:
    """Those that equal the least of `things`. `says` takes one that fails, and the first that passes."""
    best: Any = min(things, key=measure, default=None)
    lowest = None if best is None else measure(best)
    return Filter(rule, lambda it: measure(it) == lowest, lambda it: says(it, best))
