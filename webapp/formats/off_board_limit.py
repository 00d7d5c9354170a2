"""The limit on units that wait off the board, such as reserves and kinds."""

from typing import Any

from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.formats.model_schema import Schema
from webapp.words import listing

MOST_OFF_BOARD = 10_000


def off_board_faults(document: Json, schema: Schema) -> list[Fault]:
    """Found by counting alone, as checking so many one by one would take long."""
    counts: dict[str, int] = {}
    _count(document, schema, counts)
    counts.pop("units", None)
    if (total := sum(counts.values())) <= MOST_OFF_BOARD:
        return []
    where = listing([key for key, number in counts.items() if number])
    return [
        Fault((), f"there are {total:,} units off the board, in {where}; the limit is {MOST_OFF_BOARD:,}")
    ]


def _count(value: Any, schema: Schema, counts: dict[str, int], key: str = "") -> None:
    """Whatever has health is a unit, whichever model a ruleset gives it."""
    if isinstance(value, list) and schema.entry:
        if "hp" in schema.entry.keys:
            counts[key] = counts.get(key, 0) + len(value)
        for inner in value:
            _count(inner, schema.entry, counts)
    elif isinstance(value, dict):
        for name, inner in value.items():
            if isinstance(inner, list | dict):
                _count(inner, schema.inside(name), counts, name)
