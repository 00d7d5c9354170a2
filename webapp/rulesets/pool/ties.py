"""Ties that the rules leave to the players."""

from collections.abc import Generator, Sequence
from typing import Any

from webapp.engine.fields import Answer
from webapp.engine.marks import Mark
from webapp.engine.questions import Option, Question, choose
from webapp.engine.rules import Reading
from webapp.rulesets.pool.model import Battle, Fighter


def choose_hex(
    battle: Battle,
    text: str,
    places: Sequence[int],
    drawn: Sequence[Mark] = (),
    reading: Reading[Any] | None = None,
) -> Generator[Question, Answer, int]:
    options = [Option(battle.hex_name(place), battle.hex_name(place), place) for place in sorted(places)]
    return battle.board.grid.parse(str((yield from choose(text, options, drawn, reading))))


def choose_unit(
    battle: Battle, text: str, units: Sequence[Fighter], reading: Reading[Any] | None = None
) -> Generator[Question, Answer, Fighter]:
    options = [Option(unit.id, unit.label, unit.at) for unit in sorted(units, key=lambda unit: unit.at)]
    return battle.by_id[str((yield from choose(text, options, reading=reading)))]
