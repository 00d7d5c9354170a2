"""From a roster's text to a record for each row, with the place of each cell."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from webapp.engine.errors import suggest
from webapp.engine.fields import Json
from webapp.engine.position import MOST_UNITS
from webapp.engine.words import listing
from webapp.formats.forms import Key
from webapp.formats.rosters.cells import read_cell, unguarded
from webapp.formats.sheets import SEPARATORS, Row, cell_name, filled_rows
from webapp.formats.spelling import folded, spelled_as
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters

_LOWEST_HEADER = 30
_MOST_COLUMNS = 200
_MOST_NESTED = 100_000


class Slip(NamedTuple):
    """Something wrong in a row, or in one cell of it."""

    row: int
    column: int | None
    cause: str

    def __str__(self) -> str:
        place = f"row {self.row}" if self.column is None else cell_name(self.row, self.column)
        return f"{place}: {self.cause}"


@dataclass
class Record:
    row: int
    texts: dict[str, str]
    """By key, blank cells included."""
    values: Json = field(default_factory=dict)
    """Of the cells that are filled and could be read."""


class RosterSheet:
    def __init__(self, text: str, keys: Mapping[str, Key]) -> None:
        self._keys = keys
        self.slips: list[Slip] = []
        self.columns: dict[str, int] = {}
        separator, header = _find_header(text, keys)
        self.header_row = header.number
        rows = _rows_below(text, separator, header)
        self._read_header(header, rows)
        self._check_bulk(rows)
        self.records = [self._read_row(row) for row in rows]

    def _read_header(self, header: Row, rows: list[Row]) -> None:
        for column, heading in enumerate(header.cells):
            key = spelled_as(heading, self._keys)
            if key in self.columns:
                cause = f'"{key}" already heads column {column_letters(self.columns[key])}; keep one of them'
                self.slips.append(Slip(header.number, column, cause))
            elif key in self._keys:
                self.columns[key] = column
            elif heading and not _is_remark(heading):
                hint = (
                    suggest(heading[:80], self._keys)
                    or f"; use {_listed(self._keys)}, or put # before it to skip it"
                )
                self.slips.append(Slip(header.number, column, f'unknown column "{heading}"{hint}'))
        headed = {column for column, heading in enumerate(header.cells) if heading}
        for row in rows:
            if strays := [column for column, cell in enumerate(row.cells) if cell and column not in headed]:
                self.slips.append(
                    Slip(row.number, strays[0], f'"{row.cells[strays[0]]}" has no heading above it')
                )

    def _check_bulk(self, rows: list[Row]) -> None:
        """Values within a cell are slow to read, so their marks are counted first."""
        forms = {column: self._keys[key].form for key, column in self.columns.items()}
        nested = {column for column, form in forms.items() if form.entry or form.member or form.model}
        text = "".join(cell for row in rows for column, cell in enumerate(row.cells) if column in nested)
        if sum(map(text.count, ",;|=.[{ \n")) > _MOST_NESTED:
            raise Unreadable("the roster’s cells hold too many values, taken together")

    def _read_row(self, row: Row) -> Record:
        cells = dict(enumerate(row.cells))
        record = Record(row.number, {key: unguarded(cells.get(at, "")) for key, at in self.columns.items()})
        for key, text in record.texts.items():
            try:
                if text:
                    record.values[key] = read_cell(text, self._keys[key].form)
            except ValueError as error:
                self.slips.append(Slip(row.number, self.columns[key], f"{key}: {error}"))
        return record


def _is_remark(heading: str) -> bool:
    return heading.startswith("#") or folded(heading).removesuffix("s") in ("note", "remark", "comment")


def _listed(keys: Mapping[str, Key]) -> str:
    return listing(list(keys), "or", most=len(keys))


def _find_header(text: str, keys: Mapping[str, Key]) -> tuple[str, Row]:
    """The separator and the row that give the most known keys. Whatever is above that row is a title."""
    known = set(map(folded, keys))
    candidates: list[tuple[str, Row]] = []
    for separator in SEPARATORS:
        with suppress(Unreadable):  # With the right separator it is raised again, when the rows are read.
            for row in islice(filled_rows(text, separator), _LOWEST_HEADER):
                candidates.append((separator, row))

    def fit(candidate: tuple[str, Row]) -> tuple[int, int, int]:
        separator, row = candidate
        headings = set(map(folded, row.cells[:_MOST_COLUMNS]))
        return len(known & headings), len(row.cells), SEPARATORS.index(separator)

    best = max(candidates, key=fit, default=None)
    if best is None or not fit(best)[0]:
        raise Unreadable(f"no row near the top names the columns; head them with any of {_listed(keys)}")
    return best


def _rows_below(text: str, separator: str, header: Row) -> list[Row]:
    """A header that is repeated further down, as on each printed page, is no entry."""
    rows = []
    for row in filled_rows(text, separator):
        if len(row.cells) > _MOST_COLUMNS:
            raise Unreadable(f"row {row.number} has more than {_MOST_COLUMNS} columns")
        if row.number > header.number and row.cells != header.cells:
            rows.append(row)
        if len(rows) > MOST_UNITS:
            raise Unreadable(f"the roster has more rows than the limit of {MOST_UNITS}")
    return rows
