"""Decides which entry of a list each row of a roster stands for."""

import unicodedata
from collections import Counter, defaultdict

from webapp.engine.model.fields import Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.position import numbered_name
from webapp.formats.fault_locations import tables_in
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.filling import filled_in
from webapp.formats.rosters.sheet import CellFault, RosterRow, RosterSheet
from webapp.words import count

_ID, _NAME = ("id",), ("name",)


def _plain(name: str) -> str:
    """The same in any letter case, and with the no-break spaces and loose accents of pasted text."""
    return unicodedata.normalize("NFKC", name).casefold()


def _label(entry: Json) -> str:
    return _plain(numbered_name(entry["name"], entry["number"]))


class Merge:
    """`entries` is the list with the roster's rows in it, and `records` holds each row by its index there."""

    def __init__(self, sheet: RosterSheet, entry_list: RosterList) -> None:
        self._sheet, self._schema, self._with_defaults = sheet, entry_list.schema, entry_list.with_defaults
        self.entries = list(entry_list.without_defaults)
        self.records: dict[int, RosterRow] = {}
        self.faults: list[CellFault] = []
        if "id" in self._schema.keys:
            self._merge_by_id()
        elif sheet.records and all(record.values.get(_NAME) for record in sheet.records):
            self._merge_by_name(sheet.records)
        else:
            self.entries = []
            for record in sheet.records:
                self._add(record)
        self._make_inner_ids(entry_list.document)

    def _merge_by_id(self) -> None:
        indexes = {entry["id"]: index for index, entry in enumerate(self._with_defaults)}
        self._merge_named_ids(indexes, [record for record in self._sheet.records if _ID in record.values])
        self._merge_by_name([record for record in self._sheet.records if _ID not in record.values])
        ids = IdMaker(entry["id"] for entry in self.entries if "id" in entry)
        for entry in self.entries:
            if "id" not in entry and "name" in entry:
                entry["id"] = ids.make(entry["name"])

    def _merge_named_ids(self, indexes: dict[str, int], records: list[RosterRow]) -> None:
        given = {record.values[_ID] for record in records}
        loosely = defaultdict(list)
        for known in indexes.keys() - given:
            loosely[known.casefold()].append(known)
        rows: dict[str, int] = {}
        for record in records:
            meant = record.values[_ID]
            if meant not in indexes and len(alike := loosely[meant.casefold()]) == 1:
                meant = record.values[_ID] = alike[0]
            if (first := rows.setdefault(meant, record.row)) != record.row:
                self._add_fault(record, "id", f'the id "{meant}" is also in row {first}')
            elif meant in indexes:
                self._update(indexes[meant], record)
            else:
                self._add(record)

    def _merge_by_name(self, records: list[RosterRow]) -> None:
        """Namesakes pair up in order, unless there are too few rows to tell which are meant."""
        records = self._merge_by_label(records)
        free = defaultdict(list)
        for index, entry in enumerate(self._with_defaults):
            if entry.get("name") and index not in self.records:
                free[_plain(entry["name"])].append(index)
        names = [_plain(record.values.get(_NAME, "")) for record in records]
        unclear = {name for name, rows in Counter(names).items() if len(free[name]) > rows}
        for name, record in zip(names, records, strict=True):
            if name in unclear:
                advice = "give its id" if "id" in self._schema.keys else "give each a row"
                namesakes = count(len(free[name]), "entry", "entries")
                self._add_fault(
                    record, "name", f'"{record.values[_NAME]}" could be any of {namesakes}; {advice}'
                )
            elif free[name]:
                self._update(free[name].pop(0), record)
            else:
                self._add(record)

    def _merge_by_label(self, records: list[RosterRow]) -> list[RosterRow]:
        """A row named Grunt 1 is the Grunt whose number is 1. Returns the other rows."""
        numbered = {
            _label(entry): index
            for index, entry in enumerate(self._with_defaults)
            if entry.get("number") and index not in self.records
        }
        others = []
        for record in records:
            if (index := numbered.pop(_plain(record.values.get(_NAME, "")), None)) is None:
                others.append(record)
            else:
                self._update(index, record)
        return others

    def _add(self, record: RosterRow) -> None:
        self.records[len(self.entries)] = record
        self.entries.append(filled_in({}, record, self._schema))

    def _update(self, index: int, record: RosterRow) -> None:
        old = self._with_defaults[index]
        if old.get("number") and _plain(record.values.get(_NAME, "")) == _label(old):
            record.values[_NAME] = old["name"]
        self.entries[index] = filled_in(self.entries[index], record, self._schema)
        self.records[index] = record

    def _make_inner_ids(self, document: Json) -> None:
        """For tables in spread lists, such as reserves. Their ids must differ from any other in the game."""
        lists = [str(key) for key in self._sheet.spread if "id" in self._schema.at((key, 0)).keys]
        tables = tables_in([document, self.entries]) if lists else ()
        ids = IdMaker(table["id"] for table in tables if isinstance(table.get("id"), str))
        for key in lists:
            if self._schema.at((key, 0)).keys["id"].is_required:
                for table in (table for entry in self.entries for table in entry.get(key, ())):
                    if "id" not in table and "name" in table:
                        table["id"] = ids.make(table["name"])

    def _add_fault(self, record: RosterRow, key: str, cause: str) -> None:
        self.faults.append(CellFault(record.row, self._sheet.columns[(key,)], f"{key}: {cause}"))
