""" "Why not that one?", answered by the pick that was really made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from webapp.engine.decisions.rules import Rule
from webapp.engine.display.marks import Mark


@dataclass(frozen=True)
class Query:
    """What someone asks about: a piece has an `id`, a hex has only `at`, and a word or number has neither."""

    label: str
    id: str | None = None
    at: int | None = None

    @property
    def is_word(self) -> bool:
        return self.id is None and self.at is None

    @property
    def hex(self) -> int | None:
        """Unless it is about a piece or a word."""
        return self.at if self.id is None else None


@dataclass(frozen=True)
class Explanation:
    """The first test that something failed, or that it failed none."""

    text: str
    rule: Rule | None = None
    marks: tuple[Mark, ...] = ()
    standing: Literal["barred", "lost", "tied", "picked", "unconcerned"] = "barred"
    """What is barred was never a candidate. What lost was one."""


Explainer = Callable[[Query], Explanation | None]
"""None if the query is not of its kind. It is called only when someone asks, so it may search afresh."""
