"""Reads a sheet that lists hexes, a row to each, with their terrain."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.maps.entries import Row, caption_note, whole_number
from webapp.formats.maps.imported_map import (
    LAYOUTS,
    Cell,
    ImportedMap,
    Legend,
    MapOptions,
    extent,
    quoted,
    written_stacks,
)
from webapp.formats.maps.terrain_names import guess_symbol
from webapp.formats.spelling import folded
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import Layout, parse_column
from webapp.words import hexes, listing

_MOST_LINES = 2 * LONGEST_SIDE**2
UNSTATED = "not given"

_HOW_TO_WRITE = "write one like B3, 0203 or 2.3"
_AXIAL = ("q", "r")
_PAIRS = (_AXIAL, ("x", "y"), ("column", "row"), ("col", "row"))
_HEX_HEADING = re.compile(r"hex(?:es|id|no\.?|number|name|code|ref|#)?|(?:hex)?coord(?:inate)?s?|xxyy|ccrr")
_NAMED = re.compile(r"([A-Za-z]{1,2})[ -]?([0-9]{1,3})")
_NUMBERED = re.compile(r"(-?[0-9]{1,2}|[0-9]{3}(?=[0-9]{3}))(-?[0-9]{2}|(?<=[0-9]{3})[0-9]{3})(?:[.,]00?)?")
_PARTED = re.compile(r"[(\[]?(-?[0-9]{1,3})(?: ?[.,:;/] ?|[ -]| - )(-?[0-9]{1,3})[)\]]?")


@dataclass(frozen=True)
class ListColumns:
    place: tuple[int, ...]
    """One that holds the whole name of a hex, or one for its column and one for its row."""
    terrain: int
    headings: Row
    is_axial: bool = False


def find_columns(rows: Sequence[Row], is_typed: bool, legend: Legend) -> ListColumns | None:
    """From a sheet's first rows, by their headings or else by what they hold. None if it is no list."""
    rows = [row for row in rows if len(row) > 1]
    for index, row in enumerate(rows[:10]):
        headed = {folded(entry.text): entry.column for entry in row}
        named = tuple(entry.column for entry in row if _HEX_HEADING.fullmatch(folded(entry.text)))
        pair = next((pair for pair in _PAIRS if set(pair) <= set(headed) and len(row) < 18), ())
        place = tuple(headed[word] for word in pair) or named
        below = [_texts(it, place if pair else place[:1]) for it in rows[index + 1 :]]
        if place and (any(map(_cell, below)) or "terrain" in headed):
            if len(named) > 1:
                raise Unreadable(f"row {row[0].row} heads several columns of hexes; list them all in one")
            return ListColumns(
                place, _terrain_column(rows[index + 1 :], row, place, legend), row, pair == _AXIAL
            )
    columns = _unheaded_columns(rows, legend)
    return None if is_typed and columns and columns.place != (0,) else columns  # Another program's format.


def _unheaded_columns(rows: Sequence[Row], legend: Legend) -> ListColumns | None:
    cells: dict[int, dict[Cell, Row]] = defaultdict(dict)
    for row in rows:
        for entry in row[:20]:
            if cell := _cell([entry.text]):
                cells[entry.column].setdefault(cell, row)
    found = [column for column in cells if len(cells[column]) >= max(2, len(rows) / 2)]
    if len(found) != 1 or sum(map(len, cells.values())) > 1.5 * len(cells[found[0]]):
        return None
    listed = list(cells[found[0]].values())
    is_one_line = any(len(set(along)) == 1 for along in zip(*cells[found[0]], strict=True))
    if is_one_line and max(map(len, listed)) > 2:
        return None  # R1 and R2, or 1.0 and 2.0, label the rows of a grid.
    above = rows[: rows.index(listed[0])]
    headings = above[-1] if above and len(above[-1]) >= len(listed[0]) else []
    return ListColumns((found[0],), _terrain_column(listed, headings, found, legend), headings)


def _terrain_column(rows: Sequence[Row], headings: Row, place: Sequence[int], legend: Legend) -> int:
    for heading in sorted(headings, key=lambda heading: len(heading.text)):
        if re.search("terrain|biome", folded(heading.text)):
            return heading.column
    others = defaultdict(list)
    for entry in (entry for row in rows for entry in row[:20] if entry.column not in place):
        others[entry.column].append(entry.text[:80])
    known = {column: sum(bool(guess_symbol(it, legend)) for it in texts) for column, texts in others.items()}
    best = max(known, key=lambda column: known[column], default=0)
    is_alone = len(others) == 1 and len(set(others[best])) < len(others[best])
    if not (is_alone or 3 * known.get(best, 0) >= len(rows)):
        raise Unreadable("this lists hexes, but no column holds their terrain", advice="head one Terrain")
    return best


def _texts(row: Row, columns: Sequence[int]) -> list[str]:
    by_column = {entry.column: entry.text for entry in row}
    return [by_column.get(column, "") for column in columns]


def _cell(texts: Sequence[str], has_lost_zeros: bool = False) -> Cell | None:
    """From 1. A spreadsheet makes 101 of 0101, and 1.1 of 01.10."""
    text = " ".join(map(whole_number, texts)) if len(texts) > 1 else texts[0]
    text = text.lstrip("'#").rstrip(":")
    if found := _NAMED.fullmatch(text):
        return parse_column(found[1].upper()) + 1, int(found[2])
    if found := _NUMBERED.fullmatch(text) or _PARTED.fullmatch(text):
        return int(found[1]), int(found[2].ljust(2, "0") if has_lost_zeros else found[2])
    return None


def read_list(
    all_rows: Iterable[Row], columns: ListColumns, is_typed: bool, options: MapOptions
) -> ImportedMap:
    top = columns.headings[0].row if columns.headings else 0
    rows = list(islice((row for row in all_rows if row[0].row > top), _MOST_LINES + 1))
    check_length(len(rows))
    places = [_texts(row, columns.place) for row in rows]
    has_lost_zeros = any(re.fullmatch(r"[0-9][.,]0[1-9]", texts[0]) for texts in places)
    cells = [_cell(texts, has_lost_zeros) for texts in places]
    listed = [index for index, cell in enumerate(cells) if cell]
    if not listed:
        raise Unreadable("the list has no hexes", advice=_HOW_TO_WRITE)
    runs_on = is_typed and all(heading.column <= columns.terrain for heading in columns.headings)
    written: dict[Cell, list[str]] = defaultdict(list)
    passed = []
    for index, (row, cell) in enumerate(zip(rows, cells, strict=True)):
        terrain = " ".join(_texts(row, range(columns.terrain, len(row)) if runs_on else [columns.terrain]))
        is_inside = listed[0] < index < listed[-1] and terrain and not row[0].text.startswith("#")
        is_heading = [it.text for it in row] == [it.text for it in columns.headings]
        if cell:
            written[cell].append(terrain or UNSTATED)
        elif not is_heading and (is_inside or (not is_typed and guess_symbol(terrain[:80], options.legend))):
            cause = f"row {row[0].row}: {quoted(' '.join(places[index]))} is not a hex"
            raise Unreadable(cause, advice=_HOW_TO_WRITE)
        else:
            passed.append(caption_note(row))
    unused = [
        quoted(it.text) for it in columns.headings if it.column not in (*columns.place, columns.terrain)
    ]
    notes = passed[:10] + ([f"These columns are left out: {listing(unused)}."] if unused else [])
    if twice := sum(len(set(texts)) > 1 for texts in written.values()):
        notes.append(f"The list gives {hexes(twice)} more than one terrain. The last that is known counts.")
    if columns.is_axial or _is_cube(rows, columns):
        return _from_axial(written, options, notes)
    is_named = bool(_NAMED.fullmatch(" ".join(places[listed[0]])))
    is_from_0 = len(columns.place) > 1 and min(map(min, written)) < 1
    if len(columns.place) > 1:
        _check_side_by_side(written)
    if is_from_0:
        written = {(x + 1, y + 1): texts for (x, y), texts in written.items()}
    return listed_map(
        written, options.layout or (options.usual_layout if is_named else "odd-q"), options.legend, notes
    )


def _check_side_by_side(cells: Collection[Cell]) -> None:
    """Doubled coordinates and pixels would make a board of hexes with gaps between them."""
    if len(cells) > 3 and not any((x + 1, y) in cells or (x, y + 1) in cells for x, y in cells):
        cause = "no two of the hexes are next to each other in a column or a row"
        raise Unreadable(cause, advice="count columns and rows in steps of one hex")


def _is_cube(rows: Sequence[Row], columns: ListColumns) -> bool:
    """x, y and z that add up to 0."""
    third = [heading.column for heading in columns.headings if folded(heading.text) == "z"]
    triples = [list(map(whole_number, _texts(row, [*columns.place, *third]))) for row in rows if third]
    numbers = [list(map(int, it)) for it in triples if re.fullmatch(r"(?:-?[0-9]{1,3} ?){3}", " ".join(it))]
    return bool(numbers) and not any(map(sum, numbers))


def _from_axial(written: Mapping[Cell, list[str]], options: MapOptions, notes: list[str]) -> ImportedMap:
    """The same hexes are neighbours in any layout."""
    layout = options.layout or options.usual_layout
    is_even = layout.startswith("even")
    offset = {
        (q + 1, r + 1 + (q + is_even) // 2)
        if layout.endswith("q")
        else (q + 1 + (r + is_even) // 2, r + 1): texts
        for (q, r), texts in written.items()
    }
    return listed_map(offset, layout, options.legend, notes)


def check_length(lines: int) -> None:
    if lines > _MOST_LINES:
        raise Unreadable(f"the list is longer than the limit of {_MOST_LINES:,} lines")


def listed_map(
    written: Mapping[Cell, Sequence[str]], layout: Layout, legend: Legend, notes: list[str]
) -> ImportedMap:
    """Columns and rows count from 1 here, and of the words on a hex the later lie on top."""
    extent(written)
    stacks, cell_types = written_stacks(
        {(x - 1, y - 1): texts[::-1] for (x, y), texts in written.items()}, legend
    )
    return ImportedMap(stacks, cell_types, layout, LAYOUTS, tuple(notes))
