"""What the editor's Game tab shows."""

from collections.abc import Iterator

from webapp.editor.game.edits import fresh_entries
from webapp.editor.game.fields import fields_of, with_stats_as_text
from webapp.editor.game.menus import Menus
from webapp.editor.game.parts import (
    GAME,
    PARTS,
    TERRAIN,
    TOP_KEYS,
    TRAITS,
    name_of,
    part_holding,
    rows_of,
    schema_for,
)
from webapp.editor.sections import entry_ids
from webapp.engine.definition.editing import Section
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import value_at
from webapp.gamefiles.position import GamePosition
from webapp.words import count, listing

_ON_A_CARD = ("adds", "reshuffles")


def game_view(ruleset: AnyRuleset, position: AnyPosition, document: Json, path: KeyPath) -> Json:
    """With the form at `path`, if there is one."""
    view: Json = {"title": ruleset.title, "can_copy": ruleset.editing.as_game is not None}
    view["is_file"] = isinstance(position, GamePosition)
    if not isinstance(position, GamePosition) or position.game is None:
        return view | {"sections": [], "opened": None, "rows": None, "traits_of": {}}
    menus, game = Menus(position), document["game"]
    traits_of = {unit.id: menus.game.actor(position, unit).trait_key for unit in position.enemies}
    opened = None if path == GAME else _opened(menus, game, path, traits_of)
    return view | {
        "sections": [_summary(menus, game, part, traits_of) for part in PARTS.values()],
        "opened": opened,
        "rows": _rows(menus, document, str(path[-1])) if opened and path[:-1] == TRAITS.path else None,
        "traits_of": traits_of,
    }


def _summary(menus: Menus, game: Json, part: Section, traits_of: Json) -> Json:
    entries, followed = game[part.path[-1]] if part.noun else {}, [*traits_of.values()]

    def note(key: str) -> str:
        if part is not TRAITS:
            return key if part is TERRAIN else ""
        return (
            count(followed.count(key), "enemy", "enemies")
            if key in followed
            else "card" * (key in menus.cards)
        )

    return {
        "title": part.title,
        "path": part.path,
        "noun": part.noun,
        "note": " ".join(schema_for(part).get("description", "").split()) if part.noun else "",
        "keys": [*entries] if part.noun else None,
        "entries": [
            {"key": key, "label": name_of(part, key, it), "note": note(key)} for key, it in entries.items()
        ],
        "fresh": [*fresh_entries(game, part)],
    }


def _opened(menus: Menus, game: Json, path: KeyPath, traits_of: Json) -> Json | None:
    part, key = part_holding(path), str(path[-1])
    value = game if path == part.path and key in TOP_KEYS else value_at(game, path[1:])
    if part.noun and (path == part.path or value is None):
        return None
    fields, title = fields_of(menus, part), name_of(part, key, value) if part.noun else part.title
    note = "" if part.noun or key in TOP_KEYS else " ".join(schema_for(part).get("description", "").split())
    value = with_stats_as_text(value or {}, part) | {"has_victory": "victory" in game}
    if part is TRAITS:
        idle = [it for it in _ON_A_CARD if key not in menus.cards and not value[it]]
        fields = [it for it in fields if it["key"] not in idle]
        note = _who_follows(menus, key, traits_of)
    if part is TERRAIN:
        now = menus.position.board.legend[key]
        value = {
            it: getattr(now, it)
            for it in ("name", "colour", "glyph", "cost", "enter", "cover", "blocks_sight")
        } | value
    elif part.noun:
        value["name"] = title
    shown = {it["key"]: value.get(it["key"], it["default"]) for it in fields}
    return {"path": path, "title": title, "note": note, "fields": fields, "value": shown}


def _who_follows(menus: Menus, key: str, traits_of: Json) -> str:
    units = [menus.position.by_id[it].label for it, own in traits_of.items() if key in menus.game.chain(own)]
    decks = [menus.traits[it] for it, trait in menus.file.traits.items() if key in trait.draws]
    told = [f"Followed by {listing(units, most=5)}."] * bool(units)
    told += [f"A card in the deck of {listing(decks, most=5)}."] * bool(decks)
    return " ".join(told) or "No enemy on the board follows it yet."


def _rows(menus: Menus, document: Json, trait: str) -> Json:
    part = rows_of(trait)
    written = value_at(document, part.path)
    return {
        "path": part.path,
        "fields": fields_of(menus, part),
        "verbs": menus.verbs,
        "has_dice": bool(menus.file.dice),
        "entries": [
            {"key": key, "value": written[index]} for key, index in entry_ids(document, part).items()
        ],
        "takers": [*_takers(menus.position, trait)],
    }


def _takers(position: GamePosition, trait: str) -> Iterator[Json]:
    """What the trait could be given to."""
    groups = {
        "squads": [(it, f"The squad {it.name}") for it in position.squads],
        "kinds": [(it, f"Every {it.name}") for it in position.kinds if it.side == "enemy"],
        "units": [(it, f"{it.label} on {position.hex_name(it.at)}") for it in position.enemies],
    }
    for key, members in groups.items():
        yield from ({"path": [key, it.id], "label": label} for it, label in members if it.trait != trait)  # type: ignore[attr-defined]
