"""What the editor's panel shows."""

from dataclasses import asdict

from webapp.editor.draft import editable_document
from webapp.editor.entries import fresh_entries
from webapp.editor.form_fields import fields_of, form_value
from webapp.editor.game.parts import is_of_game
from webapp.editor.game.view import game_view
from webapp.editor.markers import spread_of
from webapp.editor.sections import (
    KINDS,
    TERRAIN,
    UNITS,
    entry_ids,
    entry_name,
    following_unit,
    in_use,
    locate,
    names_of,
    section_holding,
    sections_of,
)
from webapp.engine.corrections.adding import palette
from webapp.engine.definition.editing import Section
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.game_icons import PICTURES
from webapp.engine.display.pieces import suggested_picture
from webapp.engine.display.styling import usual_colours
from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import kind_id, kind_name
from webapp.engine.model.position import AnyPosition, Unit
from webapp.engine.model.token_styles import TokenStyle
from webapp.formats.fault_locations import tables_in, value_at
from webapp.formats.rosters import roster_paths
from webapp.words import initials, listing

_COPY_ONE = "To change a built-in {}, copy it. Whatever uses it then uses your copy."


def editor_view(ruleset: AnyRuleset, position: AnyPosition, path: KeyPath | None) -> Json:
    """With the section or the entry at `path` in full."""
    document = editable_document(position)
    sources = _sources(ruleset, position, document)
    forms = {key: it for key, it in sources.items() if section_holding(ruleset, it).holds == "kinds"}
    forms |= {kind.id: (*KINDS.path, kind.id) for kind in position.kinds}
    units = palette(ruleset, position)
    colours = {**usual_colours(units), **usual_colours((*position.units, *position.fallen))}
    kinds = [
        {"id": kind_id(unit), "like": unit.id, "side": unit.side, "label": kind_name(position, unit)}
        | _token_of(position, unit, colours[unit.side, kind_id(unit)])
        | {"path": [*forms[unit.id]] if unit.id in forms else None, "source": sources.get(unit.id)}
        for unit in units
    ]
    is_game = path is not None and is_of_game(path)
    return {
        "legend": {symbol: asdict(terrain) for symbol, terrain in position.board.legend.items()},
        "kinds": kinds,
        "sections": [_summary(ruleset, position, document, section) for section in sections_of(ruleset)],
        "opened": None if path is None or is_game else _opened(ruleset, position, document, path),
        "game": game_view(ruleset, position, document, path) if path and is_game else None,
    }


def _token_of(position: AnyPosition, unit: Unit, usual_colour: str) -> Json:
    style = position.token_styles.get(kind_id(unit), TokenStyle())
    return {
        "style": vars(style),
        "initials": initials(kind_name(position, unit)),
        "drawing": PICTURES.get(style.picture or suggested_picture(unit)),
        "colour": style.colour or usual_colour,
    }


def _sources(ruleset: AnyRuleset, position: AnyPosition, document: Json) -> dict[str, KeyPath]:
    """For each kind that follows from another entry, such as a card, the path of that entry."""
    derived = {unit.id for unit in ruleset.editing.more_kinds(position)}
    sections = ruleset.editing.sections
    return {
        kind: (*section.path, entry_id)
        for section in [it for it in sections if it.holds == "kinds"] or sections
        if derived and section.noun and not section.is_marker
        for entry_id, key in entry_ids(document, section).items()
        for table in tables_in(value_at(document, (*section.path, key)))
        if (kind := table.get("kind" if "side" in table else "id")) in derived  # A unit has a side.
    }


def _summary(ruleset: AnyRuleset, position: AnyPosition, document: Json, section: Section) -> Json:
    return {
        "title": section.title,
        "path": section.path,
        "noun": section.noun,
        "glyph": section.glyph,
        "keys": list(entry_ids(document, section)) if section.noun else None,
        "fresh": list(fresh_entries(ruleset, position, section, document)),
        "spread": spread_of(ruleset, position, section) if section.is_marker else None,
        "holds": section.holds,
        "hint": section.hint,
        "has_roster": section.has_roster and section.path in roster_paths(position),
    }


def _opened(ruleset: AnyRuleset, position: AnyPosition, document: Json, path: KeyPath) -> Json | None:
    path = following_unit(ruleset, document, path)
    section = section_holding(ruleset, path)
    if section.noun and path == section.path:
        return {
            "path": path,
            "note": _COPY_ONE.format(section.noun) if section.built_in else section.hint,
            "entries": [
                {"key": entry_id, **_listed(section, key, value_at(document, (*path, key)))}
                for entry_id, key in entry_ids(document, section).items()
            ],
        }
    found = locate(document, section, path)
    if found is None or not isinstance(value := value_at(document, found), dict):
        return None
    fields = [
        it
        for it in fields_of(ruleset, position, section)
        if it["key"] not in ruleset.editing.idle_keys(value)
        and not (it["is_optional"] and it.get("choices") == [])
    ]
    value |= ruleset.editing.implied(value)
    if section is TERRAIN:
        value = asdict(position.board.legend[str(path[-1])])
    return {
        "path": path,
        "title": entry_name(section, found[-1], value) if section.noun else section.title,
        "note": _note(ruleset, position, document, section, path),
        "fields": fields,
        "value": {one["key"]: form_value(one, value.get(one["key"])) for one in fields},
        "links": _links(ruleset, document, value),
    }


def _links(ruleset: AnyRuleset, document: Json, entry: Json) -> list[Json]:
    """To the entries that this one names, such as its deck."""
    return [
        {"label": f"Change its {section.noun}", "path": [*section.path, entry[section.referred_to_as]]}
        for section in ruleset.editing.sections
        if section.referred_to_as in entry and entry[section.referred_to_as] in entry_ids(document, section)
    ]


def _listed(section: Section, key: str | int, entry: object) -> Json:
    where = entry.get("at", "") if isinstance(entry, dict) else ""
    return {"label": entry_name(section, key, entry), "note": where}


def _note(ruleset: AnyRuleset, position: AnyPosition, document: Json, section: Section, path: KeyPath) -> str:
    if section is KINDS or section.holds == "kinds":
        return "Tap the board to stamp it. Those on the board change with it."
    if section.referred_to_as:
        users = names_of(in_use(document, section, path[-1]))
        return (
            f"Used by {users}."
            if users
            else f"Nothing uses it yet. Pick it as the {section.noun} in "
            f"{_users_of(ruleset, position, section)}."
        )
    return "This changes only this one unit." if section is UNITS or section.holds else ""


def _users_of(ruleset: AnyRuleset, position: AnyPosition, section: Section) -> str:
    keys = {it.title: [one["key"] for one in fields_of(ruleset, position, it)] for it in sections_of(ruleset)}
    return listing([title for title, own in keys.items() if section.referred_to_as in own], "or")
