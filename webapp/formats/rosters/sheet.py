"""From a roster's text to a record for each row, with the place of each cell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from webapp.engine.model.errors import KeyPath
from webapp.engine.model.position import MOST_UNITS
from webapp.formats.rosters.cells import read_cell, unguarded
from webapp.formats.rosters.choice_labels import ChoiceLabels
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import Headings, heading_of
from webapp.formats.sheets import SheetRow, cell_name, filled_rows, find_separator
from webapp.formats.spelling import folded
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters

_LOWEST_HEADER = 30
_MOST_COLUMNS = 200
_MOST_NESTED = 100_000


class CellFault(NamedTuple):
    """Something wrong in a row, or in one cell of it."""

    row: int
    column: int | None
    cause: str

    def __str__(self) -> str:
        place = f"row {self.row}" if self.column is None else cell_name(self.row, self.column)
        return f"{place}: {self.cause}"


@dataclass
class RosterRow:
    row: int
    texts: dict[KeyPath, str]
    """By column, blank cells included."""
    values: dict[KeyPath, Any] = field(default_factory=dict)
    """Of the cells that are filled and could be read."""
    heading_indexes: dict[str, list[int]] = field(default_factory=dict)
    """For each list that is spread over columns, once merged, the index in each entry's headings."""


class RosterSheet:
    def __init__(self, text: str, entry_list: RosterList) -> None:
        self.faults: list[CellFault] = []
        self.columns: dict[KeyPath, int] = {}
        headings = Headings(entry_list)
        separator = find_separator(text) or ","
        header = _find_header(filled_rows(text, separator), headings)
        self.header_row = header.number
        rows = _rows_below(text, separator, header)
        self._read_header(header, headings, rows)
        self.spread = {path[0] for path in self.columns if len(path) > 1}
        self._schemas = {path: entry_list.schema.at(path) for path in self.columns}
        self._choices = {
            path: ChoiceLabels(labels) for path in self.columns if (labels := entry_list.choices(path))
        }
        self._check_bulk(rows)
        self.records = [self._read_row(row) for row in rows]

    def _read_header(self, header: SheetRow, headings: Headings, rows: list[SheetRow]) -> None:
        for column, heading in enumerate(header.cells):
            if path := headings.column(heading):
                self._head(path, column)
            elif heading and not _is_remark(heading):
                cause = f'unknown column "{heading}"{headings.hint(heading)}'
                self.faults.append(CellFault(header.number, column, cause))
        headed = {column for column, heading in enumerate(header.cells) if heading}
        for row in rows:
            if strays := [column for column, cell in enumerate(row.cells) if cell and column not in headed]:
                self.faults.append(
                    CellFault(row.number, strays[0], f'"{row.cells[strays[0]]}" has no heading above it')
                )

    def _head(self, path: KeyPath, column: int) -> None:
        """A key may be in one cell or spread over several, but not both."""
        if rival := next((it for it in self.columns if it[: len(path)] == path[: len(it)]), None):
            letters = column_letters(self.columns[rival])
            cause = f'"{heading_of(rival)}" already heads column {letters}; keep one of them'
            self.faults.append(CellFault(self.header_row, column, cause))
        else:
            self.columns[path] = column

    def _check_bulk(self, rows: list[SheetRow]) -> None:
        """Values within a cell are slow to read, so their marks are counted first."""
        schemas = {column: self._schemas[path] for path, column in self.columns.items()}
        nested = {
            column for column, schema in schemas.items() if schema.entry or schema.member or schema.keys
        }
        text = "".join(cell for row in rows for column, cell in enumerate(row.cells) if column in nested)
        if sum(map(text.count, ",;|=.[{ \n")) > _MOST_NESTED:
            raise Unreadable("the roster’s cells hold too many values, taken together")

    def _read_row(self, row: SheetRow) -> RosterRow:
        cells = dict(enumerate(row.cells))
        record = RosterRow(
            row.number, {key: unguarded(cells.get(at, "")) for key, at in self.columns.items()}
        )
        for key, text in record.texts.items():
            try:
                if text:
                    record.values[key] = self._read_cell(key, text)
            except ValueError as error:
                self.faults.append(CellFault(row.number, self.columns[key], f"{heading_of(key)}: {error}"))
        return record

    def _read_cell(self, path: KeyPath, text: str) -> Any:
        return read_cell(
            self._choices[path].meant(text) if path in self._choices else text, self._schemas[path]
        )


def _is_remark(heading: str) -> bool:
    return heading.startswith("#") or folded(heading).removesuffix("s") in ("note", "remark", "comment")


def _find_header(rows: Iterable[SheetRow], headings: Headings) -> SheetRow:
    """The row that gives the most known keys. Whatever is above it is a title."""

    def fit(row: SheetRow) -> tuple[int, int]:
        return len(set(map(headings.column, row.cells[:_MOST_COLUMNS])) - {None}), len(row.cells)

    best = max(islice(rows, _LOWEST_HEADER), key=fit, default=None)
    if best is None or not fit(best)[0]:
        raise Unreadable(f"no row near the top names the columns; head them with any of {headings.listed()}")
    return best


def _rows_below(text: str, separator: str, header: SheetRow) -> list[SheetRow]:
    """A header that is repeated further down, as on each printed page, is no entry."""
    rows = []
    for row in filled_rows(text, separator):
        if len(row.cells) > _MOST_COLUMNS:
            raise Unreadable(f"row {row.number} has more than {_MOST_COLUMNS} columns")
        if row.number > header.number and row.cells != header.cells:
            rows.append(row)
        if len(rows) > MOST_UNITS:
            raise Unreadable(f"the roster has more rows than the limit of {MOST_UNITS}")
    return rows[:-1] if len(rows) > 1 and _is_totals(rows[-1]) else rows


def _is_totals(row: SheetRow) -> bool:
    label, *sums = filter(None, row.cells)
    is_labelled = folded(label).rstrip("s:") in ("total", "grandtotal", "sum")
    return is_labelled and bool(sums) and all(re.fullmatch(r"[\d.,\s]+", cell) for cell in sums)
