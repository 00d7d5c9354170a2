"""Giving a unit the new stats that a formula has worked out, and the steps that tell of it."""

import re
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Step, Unit, health
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.words import listing

_TAGS = {
    "moved": ("has moved", "has not moved"),
    "attacked": ("has attacked", "has not attacked"),
    "captures": ("can capture", "cannot capture"),
    "hq": ("is a headquarters", "is no headquarters"),
}
_ADJECTIVE = re.compile(
    r".{2,}(ed|ing|[^e]y|ful|ous|ive|ble|less|en|ic|al|[ae]nt)|a(lert|sleep|wake|live)|dark|elite|large|small|(un)?dead"
)


def stat_word(stat: str) -> str:
    return {"hp": "health", "max_hp": "full health"}.get(stat, stat.replace("_", " "))


def tag_words(name: str) -> tuple[str, str]:
    """What follows whoever has it, and whoever has not. One that may be a noun, like "gem", is quoted."""
    word = stat_word(name)
    verb, _, rest = word.partition(" ")
    if rest and (denied := {"is": "is not", "has": "has no", "can": "cannot"}.get(verb)):
        return word, f"{denied} {rest}"
    word = word if _ADJECTIVE.fullmatch(word) else f"marked “{word}”"
    return _TAGS.get(name, (f"is {word}", f"is not {word}"))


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
        said = re.sub(
            "^is (not )?", lambda it: "is no longer " if it[1] else "is now ", tag_words(stat)[not value]
        )
        return f"{unit.label} {said}."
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
