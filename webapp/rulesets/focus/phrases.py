"""What keeps explanations short."""

from typing import Any, TypeVar

from webapp.engine import Criterion, Pick, Rule, altered
from webapp.mechanics import Selection

T = TypeVar("T")

MOST_NAMED = 8
"""Targets in one sentence. The board outlines them all."""


def only_if(holds: object, thing: T) -> list[T]:
    """To spread into a list that has optional parts."""
    return [thing] if holds else []


class BriefPick(Pick[T]):
    """A tie at nothing, such as no harm on either route, goes without saying."""

    def explain(self, loss: Any) -> str:
        return super().explain(altered(loss, level_on=[it for it in loss.level_on if it[1]]))


def briefly(pick: Pick[T]) -> Pick[T]:
    return BriefPick(**vars(pick))


def brief(selection: Selection[T]) -> Selection[T]:
    return altered(selection, pick=briefly(selection.pick))


def all_alike(rule: Rule, words: str) -> list[Criterion[Any]]:
    """For candidates that are known to tie: what they have in common."""
    return [Criterion("alike", rule, lambda _: 0, lambda _: words)]
