"""R1 and R2: a monster's stats and its number, which come from its type."""

import re
from dataclasses import replace
from functools import lru_cache

from webapp.engine.model.fields import Range
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.monsters import MonsterType, Stats
from webapp.words import name_from_id

UNTIL_GIVEN = Stats(hp=5, move=2, attack=2)
"""What the table is offered when it is asked for a type's stats."""


@lru_cache(maxsize=4096)
def number_in(name: str) -> int:
    found = re.search(r"\s#?([0-9]{1,4})$", name)
    return int(found[1]) if found else 0


def full_label(figure: Figure) -> str:
    return f"{'elite ' * figure.elite}{figure.label}"


def of_type(dungeon: Dungeon, kind: MonsterType) -> Figure:
    """A normal one, off the board."""
    return with_stats(dungeon, Figure(id=kind.id, name=kind.name, side="enemy", monster=kind.id))


def with_stats(dungeon: Dungeon, figure: Figure) -> Figure:
    """Its wounds stay, and so does a full health of its own until its type's changes."""
    if (kind := dungeon.types.get(figure.monster or "")) is None:
        return figure
    stats = dungeon.stats_of(figure) or UNTIL_GIVEN
    if figure.type_hp in (0, stats.hp):
        full = figure.max_hp or max(stats.hp, figure.hp)
        hp = figure.hp or full
    else:
        full, hp = stats.hp, max(1, stats.hp - (figure.max_hp - figure.hp))
    is_nameless = figure.name == name_from_id(figure.id) != kind.name
    return replace(
        figure,
        name=kind.name if is_nameless else figure.name,
        number=figure.number or (is_nameless and not kind.standees and number_in(figure.name)) or None,
        kind=kind.id,
        hp=hp,
        max_hp=full,
        type_hp=stats.hp,
        range=Range(1, max(1, stats.range)),
        flying=kind.flying,
        **{
            key: getattr(stats, key)
            for key in ("move", "attack", "defence", "retaliate", "retaliate_range", "targets")
        },
    )


def free_numbers(dungeon: Dungeon, kind: MonsterType) -> list[int]:
    own = [it for it in dungeon.enemies if it.monster == kind.id]
    taken = {it.number for it in own}
    free = [number for number in range(1, (kind.standees or len(own) + 1) + 1) if number not in taken]
    return free if len(own) < (kind.standees or len(own) + 1) else []


def numbered(dungeon: Dungeon, figure: Figure) -> Figure:
    """With a standee that is not on the board: any of a set, or else the lowest. A boss needs none."""
    kind = dungeon.types[figure.monster or ""]
    if kind.boss and not any(it.monster == kind.id for it in dungeon.enemies):
        return replace(figure, number=None)
    if kind.standees and (free := free_numbers(dungeon, kind)):
        return replace(figure, number=int(dungeon.dice.other(-1 - figure.at).throw(free)[0]))
    return replace(figure, number=free_numbers(dungeon, replace(kind, standees=None))[0])
