"""The three options of the Adventure goal."""

from collections.abc import Iterable
from functools import partial

from webapp.engine import Criterion
from webapp.mechanics import Filter, Selection, criteria, select_piece
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import Adventure, Figure, Skirmish, rules
from webapp.rulesets.skirmish.options import (
    Attempt,
    GoalPlace,
    MovePlan,
    OptionTable,
    in_reach,
    of_its_piece,
    onto,
    possible,
    sites,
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


def why_invalid(game: Skirmish, adventure: Adventure, foe: Figure) -> str | None:
    return next((word for word, test in _validity(game, foe).items() if not test.admits(adventure)), None)


def _select(
    actor: SkirmishActor,
    among: Iterable[Adventure],
    more: list[Filter[GoalPlace]],
    *best: Criterion[GoalPlace],
) -> Selection[GoalPlace]:
    game = actor.position
    valid = map(of_its_piece, _validity(game, actor.unit).values())
    return select_piece(sites(game, among, game.adventure_label), [*valid, *more], best)


def _none_of(
    actor: SkirmishActor, among: list[Adventure], found: Selection[GoalPlace], each: str, otherwise: str
) -> Attempt:
    causes = {why_invalid(actor.position, it, actor.unit) or "out of reach" for it in among}
    subject = actor.position.adventure_label(among[0]) if len(among) == 1 else each
    return Weighed(
        capitalised(f"{subject} is {listing(sorted(causes), 'or')}") if among else otherwise, (found,)
    )


def pay(actor: SkirmishActor) -> Attempt:
    priced = [it for it in actor.position.adventures if it.pay]
    if not (found := _select(actor, priced, [in_reach(actor)])):
        return _none_of(actor, priced, found, "each that takes payment", "No adventure takes payment")
    return possible(MovePlan((rules.PAY,), found, partial(onto, actor, rules.PAY, "to pay for {}"), "pay"))


def attempt(actor: SkirmishActor) -> Attempt:
    free = [it for it in actor.position.adventures if not it.pay]
    if not (found := _select(actor, free, [in_reach(actor)], _BEST_ODDS)):
        return _none_of(actor, free, found, "each free one", "No adventure is free to attempt")
    destination = partial(onto, actor, rules.ATTEMPT, "to attempt {}")
    return possible(MovePlan((rules.ATTEMPT,), found, destination, "attempt"))


def seek(actor: SkirmishActor) -> Attempt:
    every = list(actor.position.adventures)
    if not (found := _select(actor, every, [], _BEST_ODDS)):
        return _none_of(actor, every, found, "each", "No adventure is on the board")
    *others, affordable = _validity(actor.position, actor.unit).values()
    is_short = any(not affordable.admits(it) and all(test.admits(it) for test in others) for it in every)
    return possible(
        MovePlan((rules.SEEK, *[rules.PAYMENT_IN_HAND] * is_short), found, partial(toward, actor))
    )


OPTIONS: OptionTable = {
    "Pay for an adventure": pay,
    "Attempt the best adventure": attempt,
    "Go toward the best adventure": seek,
}
