"""Puts a row's cells into the entry that it stands for."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.model_schema import Schema
from webapp.formats.rosters.sheet import RosterRow

_KEPT_WHEN_BLANK = ("number", "kind")
"""A unit's number and kind stay, though they may be left out."""


def filled_in(entry: Json, record: RosterRow, schema: Schema) -> Json:
    """A changed copy. A blank cell empties a list or an optional value, and leaves any other as it is."""
    return _table(entry, record, schema, list(record.texts), 0)


def _table(old: Json, record: RosterRow, schema: Schema, columns: list[KeyPath], depth: int) -> Json:
    table = dict(old)
    for name, inside in _grouped(columns, depth).items():
        column = inside[0]
        if len(column) > depth + 1:
            spread = _list if schema.inside(name).entry else _inner_table
            table[name] = spread(old.get(name), record, schema.inside(name), inside)
            if not table[name]:
                del table[name]
        elif column in record.values:
            if not _is_only_trimmed(old.get(name), record.texts[column]):
                table[name] = record.values[column]
        elif not record.texts[column] and _is_emptied(schema, name):
            table.pop(name, None)
    return table


def _list(old: list[Json] | None, record: RosterRow, schema: Schema, columns: list[KeyPath]) -> list[Json]:
    tables = dict(enumerate(old or ()))
    for index, inside in _grouped(columns, 1).items():
        tables[index] = _inner_table(tables.get(index), record, schema.inside(index), inside)
    heading_indexes = record.heading_indexes[str(columns[0][0])] = sorted(
        index for index in tables if tables[index]
    )
    return [tables[index] for index in heading_indexes]


def _inner_table(old: Json | None, record: RosterRow, schema: Schema, columns: list[KeyPath]) -> Json:
    """Blank cells remove it, unless it holds something that the sheet has no column for."""
    is_blank = not any(record.texts[column] for column in columns)
    if is_blank and set(old or ()) <= {"kind", *(column[-1] for column in columns)}:
        return {}
    return _table(old or {}, record, schema, columns, len(columns[0]) - 1)


def _grouped(columns: Iterable[KeyPath], depth: int) -> dict[Any, list[KeyPath]]:
    groups = defaultdict(list)
    for column in columns:
        groups[column[depth]].append(column)
    return groups


def _is_emptied(schema: Schema, name: str) -> bool:
    key = schema.inside(name)
    return bool(schema.member) or ((key.is_nullable or key.default == []) and name not in _KEPT_WHEN_BLANK)


def _is_only_trimmed(value: object, text: str) -> bool:
    """A cell cannot keep the spaces round a text, nor its kind of line ending."""
    return isinstance(value, str) and value != text and value.strip().splitlines() == text.splitlines()
