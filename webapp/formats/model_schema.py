"""What a file may hold at each key, read from pydantic's JSON Schema so that no format names a field."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from webapp.engine.definition.documents import adapter
from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json, Range

IMPLIED = "x-implied"
"""A model's keys that have another default in one place, such as the `side` of a unit in reserve."""
_JSON_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array"}


class Schema:
    """Of one value, which may have several `options`: `range`, for one, is a number or a list."""

    def __init__(self, given: Json, definitions: Json, is_required: bool = False) -> None:
        self._definitions = definitions
        options = self._options_of(given)
        self.options = [option for option in options if option.get("type") != "null"]
        self.is_nullable, self.is_required = len(options) > len(self.options), is_required
        self.default = given.get("default")
        self.types = {option.get("type") for option in self.options}
        self.implied: Json = self.get(IMPLIED, {})
        allowed = (value for option in self.options for value in option.get("enum", [option.get("const")]))
        self.words = tuple(value for value in allowed if isinstance(value, str))

    def _options_of(self, given: Json) -> list[Json]:
        rest = {key: value for key, value in given.items() if key not in ("$ref", "anyOf", "oneOf")}
        if "$ref" in given:
            return self._options_of(self._definitions[given["$ref"].rpartition("/")[2]] | rest)
        options = given.get("anyOf") or given.get("oneOf") or ()
        return [inner for option in options for inner in self._options_of(rest | option)] or [given]

    def get(self, keyword: str, default: Any = None) -> Any:
        """From the first option that has this JSON Schema keyword."""
        return next((option[keyword] for option in self.options if keyword in option), default)

    @cached_property
    def keys(self) -> Mapping[str, "Schema"]:
        """As a table with fixed keys."""
        found: dict[str, list[Json]] = {}
        for option in self.options:
            for name, given in option.get("properties", {}).items():
                found.setdefault(name, []).append(given)
        required = set(self.get("required", ())) - set(self.implied)
        return {
            name: Schema(
                {"anyOf": options, "default": self.implied.get(name, options[0].get("default"))},
                self._definitions,
                name in required,
            )
            for name, options in found.items()
        }

    @cached_property
    def entry(self) -> "Schema | None":
        """As a list, its entries."""
        given = self.get("items") or self.get("prefixItems", [None])[0]
        return Schema(given, self._definitions) if given else None

    @cached_property
    def member(self) -> "Schema | None":
        """As a table whose keys are the user's, its values."""
        given = self.get("additionalProperties")
        return Schema(given, self._definitions) if isinstance(given, dict) else None

    def inside(self, key: str | int) -> "Schema":
        return (self.entry if isinstance(key, int) else self.keys.get(key, self.member)) or _ANYTHING

    def at(self, path: KeyPath) -> "Schema":
        return self.inside(path[0]).at(path[1:]) if path else self


class FileSchemaGenerator(GenerateJsonSchema):
    """Mends pydantic's schema to say what a file may hold."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Json:
        inner = super().function_before_schema(schema)
        if implied := _implied_by(schema["function"]["function"]):
            return inner | {IMPLIED: inner.get(IMPLIED, {}) | implied}
        return inner

    def dict_schema(self, schema: core_schema.DictSchema) -> Json:
        """pydantic lets through the keys that do not fit a pattern."""
        described = super().dict_schema(schema)
        for pattern, member in described.pop("patternProperties", {}).items():
            names = described.get("propertyNames", {}) | {"pattern": pattern}
            described |= {"additionalProperties": member, "propertyNames": names}
        return described

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Json:
        described = super().default_schema(schema)
        if isinstance(default := schema.get("default"), Range) and default.least == 1:
            described["default"] = default.most
        if not _could_be_written(described.get("default"), described):
            described.pop("default", None)
        return described


def _implied_by(prepare: Callable[..., Any]) -> Json:
    """The keys that a model's `BeforeValidator` adds to a table, found by giving it an empty one."""
    try:
        prepared = prepare({})
    except ValueError:
        return {}
    return prepared if isinstance(prepared, dict) else {}


def _could_be_written(default: Any, schema: Json) -> bool:
    """Not if it stands for "left out", as 0 does for `max_hp`."""
    if (kind := _JSON_TYPES.get(type(default))) is None or schema.get("type", kind) != kind:
        return False
    if kind == "integer":
        return bool(default >= schema.get("minimum", default))
    return kind != "string" or len(default) >= schema.get("minLength", 0)


def _schema_of(model: type) -> Schema:
    whole = adapter(model).json_schema(schema_generator=FileSchemaGenerator)
    return Schema(whole, whole.get("$defs", {}))


schema_of: Callable[[Any], Schema] = lru_cache(maxsize=64)(_schema_of)
_ANYTHING = Schema({}, {})
