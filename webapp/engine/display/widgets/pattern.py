"""A small grid that shows a pattern of hexes, and on which one can be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget
from webapp.hexes.grid import Axial


@dataclass(frozen=True)
class Tap:
    cell: Axial
    value: str


@dataclass(frozen=True)
class PatternGrid(Widget):
    label: str
    cells: Sequence[Axial]
    """Offsets from the origin, as `patterns.upright_offsets` gives them."""
    glyph: str | None
    """What stands on the origin, pointing up."""
    taps: Sequence[Tap] = ()
    """The hexes that can be tapped. A tap calls the procedure with its value as the last argument."""
    procedure: str = ""
    arguments: Sequence[str] = ()
    kind: Literal["pattern"] = "pattern"
