"""Dice, shown by their faces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget


@dataclass(frozen=True)
class Face:
    label: str
    glyph: str | None = None
    """Without one, the face is blank: the die has yet to be rolled."""
    colour: str = "#5b616d"
    spent_on: str = ""


@dataclass(frozen=True)
class DiceFaces(Widget):
    label: str
    faces: Sequence[Face]
    kind: Literal["faces"] = "faces"
