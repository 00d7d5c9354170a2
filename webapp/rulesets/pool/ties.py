"""Ties that the rules leave to the players."""

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from webapp.engine.doubts import Judge
from webapp.engine.fields import Answer
from webapp.engine.picks import Pick, as_chosen
from webapp.engine.questions import Grounds, Option, Question, choose
from webapp.engine.rules import Reading, Rule
from webapp.rulesets.pool.model import Battle, Fighter

T = TypeVar("T")

BY_THE_PLAYERS = "the players’ choice"


def settled(pick: Pick[T], chosen: T | None, rule: Rule, by: str = BY_THE_PLAYERS) -> Pick[T]:
    """Nothing is chosen while the tie is open."""
    return pick if chosen is None or len(pick.winners) == 1 else as_chosen(pick, [chosen], rule, by)


def choose_unit(
    battle: Battle,
    text: str,
    units: Sequence[Fighter],
    grounds: Grounds,
    judges: Sequence[Judge],
    reading: Reading[Any] | None = None,
) -> Generator[Question, Answer, Fighter]:
    options = [Option(unit.id, unit.label, unit.at) for unit in sorted(units, key=lambda unit: unit.at)]
    return battle.by_id[str((yield from choose(text, options, (), reading, judges, grounds)))]
