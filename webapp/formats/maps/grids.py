"""Reads a grid of terrain symbols or names, from a spreadsheet or typed with spaces between."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from webapp.engine.model.fields import LONGEST_NAME
from webapp.engine.model.terrain import LONGEST_SIDE, STANDARD_TERRAIN
from webapp.formats.maps.grid_margins import without_margins
from webapp.formats.maps.imported_map import CellType, ImportedMap, check_extent, check_variety
from webapp.formats.sheets import SheetRow, filled_rows, find_separator
from webapp.formats.syntax import Unreadable
from webapp.hexes.board import NO_HEX
from webapp.words import hexes

_BLANK = "blank"
_MOST_LINES = LONGEST_SIDE + 50
"""With room for titles and labels."""
_TOO_LARGE = f"the map is larger than the limit of {LONGEST_SIDE}×{LONGEST_SIDE} hexes"


def read_grid(text: str) -> ImportedMap:
    separator = find_separator(_body(text))
    rows = []
    for row in filled_rows(text, separator) if separator else _spaced_rows(text):
        rows.append(row)
        if len(rows) > _MOST_LINES or len(row.cells) > _MOST_LINES:
            raise Unreadable(_TOO_LARGE)
    rows, notes = without_margins(rows)
    if not any(row.cells for row in rows):
        raise Unreadable("the map has no hexes")
    width = max(len(row.cells) for row in rows)
    check_extent(width, len(rows))
    if not separator:
        _check_even(rows)
    return _imported_map([row.cells + [""] * (width - len(row.cells)) for row in rows], notes)


def _body(text: str) -> str:
    """Without the lines that may be a title or a note, as those may well hold a comma."""
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    return "\n".join(lines[1:-1]) or max(lines, key=_unlike_prose, default="")


def _unlike_prose(line: str) -> tuple[int, int]:
    return len(re.findall(r"\t|[,;](?! )", line)), len(re.findall(r"\W", line))


def _spaced_rows(text: str) -> Iterator[SheetRow]:
    number, counted = 1, 0
    for line in re.finditer(r"[^\s].*", text):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        words = re.finditer(r'"([^"]{1,80})"|((?i:deep water|no hex)\b|\S+)', line[0])
        cells = [word[1] or word[2] for word in islice(words, _MOST_LINES + 1)]
        is_run_together = (
            len(cells) == 1 and set(cells[0]) <= set(STANDARD_TERRAIN) and not cells[0].isalpha()
        )
        yield SheetRow(number, list(cells[0][: _MOST_LINES + 1]) if is_run_together else cells)


def _check_even(rows: list[SheetRow]) -> None:
    """Spaces do not show where in a short row the gap is."""
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if odd := [f"row {row.number} has {hexes(len(row.cells))}" for row in rows if len(row.cells) != usual]:
        raise Unreadable(
            f'{", ".join(odd)}, but the others have {usual}; write "{NO_HEX}" where there is no hex'
        )


def _key(cell: str) -> str:
    """A symbol's case matters, and a name's does not. An apostrophe keeps a symbol from being a formula."""
    cell = cell[1:] if len(cell) == 2 and cell[0] == "'" else cell
    if len(cell) == 1:
        return cell
    return " ".join(cell[:LONGEST_NAME].casefold().split()) or _BLANK


def _imported_map(grid: list[list[str]], notes: list[str]) -> ImportedMap:
    keys = tuple(tuple(map(_key, row)) for row in grid)
    counts = Counter(key for row in keys for key in row)
    check_variety(len(counts))
    kinds = (CellType(key, _label(key), count, key) for key, count in counts.most_common())
    return ImportedMap(None, keys, tuple(kinds), notes=tuple(notes))


def _label(key: str) -> str:
    return "blank cells" if key == _BLANK else key if key.isprintable() else ascii(key)
