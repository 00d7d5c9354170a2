"""What people put round a grid: a title, column letters, row numbers and blank columns."""

from collections import Counter

from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps.terrain_names import guess_symbol, terrain_symbol
from webapp.formats.sheets import SheetRow
from webapp.hexes.grid import column_letters
from webapp.words import printable


def without_margins(rows: list[SheetRow]) -> tuple[list[SheetRow], list[str]]:
    """The grid itself, and a note on each line of text that was taken for no part of it."""
    holds_numbers = _is_mostly_numbers(rows)
    labelled = [index for index, row in enumerate(rows) if _is_column_labels(row, holds_numbers)]
    start = labelled[0] + 1 if labelled and labelled[0] < len(rows) - 1 else _count_captions(rows)
    end = next((index for index in labelled if index > start), len(rows))
    end -= _count_captions(rows[start:end][::-1])
    passed = [row for index, row in enumerate(rows) if not (start <= index < end or index in labelled)]
    notes = [f"Row {row.number} was taken for a title or a note: {_quoted(row)}." for row in passed]
    labels = rows[labelled[0]] if labelled else None
    return _without_side_margins(rows[start:end], labels, holds_numbers), notes


def _filled(row: SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _quoted(row: SheetRow) -> str:
    return '"' + printable(" ".join(_filled(row)[:60])) + '"'


def _is_mostly_numbers(rows: list[SheetRow]) -> bool:
    """In a grid of tile numbers, 1 2 3 is no sign of a label."""
    inner = [cell for row in rows[1:] or rows for cell in _filled(row)[1:]]
    return 2 * sum(map(str.isdigit, inner)) > len(inner)


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(first + step) for step in range(len(cells))] for first in (0, 1))


def _is_column_labels(row: SheetRow, holds_numbers: bool) -> bool:
    """A, B, C or 1, 2, 3, perhaps after a word in the corner."""
    cells = [cell.upper() for cell in _filled(row)]
    if cells and len(cells[0]) > 1:
        cells = cells[1:]
    if len(cells) < 2:
        return False
    letters = all(cell == column_letters(column) for column, cell in enumerate(cells))
    return letters or (not holds_numbers and _counts_up(cells))


def _count_captions(rows: list[SheetRow]) -> int:
    """How many of the first rows are text: not as wide as the grid, or not made of what it is made of."""
    if len(rows) < 2:
        return 0
    widths = Counter(len(_filled(row)) for row in reversed(rows))
    usual = max(widths, key=lambda width: widths[width] * width)
    rows_holding = Counter(cell for row in rows for cell in {cell.casefold() for cell in row.cells})
    is_symbols = 2 * sum(len(cell) == 1 for row in rows for cell in _filled(row)) > sum(widths.elements())

    def is_terrain(cell: str) -> bool:
        if len(cell) == 1 or cell.isdigit() or rows_holding[cell.casefold()] > 1:
            return True
        recognise = guess_symbol if len(cell.split()) == 1 else terrain_symbol
        return not is_symbols and bool(recognise(cell[:80], STANDARD_TERRAIN))

    def is_caption(row: SheetRow) -> bool:
        cells = _filled(row)
        strange = [cell for cell in cells if not is_terrain(cell)]
        if len(cells) == usual:
            return is_symbols and len(strange) == usual
        return 2 * len(strange) >= len(cells) or (is_symbols and len(strange) > 1)

    return next((index for index, row in enumerate(rows) if not is_caption(row)), 0)


def _without_side_margins(
    rows: list[SheetRow], labels: SheetRow | None, holds_numbers: bool
) -> list[SheetRow]:
    left = min(map(_first_filled, rows), default=0)
    firsts = [row.cells[left] if left < len(row.cells) else "" for row in rows]
    if labels and holds_numbers:
        is_numbered = _counts_up(firsts) and max(len(row.cells) for row in rows) - left > len(_filled(labels))
    else:
        is_numbered = _counts_up(firsts) and not holds_numbers
    if is_numbered:
        is_on_both_sides = all(len(row.cells) > left + 1 and row.cells[-1] == row.cells[left] for row in rows)
        return [SheetRow(row.number, row.cells[left + 1 : -1 if is_on_both_sides else None]) for row in rows]
    if labels:
        left = min(left, _first_filled(labels))
    return [SheetRow(row.number, row.cells[left:]) for row in rows]


def _first_filled(row: SheetRow) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell)
