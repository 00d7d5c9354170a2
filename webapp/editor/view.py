"""What the editor's panel shows."""

from dataclasses import asdict

from webapp.editor.draft import editable_document
from webapp.editor.entries import fresh_entries
from webapp.editor.forms import fields_of
from webapp.editor.markers import spread_of
from webapp.editor.shelves import (
    KINDS,
    TERRAIN,
    UNITS,
    entry_ids,
    entry_name,
    in_use,
    locate,
    shelf_holding,
    shelves_of,
)
from webapp.engine.adding import palette
from webapp.engine.editing import Shelf
from webapp.engine.errors import KeyPath
from webapp.engine.fields import Json
from webapp.engine.kinds import kind_id, kind_name
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.words import initials, listing
from webapp.formats.places import tables_in, value_at
from webapp.formats.rosters import roster_paths

_COPY_ONE = "To change a built-in {}, copy it. Whatever uses it then uses your copy."


def editor_view(ruleset: AnyRuleset, position: AnyPosition, path: KeyPath | None) -> Json:
    """With the shelf or the entry at `path` in full."""
    document, own = editable_document(position), {kind.id for kind in position.kinds}
    sources = _sources(ruleset, position, document)
    kinds = [
        {"id": kind_id(unit), "like": unit.id, "side": unit.side}
        | {"label": (name := kind_name(position, unit)), "initials": initials(name)}
        | {"path": [*KINDS.path, unit.id] if unit.id in own else None, "source": sources.get(unit.id)}
        for unit in palette(ruleset, position)
    ]
    return {
        "legend": {symbol: asdict(terrain) for symbol, terrain in position.board.legend.items()},
        "kinds": kinds,
        "shelves": [_summary(ruleset, position, document, shelf) for shelf in shelves_of(ruleset)],
        "opened": None if path is None else _opened(ruleset, position, document, path),
    }


def _sources(ruleset: AnyRuleset, position: AnyPosition, document: Json) -> dict[str, KeyPath]:
    """For each kind that follows from another entry, such as a card, the path of that entry."""
    derived = {unit.id for unit in ruleset.editing.more_kinds(position)}
    return {
        table["id"]: (*shelf.path, entry_id)
        for shelf in ruleset.editing.shelves
        if derived and shelf.noun and not shelf.is_marker
        for entry_id, key in entry_ids(document, shelf).items()
        for table in tables_in(value_at(document, (*shelf.path, key)))
        if table.get("id") in derived
    }


def _summary(ruleset: AnyRuleset, position: AnyPosition, document: Json, shelf: Shelf) -> Json:
    return {
        "title": shelf.title,
        "path": shelf.path,
        "noun": shelf.noun,
        "glyph": shelf.glyph,
        "keys": list(entry_ids(document, shelf)) if shelf.noun else None,
        "fresh": list(fresh_entries(ruleset, position, shelf, document)),
        "spread": spread_of(ruleset, position, shelf) if shelf.is_marker else None,
        "has_roster": shelf.path in roster_paths(position),
    }


def _opened(ruleset: AnyRuleset, position: AnyPosition, document: Json, path: KeyPath) -> Json | None:
    shelf = shelf_holding(ruleset, path)
    if shelf.noun and path == shelf.path:
        return {
            "path": path,
            "note": _COPY_ONE.format(shelf.noun) if shelf.built_in else "",
            "entries": [
                {"key": entry_id, **_listed(shelf, key, value_at(document, (*path, key)))}
                for entry_id, key in entry_ids(document, shelf).items()
            ],
        }
    found = locate(document, shelf, path)
    if found is None or not isinstance(value := value_at(document, found), dict):
        return None
    fields = [
        it for it in fields_of(ruleset, position, shelf) if it["key"] not in ruleset.editing.idle_keys(value)
    ]
    if shelf is TERRAIN:
        value = asdict(position.board.legend[str(path[-1])])
    return {
        "path": path,
        "title": entry_name(shelf, found[-1], value) if shelf.noun else shelf.title,
        "note": _note(ruleset, position, document, shelf, path),
        "fields": fields,
        "value": {one["key"]: value.get(one["key"]) for one in fields},
    }


def _listed(shelf: Shelf, key: str | int, entry: object) -> Json:
    where = entry.get("at", "") if isinstance(entry, dict) else ""
    return {"label": entry_name(shelf, key, entry), "note": where}


def _note(ruleset: AnyRuleset, position: AnyPosition, document: Json, shelf: Shelf, path: KeyPath) -> str:
    if shelf.referred_to_as:
        users = listing([user["name"] for user in in_use(document, shelf, path[-1])], most=5)
        return (
            f"Used by {users}."
            if users
            else f"Nothing uses it yet. Pick it as the {shelf.noun} in {_users_of(ruleset, position, shelf)}."
        )
    if shelf is KINDS:
        return "Tap the board to stamp it. Those on the board change with it."
    return "This changes only this one unit." if shelf is UNITS else ""


def _users_of(ruleset: AnyRuleset, position: AnyPosition, shelf: Shelf) -> str:
    keys = {it.title: [one["key"] for one in fields_of(ruleset, position, it)] for it in shelves_of(ruleset)}
    return listing([title for title, own in keys.items() if shelf.referred_to_as in own], "or")
