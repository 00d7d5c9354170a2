"""A small grid that shows a pattern of hexes."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.widgets import Widget
from webapp.hexes.grid import Axial


@dataclass(frozen=True)
class PatternGrid(Widget):
    label: str
    cells: Sequence[Axial]
    """Offsets from the origin, as `patterns.upright_offsets` gives them."""
    glyph: str
    """What stands on the origin, pointing up."""
    kind: str = "pattern"
