"""Lanes of pieces beside a strip, along which a window slides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.art import Shade
from webapp.engine.display.widgets.base import Widget
from webapp.engine.display.widgets.basic import Entry


@dataclass(frozen=True)
class Lane:
    label: str
    shade: Shade
    entries: Sequence[Entry]
    cells: Sequence[str]
    """The lane's part of the strip: one word for each stop."""


@dataclass(frozen=True)
class Track(Widget):
    label: str
    stops: Sequence[str]
    at: int | None
    """The index of the stop that is in the window."""
    lanes: Sequence[Lane]
    kind: Literal["track"] = "track"
