"""Reads a grid of terrain symbols or names, from a spreadsheet or typed with spaces between."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.maps.entries import LONGEST_ROW, Row, whole_number
from webapp.formats.maps.grids import stagger
from webapp.formats.maps.grids.legends import without_legend
from webapp.formats.maps.grids.margins import Body, without_margins
from webapp.formats.maps.grids.vocabulary import Vocabulary
from webapp.formats.maps.imported_map import (
    LAYOUTS,
    Cell,
    CellType,
    ImportedMap,
    MapOptions,
    extent,
    quoted,
    written_stacks,
)
from webapp.formats.maps.tiled.layer_data import TILE_BITS
from webapp.formats.sheets import MergedCells, cell_name
from webapp.formats.syntax import Unreadable
from webapp.hexes.board import NO_HEX
from webapp.hexes.grid import Layout
from webapp.words import hexes, listing, printable

_BLANK = CellType("blank", "blank cells", "blank")
_TOO_LARGE = f"the map is larger than the limit of {LONGEST_SIDE}×{LONGEST_SIDE} hexes"
_NO_TILE = "-1"
"""In Tiled's CSV export."""


@dataclass(frozen=True)
class GridSource:
    has_columns: bool
    """False for text with spaces between its cells."""
    empty_lines: Sequence[int] = ()
    """In order. Unlike a row of blank cells, a line with nothing on it is no part of a map."""
    merged: Sequence[MergedCells] = ()


@dataclass(frozen=True)
class _Placed:
    texts: stagger.Texts
    layout: Layout | None = None
    layouts: tuple[Layout, ...] = LAYOUTS
    notes: Sequence[str] = ()


def read_grid(all_rows: Iterable[Row], source: GridSource, options: MapOptions) -> ImportedMap:
    rows = list(islice(all_rows, LONGEST_ROW + 1))
    if max(len(rows), *map(len, rows), 0) > LONGEST_ROW or sum(map(len, rows)) > 1.25 * LONGEST_SIDE**2:
        sample = [row[:50] for row in rows[10:60] or rows]
        Vocabulary(sample, options.legend).check_is_grid(sample)
        raise Unreadable(_TOO_LARGE)
    rows = [
        [it._replace(text=whole_number(it.text)) if len(it.text) > 2 else it for it in row] for row in rows
    ]
    rows, legend = without_legend(rows, source.has_columns)
    words = Vocabulary(rows, options.legend)
    body = without_margins(rows, words, source.has_columns) if rows else None
    if not (body and body.rows):
        raise Unreadable("the map has no hexes")
    if not (body.column_labels and (body.row_labels or body.column_labels[0].text.isalpha())):
        is_scrap = 2 * sum(map(len, body.rows)) <= sum(map(len, rows))
        is_terrain = any(words.is_known(it.text) and it.text != NO_HEX for row in body.rows for it in row)
        words.check_is_grid(rows if is_scrap and not is_terrain else body.rows)
    placed = _in_cells(body, source, options) if source.has_columns else _typed(body.rows, options)
    stacks, cell_types = written_stacks(_filled_out(placed.texts), options.legend)
    notes = [*body.notes, *placed.notes]
    if legend:
        notes.append(printable(f"The legend names {listing(list(legend))}, and is no part of the board."))
    return ImportedMap(
        stacks,
        cell_types | {_BLANK.key: _BLANK} | dict(map(_named, legend, legend.values())),
        placed.layout or options.layout or options.usual_layout,
        placed.layouts,
        tuple(notes),
    )


def _in_cells(body: Body, source: GridSource, options: MapOptions) -> _Placed:
    merged = {(it.columns.start, it.rows.start): it for it in source.merged}
    entries = [entry for row in body.rows for entry in row]
    areas = [merged[it.column, it.row] for it in entries if (it.column, it.row) in merged]
    labelled = {label.row: index for index, label in enumerate(body.row_labels)}
    is_labelled = all(row[0].row in labelled for row in body.rows)

    def line(number: int) -> int:
        return labelled.get(number, 0) if is_labelled else number - bisect(source.empty_lines, number)

    texts = {(entry.column, line(entry.row)): entry.text for entry in entries}
    closed, (across, down) = stagger.closed_up(texts)
    if stagger.is_bricks(closed):
        tallness = sum(len(it.rows) - len(it.columns) for it in areas) or across - down
        columns, rows = (max(along) for along in zip(*closed, strict=True))
        return _bricks(closed, (tallness or rows - columns) > 0, options)
    if stray := stagger.stray_brick(texts):
        entry = next(it for it in entries if (it.column, line(it.row)) == stray)
        cause = f"the cells lie like bricks, but for {quoted(entry.text)}, which is between two hexes"
        raise Unreadable(f"{cell_name(entry.row, entry.column)}: {cause}")
    if len(entries) == len(body.rows) * len(body.rows[0]) and (bricks := stagger.indented_bricks(body.rows)):
        return _indented(bricks)
    if len(areas) == len(entries) or (not (areas or body.column_labels) and len(closed) == _area(closed)):
        texts = closed  # Every hex is a block of cells, or has blank ones all round it.
    else:
        texts = _spread(texts, areas, body.rows[0][0].row - line(body.rows[0][0].row))
        left = min(entry.column for entry in (*entries, *body.column_labels))
        texts = {(left, y): "" for y in labelled.values() if is_labelled} | texts
        left, top = (min(along) for along in zip(*texts, strict=True))
        texts = {(x - left, y - top): text for (x, y), text in texts.items()}
    is_gapped = len(extent(texts)[1]) > len({y for _, y in texts})
    return _Placed(texts, notes=["An empty row inside the map stays empty."] if is_gapped else [])


def _area(texts: stagger.Texts) -> int:
    return (max(x for x, _ in texts) + 1) * (max(y for _, y in texts) + 1)


def _spread(texts: dict[Cell, str], areas: Sequence[MergedCells], rows_above: int) -> dict[Cell, str]:
    """Cells that were merged into a lake are all lake."""
    if sum(len(area.columns) * len(area.rows) for area in areas) > LONGEST_SIDE**2:
        raise Unreadable(_TOO_LARGE)
    spread = {
        (x, y - rows_above): texts.get((area.columns.start, area.rows.start - rows_above), "")
        for area in areas
        for x, y in product(area.columns, area.rows)
    }
    return spread | texts


def _typed(rows: Sequence[Row], options: MapOptions) -> _Placed:
    texts, _ = stagger.closed_up({(it.start, y): it.text for y, row in enumerate(rows) for it in row})
    if stagger.is_bricks(texts) and any((x + 2, y) in texts for x, y in texts):
        return _bricks(texts, False, options)
    if bricks := stagger.indented_bricks(rows):
        return _indented(bricks)
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    if odd := [f"row {row[0].row} has {hexes(len(row))}" for row in rows if len(row) != usual]:
        advice = f'write "{NO_HEX}" where there is no hex'  # Spaces do not show where the gap is.
        raise Unreadable(f"{listing(odd, most=6)}, but the others have {usual}", advice=advice)
    return _Placed({(x, y): it.text for y, row in enumerate(rows) for x, it in enumerate(row)})


def _bricks(texts: stagger.Texts, seems_flat: bool, options: MapOptions) -> _Placed:
    is_flat = options.layout.endswith("q") if options.layout else seems_flat
    hexes, layout = stagger.from_bricks(texts, is_flat)
    taken, other = ("flat", "pointy") if is_flat else ("pointy", "flat")
    doubt = f"The cells lie like bricks, and were taken for hexes with {taken} tops. They could be {other}."
    return _Placed(hexes, layout, stagger.brick_layouts(texts), [] if options.layout else [doubt])


def _indented(bricks: stagger.Texts) -> _Placed:
    hexes, layout = stagger.from_bricks(bricks, is_flat=False)
    return _Placed(
        hexes, layout, (layout,), ["The rows are indented in turn, so the hexes have pointy tops."]
    )


def _filled_out(texts: stagger.Texts) -> dict[Cell, list[str]]:
    """With the blank cells, and with Tiled's numbers as it means them: a flipped tile is the same tile."""
    cells = {cell: texts.get(cell) or _BLANK.key for cell in product(*extent(texts))}
    return {
        cell: [str(int(text) & TILE_BITS) if re.fullmatch("-?[0-9]{9,10}", text) else text]
        for cell, text in cells.items()
        if text != _NO_TILE
    }


def _named(symbol: str, name: str) -> tuple[str, CellType]:
    kind, name = CellType.written(symbol, {}), printable(name[:80])
    return kind.key, replace(kind, label=f"{kind.label} ({name})", name=name, other_names=(name,))
