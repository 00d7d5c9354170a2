"""What a change in a form did, or why it was refused, in the words of the form."""

import re
from collections.abc import Mapping

from webapp.editor.sections import entry_name, label_of, sections_of, wording_of
from webapp.engine.definition.editing import Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import value_at
from webapp.formats.model_schema import schema_of
from webapp.formats.validation import without_quoting
from webapp.words import capitalised, listing, name_from_id, uncapitalised

_TYPED = ("number", "number-or-word", "range", "hex", "text", "decimal", "formula")


def _in_a_sentence(label: str) -> str:
    return label if label[:2].isupper() else uncapitalised(label)


def change_in_words(owner: str, fields: Mapping[str, Json], changes: Json) -> str:
    """A table of settings has no `owner`."""
    told = [_change(owner, fields[key], value) for key, value in changes.items()]
    return f"{capitalised(listing(told, most=3))}."


def _change(owner: str, field: Json, value: object) -> str:
    label, value = _in_a_sentence(field["label"]), field["default"] if value is None else value
    whose, for_whom = (f"{owner}’s", f" for {owner}") if owner else ("the", "")
    match field["kind"], value:
        case "text", str() if field["key"] == "name" and value:
            return f"renamed {owner} to {value}"
        case "flag", _:
            return f"turned “{label}” {'on' if value else 'off'}{for_whom}"
        case "choice", int() | str():
            return f"set “{label}” to {dict(field['choices']).get(value, value)}{for_whom}"
        case "range", [least, most]:
            return f"set {whose} {label} to {least}–{most}"
        case kind, None | "" if kind in _TYPED:
            return f"reset {whose} {label}"
        case kind, _ if kind in _TYPED:
            return f"set {whose} {label} to {value}"
    return f"changed “{label}”{for_whom}"


def fault_in_words(ruleset: AnyRuleset, position: AnyPosition, document: Json, fault: Fault) -> str:
    wordings = ruleset.editing.all_wordings(position)
    owners = (
        entry_name(section, fault.path[depth], value_at(document, fault.path[: depth + 1]))
        for section in sections_of(ruleset)
        if section.noun and fault.path[: (depth := len(section.path))] == section.path and fault.path[depth:]
    )
    last = max((at for at, key in enumerate(fault.path) if isinstance(key, str)), default=0)
    key, table = str(fault.path[last]) if fault.path else "", schema_of(type(position)).at(fault.path[:last])
    label = wording_of(table, key, wordings).label or name_from_id(key)
    holders = (value_at(document, fault.path[:depth]) for depth in range(3, last + 1))
    inner = (str(it["name"]) for it in holders if isinstance(it, dict) and it.get("name"))  # Such as a card.
    place = capitalised(", ".join(dict.fromkeys([*owners, *inner, _in_a_sentence(label)])))
    cause = without_notation(fault.cause, wordings).rstrip(".")
    return f"{place}: {cause}{'' if cause.endswith('?') else '.'}"


def without_notation(cause: str, wordings: Mapping[str, Wording]) -> str:
    """A cause is written for a file, which has keys, quotes and brackets."""
    cause = re.sub(r"like \[(\d+), (\d+)\]", r"like \1-\2", without_quoting(cause))
    cause = re.sub(r", like \[.*\]", "", cause)
    return re.sub(r"(?<= )[a-z]+_[a-z_]+\b", lambda key: _in_a_sentence(label_of(key[0], wordings)), cause)
