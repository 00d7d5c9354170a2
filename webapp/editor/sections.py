"""The parts of a scenario that have forms: those of every ruleset, and each one's own."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

from webapp.engine.definition.editing import Section, Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.position import numbered_name
from webapp.formats.fault_locations import value_at
from webapp.formats.model_schema import Schema
from webapp.words import capitalised, listing, name_from_id

KINDS = Section("Kinds of unit", ("kinds",), "kind")
UNITS = Section("Units on the board", ("units",), "unit")
TERRAIN = Section(
    "Your own terrain", ("terrain",), "terrain", {"New terrain": {"name": "marsh", "colour": "#9db58a"}}
)
ABOUT = Section("Title and description", ())


def sections_of(ruleset: AnyRuleset) -> list[Section]:
    return [KINDS, UNITS, *ruleset.editing.sections, TERRAIN, ABOUT]


def section_holding(ruleset: AnyRuleset, path: KeyPath) -> Section:
    """The section that is at this path, or whose entry is."""
    for section in sections_of(ruleset):
        if section.path == path or (section.noun and section.path == path[:-1]):
            return section
    raise Refusal("The editor has no such form.")


def following_unit(ruleset: AnyRuleset, document: Json, path: KeyPath) -> KeyPath:
    """A unit's path holds when an edit makes it wait, or brings it onto the board."""
    lists = [it.path for it in sections_of(ruleset) if it.holds == "units" or it is UNITS]
    holding = (it for it in lists if any(unit["id"] == path[-1] for unit in value_at(document, it)))
    return (*next(holding, path[:-1]), path[-1]) if path[:-1] in lists else path


def own_key(table: Schema, key: str) -> str:
    """Of a wording that holds only in this table's model."""
    return f"{table.get('title')}.{key}"


def wording_of(table: Schema, key: str, wordings: Mapping[str, Wording]) -> Wording:
    return wordings.get(own_key(table, key)) or wordings.get(key, Wording())


def label_of(key: str, wordings: Mapping[str, Wording]) -> str:
    return wordings.get(key, Wording()).label or name_from_id(key)


def entries_of(document: Json, section: Section) -> Iterator[tuple[str | int, Any]]:
    entries = value_at(document, section.path) or ()
    return iter(entries.items()) if isinstance(entries, dict) else enumerate(entries)


def entry_ids(document: Json, section: Section) -> dict[str, str | int]:
    """Each entry's key or index, by an id that can never come to mean another entry.

    One with no id of its own, such as a chip, goes by what it holds and by how many twins it has.
    """
    entries = dict(entries_of(document, section))
    names = {key: _own_id(key, entry) for key, entry in entries.items()}
    twins, seen = Counter(names.values()), Counter[str]()
    ids = {}
    for key, name in names.items():
        seen[name] += 1
        ids[name if twins[name] == 1 else f"{name}:{seen[name]}:{twins[name]}"] = key
    return ids


def _own_id(key: str | int, entry: Any) -> str:
    if isinstance(key, str) or not isinstance(entry, dict):
        return key if isinstance(key, str) else str(entry)
    return entry.get("id") or sha256(json.dumps(entry).encode()).hexdigest()[:16]


def locate(document: Json, section: Section, path: KeyPath) -> KeyPath | None:
    """Where in the document the entry is whose id ends `path`. A table of settings is its own entry."""
    if not section.noun:
        return path
    key = entry_ids(document, section).get(str(path[-1])) if path != section.path else None
    return None if key is None else (*section.path, key)


def entry_name(section: Section, key: str | int, entry: Any) -> str:
    """An entry with no name of its own goes by the names inside it, or else by its place."""
    if not isinstance(entry, dict):
        return str(entry)
    inside = (
        one for value in entry.values() if isinstance(value, list) for one in value if isinstance(one, dict)
    )
    name = entry.get("name") or " / ".join(str(one["name"]) for one in inside if one.get("name"))
    if name:
        return capitalised(numbered_name(str(name), entry.get("number")))
    return capitalised(f"{section.noun} {key + 1 if isinstance(key, int) else key}")


def in_use(document: Json, section: Section, key: str | int) -> list[Json]:
    """The entries that name the one with this key or id."""
    listed = (one for value in document.values() if isinstance(value, list) for one in value)
    return [one for one in listed if isinstance(one, dict) and one.get(section.referred_to_as) == key]


def names_of(entries: list[Json]) -> str:
    return listing([*dict.fromkeys(it["name"] for it in entries)], most=5)
