"""A strip with lanes, along which a window slides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.art import Shade
from webapp.engine.display.widgets.base import Widget


@dataclass(frozen=True)
class Lane:
    label: str
    shade: Shade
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
