"""A map as it was drawn, before anyone has said which terrain each kind of cell is."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple, get_args

from webapp.engine.model.fields import LONGEST_NAME, Side
from webapp.engine.model.terrain import LONGEST_SIDE, STANDARD_TERRAIN, BoardTable
from webapp.formats.syntax import Unreadable
from webapp.hexes.board import Terrain
from webapp.hexes.grid import Layout
from webapp.words import printable

MOST_CELL_TYPES = 2000
LAYOUTS: tuple[Layout, ...] = get_args(Layout)

Legend = Mapping[str, Terrain]
Cell = tuple[int, int]
"""A column and a row as the file counts them, which may be negative."""
Stack = tuple[str, ...]
"""The keys of what lies on one hex, the topmost first. Empty where there is no hex."""


@dataclass(frozen=True)
class MapOptions:
    """What the game and the user say about how to read a map."""

    legend: Legend = field(default_factory=lambda: STANDARD_TERRAIN)
    layout: Layout | None = None
    usual_layout: Layout = BoardTable.layout
    """For when neither the user nor the file says."""
    sheet: str | None = None
    without_layers: Collection[str] = ()


@dataclass(frozen=True)
class CellType:
    key: str
    """What its cells hold, and what an assignment of terrain calls it."""
    label: str
    name: str
    """What its maker called it, if anything. Terrain is guessed from this."""
    other_names: tuple[str, ...] = ()

    @classmethod
    def written(cls, text: str, legend: Legend) -> "CellType":
        """A symbol's case matters, and a name's does not. An apostrophe guards against a formula."""
        text = text[1:] if len(text) == 2 and text[0] == "'" else text
        key = text if len(text) == 1 else " ".join(text[:LONGEST_NAME].casefold().split())
        is_emoji = len(key) < 3 and key not in legend and unicodedata.category(key[:1] or " ") == "So"
        return cls(
            key, key if key.isprintable() else ascii(key), unicodedata.name(key[0]) if is_emoji else key
        )


@dataclass(frozen=True)
class MapObject:
    """An object on a Tiled map that has a name or a class, and is not terrain."""

    label: str
    at: str | None
    """The name of its hex, or None if it lies on none."""
    side: Side | None = None
    """If it is a unit."""
    properties: Mapping[str, str] = field(default_factory=dict)
    is_hidden: bool = False


class MapLayer(NamedTuple):
    name: str
    """With its groups, and like no other's."""
    is_hidden: bool
    is_left_out: bool


@dataclass(frozen=True)
class ImportedMap:
    stacks: Mapping[Cell, Stack]
    cell_types: Mapping[str, CellType]
    drawn_layout: Layout
    """Of the file's own cells, where column 0 and row 0 come first."""
    layouts: tuple[Layout, ...] = LAYOUTS
    """What the user may choose for `drawn_layout`."""
    notes: tuple[str, ...] = ()
    """Sentences on what was passed over or assumed, such as a title."""
    objects: tuple[MapObject, ...] = ()
    layers: tuple[MapLayer, ...] = ()
    missing_files: tuple[str, ...] = ()
    """Tilesets and templates, by their paths from the map."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        extent(self.stacks)
        check_variety(len(self.cell_types))

    @property
    def rows(self) -> list[list[Stack]]:
        """Cropped to the hexes."""
        columns, rows = extent(self.stacks)
        return [[self.stacks.get((column, row), ()) for column in columns] for row in rows]

    @property
    def layout(self) -> Layout:
        """Of `rows`. Cropping by an odd number along the stagger axis swaps odd and even."""
        columns, rows = extent(self.stacks)
        is_flat = self.drawn_layout.endswith("q")
        is_cropped_evenly = (columns if is_flat else rows).start % 2 == 0
        return layout_of(is_flat, self.drawn_layout.startswith("odd") == is_cropped_evenly)

    @property
    def counts(self) -> list[tuple[CellType, int]]:
        """Each cell type with the number of hexes that it lies on, the most common first."""
        counts = Counter(chain.from_iterable(self.stacks.values()))
        return [(self.cell_types[key], count) for key, count in counts.most_common()]


def layout_of(is_flat: bool, is_odd: bool) -> Layout:
    if is_flat:
        return "odd-q" if is_odd else "even-q"
    return "odd-r" if is_odd else "even-r"


def extent(cells: Collection[Cell]) -> tuple[range, range]:
    """The columns and the rows that they span, which must fit a board."""
    if not cells:
        raise Unreadable("the map has no hexes")
    columns, rows = (range(min(along), max(along) + 1) for along in zip(*cells, strict=True))
    if max(len(columns), len(rows)) > LONGEST_SIDE:
        size = f"{len(columns)}×{len(rows)}"
        raise Unreadable(f"the map is {size} hexes; the limit is {LONGEST_SIDE}×{LONGEST_SIDE}")
    return columns, rows


def check_variety(kinds: int) -> None:
    if kinds > MOST_CELL_TYPES:
        raise Unreadable(f"the map has {kinds} kinds of cell; the limit is {MOST_CELL_TYPES}")


def written_stacks(
    written: Mapping[Cell, Iterable[str]], legend: Legend
) -> tuple[dict[Cell, Stack], dict[str, CellType]]:
    """From the words on each hex, the topmost first."""
    types = {text: CellType.written(text, legend) for text in set(chain.from_iterable(written.values()))}
    stacks = {
        cell: tuple(dict.fromkeys(types[text].key for text in texts)) for cell, texts in written.items()
    }
    return stacks, {kind.key: kind for kind in types.values()}


def quoted(text: str) -> str:
    """A little of the file, for a message."""
    return '"' + printable(text[:60]) + ("…" if len(text) > 60 else "") + '"'
