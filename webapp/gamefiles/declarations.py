"""What is wrong with the names that a game file declares, and those it uses outside rows and formulas."""

import keyword
from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from typing import Any

from webapp.engine import Fault, KeyPath, conditions, suggest, terrain
from webapp.engine.decisions.written_steps import WrittenStep
from webapp.gamefiles.formulas import Examples
from webapp.gamefiles.model import GameFile, Trait
from webapp.gamefiles.position import GameUnit, Stronghold
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.properties import usual_properties
from webapp.gamefiles.targets import TARGET_MEANINGS
from webapp.gamefiles.verbs import VERBS

_IN_EVERY_FORMULA = ("self", "target", "kill", "round", "infinity", "true", "false")
_STEP_KEYS = (*WrittenStep.__annotations__, "targets", "damage", "question", "ruling")
"""A step lists the stats that it changed among its own fields."""
_STEP_KINDS = ("move", "attack", "counter", "deploy", "wait", "remove", "wake", "end", "question", "victory")
"""An effect that acts each turn gives a step of its skill's kind."""
_TAKEN = "is a name that Hexplain uses already; pick another"


def unknown(path: KeyPath, word: str | None, known: Collection[str], what: str) -> Iterator[Fault]:
    if word is not None and word not in known:
        yield Fault(path, f'there is no {what} "{word}"{suggest(word, known)}')


def declaration_faults(file: GameFile) -> Iterator[Fault]:
    yield from _name_faults(file)
    yield from unknown(("turn", "trait"), file.turn.trait, file.traits, "trait")
    for verb in file.only_if:
        yield from unknown(("only_if", verb), verb, VERBS, "verb")
    for index, stat in enumerate(file.resets):
        yield from unknown(
            ("resets", index), stat, file.stats.keys() - NEW_DEFAULTS, "stat of the game’s own"
        )
    for index, stat in enumerate(file.settable):
        own = [name for name, it in file.stats.items() if isinstance(it, int)]
        yield from unknown(
            ("settable", index), stat, ["move", "attack", "defence", *own], "whole number or tag"
        )
    yield from _skill_faults(file)
    for key, targets in file.targets.items():
        symbols = {**terrain.STANDARD_TERRAIN, **file.terrain}
        yield from unknown(("targets", key, "terrain"), targets.terrain, symbols, "terrain symbol")
    for symbol, given in file.terrain.items():
        yield from cost_faults(file, ("terrain", symbol, "costs"), given.costs)
        yield from _stat_faults(("terrain", symbol, "stats"), given.stats, file.terrain_stats)
    for key, trait in file.traits.items():
        yield from _trait_faults(file, key, trait)


def _skill_faults(file: GameFile) -> Iterator[Fault]:
    for key, skill in file.skills.items():
        if skill.each_turn and key in _STEP_KINDS:
            yield Fault(("skills", key), _TAKEN)
        yield from _adds_faults(file, ("skills", key), skill.adds)
        name, usual = skill.condition, conditions.USUAL_CONDITIONS
        if name and not skill.means and name not in usual and Examples(usual).is_misspelt(name):
            yield from unknown(("skills", key, "condition"), name, usual, "condition")
        if skill.means and not name:
            yield Fault(("skills", key, "condition"), "is missing; means says what it does")
        if skill.blocked and not skill.push:
            yield Fault(("skills", key, "push"), "is missing; without it nothing is blocked")
        if (skill.each_turn or skill.amount or skill.adds) and not skill.turns:
            yield Fault(("skills", key, "turns"), "is missing; without it the skill leaves no effect")
        for index, word in enumerate(skill.removes):
            yield from unknown(("skills", key, "removes", index), word, file.skills, "skill")


def _keys_of(model: Any) -> set[str]:
    return {*dir(model), *(it.name for it in fields(model))}


def _name_faults(file: GameFile) -> Iterator[Fault]:
    usual = {*(it.name for it in usual_properties(file)), *_IN_EVERY_FORMULA}
    reserved = {
        "stats": {*_keys_of(GameUnit), *usual, *_STEP_KEYS, "unit_type"} - {*NEW_DEFAULTS, "cost", "cover"},
        "squad_stats": _keys_of(Stronghold),
        "terrain_stats": {*_keys_of(terrain.TerrainChange), "costs", "sight", "glyph", "stats"},
        "dice": {*usual, *file.stats},
        "tracks": {*_keys_of(GameUnit), *usual, *_STEP_KEYS, *file.stats, *file.dice, "to", "skill"},
        "markers": {*usual, *file.stats, *file.tracks, *file.targets, *TARGET_MEANINGS},
        "formulas": {*usual, *file.stats, *file.dice, *file.tracks},
    }
    for table, taken in reserved.items():
        for name in getattr(file, table):
            if name in taken or keyword.iskeyword(name) or name.startswith("model_"):
                is_own = name in file.stats and table != "stats"
                yield Fault((table, name), "is the name of a stat too; pick another" if is_own else _TAKEN)
    for name in NEW_DEFAULTS:
        least = 1 if name == "hp" else 0
        if type(stat := file.stats.get(name, least)) is not int or stat < least:
            yield Fault(("stats", name), f"should be a whole number from {least}")


def chain(file: GameFile, key: str) -> list[str]:
    """A trait, and those that it leads on to."""
    keys = [key]
    while (following := file.traits[keys[-1]].then or "") in file.traits and following not in keys:
        keys.append(following)
    return keys


def _trait_faults(file: GameFile, key: str, trait: Trait) -> Iterator[Fault]:
    path = ("traits", key)
    yield from unknown((*path, "then"), trait.then, file.traits, "trait")
    if file.traits[chain(file, key)[-1]].then == key:
        yield Fault((*path, "then"), f'leads round in a circle, back to "{key}"')
    for card in trait.draws:
        yield from unknown((*path, "draws", card), card, file.traits, "trait to be the card")
        if card in file.traits and file.traits[card].draws:
            yield Fault((*path, "draws", card), "has a deck of its own, and a card cannot draw")
    yield from _stat_faults((*path, "squad_stats"), trait.squad_stats, {**file.squad_stats, "sight": 0})
    if type(sight := trait.squad_stats.get("sight", 0)) is int and sight < 0:
        yield Fault((*path, "squad_stats", "sight"), "should be a whole number from 0")
    yield from _adds_faults(file, path, trait.adds, "range")


def _adds_faults(file: GameFile, path: KeyPath, adds: Collection[str], *more: str) -> Iterator[Fault]:
    own = [name for name, it in file.stats.items() if type(it) is int and name != "hp"]
    for stat in adds:
        yield from unknown(
            (*path, "adds", stat), stat, ["move", "attack", "defence", *more, *own], "whole-number stat"
        )


def _stat_faults(path: KeyPath, given: Mapping[str, Any], declared: Mapping[str, Any]) -> Iterator[Fault]:
    for name, value in given.items():
        default = declared.get(name)
        if default is None:
            yield from unknown((*path, name), name, declared, "stat")
        elif isinstance(default, tuple) and isinstance(value, tuple):
            yield from unknown((*path, name), value[0], default, "choice")
        elif type(value) is not type(default) and (type(value), type(default)) != (int, float):
            sorts = {
                bool: "true or false",
                int: "a whole number",
                float: "a number",
                tuple: "one of its words",
            }
            yield Fault((*path, name), f"should be {sorts[type(default)]}")


def cost_faults(file: GameFile, path: KeyPath, costs: str | None) -> Iterator[Fault]:
    wanted = [*(file.movement.gaits or ["walkers"]), "fliers"]
    if costs and costs.count("/") + 1 != len(wanted):
        yield Fault(path, f"should have {len(wanted)} costs, for {'/'.join(wanted)}")
