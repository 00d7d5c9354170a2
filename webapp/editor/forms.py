"""The fields of a form, from the JSON Schema of the ruleset's model."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from webapp.editor.sections import ABOUT, KINDS, label_of, sections_of
from webapp.engine.definition.editing import ONLY_ON_THE_BOARD, Section, Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.schema import scenario_schema
from webapp.words import name_from_id

_ALWAYS_KEPT = ("id", "kind", "number", "conditions")
_MOST_NESTED = 2
"""A minion's minions have no form."""
_LISTS = {"hex": "hexes", "choice": "choices", "number": "numbers", "text": "words"}

_schema_of = cache(scenario_schema)


def fields_of(ruleset: AnyRuleset, position: AnyPosition, section: Section) -> list[Json]:
    """For one entry, or for a table of settings. A list of hexes has none."""
    schema = _schema_of(position.ruleset)
    own_sections = [other.path[-1] for other in sections_of(ruleset) if other.path[:-1] == section.path != ()]
    reader = _Reader(
        schema["$defs"], ruleset.editing.all_wordings(position), {*_ALWAYS_KEPT, *ruleset.editing.kept}
    )
    for key in section.path:
        schema = reader.plain(schema["properties"][key])
    if section.noun:
        schema = reader.plain(schema.get("items") or schema["additionalProperties"])
    left_out = [*own_sections, *(ONLY_ON_THE_BOARD if section is KINDS else ())]
    keys = ("title", "description") if section is ABOUT else schema.get("properties", ())
    return reader.fields(schema, [key for key in keys if key not in left_out], depth=0)


@dataclass(frozen=True)
class _Reader:
    definitions: Json
    wordings: Mapping[str, Wording]
    kept: Collection[str]

    def plain(self, schema: Json) -> Json:
        """With references followed, and without the choice of being null."""
        options = [one for one in schema.get("anyOf", ()) if one.get("type") != "null"]
        rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf")}
        if "$ref" in schema:
            return self.plain(rest | self.definitions[schema["$ref"].rpartition("/")[2]])
        return self.plain(rest | options[0]) if len(options) == 1 else schema

    def fields(self, schema: Json, keys: Collection[str], depth: int) -> list[Json]:
        found = []
        for key in keys:
            given, wording = schema["properties"][key], self.wordings.get(key, Wording())
            if key not in self.kept and (shape := self._shape(given, wording, depth)):
                is_optional = {"type": "null"} in given.get("anyOf", ())
                found.append(
                    {"key": key, "label": label_of(key, self.wordings), "hint": wording.hint}
                    | {
                        "unless": wording.unless,
                        "is_optional": is_optional,
                        "default": given.get("default"),
                        **shape,
                    }
                )
        return found

    def _shape(self, given: Json, wording: Wording, depth: int) -> Json | None:
        schema = self.plain(given)
        if wording.look == "pattern":
            return {"kind": "pattern"}
        if "anyOf" in schema:
            return _either([self.plain(one).get("type") for one in schema["anyOf"]])
        if schema.get("type") == "array":
            return self._list(schema, wording, depth)
        if schema.get("type") == "object":
            return self._table(schema, wording, depth)
        if wording.choices is not None or "enum" in schema:
            labels = (
                wording.choices
                if wording.choices is not None
                else {it: name_from_id(it) for it in schema["enum"]}
            )
            return {"kind": "choice", "choices": list(labels.items()), "blank": next(iter(labels), None)}
        return _single(schema)

    def _list(self, schema: Json, wording: Wording, depth: int) -> Json | None:
        if (item := self._shape(schema["items"], wording, depth)) is None:
            return None
        if item["kind"] in _LISTS and wording.look != "sequence":
            return item | {"kind": _LISTS[item["kind"]], "blank": []}
        least, most = schema.get("minItems", 0), schema.get("maxItems")
        return {
            "kind": "list",
            "item": item,
            "least": least,
            "most": most,
            "blank": [item.get("blank")] * least,
        }

    def _table(self, schema: Json, wording: Wording, depth: int) -> Json | None:
        if "properties" not in schema:
            return {"kind": "mapping", "item": self._shape(schema["additionalProperties"], wording, depth)}
        if depth + 1 >= _MOST_NESTED:
            return None
        keys = [key for key in schema["properties"] if key not in (*ONLY_ON_THE_BOARD, "side")]
        fields, required = self.fields(schema, keys, depth + 1), schema.get("required", ())
        blank: dict[str, Any] = {one["key"]: one.get("blank") for one in fields if one["key"] in required}
        return {"kind": "table", "fields": fields, "blank": blank | ({"id": ""} if "id" in required else {})}


def _either(types: list[str | None]) -> Json:
    if "array" in types:
        return {"kind": "range" if "integer" in types else "words"}
    return {"kind": "number-or-word"}


def _single(schema: Json) -> Json:
    if schema.get("format") == "hex":
        return {"kind": "hex"}
    if schema["type"] == "boolean":
        return {"kind": "flag"}
    if schema["type"] == "integer":
        least = schema.get("minimum")
        return {"kind": "number", "least": least, "most": schema.get("maximum"), "blank": max(1, least or 0)}
    if "#" in schema.get("pattern", ""):
        return {"kind": "colour"}
    return {"kind": "prose" if schema.get("maxLength", 0) > LONGEST_NAME else "text", "blank": ""}
