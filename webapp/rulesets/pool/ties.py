"""Ties that the rules leave to the players."""

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from webapp.engine import Answer, Explainer, Option, Pick, Question, Rationale, Reading, Rule, choose
from webapp.mechanics.unported import as_chosen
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
    rationale: Rationale,
    explainers: Sequence[Explainer],
    reading: Reading[Any] | None = None,
) -> Generator[Question, Answer, Fighter]:
    options = [Option(unit.id, unit.label, unit.at) for unit in sorted(units, key=lambda unit: unit.at)]
    return battle.by_id[str((yield from choose(text, options, (), reading, explainers, rationale)))]
