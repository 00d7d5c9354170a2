"""The rows and cells of a spreadsheet that was saved as CSV or pasted as text."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import clevercsv

from webapp.formats.syntax import Unreadable, decode
from webapp.hexes.grid import column_letters

_SAMPLE = 10_000
_MOST_ROWS = 100_000
_MOST_COLUMNS = 16_384
_END = "\0"
"""No decoded text holds it, so where it turns up shows a quotation mark left open."""


class SheetRow(NamedTuple):
    number: int
    """From 1, as the spreadsheet shows it."""
    cells: list[str]
    """Trimmed, and without the blank ones at the end."""


def cell_name(row: int, column: int) -> str:
    return f"row {row}, column {column_letters(column)}"


def decode_sheet(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable("this is a workbook or an archive; in your spreadsheet, save the sheet as CSV")
    text = decode(data, "save it as CSV")
    if not text.strip():
        raise Unreadable("the file is empty")
    text = re.sub(r"(?m)^```\w*$", "", text)  # A code fence, copied along from a chat.
    return re.sub(r'\A"?sep=.[",;\t]*\n', "", text)  # A hint for Excel, which does not show it as a row.


def find_separator(text: str) -> str | None:
    """None if no comma, semicolon or tab parts the text into columns."""
    dialect = clevercsv.Detector().detect(text.strip("\n")[:_SAMPLE], delimiters=[",", ";", "\t"])
    return dialect.delimiter or None if dialect else None


def filled_rows(text: str, separator: str) -> Iterator[SheetRow]:
    lines = io.StringIO(f"{text.rstrip(separator + chr(10))}\n{_END}")
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                raise Unreadable(f"the sheet has over {_MOST_ROWS:,} rows or {_MOST_COLUMNS:,} columns")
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
