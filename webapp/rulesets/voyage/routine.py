"""An enemy's routine: rows that it reads from the top, doing the first that fits, until none does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import Fit, Flow, Step, Unfit, altered, amended, read_rows
from webapp.rulesets.voyage import dice, order
from webapp.rulesets.voyage.model import Enemy, RolledDie, Sea, Ship, rules
from webapp.words import count

Attempt = Fit[Flow[Sea]] | Unfit
Routine = Sequence[tuple[str, Callable[[], Attempt]]]
"""Each row's label, and its test."""


def follow(sea: Sea, enemy: Enemy, routine: Routine, idle: Callable[[], Step]) -> Flow[Sea]:
    """Does one row. `idle` explains an enemy that finishes without having spent a die."""
    reading = read_rows(routine, lambda row: row[0], lambda row, _above: row[1]())
    if reading.fit:
        return (yield from amended(reading.fit.plan, lambda event: altered(event, reading=reading)))
    finished = sea.with_done(enemy.id)
    if not any(die.spent for die in sea.progress.dice):
        yield replace(idle(), position=finished, reading=reading)
    return finished


def roll_row(sea: Sea, enemy: Enemy, why_futile: str | None) -> tuple[str, Callable[[], Attempt]]:
    """Nobody is asked for dice that a condition leaves no use for."""
    total = sea.card_of(enemy).dice

    def attempt() -> Attempt:
        if why_futile or len(sea.progress.dice) >= total:
            return Unfit(why_futile or ("It has rolled" if total else "It has none"))
        return Fit("Its turn starts with a roll", _roll_next(sea, enemy, total))

    return f"Roll {count(total, 'die', 'dice')}", attempt


def _roll_next(sea: Sea, enemy: Enemy, total: int) -> Flow[Sea]:
    """One die, so that an edit made while the table is tapping in a roll loses none of it."""
    which = f"die {len(sea.progress.dice) + 1}" if total > 1 else "it"
    text = f"{enemy.label} rolls {count(total, 'die', 'dice')}. What does {which} show?"
    is_ship, explainers = isinstance(enemy, Ship), (partial(order.explain, sea, enemy),)
    by = (rules.SPOTTING, rules.DIE) if is_ship else (rules.ON_DECK_ROLL, *order.deck_order_rules(sea))
    rolled = (*sea.progress.dice, RolledDie(face=(yield from dice.ENEMY_DIE.roll(text, by, explainers))))
    sea = sea.with_acting(dice=rolled)
    if len(faces := [die.face for die in rolled]) == total:
        text, reasons = f"{enemy.label} rolls {dice.tally(faces)}.", (dice.worth(rolled),) if is_ship else ()
        yield Step("roll", text, sea, enemy.id, {"faces": faces}, by, reasons, explainers=explainers)
    return sea
