"""A list as CSV, with the tables inside its entries spread over columns."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import without_implied_kinds
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import value_at
from webapp.formats.model_schema import Schema
from webapp.formats.rosters.cells import guarded, write_cell
from webapp.formats.rosters.entry_lists import RosterList, table_in
from webapp.formats.rosters.headings import heading_of
from webapp.rulesets import ruleset_for

_BOM = "\ufeff"
"""Without it, Excel reads UTF-8 as Windows-1252."""
_LONGEST_SPREAD = 6
_FEW_KEYS = 4
"""A table with no more than this gets a column for each, used or not."""


def write_roster(position: AnyPosition, path: KeyPath) -> str:
    """Starts with a BOM and has CRLF line endings, so it should be saved as UTF-8 with no other change."""
    entry_list = RosterList(ruleset_for(position), without_implied_kinds(position), path)
    columns = {column: entry_list.schema.at(column) for column in _columns(entry_list)}
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(map(heading_of, columns))
    for with_defaults, without_defaults in zip(
        entry_list.with_defaults, entry_list.without_defaults, strict=True
    ):
        writer.writerow(
            guarded(write_cell(_shown(at, with_defaults, without_defaults), schema))
            for at, schema in columns.items()
        )
    return _BOM + written.getvalue()


def _shown(column: KeyPath, with_defaults: Json, without_defaults: Json) -> Any:
    """Plain defaults are shown, as a spreadsheet is read down its columns. Nested ones would be clutter."""
    value, brief = value_at(with_defaults, column), value_at(without_defaults, column)
    return brief if brief is not None and isinstance(value, dict | list) else value


def _columns(entry_list: RosterList) -> Iterator[KeyPath]:
    wanted = set(entry_list.offered(entry_list.schema)).union(*entry_list.without_defaults)
    for name, key in entry_list.schema.keys.items():
        if name in wanted:
            values = [entry[name] for entry in entry_list.without_defaults if name in entry]
            yield from [(name, *inner) for inner in _spread(entry_list, key, values)] or [(name,)]


def _spread(entry_list: RosterList, schema: Schema, values: list[Any]) -> list[KeyPath]:
    """The columns inside one key, or none if its values should each stay in one cell."""
    table = table_in(schema)
    if not (table or schema.member):
        return []
    tables = [inner for value in values for inner in value] if schema.entry else values
    if not all(inner and all(map(_survives_a_cell, inner.values())) for inner in tables):
        return []
    used = set().union(*tables)
    if table is None:
        fits = len(used) <= _LONGEST_SPREAD and all(name.isdecimal() for name in used)
        return [(name,) for name in sorted(used, key=int)] if fits else []
    if len(table.keys) <= _FEW_KEYS:
        used |= set(entry_list.offered(table))
    elif used:
        used.add("name")
    names = [name for name in table.keys if name in used]
    if not schema.entry:
        return [(name,) for name in names]
    longest = max([1, *map(len, values)])
    return [(index, name) for index in range(longest) for name in names] if longest <= _LONGEST_SPREAD else []


def _survives_a_cell(value: Any) -> bool:
    """A cell of its own loses the spaces round a text, and cannot tell an empty value from none."""
    return value not in ("", []) and not (
        isinstance(value, str) and (value != value.strip() or "\r" in value)
    )
