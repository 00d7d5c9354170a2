"""Measures in words, and the trimming of explanations."""

from dataclasses import replace
from typing import TypeVar

from webapp.engine import Pick
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.focus.movement import Effort
from webapp.words import count, hexes, move_points

T = TypeVar("T")


def only_if(holds: object, thing: T) -> list[T]:
    """To spread into a list that has optional parts."""
    return [thing] if holds else []


def briefly(pick: Pick[T]) -> Pick[T]:
    """A tie at nothing, such as no harm on either route, goes without saying."""
    losses = (
        replace(loss, level_on=tuple((test, measure) for test, measure in loss.level_on if measure))
        for loss in pick.runners_up
    )
    return replace(pick, runners_up=tuple(losses))


def harmful_hexes(number: int) -> str:
    return count(number, "harmful hex", "harmful hexes") if number else "no harmful hex"


def effort_words(effort: Effort) -> str:
    return f"{move_points(effort.cost)} away" + (
        f" through {harmful_hexes(effort.harm)}" if effort.harm else ""
    )


def proximity_words(proximity: int) -> str:
    return "walled off" if proximity == NO_ROUTE else f"{hexes(proximity)} away"
