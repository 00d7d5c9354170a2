"""Piles of things, meters and small tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget


@dataclass(frozen=True)
class Pile:
    label: str
    count: int
    look: Literal["deck", "cards", "bag", "chips"]
    """A deck is face down, and cards are face up."""
    note: str = ""
    """What is in it. For a deck or a bag, never in an order that says what comes next."""


@dataclass(frozen=True)
class Piles(Widget):
    piles: Sequence[Pile]
    kind: Literal["piles"] = "piles"


@dataclass(frozen=True)
class Meter(Widget):
    label: str
    value: int
    total: int
    kind: Literal["meter"] = "meter"


@dataclass(frozen=True)
class Chart(Widget):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    lit: int | None = None
    """The index of the row that applies."""
    spent: Sequence[int] = ()
    """The indexes of that row's cells that are used up."""
    explains_step: bool = False
    """The page then keeps the lit row in view, as it does a rule that fired."""
    kind: Literal["chart"] = "chart"


@dataclass(frozen=True)
class Equation(Widget):
    terms: Sequence[tuple[int, str]]
    """Numbers with their captions. The last is the result."""
    signs: Sequence[str]
    """What stands between them."""
    kind: Literal["equation"] = "equation"
