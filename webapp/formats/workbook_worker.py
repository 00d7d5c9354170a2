"""A program that turns the workbook on its standard input into JSON. `workbooks.py` runs it.

Its argument is the most text that the cells may hold, counted as if they were saved as CSV.
"""

import io
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile, is_zipfile

import xlrd
from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 500_000_000
_NO_RESULT = "#NO RESULT"
"""For a formula that a program wrote, and no spreadsheet has worked out."""

Place = tuple[int, int]


def _sheets(data: bytes, room: int) -> Iterator[dict[str, Any]]:
    book, left_out = CalamineWorkbook.from_filelike(io.BytesIO(data)), _LeftOut(data)
    for it in book.sheets_metadata:
        if it.typ != SheetTypeEnum.WorkSheet or it.visible != SheetVisibleEnum.Visible:
            continue
        sheet, rows, errors = book.get_sheet_by_name(it.name), [], left_out.errors(it.name)
        bottom, right = sheet.end or (0, 0)
        if (room := room - (bottom + 1) * (right + 1)) < 0:
            raise MemoryError
        for top, values in enumerate(sheet.to_python(skip_empty_area=False)):
            if values.count("") < len(values):
                errors_in_row = errors.get(top, {})
                values += [""] * (max(errors_in_row, default=0) + 1 - len(values))
                cells = [errors_in_row.get(left) or _as_text(value) for left, value in enumerate(values)]
                rows.append((top + 1, cells))
                if (room := room - sum(map(len, cells))) < 0:
                    raise MemoryError
        yield {"name": it.name, "rows": rows, "merged": sheet.merged_cell_ranges or left_out.merged(it.name)}


def _as_text(value: object) -> str:
    """A spreadsheet keeps 3 as 3.0, and shows 15 digits, which hides the error in 0.1 + 0.2."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


class _LeftOut:
    """What calamine does not tell: it gives an error like #DIV/0! as a blank, and no merges for .ods."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data)) if is_zipfile(io.BytesIO(data)) else None
        self._xls = (
            None
            if self._zip
            else xlrd.open_workbook(file_contents=data, logfile=sys.stderr, ragged_rows=True)
        )
        tables = self._xml("content.xml").iterfind(".//{*}spreadsheet/{*}table")
        self._ods = {_attribute(table, "name"): table for table in tables}
        paths = {it.get("Id"): it.get("Target", "") for it in self._xml("xl/_rels/workbook.xml.rels")}
        self._xlsx = {
            sheet.get("name"): "xl/" + paths.get(_attribute(sheet, "id"), "").removeprefix("/xl/")
            for sheet in self._xml("xl/workbook.xml").iterfind(".//{*}sheet")
        }

    def errors(self, sheet: str) -> dict[int, dict[int, str]]:
        """By row, and then by column."""
        errors: dict[int, dict[int, str]] = defaultdict(dict)
        for top, row in enumerate(self._xls.sheet_by_name(sheet) if self._xls else ()):
            for left, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    errors[top][left] = xlrd.error_text_from_code[cell.value]
        for (top, left), cell in self._ods_cells(sheet):
            if any(key.endswith("}value-type") and kind == "error" for key, kind in cell.items()):
                errors[top][left] = "".join(cell.itertext())
        for cell in self._xml(self._xlsx.get(sheet, "")).iterfind(".//{*}c[@r]"):
            is_formula = cell.get("t", "n") == "n" and cell.find("{*}f") is not None
            if cell.get("t") == "e" or (is_formula and not cell.findtext("{*}v")):
                top, left = _place(cell.attrib["r"])
                errors[top][left] = cell.findtext("{*}v") or _NO_RESULT
        return errors

    def merged(self, sheet: str) -> list[tuple[Place, Place]]:
        corners = (
            (
                (top, left),
                (top + _number(cell, "rows-spanned") - 1, left + _number(cell, "columns-spanned") - 1),
            )
            for (top, left), cell in self._ods_cells(sheet)
        )
        return [(first, last) for first, last in corners if first != last]

    def _xml(self, path: str) -> Element:
        return fromstring(self._zip.read(path) if self._zip and path in self._zip.namelist() else "<none/>")

    def _ods_cells(self, sheet: str) -> Iterator[tuple[Place, Element]]:
        top = 0
        for row in self._ods[sheet].iterfind(".//{*}table-row") if sheet in self._ods else ():
            left = 0
            for cell in row:
                yield (top, left), cell
                left += _number(cell, "columns-repeated")
            top += _number(row, "rows-repeated")


def _attribute(element: Element, name: str) -> str | None:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), None)


def _number(element: Element, of: str) -> int:
    return int(_attribute(element, f"number-{of}") or 1)


def _place(cell_name: str) -> Place:
    letters, column = cell_name.rstrip("0123456789"), 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(cell_name.removeprefix(letters)) - 1, column - 1


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


if __name__ == "__main__":
    _limit_memory()
    try:
        print(json.dumps(list(_sheets(sys.stdin.buffer.read(), int(sys.argv[1])))))
    except PasswordError:
        print(json.dumps("locked"))
    except MemoryError:
        print(json.dumps("too large"))
