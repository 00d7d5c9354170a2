"""A map as it was drawn, before anyone has said which terrain each kind of cell is."""

from dataclasses import dataclass

from webapp.engine.model.fields import Side
from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import Layout

MOST_CELL_TYPES = 2000


@dataclass(frozen=True)
class CellType:
    key: str
    """What its cells hold, and what an assignment of terrain calls it."""
    label: str
    count: int
    name: str
    """What its maker called it, if anything. Terrain is guessed from this."""


@dataclass(frozen=True)
class MapObject:
    """An object on a Tiled map that has a name or a class."""

    name: str
    category: str
    at: str | None
    """The name of its hex, or None if it lies on none."""
    side: Side | None = None
    """If its class says that it is a unit."""

    @property
    def label(self) -> str:
        return self.name or self.category


@dataclass(frozen=True)
class ImportedMap:
    layout: Layout | None
    """None for a grid, which does not say."""
    cells: tuple[tuple[str | None, ...], ...]
    """Row by row, the key of each cell's type, or None where there is no hex."""
    cell_types: tuple[CellType, ...]
    """The most common first."""
    objects: tuple[MapObject, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on what was passed over, such as a title or a tileset that is not at hand."""


def check_extent(columns: int, rows: int) -> None:
    if max(columns, rows) > LONGEST_SIDE:
        raise Unreadable(f"the map is {columns}×{rows} hexes; the limit is {LONGEST_SIDE}×{LONGEST_SIDE}")


def check_variety(kinds: int) -> None:
    if kinds > MOST_CELL_TYPES:
        raise Unreadable(f"the map has {kinds} kinds of cell; the limit is {MOST_CELL_TYPES}")
