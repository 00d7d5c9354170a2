"""The JSON Schema of scenario files and game files, for other programs to complete and check them."""

import copy
from typing import Any

from webapp.engine.definition.documents import adapter
from webapp.engine.model.fields import HEX_SCHEMA, Json
from webapp.engine.model.position import MOST_UNITS
from webapp.engine.model.terrain import BoardTable
from webapp.formats.held_photos import PHOTOS_KEY
from webapp.formats.model_schema import IMPLIED, FileSchemaGenerator
from webapp.gamefiles.model import GameFile
from webapp.rulesets import ruleset_for, ruleset_names

_DIALECT = {"$schema": FileSchemaGenerator.schema_dialect}
_SCHEMA_KEY = {"$schema": {"type": "string"}}


def scenario_schema() -> Json:
    """Of any file, by its `ruleset`. What the units of a user's game may hold is in that game's own."""
    names = ruleset_names()
    own = {"type": "string", "pattern": r"^[^/\\:]+\.([Tt][Oo][Mm][Ll]|[Jj][Ss][Oo][Nn])$"}
    return _DIALECT | {
        "title": "Hexplain scenario",
        "type": "object",
        "required": ["ruleset"],
        "properties": {"ruleset": {"anyOf": [{"enum": names}, own]}},
        "allOf": [
            {
                "if": {"required": ["ruleset"], "properties": {"ruleset": {"const": name}}},
                "then": {"$ref": f"#/$defs/{name}"},
            }
            for name in names
        ],
        "$defs": {name: _ruleset_schema(name, None, f"#/$defs/{name}/$defs/") for name in names},
    }


def ruleset_schema(name: str, game: GameFile | None = None) -> Json:
    """Of one ruleset's scenarios."""
    return _DIALECT | _ruleset_schema(name, game, "#/$defs/")


def game_schema() -> Json:
    schema = adapter(GameFile).json_schema(schema_generator=FileSchemaGenerator)
    return (
        _DIALECT | schema | {"title": "Hexplain game file", "properties": schema["properties"] | _SCHEMA_KEY}
    )


def _ruleset_schema(name: str, game: GameFile | None, home: str) -> Json:
    ruleset = ruleset_for({"ruleset": name, "game": game})
    schema = adapter(ruleset.position_type).json_schema(
        ref_template=home + "{model}", schema_generator=FileSchemaGenerator
    )
    schema = copy.deepcopy(schema)  # Parts of it are shared with the annotations.
    definitions, keys = schema["$defs"], schema["properties"]
    _add_variants(schema, definitions, home)
    definitions[BoardTable.__name__]["properties"]["walls"]["items"]["items"] = dict(HEX_SCHEMA)
    keys |= _SCHEMA_KEY | {PHOTOS_KEY: {"type": "object", "additionalProperties": {"type": "string"}}}
    keys["ruleset"] |= {"const": name}
    keys["units"] |= {"maxItems": MOST_UNITS, "items": keys["units"]["items"] | {"required": ["at"]}}
    return schema | {"title": f"Hexplain scenario: {ruleset.title}"}


def _add_variants(schema: Any, definitions: Json, home: str) -> None:
    """Where a place implies some of a model's keys, it refers to a copy of the model with those defaults."""
    if isinstance(schema, dict) and (implied := schema.pop(IMPLIED, None)):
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
