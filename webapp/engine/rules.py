"""Numbered rules, and the one reader of rule tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Row = TypeVar("Row")
Plan = TypeVar("Plan")

PRINTED, HOUSE = True, False


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    is_printed: bool
    """False for a house default that fills a gap in the published rules."""


@dataclass(frozen=True)
class Unfit:
    note: str


@dataclass(frozen=True)
class Fit(Generic[Plan]):
    note: str
    plan: Plan


@dataclass(frozen=True)
class Reading(Generic[Plan]):
    """One pass down a rule table, as far as the first row that fits."""

    labels: Sequence[str]
    passed_over: tuple[Unfit, ...]
    fit: Fit[Plan] | None


def read_rows(
    rows: Sequence[Row],
    label: Callable[[Row], str],
    attempt: Callable[[Row, Sequence[Unfit]], Fit[Plan] | Unfit],
) -> Reading[Plan]:
    """`attempt` gets a row and the verdicts on the rows above it."""
    labels = [label(row) for row in rows]
    passed_over: list[Unfit] = []
    for row in rows:
        verdict = attempt(row, passed_over)
        if isinstance(verdict, Fit):
            return Reading(labels, tuple(passed_over), verdict)
        passed_over.append(verdict)
    return Reading(labels, tuple(passed_over), None)
