"""Decides which entry of a list each row of a roster stands for."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from webapp.engine.fields import Json
from webapp.engine.words import count
from webapp.formats.forms import Key
from webapp.formats.ids import IdMaker
from webapp.formats.rosters.cells import write_cell
from webapp.formats.rosters.sheet import Record, RosterSheet, Slip

_KEPT_WHEN_BLANK = ("number",)
"""A namesake's number never changes, though it may be left out."""


class Merge:
    """`entries` is the list with the roster's rows in it, and `records` holds each row by its index there."""

    def __init__(
        self, sheet: RosterSheet, keys: Mapping[str, Key], lean: list[Json], whole: list[Json]
    ) -> None:
        self._sheet, self._keys, self._whole = sheet, keys, whole
        self.entries = list(lean)
        self.records: dict[int, Record] = {}
        self.slips: list[Slip] = []
        if "id" in keys:
            self._merge_by_id()
        elif sheet.records and all(record.values.get("name") for record in sheet.records):
            self._merge_by_name(sheet.records)
        else:
            self.entries = []
            for record in sheet.records:
                self._add(record)

    def _merge_by_id(self) -> None:
        indexes = {entry["id"]: index for index, entry in enumerate(self._whole)}
        self._merge_named_ids(indexes, [record for record in self._sheet.records if "id" in record.values])
        self._merge_by_name([record for record in self._sheet.records if "id" not in record.values])
        ids = IdMaker(entry["id"] for entry in self.entries if "id" in entry)
        for entry in self.entries:
            if "id" not in entry and "name" in entry:
                entry["id"] = ids.make(entry["name"])

    def _merge_named_ids(self, indexes: dict[str, int], records: list[Record]) -> None:
        given = {record.values["id"] for record in records}
        loosely = defaultdict(list)
        for known in indexes.keys() - given:
            loosely[known.casefold()].append(known)
        rows: dict[str, int] = {}
        for record in records:
            meant = record.values["id"]
            if meant not in indexes and len(alike := loosely[meant.casefold()]) == 1:
                meant = record.values["id"] = alike[0]
            if (first := rows.setdefault(meant, record.row)) != record.row:
                self._slip(record, "id", f'the id "{meant}" is also in row {first}')
            elif meant in indexes:
                self._update(indexes[meant], record)
            else:
                self._add(record)

    def _merge_by_name(self, records: list[Record]) -> None:
        """Namesakes pair up in order, unless there are too few rows to tell which are meant."""
        free = defaultdict(list)
        for index, entry in enumerate(self._whole):
            if entry.get("name") and index not in self.records:
                free[entry["name"].casefold()].append(index)
        names = [record.values.get("name", "").casefold() for record in records]
        unclear = {name for name, rows in Counter(names).items() if len(free[name]) > rows}
        for name, record in zip(names, records, strict=True):
            if name in unclear:
                advice = "give its id" if "id" in self._keys else "give each a row"
                namesakes = count(len(free[name]), "entry", "entries")
                self._slip(record, "name", f'"{record.values["name"]}" could be any of {namesakes}; {advice}')
            elif free[name]:
                self._update(free[name].pop(0), record)
            else:
                self._add(record)

    def _add(self, record: Record) -> None:
        self.records[len(self.entries)] = record
        self.entries.append(dict(record.values))

    def _update(self, index: int, record: Record) -> None:
        """A blank cell empties a list or an optional value, and leaves any other as it is."""
        entry = dict(self.entries[index])
        for name, text in record.texts.items():
            key = self._keys[name]
            if name in record.values and not self._is_only_trimmed(self._whole[index].get(name), text, key):
                entry[name] = record.values[name]
            elif not text and key.default in (None, ()) and name not in _KEPT_WHEN_BLANK:
                entry.pop(name, None)
        self.entries[index], self.records[index] = entry, record

    @staticmethod
    def _is_only_trimmed(value: object, text: str, key: Key) -> bool:
        """A cell cannot keep the spaces round a text, nor its kind of line ending."""
        if not isinstance(value, str) or value == text:
            return False
        return write_cell(value, key.form).splitlines() == text.splitlines()

    def _slip(self, record: Record, key: str, cause: str) -> None:
        self.slips.append(Slip(record.row, self._sheet.columns[key], f"{key}: {cause}"))
