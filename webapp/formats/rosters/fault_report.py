"""Puts each fault of an imported roster at its row and cell."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from webapp.engine.model.errors import Fault, KeyPath
from webapp.formats.fault_locations import describe_path
from webapp.formats.model_files import BadFile
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import heading_of
from webapp.formats.rosters.merge import Merge
from webapp.formats.rosters.sheet import CellFault, RosterRow, RosterSheet
from webapp.formats.validation import without_quoting
from webapp.words import listing


class BadRoster(BadFile):
    def __init__(
        self, messages: list[str], cells: Sequence[CellFault], lacking: Mapping[str, Collection[int]]
    ) -> None:
        super().__init__(messages)
        self.cells, self.lacking = cells, lacking
        """The faults that are in a row, and the rows that need each key that has no column."""


def _by_place(fault: CellFault) -> tuple[int, int]:
    return fault.row, fault.column or 0


class FaultReport:
    """Everything that is wrong, in the order of the sheet."""

    def __init__(self, sheet: RosterSheet, merge: Merge, entry_list: RosterList) -> None:
        self._sheet, self._merge, self._path = sheet, merge, entry_list.path
        self._faults = [*sheet.faults, *merge.faults]
        self._told = {(fault.row, fault.column) for fault in self._faults}
        self._lacking: dict[str, dict[int, None]] = defaultdict(dict)
        """For each column that the sheet lacks, the rows that need it."""
        if entry_list.path == ("units",) and ("at",) not in sheet.columns:
            for index, record in merge.records.items():
                if "at" not in merge.entries[index]:
                    self._lacking["at"][record.row] = None

    def refusal(self, error: BadFile, file_name: str) -> BadRoster:
        pairs = zip(error.faults, error.messages, strict=True)
        elsewhere = [f"{file_name}: {message}" for fault, message in pairs if not self._place(fault)]
        faults = [*self._faults, *(self._lack(key, sorted(rows)) for key, rows in self._lacking.items())]
        faults.sort(key=_by_place)
        swapped = " with rows and columns swapped," * self._sheet.is_sideways
        lines = [f"{file_name},{swapped} {fault}" for fault in faults]
        return BadRoster(lines + elsewhere, sorted(self._faults, key=_by_place), self._lacking)

    def _place(self, fault: Fault) -> bool:
        """False if it is in no row, as when a row takes something that the rest of the game relies on."""
        start, (index, *inner) = fault.path[: len(self._path)], fault.path[len(self._path) :] or ("",)
        if start != self._path or not isinstance(index, int) or index not in self._merge.records:
            return False
        record = self._merge.records[index]
        row, path = record.row, self._as_headed(record, tuple(inner))
        headed = next((path[:end] for end in (3, 2, 1) if path[:end] in self._sheet.columns), ())
        column = self._sheet.columns.get(headed)
        is_spread = bool(path) and path[0] in self._sheet.spread
        is_lacking = len(path) > 1 if is_spread else len(path) == 1
        if column is None and is_lacking and fault.cause.startswith("is missing"):
            self._lacking[heading_of(path)][row] = None
        elif (row, column) not in self._told:
            where = heading_of(path) if is_spread else describe_path(self._merge.entries[index], path)
            is_toml = len(path) > max(len(headed), 1)
            cause = fault.cause if is_toml else without_quoting(fault.cause)
            self._faults.append(CellFault(row, column, f"{where}: {cause}" if where else cause))
        return True

    @staticmethod
    def _as_headed(record: RosterRow, path: KeyPath) -> KeyPath:
        """A list closes up over blank columns, so its indexes may differ from the headings'."""
        match path:
            case (str(key), int(index), *rest) if index < len(record.heading_indexes.get(key, ())):
                return (key, record.heading_indexes[key][index], *rest)
        return path

    def _lack(self, key: str, rows: list[int]) -> CellFault:
        which = f"row{'s' * (len(rows) > 1)} {listing([str(row) for row in rows])}"
        if key == "id" and ("name",) in self._sheet.columns:
            return CellFault(rows[0], self._sheet.columns["name",], f"a name is needed for {which}")
        need = f'a hex is needed for {which}, like "C4"' if key == "at" else f'"{key}" is needed for {which}'
        return CellFault(self._sheet.header_row, None, f'{need}; add a column headed "{key}"')
