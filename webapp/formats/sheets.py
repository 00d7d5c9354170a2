"""The rows and cells of a spreadsheet: a workbook, CSV, or cells pasted as text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.engine.model.errors import suggest
from webapp.engine.model.fields import Json
from webapp.formats.spelling import spelled_as
from webapp.formats.syntax import Unreadable, decode
from webapp.formats.workbooks import WORKBOOK_ENDINGS, read_workbook
from webapp.hexes.grid import column_letters
from webapp.words import listing, printable

_SAMPLE = 10_000
_MOST_ROWS = 100_000
_MOST_COLUMNS = 16_384
_NO_ROW = re.compile(r"""(?m)^(```\w*|(\| *(:-+:?|-+[-:]) *)+\|)$|\A"?sep=.[",;\t]*\n""")
"""A fence or a table's rule from Markdown, or a hint for Excel, which does not show it as a row."""
_END = "\0"
"""No decoded text holds it, so where it turns up shows a quotation mark left open."""


class SheetRow(NamedTuple):
    number: int
    """From 1, as the spreadsheet shows it."""
    cells: list[str]
    """Trimmed, and without the blank ones at the end."""


class MergedCells(NamedTuple):
    """Only the first of them holds the text. Rows count from 1, and columns from 0."""

    rows: range
    columns: range


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a file of text."""
    rows: list[SheetRow]
    """Without the blank ones."""
    merged: Sequence[MergedCells] = ()


def cell_name(row: int, column: int) -> str:
    return f"row {row}, column {column_letters(column)}"


def is_workbook(file_name: str) -> bool:
    return file_name.lower().endswith(WORKBOOK_ENDINGS)


def read_sheets(data: bytes, file_name: str) -> list[Sheet]:
    """A workbook's sheets that are visible and hold something, or the one that a file of text is."""
    if is_workbook(file_name):
        sheets = [sheet for sheet in map(_workbook_sheet, read_workbook(data)) if sheet.rows]
        if not sheets:
            raise Unreadable("nothing is written in the workbook, and the colours of cells are not read")
        return sheets
    return [Sheet("", text_rows(decode_sheet(data)))]


def sheet_named(sheets: Sequence[Sheet], name: str | None) -> Sheet:
    """Only a lone sheet needs no name."""
    by_name = {sheet.name: sheet for sheet in sheets}
    if not name and len(sheets) > 1:
        raise Unreadable("the workbook has several sheets", advice=f"choose {listing(list(by_name), 'or')}")
    if name and spelled_as(name, by_name) not in by_name:
        raise Unreadable(f'there is no sheet "{name}" to read{suggest(name, list(filter(None, by_name)))}')
    return by_name[spelled_as(name, by_name)] if name else sheets[0]


def _workbook_sheet(sheet: Json) -> Sheet:
    if sheet["rows"]:
        _check_extent(*sheet["rows"][-1])
    rows = [SheetRow(number, _trimmed(cells)) for number, cells in sheet["rows"] if "".join(cells).strip()]
    merged = [
        MergedCells(range(top + 1, bottom + 2), range(left, right + 1))
        for (top, left), (bottom, right) in sheet["merged"]
    ]
    return Sheet(printable(sheet["name"]), rows, merged)


def _check_extent(number: int, cells: list[str]) -> None:
    if number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
        raise Unreadable(f"the sheet has over {_MOST_ROWS:,} rows or {_MOST_COLUMNS:,} columns")


def decode_sheet(data: bytes) -> str:
    text = decode(data, f"save it as CSV, or as a workbook that ends in {listing(WORKBOOK_ENDINGS, 'or')}")
    if not (text := _NO_ROW.sub("", text)).strip():
        raise Unreadable("the file is empty")
    return text


def text_rows(text: str) -> list[SheetRow]:
    import clevercsv  # It takes a fifth of a second, which every start would pay.

    dialect = clevercsv.Detector().detect(text.strip("\n")[:_SAMPLE], delimiters=[",", ";", "\t", "|"])
    return list(_filled_rows(text, (dialect and dialect.delimiter) or ","))


def _filled_rows(text: str, separator: str) -> Iterator[SheetRow]:
    lines = io.StringIO(f"{text.rstrip(separator + chr(10))}\n{_END}")
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            _check_extent(number, cells)
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Unreadable(f"{cell_name(number, len(cells) - 1)}: a quotation mark is never closed")
            if "".join(cells).strip():
                yield SheetRow(number, _trimmed(cells))
    except csv.Error:
        raise Unreadable(f"row {number + 1}: a cell is too long; is a quotation mark never closed?") from None


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while not cells[-1]:
        cells.pop()
    return cells
