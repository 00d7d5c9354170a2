"""Where a sheet has its headings and its entries, among titles, totals and notes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from webapp.engine.model.position import MOST_UNITS
from webapp.formats.rosters.choices import RosterChoices
from webapp.formats.rosters.headings import Headings
from webapp.formats.sheets import Sheet, SheetRow
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters

_LOWEST_HEADER = 30
_MOST_COLUMNS = 200
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{1,17})?")
_RULE = re.compile(r"[-–—=:]{3,}")
"""A row that only draws a line."""
_TOTAL = re.compile(
    r"(?i)\b(?:(?:grand ?|sub[ -]?)?total(?:s|e|t)?|sums?|average|avg|mean|gesamt|summe|suma|razem|итого)\b"
)


class RosterLayout:
    def __init__(self, sheet: Sheet, headings: Headings, choices: RosterChoices) -> None:
        rows = [row for row in _with_merged_cells_filled(sheet) if not _RULE.fullmatch("".join(row.cells))]
        is_sideways = choices.is_sideways
        self.is_sideways = _looks_sideways(rows, headings) if is_sideways is None else is_sideways
        if self.is_sideways:
            rows = _transposed(rows)
        self.header = _header(rows, headings, choices.header_row)
        # A header that is repeated further down, as on each printed page, is no entry.
        self.rows = [it for it in rows if it.number > self.header.number and it.cells != self.header.cells]
        self._check_size()
        self.totals = set(_totals(self.rows))
        self._headings = headings
        above = (row for row in rows if row.number < self.header.number)
        self.entries_above = [it.number for it in above if sum(map(_is_number, it.cells)) > 1]

    def heading(self, column: int) -> str:
        return _cell(self.header, column)

    def column_name(self, column: int) -> str:
        return " ".join(self.heading(column).split())[:40] or f"column {column_letters(column)}"

    def columns(self, skipped_rows: set[int]) -> dict[int, list[str]]:
        """The filled cells of each column that has any, or a heading."""
        columns: dict[int, list[str]] = {at: [] for at, heading in enumerate(self.header.cells) if heading}
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                if cell and row.number not in skipped_rows:
                    columns.setdefault(column, []).append(cell)
        return dict(sorted(columns.items()))

    @property
    def captions(self) -> set[int]:
        """Rows that may be a note or a subheading: one cell, where most rows have several."""
        lone = {row.number for row in self.rows if len(_filled(row)) == 1}
        full = sum(len(_filled(row)) > 2 for row in self.rows)
        return lone if 2 * full >= len(self.rows) - len(lone) > 0 else set()

    @property
    def other_tables(self) -> set[int]:
        """Further rows of headings, and all from the first whose columns mean something else."""
        keys = dict(enumerate(map(self._headings.column, self.header.cells)))
        found: set[int] = set()
        for row in (it for it in self.rows if not any(map(_is_number, it.cells))):
            own = {at: key for at, key in enumerate(map(self._headings.column, row.cells)) if key}
            if len({*own.values()} & {*keys.values()}) > 1:
                if not own.items() <= keys.items():
                    return found | {it.number for it in self.rows if it.number >= row.number}
                found.add(row.number)
        return found

    def _check_size(self) -> None:
        if len(self.rows) > MOST_UNITS:
            raise Unreadable(f"the roster has more rows than the limit of {MOST_UNITS}")
        for row in (self.header, *self.rows):
            if len(row.cells) > _MOST_COLUMNS:
                raise Unreadable(f"row {row.number} has more than {_MOST_COLUMNS} columns")


def count_known(cells: Iterable[str], headings: Headings) -> int:
    return len(set(map(headings.column, islice(cells, _MOST_COLUMNS))) - {None})


def _cell(row: SheetRow, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _filled(row: SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _row_of(number: int, cells: Mapping[int, str]) -> SheetRow:
    return SheetRow(number, [cells.get(column, "") for column in range(max(cells) + 1)])


def _with_merged_cells_filled(sheet: Sheet) -> Iterator[SheetRow]:
    """A cell that is merged down several rows, such as a faction's name, is said of each."""
    ends = {(it.rows.start, it.columns.start): it.rows.stop for it in sheet.merged}
    merged: dict[int, tuple[str, int]] = {}
    for row in sheet.rows[: _LOWEST_HEADER + 2 * MOST_UNITS]:
        if ends:
            cells = {column: cell for column, cell in enumerate(row.cells) if cell}
            merged |= {
                at: (cell, ends[row.number, at]) for at, cell in cells.items() if (row.number, at) in ends
            }
            row = _row_of(
                row.number, cells | {at: it for at, (it, end) in merged.items() if row.number < end}
            )
        yield row


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _header(rows: Sequence[SheetRow], headings: Headings, given: int | None) -> SheetRow:
    """Row 0, if the sheet has only entries."""
    header = next((it for it in rows if given and it.number >= given), None) or _likeliest_header(
        rows, headings
    )
    is_an_entry = any(map(_is_number, header.cells)) and not count_known(header.cells, headings)
    return SheetRow(0, []) if given == 0 or (given is None and is_an_entry) else header


def _likeliest_header(rows: Sequence[SheetRow], headings: Headings) -> SheetRow:
    """The row that gives the most known keys, or else the fullest one of words. Above it is a title."""

    def fit(row: SheetRow) -> tuple[int, bool, int]:
        known, is_words = count_known(row.cells, headings), not any(map(_is_number, row.cells))
        return known if known > 1 or is_words else 0, is_words, len(_filled(row))

    if not rows:
        raise Unreadable("the sheet is empty")
    return max(rows[:_LOWEST_HEADER], key=fit)


def _looks_sideways(rows: Sequence[SheetRow], headings: Headings) -> bool:
    header = _likeliest_header(rows, headings)
    across, left = count_known(header.cells, headings), min(it.cells.index(_filled(it)[0]) for it in rows)
    down = count_known((_cell(row, left) for row in rows), headings)
    return across < len(_filled(header)) and across < 2 <= down


def _transposed(rows: Sequence[SheetRow]) -> list[SheetRow]:
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in rows:
        if row.number > _MOST_COLUMNS:
            raise Unreadable(f"with its headings down the side, a roster has at most {_MOST_COLUMNS} rows")
        for column, cell in enumerate(row.cells):
            if cell:
                columns[column + 1][row.number - 1] = cell
    return [_row_of(number, cells) for number, cells in sorted(columns.items())]


def _totals(rows: Sequence[SheetRow]) -> Iterator[int]:
    """Rows labelled Total. One like "Undead total" or "Total Eclipse", or unlabelled, must also add up."""
    whole: dict[int, float] = defaultdict(float)
    part: dict[int, float] = defaultdict(float)
    for index, row in enumerate(rows):
        numbers = {
            at: float(it.replace(",", ".")) for at, it in enumerate(row.cells) if _NUMBER.fullmatch(it)
        }
        label = next((cell for at, cell in enumerate(row.cells) if cell and at not in numbers), "")
        adds_up = index > 1 and any(
            numbers and all(abs(sums[at] - number) < 0.01 for at, number in numbers.items())
            for sums in (whole, part)
        )
        is_labelled = index > 0 and _TOTAL.fullmatch(label.rstrip(": ")) and len(_filled(row)) > 1
        if is_labelled or (adds_up and (_TOTAL.search(label) or not (label or row.cells[0]))):
            yield row.number
            part.clear()
        else:
            for at, number in numbers.items():
                whole[at] += number
                part[at] += number
