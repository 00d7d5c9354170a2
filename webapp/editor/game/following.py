"""Brings a position into line with a change to its game."""

from dataclasses import fields
from typing import Any

from webapp.editor.draft import scenario_tables
from webapp.engine.model.fields import Json
from webapp.engine.model.position import Unit
from webapp.gamefiles.position_types import NEW_DEFAULTS

_USUAL = {key.name: key.default for key in fields(Unit) if key.name in NEW_DEFAULTS}


def follow_game(earlier: Json, document: Json) -> None:
    """Whatever was left to the old game, such as a stat at its default, is left to the new one."""
    before, after = earlier["game"], document["game"]
    units = [it for it in scenario_tables(document) if "id" in it and "hp" in it]
    _follow_stats(units, _of_units(before), _of_units(after))
    teams = [*document["squads"], *document["bases"]]
    _follow_stats(teams, before["squad_stats"], after.get("squad_stats", {}), leaves_defaults=True)
    ground = [*document["terrain"].values()]
    _follow_stats(ground, before["terrain_stats"], after.get("terrain_stats", {}), leaves_defaults=True)
    if document.get("victory") == before.get("victory"):
        document["victory"] = after.get("victory")
    most = after.get("tracks", {})
    document["tracks"] = {
        name: min(value, most[name])
        for name, value in document.get("tracks", {}).items()
        if type(most.get(name)) is int
    }
    document["markers"] = [it for it in document.get("markers", ()) if it["type"] in after.get("markers", {})]
    for key, trait in before["traits"].items():
        if trait["draws"] != after["traits"].get(key, {}).get("draws"):
            document["discards"].pop(key, None)


def _of_units(game: Json) -> Json:
    gaits = game["movement"].get("gaits")
    return {**_USUAL, **game.get("stats", {}), **({"gait": gaits} if gaits else {})}


def _follow_stats(holders: list[Json], before: Json, after: Json, leaves_defaults: bool = False) -> None:
    """Squads and terrain hold a stat only if it was set on them, so theirs stays even at the old default."""
    for name, old in before.items():
        if repr(new := after.get(name)) == repr(old):
            continue
        default = old[0] if isinstance(old, list) else old
        for holder in (it for it in holders if name in it):
            is_default = holder[name] == default == holder.get("max_hp" if name == "hp" else name, default)
            if (is_default and not leaves_defaults) or not _fits(holder[name], new):
                del holder[name]
                if name == "hp":
                    holder.pop("max_hp", None)


def _fits(value: Any, stat: Any) -> bool:
    if isinstance(stat, list):
        return value in stat
    return type(value) is type(stat) or (type(value), type(stat)) == (int, float)


def follow_gaits(before: list[str], after: list[str], document: Json) -> None:
    """Each terrain has a cost for each gait. A new one starts with those of the one that was in its place."""
    columns = [
        before.index(it) if it in before else place if place < len(before) else 0
        for place, it in enumerate(after)
    ]
    for terrain in (*document["game"]["terrain"].values(), *document["terrain"].values()):
        if costs := terrain.get("costs"):
            terrain["costs"] = "/".join(costs.split("/")[column] for column in (*(columns or [0]), -1))
