"""Any list of tables in a position, such as its units, to and from CSV."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from webapp.engine.documents import write_position
from webapp.engine.errors import Fault, KeyPath, Refusal
from webapp.engine.fields import Json
from webapp.engine.position import AnyPosition
from webapp.engine.words import listing
from webapp.formats.forms import Form, Key, form_of
from webapp.formats.lean import lean_document
from webapp.formats.places import describe_path, value_at
from webapp.formats.rosters.cells import guarded, write_cell
from webapp.formats.rosters.merge import Merge
from webapp.formats.rosters.sheet import RosterSheet, Slip
from webapp.formats.scenario import BadScenario, Scenario, check_document
from webapp.formats.sheets import decode_sheet
from webapp.formats.syntax import Unreadable

_BOM = "\ufeff"
"""Without it, Excel reads UTF-8 as Windows-1252."""


def roster_paths(position: AnyPosition) -> list[KeyPath]:
    """The lists that make sense as rosters: those at the top, and those in a table of settings."""
    return list(_list_paths(form_of(type(position)), ()))


def _list_paths(form: Form, path: KeyPath) -> Iterator[KeyPath]:
    for name, key in form.keys.items():
        if key.form.entry and key.form.entry.model:
            yield (*path, name)
        elif key.default is not None:
            yield from _list_paths(key.form, (*path, name))


def write_roster(position: AnyPosition, path: KeyPath) -> str:
    """Starts with a BOM and has CRLF line endings, so it should be saved as UTF-8 with no other change."""
    whole, lean = write_position(position), lean_document(position)
    keys = _keys_at(position, whole, path)
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(keys)
    for index, entry in enumerate(value_at(whole, path)):
        brief = value_at(lean, (*path, index)) or {}
        writer.writerow(guarded(write_cell(_shown(name, entry, brief), keys[name].form)) for name in keys)
    return _BOM + written.getvalue()


def _shown(name: str, entry: Json, brief: Json) -> Any:
    """Plain defaults are shown, as a spreadsheet is read down its columns. Nested ones would be clutter."""
    value = entry.get(name)
    return brief.get(name, value) if isinstance(value, dict | list) else value


def read_roster(scenario: Scenario, path: KeyPath, data: bytes, file_name: str) -> Scenario:
    whole, document = write_position(scenario.position), lean_document(scenario.position)
    keys = _keys_at(scenario.position, whole, path)
    try:
        sheet = RosterSheet(decode_sheet(data), keys)
    except Unreadable as error:
        raise BadScenario.unreadable(file_name, error) from None
    merge = Merge(sheet, keys, value_at(document, path) or [], value_at(whole, path))
    _put(document, whole, path, merge.entries)
    report = _Report(sheet, merge, path)
    try:
        merged = check_document(document)
    except BadScenario as error:
        raise BadScenario([f"{file_name}{line}" for line in report.lines(error)], error.faults) from None
    if lines := report.lines(BadScenario([])):
        raise BadScenario([f"{file_name}{line}" for line in lines])
    return merged


def _keys_at(position: AnyPosition, whole: Json, path: KeyPath) -> Mapping[str, Key]:
    keys = form_of(type(position)).at((*path, 0)).keys
    if not keys or not isinstance(value_at(whole, path), list):
        raise Refusal(f"This game has no roster of {describe_path(whole, path) or 'that kind'}.")
    return keys


def _put(holder: Any, whole: Any, path: KeyPath, entries: list[Json]) -> None:
    """A table on the way may have been left out, if it held only defaults."""
    key, *rest = path
    if not rest:
        holder[key] = entries
        return
    if value_at(holder, (key,)) is None:
        holder[key] = whole[key] if isinstance(whole[key], list) else {}
    _put(holder[key], whole[key], tuple(rest), entries)


class _Report:
    """Everything that is wrong, in the order of the sheet. Each line follows the file's name."""

    def __init__(self, sheet: RosterSheet, merge: Merge, path: KeyPath) -> None:
        self._sheet, self._merge, self._path = sheet, merge, path
        self._slips = [*sheet.slips, *merge.slips]
        self._told = {(slip.row, slip.column) for slip in self._slips}
        self._lacking: dict[str, dict[int, None]] = defaultdict(dict)
        """For each column that the sheet lacks, the rows that need it."""
        if path == ("units",) and "at" not in sheet.columns:
            for index, record in merge.records.items():
                if "at" not in merge.entries[index]:
                    self._lacking["at"][record.row] = None

    def lines(self, error: BadScenario) -> list[str]:
        pairs = zip(error.faults, error.messages, strict=True)
        elsewhere = [f": {message}" for fault, message in pairs if not self._place(fault)]
        slips = [*self._slips, *(self._lack(key, sorted(rows)) for key, rows in self._lacking.items())]
        return [
            f", {slip}" for slip in sorted(slips, key=lambda slip: (slip.row, slip.column or 0))
        ] + elsewhere

    def _place(self, fault: Fault) -> bool:
        """False if it is in no row, as when a row takes something that the rest of the game relies on."""
        start, (index, *inner) = fault.path[: len(self._path)], fault.path[len(self._path) :] or ("",)
        if start != self._path or not isinstance(index, int) or index not in self._merge.records:
            return False
        row, key = self._merge.records[index].row, str(inner[0]) if inner else ""
        column = self._sheet.columns.get(key)
        if column is None and fault.cause.startswith("is missing") and len(inner) == 1:
            self._lacking[key][row] = None
        elif (row, column) not in self._told:
            where = describe_path(self._merge.entries[index], tuple(inner))
            cause = fault.cause if len(inner) > 1 else re.sub(r",? (without|in) quotes", "", fault.cause)
            self._slips.append(Slip(row, column, f"{where}: {cause}" if where else cause))
        return True

    def _lack(self, key: str, rows: list[int]) -> Slip:
        which = f"row{'s' * (len(rows) > 1)} {listing([str(row) for row in rows])}"
        need = f'a hex is needed for {which}, like "C4"' if key == "at" else f'"{key}" is needed for {which}'
        return Slip(self._sheet.header_row, None, f'{need}; add a column headed "{key}"')
