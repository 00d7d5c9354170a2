"""The JSON Schema of scenario files: pydantic's, mended to say what a file may hold."""

import copy
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from webapp.engine.definition.documents import adapter
from webapp.engine.model.conditions import USUAL_CONDITIONS, Condition
from webapp.engine.model.errors import Refusal, suggest
from webapp.engine.model.fields import HEX_SCHEMA, Json, Range
from webapp.engine.model.position import MOST_UNITS
from webapp.engine.model.terrain import BoardTable
from webapp.formats.forms import implied_by
from webapp.rulesets import load_ruleset, ruleset_names

_DIALECT = {"$schema": GenerateJsonSchema.schema_dialect}
_IMPLIED = "x-implied"
_JSON_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array"}


def scenario_schema(ruleset_name: str | None = None) -> Json:
    """Of one ruleset's files, or of any file by its `ruleset`."""
    names = ruleset_names()
    if ruleset_name is None:
        return _DIALECT | _any_of(names)
    if ruleset_name not in names:
        raise Refusal(f'unknown ruleset "{ruleset_name}"{suggest(ruleset_name, names)}')
    return _DIALECT | _schema_of(ruleset_name, "#/$defs/")


def _any_of(names: list[str]) -> Json:
    return {
        "title": "Hexplain scenario",
        "type": "object",
        "required": ["ruleset"],
        "properties": {"ruleset": {"enum": names}},
        "allOf": [
            {
                "if": {"required": ["ruleset"], "properties": {"ruleset": {"const": name}}},
                "then": {"$ref": f"#/$defs/{name}"},
            }
            for name in names
        ],
        "$defs": {name: _schema_of(name, f"#/$defs/{name}/$defs/") for name in names},
    }


def _schema_of(name: str, home: str) -> Json:
    ruleset = load_ruleset(name)
    schema = adapter(ruleset.position_type).json_schema(
        ref_template=home + "{model}", schema_generator=_FileSchema
    )
    schema = copy.deepcopy(schema)  # Parts of it are shared with the annotations.
    definitions, keys = schema["$defs"], schema["properties"]
    _add_variants(schema, definitions, home)
    definitions[BoardTable.__name__]["properties"]["walls"]["items"]["items"] = dict(HEX_SCHEMA)
    keys["ruleset"] |= {"const": name}
    keys["units"] |= {"maxItems": MOST_UNITS, "items": keys["units"]["items"] | {"required": ["at"]}}
    return schema | {"title": f"Hexplain scenario: {ruleset.title}"}


class _FileSchema(GenerateJsonSchema):
    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Json:
        inner = super().function_before_schema(schema)
        if implied := implied_by(schema["function"]["function"]):
            return inner | {_IMPLIED: inner.get(_IMPLIED, {}) | implied}
        if self._model_name(inner) == Condition.__name__:
            return {"anyOf": [{"type": "string", "enum": list(USUAL_CONDITIONS)}, inner]}
        return inner

    def _model_name(self, schema: Json) -> str | None:
        try:
            return self.resolve_ref_schema(schema).get("title")
        except RuntimeError:  # A model that holds its own kind is not defined yet.
            return None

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


def _could_be_written(default: Any, schema: Json) -> bool:
    """Not if it stands for "left out", as -1 does for a hex and 0 for `max_hp`."""
    if (kind := _JSON_TYPES.get(type(default))) is None or schema.get("type", kind) != kind:
        return False
    if kind == "integer":
        return bool(default >= schema.get("minimum", default))
    return kind != "string" or len(default) >= schema.get("minLength", 0)


def _add_variants(schema: Any, definitions: Json, home: str) -> None:
    """Where a place implies some of a model's keys, it refers to a copy of the model with those defaults."""
    if isinstance(schema, dict) and (implied := schema.pop(_IMPLIED, None)):
        model = schema["$ref"].removeprefix(home)
        name = "-".join([model, "implied", *sorted(implied)])
        schema["$ref"] = home + name
        if name not in definitions:
            definitions[name] = _with_defaults(definitions[model], implied)
            _add_variants(definitions[name], definitions, home)
    if isinstance(schema, dict | list):
        for inner in list(schema.values() if isinstance(schema, dict) else schema):
            _add_variants(inner, definitions, home)


def _with_defaults(model: Json, defaults: Json) -> Json:
    variant = copy.deepcopy(model)
    variant["required"] = [key for key in model.get("required", ()) if key not in defaults]
    for key, default in defaults.items():
        variant["properties"][key]["default"] = default
    return variant
