"""Giving a unit the new stats that a formula has worked out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from webapp.engine import Unit
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.position_types import NEW_DEFAULTS


def stat_word(stat: str) -> str:
    return {"hp": "health", "max_hp": "full health"}.get(stat, stat.replace("_", " "))


def bounds_of(unit: Unit, stat: str) -> tuple[int, int]:
    if isinstance(getattr(unit, stat), bool):
        return 0, 1
    return 1 if stat == "max_hp" else 0 if stat in NEW_DEFAULTS else -LARGEST_NUMBER, LARGEST_NUMBER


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
    return tuple(_change(unit, stat, value) for stat, value in stats.items() if value != getattr(unit, stat))


def _change(unit: Unit, stat: str, value: Any) -> str:
    word = stat_word(stat)
    if isinstance(value, bool):
        return f"{unit.label} is {'now' if value else 'no longer'} {word}."
    is_plural = word.endswith("s") and not word.endswith(("ss", "us"))
    return f"{unit.label}’s {word} {'are' if is_plural else 'is'} now {value:g}."
