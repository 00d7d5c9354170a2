"""The fields of a game's forms. Their hints are the docstrings of `gamefiles/model.py`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from webapp.editor.form_fields import FieldMaker
from webapp.editor.game.menus import Menus
from webapp.editor.game.parts import TERRAIN, TOP_KEYS, VICTORY, is_rows, schema_for
from webapp.engine.definition.editing import Editing, Section, Wording
from webapp.engine.model.fields import Json
from webapp.formats.model_schema import Schema
from webapp.gamefiles.measures import MEASURE_WORDS
from webapp.gamefiles.stats import stat_word
from webapp.gamefiles.verbs import VERBS
from webapp.words import name_from_id

_NAME = {"key": "name", "kind": "text", "label": "Name", "default": None}
"""An entry's key follows from it."""
HAS_VICTORY = {"key": "has_victory", "kind": "flag", "label": "Battles can be won and lost", "default": False}
"""Stands for whether the file has that table."""
_TAGS = {"true": True, "yes": True, "false": False, "no": False}
LABELS = {
    "if": "Condition",
    "do": "Verb",
    "on": "Target",
    "where": "Only those that are",
    "prefer": "Preferring",
    "by": "Measured by",
    "avoid": "Avoiding",
    "words": "Shown as",
    "text": "Rule text",
    "wakes": "Wakes when",
    "draws": "Draws from a deck of",
    "then": "Then follows",
    "on_hit": "On a hit, it also uses",
    "hits_all": "Hits every target",
    "settable": "Set by the players in play",
    "one": "Only one",
    "stats": "Units’ stats",
    "squad_stats": "Squads’ stats",
    "terrain_stats": "Terrain’s stats",
    "limit": "Last round",
    "take_hq": "Taking their headquarters wins",
    "won": "Won when",
    "lost": "Lost when",
}


def _named(keys: Any) -> dict[str, str]:
    return {key: name_from_id(key).lower() for key in keys}


def _row_wordings(menus: Menus) -> dict[str, Json]:
    choices = {
        "if": menus.conditions,
        "on": menus.targets,
        "by": {key: words.strip() or "by its route" for key, words in MEASURE_WORDS.items()},
        "die": _named(menus.file.dice),
        "skill": _named(menus.file.skills),
        "on_hit": _named(menus.file.skills),
        "marker": _named(menus.file.markers),
        "becomes": menus.traits,
        "kind": {kind.id: kind.name for kind in menus.position.kinds},
        "rule": {key: rule.title or name_from_id(key) for key, rule in menus.file.rules.items()},
    }
    wordings: dict[str, Json] = {key: {"choices": it} for key, it in choices.items()}
    for key in {key for verb in VERBS.values() for key in verb.takes}:
        without = [word for word, verb in VERBS.items() if key not in verb.takes]
        wordings.setdefault(key, {})["unless"] = ("do", without)
    return wordings


def _wordings(menus: Menus, part: Section) -> Mapping[str, Wording]:
    tags = [name for name, stat in menus.file.stats.items() if isinstance(stat, bool)]
    settable = {
        **menus.numbers,
        **{name: stat_word(name) for name in ("max_hp", "flying", *tags, *menus.file.tracks)},
    }
    own_stats = {name: stat_word(name) for name in menus.file.stats}
    choices = {
        "where": menus.tests,
        "avoid": menus.avoided,
        "wakes": menus.wakings,
        "resets": own_stats,
        "settable": own_stats,
        "among": menus.targets,
        "removes": _named(menus.file.skills),
        "only_if": _named(VERBS),
        "adds": {name: words for name, words in menus.numbers.items() if name != "hp"} | {"range": "range"},
        "terrain": {symbol: it.name for symbol, it in menus.position.board.legend.items()},
        **dict.fromkeys(("prefer", "order"), menus.preferences),
        **dict.fromkeys(("then", "draws", "trait"), menus.traits),
        **dict.fromkeys(
            ("sets", "blocked", "each_turn", "begins", "attack", "counter", "cast", "capture"), settable
        ),
    }
    given: dict[str, Json] = {key: {"choices": it} for key, it in choices.items()}
    if is_rows(part):
        given |= {key: given.get(key, {}) | it for key, it in _row_wordings(menus).items()}
    elif part is TERRAIN:
        given["stats"] = {"label": "Its stats", "choices": _named(menus.file.terrain_stats)}
    elif part.noun:
        given["squad_stats"] = {"choices": _named(["sight", *menus.file.squad_stats])}
    own = {key: replace(Wording(LABELS.get(key, "")), **given.get(key, {})) for key in (*LABELS, *given)}
    usual = Editing[Any]().all_wordings(menus.position)
    return {key: usual[key] for key in ("enter", "cost", "glyph")} | own


def is_formula(schema: Schema) -> bool:
    return bool(schema.get("format") == "formula")


def _is_stat(schema: Schema) -> bool:
    return {"boolean", "array"} <= schema.types


@dataclass(frozen=True)
class _GameFieldMaker(FieldMaker):
    def hint(self, schema: Schema, wording: Wording) -> str:
        return " ".join(schema.get("description", "").split())

    def control(self, schema: Schema, wording: Wording, depth: int) -> Json | None:
        offered = {} if wording.choices is None else {"choices": list(wording.choices.items())}
        if is_formula(schema):
            return {"kind": "formula", **offered}
        if _is_stat(schema):
            return {"kind": "text"}
        if schema.member:
            return {"kind": "named", "item": self.control(schema.member, Wording(), depth), **offered}
        if schema.entry and offered:
            return {
                "kind": "phrases",
                "item": {"kind": "formula" if is_formula(schema.entry) else "choice"},
            } | offered
        if schema.types == {"number"}:
            return {"kind": "decimal"}
        if schema.types == {"boolean"} and schema.is_nullable:
            return {"kind": "choice", "choices": [(True, "Yes"), (False, "No")]}
        return super().control(schema, wording, depth)


def fields_of(menus: Menus, part: Section) -> list[Json]:
    schema = schema_for(part)
    keys = TOP_KEYS.get(part.path[-1], schema.keys)
    fields = _GameFieldMaker(_wordings(menus, part), ("rows", "result")).fields(schema, keys, depth=0)
    if part is VICTORY:
        return [HAS_VICTORY, *fields]
    if part.noun and part is not TERRAIN and not is_rows(part):
        return [_NAME, *(it for it in fields if it["key"] != "name")]
    return fields


def _each_stat(value: Any, schema: Schema, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _each_stat(inner, schema.inside(key), change) for key, inner in value.items()}
    return change(value) if _is_stat(schema) and value is not None else value


def with_stats_as_text(value: Json, part: Section) -> Json:
    """A browser cannot tell 1.0 from 1, and a stat's default says which sort it is."""
    written: Json = _each_stat(
        value, schema_for(part), lambda it: ", ".join(it) if isinstance(it, list) else str(it).lower()
    )
    return written


def with_stats_read(changes: Json, part: Section) -> Json:
    read: Json = _each_stat(changes, schema_for(part), _read_stat)
    return read


def _read_stat(text: object) -> object:
    if not isinstance(text, str):
        return text
    if re.fullmatch(r"-?\d{1,20}", text):
        return int(text)
    if re.fullmatch(r"-?\d*\.\d+(e-\d+)?|\de-\d+", text):
        return float(text)
    return _TAGS.get(text.lower(), [word.strip() for word in text.split(",") if word.strip()])
