"""The three options of the Adventure goal."""

from collections.abc import Mapping
from functools import partial

from webapp.engine import Criterion
from webapp.mechanics import Filter, Selection, criteria, passing, select_piece
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import Adventure, Figure, GoalPlace, Skirmish, rules
from webapp.rulesets.skirmish.options import (
    Attempt,
    MovePlan,
    OptionTable,
    in_reach,
    of_its_piece,
    onto,
    possible,
    toward,
)
from webapp.words import capitalised, listing

WORST_ODDS = -2
_BEST_ODDS: Criterion[GoalPlace] = criteria.least(
    "best odds", rules.BEST_ADVENTURE, lambda site: site.piece.rating, "is rated {}"
)


def _validity(game: Skirmish, foe: Figure) -> dict[str, Filter[Adventure]]:
    """Each filter, under a word or two for an adventure that fails it."""

    def name(adventure: Adventure) -> str:
        return capitalised(game.adventure_label(adventure))

    limit = f"{foe.label}, with skill {foe.skill}, tries nothing above {foe.skill - WORST_ODDS}"
    return {
        "already captured": Filter(
            rules.VALID_ADVENTURE, lambda it: not it.captured, lambda it: f"{name(it)} is already captured."
        ),
        "too hard": Filter(
            rules.VALID_ADVENTURE,
            lambda it: foe.skill - it.rating >= WORST_ODDS,
            lambda it: f"{name(it)} is rated {it.rating}; {limit}.",
        ),
        "too dear": Filter(
            rules.PAYMENT_IN_HAND,
            lambda it: it.pay <= foe.gold,
            lambda it: f"{name(it)} takes {it.pay} gold; {foe.label} has {foe.gold}.",
        ),
    }


def _first_fault(validity: Mapping[str, Filter[Adventure]], adventure: Adventure) -> str | None:
    return next((word for word, test in validity.items() if not test.admits(adventure)), None)


def why_invalid(game: Skirmish, adventure: Adventure, foe: Figure) -> str | None:
    return _first_fault(_validity(game, foe), adventure)


def _select(
    actor: SkirmishActor, among: list[GoalPlace], more: list[Filter[GoalPlace]], *best: Criterion[GoalPlace]
) -> Selection[GoalPlace]:
    valid = map(of_its_piece, _validity(actor.position, actor.unit).values())
    return select_piece(among, [*valid, *more], best)


def _none_of(
    actor: SkirmishActor, among: list[GoalPlace], found: Selection[GoalPlace], each: str, otherwise: str
) -> Attempt:
    validity = _validity(actor.position, actor.unit)
    causes = {_first_fault(validity, site.piece) or "out of reach" for site in among}
    note = capitalised(f"{among[0].label if len(among) == 1 else each} is {listing(sorted(causes), 'or')}")
    return Weighed(note if among else otherwise, (found,))


def pay(actor: SkirmishActor) -> Attempt:
    priced = [site for site in actor.position.adventure_sites if site.piece.pay]
    if not (found := _select(actor, priced, [in_reach(actor)])):
        return _none_of(actor, priced, found, "each that takes payment", "No adventure takes payment")
    return possible(MovePlan((rules.PAY,), found, partial(onto, actor, rules.PAY, "to pay for {}"), "pay"))


def attempt(actor: SkirmishActor) -> Attempt:
    free = [site for site in actor.position.adventure_sites if not site.piece.pay]
    if not (found := _select(actor, free, [in_reach(actor)], _BEST_ODDS)):
        return _none_of(actor, free, found, "each free one", "No adventure is free to attempt")
    destination = partial(onto, actor, rules.ATTEMPT, "to attempt {}")
    return possible(MovePlan((rules.ATTEMPT,), found, destination, "attempt"))


def seek(actor: SkirmishActor) -> Attempt:
    every = actor.position.adventure_sites
    if not (found := _select(actor, every, [], _BEST_ODDS)):
        return _none_of(actor, every, found, "each", "No adventure is on the board")
    *others, affordable = _validity(actor.position, actor.unit).values()
    is_short = not all(map(affordable.admits, passing(actor.position.adventures, others)))
    return possible(
        MovePlan((rules.SEEK, *[rules.PAYMENT_IN_HAND] * is_short), found, partial(toward, actor))
    )


OPTIONS: OptionTable = {
    "Pay for an adventure": pay,
    "Attempt the best adventure": attempt,
    "Go toward the best adventure": seek,
}
