"""Giving a unit the new stats that a formula has worked out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from webapp.engine import Unit
from webapp.gamefiles.position import GamePosition


def stat_word(stat: str) -> str:
    return {"hp": "health", "max_hp": "full health"}.get(stat, stat.replace("_", " "))


def taken_off(position: GamePosition, unit: Unit) -> GamePosition:
    """Its passengers fall with it."""
    aboard = (it.off_board() for it in position.by_id[unit.id].passengers)
    return replace(position, fallen=(*position.fallen, *aboard)).without_unit(unit)


def with_stats(position: GamePosition, unit_id: str, stats: Mapping[str, Any]) -> GamePosition:
    """At 0 health it falls."""
    if not stats:
        return position
    unit = replace(position.by_id[unit_id], **stats)
    position = position.with_unit(replace(unit, hp=max(1, min(unit.hp, unit.max_hp))))
    return position if unit.hp else taken_off(position, unit)


def changes_in_words(unit: Unit, stats: Mapping[str, Any]) -> tuple[str, ...]:
    changed = {stat: value for stat, value in stats.items() if value != getattr(unit, stat)}
    words = {
        stat: ("no", "yes")[value] if isinstance(value, bool) else value for stat, value in changed.items()
    }
    return tuple(f"{unit.label}’s {stat_word(stat)} is now {value}." for stat, value in words.items())
