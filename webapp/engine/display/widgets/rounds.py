"""What a round is played with: a drawn card, a number given in secret, and gauges."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget
from webapp.engine.display.widgets.basic import Entry
from webapp.engine.display.widgets.controls import Action


@dataclass(frozen=True)
class DrawnCard(Widget):
    entry: Entry
    """Whose it is."""
    initiative: int
    columns: Sequence[str]
    """The ranks for which its lines are worked out."""
    lines: Sequence[Sequence[str]]
    """Each in words for every column, or just once if they agree."""
    kind: Literal["drawnCard"] = "drawnCard"


@dataclass(frozen=True)
class SecretNumber(Widget):
    """It calls the procedure with what is typed as its last argument, and is never told a number back."""

    label: str
    is_given: bool
    most: int
    procedure: str
    arguments: Sequence[str]
    kind: Literal["secretNumber"] = "secretNumber"


@dataclass(frozen=True)
class Gauge:
    glyph: str
    colour: str
    fill: Literal["empty", "half", "full"]
    action: Action
    """Its label and its note name the gauge and say how it stands."""


@dataclass(frozen=True)
class Gauges(Widget):
    gauges: Sequence[Gauge]
    kind: Literal["gauges"] = "gauges"
