"""From a roster's cells to a record for each row, with the place of each cell."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from webapp.engine.model.errors import KeyPath
from webapp.formats.rosters.cells import is_blank_mark, read_cell, unguarded
from webapp.formats.rosters.choice_labels import ChoiceLabels
from webapp.formats.rosters.choices import RosterChoices
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import Headings, heading_of
from webapp.formats.rosters.layout import RosterLayout
from webapp.formats.sheets import Sheet, SheetRow, cell_name
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters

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
    def __init__(self, sheet: Sheet, entry_list: RosterList, choices: RosterChoices) -> None:
        self.faults: list[CellFault] = []
        self.columns: dict[KeyPath, int] = {}
        headings = Headings(entry_list)
        layout = RosterLayout(sheet, headings, choices)
        self.header_row, self.is_sideways = layout.header.number, layout.is_sideways
        skipped = layout.totals if choices.skipped_rows is None else choices.skipped_rows
        rows = [row for row in layout.rows if row.number not in skipped]
        for column, heading in (
            enumerate(layout.header.cells) if choices.uses is None else choices.uses.items()
        ):
            if path := headings.column(heading):
                self._head(path, column)
        if choices.uses is None:
            self._check_unseen(layout, headings, rows)
        elif not self.columns:
            raise Unreadable("every column is left out")
        unused = (
            at for at, cells in layout.columns(skipped).items() if cells and at not in self.columns.values()
        )
        self.columns_left_out = list(map(layout.column_name, unused))
        self.rows_left_out = layout.entries_above + [
            row.number for row in layout.rows if row.number in skipped
        ]
        self.spread = {path[0] for path in self.columns if len(path) > 1}
        self._schemas = {path: entry_list.schema.at(path) for path in self.columns}
        self._choices = {
            path: ChoiceLabels(labels) for path in self.columns if (labels := entry_list.choices(path))
        }
        self._check_bulk(rows)
        self.records = [self._read_row(row) for row in rows]

    def _check_unseen(self, layout: RosterLayout, headings: Headings, rows: list[SheetRow]) -> None:
        """Nobody has looked over the columns, and a stray comma may have pushed a row's cells along."""
        if not self.columns:
            raise Unreadable(
                f"no row near the top names the columns; head them with any of {headings.listed()}"
            )
        for row in rows:
            if (last := len(row.cells) - 1) >= len(layout.header.cells):
                self.faults.append(
                    CellFault(row.number, last, f'"{row.cells[last]}" has no heading above it')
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
            row.number, {key: self._text(key, cells.get(at, "")) for key, at in self.columns.items()}
        )
        for key, text in record.texts.items():
            try:
                if text:
                    record.values[key] = self._read_cell(key, text)
            except ValueError as error:
                self.faults.append(CellFault(row.number, self.columns[key], f"{heading_of(key)}: {error}"))
        return record

    def _text(self, path: KeyPath, cell: str) -> str:
        """A dash stands for nothing, except where it could be someone's own text or symbol."""
        schema = self._schemas[path]
        is_free_text = "string" in schema.types and not schema.words and path not in self._choices
        return "" if not is_free_text and is_blank_mark(cell) else unguarded(cell)

    def _read_cell(self, path: KeyPath, text: str) -> Any:
        meant = self._choices[path].meant(text) if path in self._choices else text
        return read_cell(meant, self._schemas[path])
