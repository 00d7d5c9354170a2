"""An enemy's routine: rows that it reads from the top, doing the first that fits, until none does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from webapp.engine import Fit, Flow, Step, Unfit, amended, read_rows
from webapp.rulesets.voyage import dice
from webapp.rulesets.voyage.model import Enemy, Sea
from webapp.words import count

Verdict = Fit[Flow[Sea]] | Unfit


@dataclass(frozen=True)
class Row:
    label: str
    attempt: Callable[[], Verdict]


def roll_row(sea: Sea, enemy: Enemy, why_futile: str | None) -> Row:
    """Nobody is asked for dice that a condition leaves no use for."""
    total = sea.card_of(enemy).dice

    def attempt() -> Verdict:
        if why_futile:
            return Unfit(why_futile)
        if len(sea.progress.dice) < total:
            return Fit("Its turn starts with a roll", dice.roll_next(sea, enemy))
        return Unfit("It has rolled" if total else "It has none")

    return Row(f"Roll {count(total, 'die', 'dice')}", attempt)


def follow(sea: Sea, enemy: Enemy, rows: Sequence[Row], idle: Callable[[], Step]) -> Flow[Sea]:
    """Does one row. `idle` explains an enemy that finishes without having spent a die."""
    reading = read_rows(rows, lambda row: row.label, lambda row, _above: row.attempt())
    if reading.fit:
        return (yield from amended(reading.fit.plan, lambda event: replace(event, reading=reading)))
    finished = sea.with_done(enemy.id)
    if not any(die.spent for die in sea.progress.dice):
        yield replace(idle(), position=finished, reading=reading)
    return finished
