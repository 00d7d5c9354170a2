"""Giving a unit the new stats that a formula has worked out, and the steps that tell of it."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Step, Unit, health
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.words import listing


def stat_word(stat: str) -> str:
    return {"hp": "health", "max_hp": "full health"}.get(stat, stat.replace("_", " "))


def taken_off(position: GamePosition, unit: Unit) -> GamePosition:
    """Its passengers fall with it."""
    aboard = (it.off_board() for it in position.by_id[unit.id].passengers)
    return replace(position, fallen=(*position.fallen, *aboard)).without_unit(unit)


def with_stats(position: GamePosition, unit_id: str, stats: Mapping[str, Any]) -> GamePosition:
    """At 0 health it falls. `stats` may name tracks too."""
    if tracks := {name: value for name, value in stats.items() if name in position.file.tracks}:
        tracks = {name: value for name, value in {**position.tracks, **tracks}.items() if value}
        position = replace(position, tracks=tracks)
        stats = {name: value for name, value in stats.items() if name not in position.file.tracks}
    if not stats:
        return position
    unit = replace(position.by_id[unit_id], **stats)
    position = position.with_unit(replace(unit, hp=max(1, min(unit.hp, unit.max_hp))))
    return position if unit.hp else taken_off(position, unit)


def changes_in_words(unit: Unit, stats: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(
        _change(unit, stat, value) for stat, value in stats.items() if value != getattr(unit, stat, None)
    )


def track_in_words(track: str, value: int) -> str:
    return f"The {stat_word(track)} is now at {value}."


def _change(unit: Unit, stat: str, value: Any) -> str:
    word = stat_word(stat)
    if not hasattr(unit, stat):
        return track_in_words(stat, value)
    if isinstance(value, bool):
        return f"{unit.label} is {'now' if value else 'no longer'} {word}."
    is_plural = word.endswith("s") and not word.endswith(("ss", "us"))
    return f"{unit.label}’s {word} {'are' if is_plural else 'is'} now {value:g}."


def announce_fall(position: GamePosition, unit: GameUnit) -> Generator[Step, Any, None]:
    aboard = listing([it.label for it in unit.passengers])
    for step in health.announce_fall(position, unit):
        assert isinstance(step, Step)
        yield replace(step, reasons=(f"Lost with it: {aboard}.",) if aboard else ())


def all_at_once(position: GamePosition, steps: Sequence[Step]) -> Flow[GamePosition]:
    """Every step holds the position after all of them, so the table can carry on from any."""
    yield from (replace(step, position=position) for step in steps)
    return position
