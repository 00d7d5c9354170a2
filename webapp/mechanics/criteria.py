"""Measures by which the best candidate is picked."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from webapp.engine import AnyPosition, Criterion, Rule
from webapp.words import hexes, move_points

T = TypeVar("T")

Says = str | Callable[[Any], str]
"""Words that follow a name, as a function of the measure or with {} in its place."""


def least(name: str, rule: Rule, measure: Callable[[T], Any], says: Says) -> Criterion[T]:
    return Criterion(name, rule, measure, says.format if isinstance(says, str) else says)


def most(name: str, rule: Rule, measure: Callable[[T], int], says: Says) -> Criterion[T]:
    words = says.format if isinstance(says, str) else says
    return Criterion(name, rule, lambda it: -measure(it), lambda negated: words(-negated))


def preferring(name: str, rule: Rule, test: Callable[[T], object], yes: str, no: str) -> Criterion[T]:
    return Criterion(name, rule, lambda it: not test(it), lambda fails: no if fails else yes)


def hex_of(candidate: Any) -> int:
    """A candidate is a hex, or something that is on one."""
    return candidate if isinstance(candidate, int) else int(candidate.at)


def board_order(rule: Rule) -> Criterion[Any]:
    return Criterion("board order", rule, hex_of, None)


def nearest(position: AnyPosition, origin: int, rule: Rule, to: str = "") -> Criterion[Any]:
    """`to` names the origin, unless that is the unit that is acting."""
    return Criterion(
        "nearest",
        rule,
        lambda it: position.distance(origin, hex_of(it)),
        lambda far: f"is {hexes(far)} {f'from {to}' if to else 'away'}",
    )


def cheapest(costs: Mapping[int, int], rule: Rule) -> Criterion[int]:
    return Criterion("cheapest", rule, costs.__getitem__, lambda cost: f"costs {move_points(cost)}")


def least_stat(stat: str, rule: Rule) -> Criterion[Any]:
    return least(f"least {_stat_word(stat)}", rule, attrgetter(stat), f"has {{}} {_stat_word(stat)}")


def most_stat(stat: str, rule: Rule) -> Criterion[Any]:
    return most(f"most {_stat_word(stat)}", rule, attrgetter(stat), f"has {{}} {_stat_word(stat)}")


def _stat_word(stat: str) -> str:
    return "health" if stat == "hp" else stat.replace("_", " ")
