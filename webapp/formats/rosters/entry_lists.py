"""Which lists are rosters, and what the model and the editor say about each."""

from collections.abc import Iterator, Mapping
from typing import Any

from webapp.engine.definition.documents import write_position
from webapp.engine.definition.editing import ONLY_ON_THE_BOARD, Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import describe_path, value_at
from webapp.formats.model_schema import Schema, schema_of
from webapp.formats.without_defaults import document_without_defaults


def roster_paths(position: AnyPosition) -> list[KeyPath]:
    """The lists that make sense as rosters: those at the top, and those in a table of settings."""
    return list(_list_paths(schema_of(type(position)), ()))


def _list_paths(schema: Schema, path: KeyPath) -> Iterator[KeyPath]:
    for name, key in schema.keys.items():
        if key.entry and key.entry.keys and name != "fallen":
            yield (*path, name)
        elif not key.is_nullable:
            yield from _list_paths(key, (*path, name))


def table_in(schema: Schema) -> Schema | None:
    """The table that this is, or is a list of. Not one that a word can stand for, like a condition."""
    table = schema.entry or schema
    return table if table.keys and not table.words else None


class RosterList:
    """A list of tables in a position, which a roster is read into or written from."""

    def __init__(self, ruleset: AnyRuleset, position: AnyPosition, path: KeyPath) -> None:
        self.path, self.schema = path, schema_of(type(position)).at((*path, 0))
        self.document = write_position(position)
        self.document_without_defaults = document_without_defaults(position)
        self.with_defaults: list[Json] = value_at(self.document, path)
        if not self.schema.keys or not isinstance(self.with_defaults, list):
            what = describe_path(self.document, path) or "that kind"
            raise Refusal(f"This game has no roster of {what}.")
        self.without_defaults: list[Json] = value_at(self.document_without_defaults, path) or []
        self._editing, self._wordings = ruleset.editing, ruleset.editing.all_wordings(position)

    def label(self, key: str) -> str:
        return self._wordings.get(key, Wording()).label

    def choices(self, column: KeyPath) -> Mapping[Any, str]:
        """Labels by value. Inside what Hexplain keeps, a key may name other things than its form offers."""
        if len(column) > 1 and column[0] in self._editing.kept:
            return {}
        return self._wordings.get(str(column[-1]), Wording()).choices or {}

    def offered(self, table: Schema) -> list[str]:
        """The keys that a person would fill in, of an entry or of a table inside one."""
        idle = {"kind", *self._editing.kept, *self._editing.idle_keys({})}
        is_placed = table is self.schema and any(
            it.is_marker and it.path == self.path for it in self._editing.sections
        )
        if "side" in table.implied and not is_placed:
            idle |= {*ONLY_ON_THE_BOARD, "number", "conditions"}
        return [name for name, key in table.keys.items() if key.is_required or name not in idle]
