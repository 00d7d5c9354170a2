"""The fields of a form, from the JSON Schema of the ruleset's model."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from webapp.editor.sections import ABOUT, KINDS, own_key, sections_of, wording_of
from webapp.engine.definition.editing import ONLY_ON_THE_BOARD, Section, Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.model_schema import Schema, schema_of
from webapp.words import name_from_id

_ALWAYS_KEPT = ("id", "kind", "number", "conditions")
_MOST_NESTED = 2
"""A minion's minions have no form. A table that is shown as a line may lie at any depth."""
_LISTS = {"hex": "hexes", "choice": "choices", "number": "numbers", "text": "words"}


def fields_of(ruleset: AnyRuleset, position: AnyPosition, section: Section) -> list[Json]:
    """For one entry, or for a table of settings. A list of hexes has none."""
    schema = schema_of(type(position)).at(section.path)
    if section.noun:
        schema = schema.entry or schema.member or schema
    own_sections = [other.path[-1] for other in sections_of(ruleset) if other.path[:-1] == section.path != ()]
    left_out = [*own_sections, *(ONLY_ON_THE_BOARD if section is KINDS else ())]
    left_out += ["side"] * (section.holds == "units")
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
            schema, wording = table.keys[key], wording_of(table, key, self.wordings)
            is_kept = key in self.kept and own_key(table, key) not in self.wordings
            if not is_kept and (control := self.control(schema, wording, depth)):
                found.append(
                    {
                        "key": key,
                        "label": wording.label or name_from_id(key),
                        "hint": self.hint(schema, wording),
                        "unless": wording.unless,
                        "is_optional": schema.is_nullable,
                        "default": schema.default,
                        **control,
                        **({"needs": wording.needs} if wording.needs else {}),
                        **({} if wording.blank is None else {"blank": wording.blank}),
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
        if wording.labels:
            each = [item | {"key": str(at), "label": label} for at, label in enumerate(wording.labels)]
            return {"kind": "tuple", "fields": each}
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
        if (own := self.wordings.get(schema.get("title"))) and own.shown is not None:
            return self._line(schema, own, depth)
        if depth + 1 >= _MOST_NESTED:
            return None
        keys = [key for key in schema.keys if key not in (*ONLY_ON_THE_BOARD, "side")]
        fields = self.fields(schema, keys, depth + 1)
        required = [name for name, key in schema.keys.items() if key.is_required]
        blank: dict[str, Any] = {one["key"]: one.get("blank") for one in fields if one["key"] in required}
        return {"kind": "table", "fields": fields, "blank": blank | ({"id": ""} if "id" in required else {})}

    def _line(self, table: Schema, wording: Wording, depth: int) -> Json:
        """It has the keys with wordings of its own, in their order."""
        own = {own_key(table, key): key for key in table.keys}
        fields = self.fields(table, [own[it] for it in self.wordings if it in own], depth + 1)
        return {
            "kind": "line",
            "fields": fields,
            "shown": wording.shown,
            "noun": wording.label,
            "fresh": list(wording.fresh.items()),
        }


def form_value(field: Json, value: Any) -> Any:
    """A line holds only the keys that it shows, and those that are not at their defaults."""
    if field["kind"] == "list" and value:
        return [form_value(field["item"], it) for it in value]
    if field["kind"] != "line" or value is None:
        return value
    fields = {it["key"]: it for it in field["fields"]}
    return {
        key: form_value(fields[key], it) if key in fields else it
        for key, it in value.items()
        if key not in fields or key in field["shown"] or it != fields[key]["default"]
    }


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
