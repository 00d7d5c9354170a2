"""The one reader of rule tables: rows are tried from the top, and each verdict is recorded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

R = TypeVar("R")
Plan = TypeVar("Plan")


@dataclass
class Unfit:
    note: str


@dataclass
class Fit(Generic[Plan]):
    note: str
    plan: Plan


@dataclass
class Reading(Generic[Plan]):
    """One pass down a rule table, as far as the first row that fits."""

    labels: Sequence[str]
    passed_over: tuple[Unfit, ...]
    fit: Fit[Plan] | None

    @property
    def fired(self) -> str:
        """The label of the row that fits."""
        return self.labels[len(self.passed_over)]


def read_rows(
    rows: Sequence[R],
    label: Callable[[R], str],
    attempt: Callable[[R, Sequence[Unfit]], Fit[Plan] | Unfit],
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
