"""Checks plain data against a model, and carries on past each fault so that all are found at once."""

import dataclasses
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from webapp.engine.definition.documents import adapter
from webapp.engine.model.errors import Fault, KeyPath, suggest
from webapp.engine.model.fields import Json
from webapp.formats.model_schema import Schema, schema_of

MOST_FAULTS = 5000
_MOST_FETCHED = 50_000

T = TypeVar("T")

_CAUSES = {
    "missing": "is missing",
    "int_type": "should be a whole number, without quotes",
    "int_parsing": "should be a whole number",
    "finite_number": "should be a number",
    "bool_type": "should be true or false, without quotes",
    "string_type": "should be text in quotes",
    "string_unicode": "holds a broken character",
    "string_too_short": "should not be empty",
    "string_too_long": "should be at most {max_length} characters long",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "too_short": "should list {min_length} entries",
    "too_long": "should list {max_length} entries",
    "dict_type": "should be a table of keys and values",
    "dataclass_type": "should be a table of keys and values",
    "model_type": "should be a table of keys and values",
    "greater_than_equal": "should be at least {ge}",
    "less_than_equal": "should be at most {le}",
    "value_error": "{error}",
}


def without_quoting(cause: str) -> str:
    """For a value from a cell or a form, which has no quotes to get wrong."""
    return re.sub(r",? (without|in) quotes", "", cause)


class FaultCollector:
    """Notes each fault of a document and cuts it from a copy, until the rest fits the model."""

    def __init__(self, document: Json) -> None:
        self.document = _copy(document)
        self.faults: list[Fault] = []
        self._cut_names: set[str] = set()
        self._first_indexes: dict[KeyPath, list[int]] = {}

    def validate(self, model: type[T], context: object = None) -> T | None:
        """The model's value for what is sound, or None if something that it needs is not."""
        while True:
            try:
                value: T = adapter(model).validate_python(self.document, context=context)
                return value
            except ValidationError as failure:
                total = failure.error_count()
                errors = failure.errors(include_url=False)[:MOST_FAULTS] if total <= _MOST_FETCHED else []
            found = [(_path(self.document, error), error) for error in errors]
            self.add(Fault(path, _cause(schema_of(model).at(path[:-1]), error)) for path, error in found)
            if total > MOST_FAULTS:
                self.faults.append(
                    Fault((), f"there are {total:,} faults, which is too many to list in full")
                )
                return None
            cuts = {path[:-1] if error["type"] == "missing" else path for path, error in found}
            if () in cuts:
                return None
            for path in sorted(cuts, reverse=True):
                self._cut(path)

    def add(self, faults: Iterable[Fault]) -> None:
        """Takes faults of the cut-down document, and leaves out those that the cuts themselves caused."""
        known = {fault.path[:length] for fault in self.faults for length in range(2, len(fault.path) + 1)}
        known |= {fault.path for fault in self.faults}
        placed = (dataclasses.replace(fault, path=self._first_path(fault.path)) for fault in faults)
        fresh = (
            fault for fault in placed if fault.path not in known and fault.missing not in self._cut_names
        )
        self.faults += dict.fromkeys(islice(fresh, MOST_FAULTS))

    def _first_path(self, path: KeyPath) -> KeyPath:
        first: KeyPath = ()
        for key in path:
            indexes = self._first_indexes.get(first)
            first = (*first, indexes[key] if indexes and isinstance(key, int) else key)
        return first

    def _cut(self, path: KeyPath) -> None:
        holder: Any = self.document
        for key in path[:-1]:
            holder = holder[key]
        if isinstance(key := path[-1], int):
            if (first := self._first_path(path[:-1])) not in self._first_indexes:
                self._first_indexes[first] = list(range(len(holder)))
            self._first_indexes[first].pop(key)
        if isinstance(cut := holder.pop(key), dict):
            self._cut_names.add(str(cut.get("id", key)))


def _path(value: Any, error: ErrorDetails) -> KeyPath:
    """Without the steps that pydantic adds, such as which member of a union it tried."""
    path: KeyPath = ()
    for key in error["loc"][: -1 if error["type"] == "missing" else None]:
        if key in value if isinstance(value, dict) else isinstance(value, list) and isinstance(key, int):
            path, value = (*path, key), value[key]
    return (*path, error["loc"][-1]) if error["type"] == "missing" else path


def _cause(table: Schema, error: ErrorDetails) -> str:
    kind, context, given = error["type"], error.get("ctx", {}), error["input"]
    if kind in ("unexpected_keyword_argument", "extra_forbidden"):
        return f"unknown key{_suggest(str(error['loc'][-1])[:80], tuple(table.keys))}"
    if kind == "too_short" and given == "":
        kind = "string_too_short"
    if kind == "literal_error":
        allowed = re.findall(r"'([^']*)'", context["expected"])
        return f'unknown word "{given}"{_suggest(str(given)[:80], tuple(allowed))}'
    return _CAUSES[kind].format(**context) if kind in _CAUSES else error["msg"]


@lru_cache(maxsize=256)
def _suggest(word: str, known: tuple[str, ...]) -> str:
    """The same typo is often on every unit."""
    return suggest(word, known)


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, it parts a table that is listed twice, so that a cut touches only one."""
    if isinstance(value, dict):
        return {key: _copy(inner) for key, inner in value.items()}
    return [_copy(inner) for inner in value] if isinstance(value, list) else value
