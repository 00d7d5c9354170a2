"""Edits made in a form: adding an entry, changing its keys, and deleting it."""

import copy
import string
from contextlib import suppress
from itertools import count

from webapp.editor.draft import Draft
from webapp.editor.form_fields import fields_of
from webapp.editor.sections import (
    KINDS,
    TERRAIN,
    UNITS,
    entries_of,
    entry_name,
    following_unit,
    in_use,
    locate,
    names_of,
    section_holding,
)
from webapp.editor.sentences import change_in_words
from webapp.engine.corrections.adding import palette
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.editing import Section
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.kinds import kind_name
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import tables_in, value_at
from webapp.formats.model_schema import schema_of
from webapp.words import capitalised, listing


def fresh_entries(
    ruleset: AnyRuleset, position: AnyPosition, section: Section, document: Json
) -> dict[str, Json]:
    """By the label of the button that adds one."""
    if section is KINDS:
        return _fresh_kinds(ruleset, position, document)
    copies = {f"Copy {entry['name']}": entry for entry in section.built_in.values()}
    return {} if section.is_marker else {**section.fresh, **copies}


def _fresh_kinds(ruleset: AnyRuleset, position: AnyPosition, document: Json) -> dict[str, Json]:
    """A new enemy takes after one that there is, in the keys that it must choose, such as its squad."""
    chosen = [one["key"] for one in fields_of(ruleset, position, KINDS) if one["kind"] == "choice"]
    enemies = [unit for unit in (*document["kinds"], *document["units"]) if unit["side"] == "enemy"]
    like = {key: enemies[-1][key] for key in chosen if key in enemies[-1]} if enemies else {}
    fresh: dict[str, Json] = {"New player kind": {"name": "Hero", "side": "player"}}
    if enemies or not ruleset.editing.more_kinds(position):
        fresh["New enemy kind"] = like | {"name": "Enemy"}
    keys = [one["key"] for one in fields_of(ruleset, position, KINDS) if one["kind"] != "list"]
    for unit in palette(ruleset, position):
        if unit in position.units:
            name, written = kind_name(position, unit), document["units"][position.units.index(unit)]
            own = {"id": unit.kind, "name": name, "hp": unit.max_hp}
            fresh[f"Make {name} a kind"] = {key: written[key] for key in keys if key in written} | own
    return fresh


def append_entry(draft: Draft, section: Section, entry: Json) -> None:
    keys = schema_of(type(draft.position)).at((*section.path, 0)).keys
    if "name" in keys:
        entry["name"] = free_name(draft, section, entry.get("name") or capitalised(section.noun))
    value_at(draft.document, section.path).append(({"id": ""} if "id" in keys else {}) | entry)


def free_name(draft: Draft, section: Section, name: str) -> str:
    """A kind gets a letter, as a number would be taken for that of one of its units."""
    taken = {entry.get("name") for _, entry in entries_of(draft.document, section)}
    endings = (
        (f" {letter}" for letter in string.ascii_uppercase[1:])
        if section is KINDS or section.holds == "kinds"
        else (f" {n}" for n in count(2))
    )
    return (
        name if name not in taken else next((name + one for one in endings if name + one not in taken), name)
    )


def add_entry(draft: Draft, path: KeyPath, label: str) -> Step:
    section = section_holding(draft.ruleset, path)
    if (fresh := fresh_entries(draft.ruleset, draft.position, section, draft.document).get(label)) is None:
        raise Refusal(f"That cannot be added to {section.title.lower()}.")
    entry, entries = copy.deepcopy(fresh), value_at(draft.document, section.path)
    if original := next((key for key, one in section.built_in.items() if one is fresh), None):
        return _copy_built_in(draft, section, original, entry)
    if section is TERRAIN:
        entries[free_symbol(draft)] = entry | {"name": free_name(draft, section, entry["name"])}
    else:
        append_entry(draft, section, entry)
    return draft.step(f"Added a new {section.noun}.")


def free_symbol(draft: Draft) -> str:
    symbols = (
        one for one in "m" + string.ascii_letters + string.digits if one not in draft.position.board.legend
    )
    if (symbol := next(symbols, None)) is None:
        raise Refusal("The board has as many kinds of terrain as it can hold.")
    return symbol


def _copy_built_in(draft: Draft, section: Section, original: str, entry: Json) -> Step:
    """Whatever used the original now uses the copy, so that a change to it shows at once."""
    entries, users = value_at(draft.document, section.path), in_use(draft.document, section, original)
    entry["name"] = free_name(draft, section, f"My {entry['name'].lower()}")
    entries[key := IdMaker([*entries, *section.built_in]).make(entry["name"])] = entry
    for user in users:
        user[section.referred_to_as] = key
    used = (
        f" It is now the {section.noun} of {listing([user['name'] for user in users], most=4)}."
        if users
        else ""
    )
    return draft.step(f"Copied {section.built_in[original]['name']} as {entry['name']}.{used}")


def entry_at(document: Json, section: Section, path: KeyPath) -> tuple[str | int, Json]:
    """With its key or index."""
    found = locate(document, section, path)
    if found is None or not isinstance(entry := value_at(document, found), dict):
        raise Refusal(f"That {section.noun} is no longer there, or someone has just changed it.")
    return found[-1] if section.noun else "", entry


def change_entry(draft: Draft, path: KeyPath, changes: Json) -> Step:
    """A key that is given as None goes back to its default."""
    path = following_unit(draft.ruleset, draft.document, path)
    section = section_holding(draft.ruleset, path)
    key, entry = entry_at(draft.document, section, path)
    draft.touch(hexes_of(draft, entry))
    fields = {one["key"]: one for one in fields_of(draft.ruleset, draft.position, section)}
    if unknown := changes.keys() - fields.keys():
        raise Refusal(f'This form has no field "{min(unknown)[:LONGEST_NAME]}".')
    name = entry_name(section, key, entry) if section.noun else ""
    is_unit = section is UNITS or section.holds == "units"
    if is_unit and changes.get("name", entry["name"]) != entry["name"]:
        entry.pop("number", None)
    update(entry, copy.deepcopy(changes))
    if is_unit and "max_hp" not in changes and isinstance(entry.get("hp"), int):
        entry["max_hp"] = max(entry["max_hp"], entry["hp"])
    with suppress(Refusal, TypeError, AttributeError):  # The check says what is wrong with a hex.
        hexes_of(draft, entry)
    is_secret = draft.is_secret(entry.get("id"))
    return draft.step(f"Changed a {section.noun}." if is_secret else change_in_words(name, fields, changes))


def hexes_of(draft: Draft, entry: Json) -> list[int]:
    return draft.hexes([entry["at"]] if "at" in entry else entry.get("hexes", []))


def update(entry: Json, changes: Json) -> None:
    entry |= changes
    for table in list(tables_in(entry)):
        for key in [key for key, value in table.items() if value is None]:
            del table[key]


def delete_entry(draft: Draft, path: KeyPath) -> Step:
    path = following_unit(draft.ruleset, draft.document, path)
    section = section_holding(draft.ruleset, path)
    if not section.noun:
        raise Refusal(f"{section.title} cannot be deleted.")
    key, entry = entry_at(draft.document, section, path)
    name = entry_name(section, key, entry)
    draft.touch(hexes_of(draft, entry))
    if section is UNITS:
        return draft.without([draft.position.by_id[entry["id"]]]).step(f"Deleted {name}.")
    if section is TERRAIN and key not in draft.ruleset.terrain and key in set(draft.position.board.symbols):
        raise Refusal(f"{name} is still on the board. Paint over it first.")
    del value_at(draft.document, section.path)[key]
    heir = next(iter(section.built_in), None) if key not in section.built_in else None
    users = in_use(draft.document, section, path[-1]) if heir or not section.built_in else []
    if users and not heir:
        raise Refusal(f"{name} is still used by {names_of(users)}.")
    for user in users:
        user[section.referred_to_as] = heir
    instead = f" Whatever used it now has {section.built_in[heir]['name']}." if heir and users else ""
    told = f"a {section.noun}" if draft.is_secret(entry.get("id")) else name
    try:
        return draft.step(f"Deleted {told}.{instead}")
    except Refusal as refusal:
        raise Refusal(f"{name} is still in use. See {str(refusal).partition(':')[0]}.") from None
