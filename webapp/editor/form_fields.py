"""The fields of a form, from the JSON Schema of the ruleset's model."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from webapp.editor.sections import ABOUT, KINDS, label_of, sections_of
from webapp.engine.definition.editing import ONLY_ON_THE_BOARD, Section, Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.model_schema import Schema, schema_of
from webapp.words import name_from_id

_ALWAYS_KEPT = ("id", "kind", "number", "conditions")
_MOST_NESTED = 2
"""A minion's minions have no form."""
_LISTS = {"hex": "hexes", "choice": "choices", "number": "numbers", "text": "words"}


def fields_of(ruleset: AnyRuleset, position: AnyPosition, section: Section) -> list[Json]:
    """For one entry, or for a table of settings. A list of hexes has none."""
    schema = schema_of(type(position)).at(section.path)
    if section.noun:
        schema = schema.entry or schema.member or schema
    own_sections = [other.path[-1] for other in sections_of(ruleset) if other.path[:-1] == section.path != ()]
    left_out = [*own_sections, *(ONLY_ON_THE_BOARD if section is KINDS else ())]
    keys = ("title", "description") if section is ABOUT else schema.keys
    maker = FieldMaker(ruleset.editing.all_wordings(position), {*_ALWAYS_KEPT, *ruleset.editing.kept})
    return maker.fields(schema, [key for key in keys if key not in left_out], depth=0)


@dataclass(frozen=True)
class FieldMaker:
    wordings: Mapping[str, Wording]
    kept: Collection[str]

    def fields(self, table: Schema, keys: Collection[str], depth: int) -> list[Json]:
        found = []
        for key in keys:
            schema, wording = table.keys[key], self.wordings.get(key, Wording())
            if key not in self.kept and (control := self.control(schema, wording, depth)):
                found.append(
                    {
                        "key": key,
                        "label": label_of(key, self.wordings),
                        "hint": self.hint(schema, wording),
                        "unless": wording.unless,
                        "is_optional": schema.is_nullable,
                        "default": schema.default,
                        **control,
                    }
                )
        return found

    def hint(self, schema: Schema, wording: Wording) -> str:
        return wording.hint

    def control(self, schema: Schema, wording: Wording, depth: int) -> Json | None:
        if wording.look == "pattern":
            return {"kind": "pattern"}
        if len(schema.options) > 1:
            return _either(schema)
        if "array" in schema.types:
            return self._list(schema, wording, depth)
        if "object" in schema.types:
            return self._table(schema, wording, depth)
        if wording.choices is not None or schema.words:
            labels = (
                {it: name_from_id(it) for it in schema.words} if wording.choices is None else wording.choices
            )
            kind = "glyph" if wording.look == "glyph" else "choice"
            return {"kind": kind, "choices": list(labels.items()), "blank": next(iter(labels), None)}
        return _single(schema)

    def _list(self, schema: Schema, wording: Wording, depth: int) -> Json | None:
        if (item := self.control(schema.inside(0), wording, depth)) is None:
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

    def _table(self, schema: Schema, wording: Wording, depth: int) -> Json | None:
        if schema.member:
            return {"kind": "mapping", "item": self.control(schema.member, wording, depth)}
        if depth + 1 >= _MOST_NESTED:
            return None
        keys = [key for key in schema.keys if key not in (*ONLY_ON_THE_BOARD, "side")]
        fields = self.fields(schema, keys, depth + 1)
        required = [name for name, key in schema.keys.items() if key.is_required]
        blank: dict[str, Any] = {one["key"]: one.get("blank") for one in fields if one["key"] in required}
        return {"kind": "table", "fields": fields, "blank": blank | ({"id": ""} if "id" in required else {})}


def _either(schema: Schema) -> Json:
    if "array" in schema.types:
        return {"kind": "range" if "integer" in schema.types else "words"}
    return {"kind": "number-or-word"}


def _single(schema: Schema) -> Json:
    if schema.get("format") == "hex":
        return {"kind": "hex"}
    if "boolean" in schema.types:
        return {"kind": "flag"}
    if "integer" in schema.types:
        least = schema.get("minimum")
        return {"kind": "number", "least": least, "most": schema.get("maximum"), "blank": max(1, least or 0)}
    if "#" in schema.get("pattern", ""):
        return {"kind": "colour"}
    return {"kind": "prose" if schema.get("maxLength", 0) > LONGEST_NAME else "text", "blank": ""}
