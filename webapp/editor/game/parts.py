"""The parts of a game file that have forms. A key that the format gains gets one with no more code."""

from collections.abc import Mapping

from webapp.engine.definition.editing import Section
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.model_schema import Schema, schema_of
from webapp.gamefiles.model import GameFile
from webapp.words import capitalised, name_from_id

GAME = ("game",)
SCHEMA = schema_of(GameFile)
PLAIN_TRAIT = {"rows": [{"do": "attack"}, {"do": "advance"}]}

TRAITS = Section("Traits and cards", (*GAME, "traits"), "trait", {"New trait": PLAIN_TRAIT})
TERRAIN = Section(
    "Terrain", (*GAME, "terrain"), "terrain", {"New terrain": {"name": "marsh", "colour": "#9db58a"}}
)
_ABOUT = Section("Title and parts", (*GAME, "about"))
_LISTS: Mapping[str, tuple[str, Json]] = {
    "conditions": ("condition", {"if": "hp < max_hp"}),
    "targets": ("target", {"least": "hp"}),
    "preferences": ("preference", {"least": "hp"}),
    "skills": ("skill", {"sets": {"hp": "target.hp - 1"}}),
    "rules": ("rule", {"text": "Write the rule here."}),
}
_TITLES = {"after": "After an action", "rules": "Rule texts", "dice": "Dice, tracks and markers"}
_GROUPS = {
    "stats": ("stats", "settable", "squad_stats", "terrain_stats"),
    "dice": ("dice", "tracks", "markers"),
    "formulas": ("formulas", "only_if"),
}
"""Keys at the top of the file that share a form."""


def _part(key: str) -> Section:
    title, path = _TITLES.get(key, name_from_id(key)), (*GAME, key)
    if key not in _LISTS:
        return {"traits": TRAITS, "terrain": TERRAIN}.get(key, Section(title, path))
    noun, fresh = _LISTS[key]
    return Section(title, path, noun, {f"New {noun}": fresh})


_OWN_FORMS = [
    key for key, it in SCHEMA.keys.items() if it.keys or key in (*_LISTS, *_GROUPS, "traits", "terrain")
]
PARTS: Mapping[str, Section] = {"about": _ABOUT} | {key: _part(key) for key in _OWN_FORMS}
VICTORY = PARTS["victory"]
_GROUPED = {key for keys in _GROUPS.values() for key in keys}
TOP_KEYS = _GROUPS | {
    "about": tuple(key for key in SCHEMA.keys if key not in ("game", *_OWN_FORMS, *_GROUPED))
}
"""For each form whose keys are at the top of the file."""


def is_of_game(path: KeyPath) -> bool:
    return path[:1] == GAME


def rows_of(trait: str | int) -> Section:
    return Section("Rows", (*TRAITS.path, str(trait), "rows"), "row", {"Add a row": {"do": "attack"}})


def part_holding(path: KeyPath) -> Section:
    """The part that is at this path, or whose entry is."""
    part = PARTS.get(str(path[1])) if is_of_game(path) and path[1:] else None
    if part is TRAITS and path[3:4] == ("rows",):
        part = rows_of(path[2])
    if part is None or part.path not in (path, path[:-1] if part.noun else None):
        raise Refusal("The editor has no such form.")
    return part


def is_rows(part: Section) -> bool:
    return part.noun == "row"


def schema_for(part: Section) -> Schema:
    """Of one entry, or of the table that holds a form's keys."""
    if part.path[-1] in TOP_KEYS:
        return SCHEMA
    schema = SCHEMA.at(part.path[1:])
    return (schema.entry or schema.member or schema) if part.noun else schema


def name_of(part: Section, key: str | int, entry: Json) -> str:
    if isinstance(key, int):
        return f"Row {key + 1}"
    usual = STANDARD_TERRAIN[key].name if part is TERRAIN and key in STANDARD_TERRAIN else name_from_id(key)
    return capitalised(str(entry.get("name") or usual))
