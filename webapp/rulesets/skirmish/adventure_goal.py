"""The three options of the Adventure goal."""

from collections.abc import Sequence

from webapp.engine import Criterion, Explainer, Pick
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.approach import toward
from webapp.rulesets.skirmish.errands import (
    Aim,
    Barred,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    marker_aim,
    onto,
    pick_aim,
    possible,
)
from webapp.rulesets.skirmish.model import Adventure, Fighter, Skirmish, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import reach_filter, screen
from webapp.words import capitalised, listing

WORST_ODDS = -2
_TOO_DEAR = "too dear"


def _validity(game: Skirmish, foe: Fighter) -> dict[str, Filter[Adventure]]:
    """Each gate, under a word or two for an adventure that fails it."""

    def name(adventure: Adventure) -> str:
        return capitalised(game.adventure_label(adventure))

    limit = f"{foe.label}, with skill {foe.skill}, tries nothing above {foe.skill - WORST_ODDS}"
    return {
        "already captured": Filter(
            rules.VALID_ADVENTURE,
            lambda one: not one.captured,
            lambda one: f"{name(one)} is already captured.",
        ),
        "too hard": Filter(
            rules.VALID_ADVENTURE,
            lambda one: foe.skill - one.rating >= WORST_ODDS,
            lambda one: f"{name(one)} is rated {one.rating}; {limit}.",
        ),
        _TOO_DEAR: Filter(
            rules.PAYMENT_IN_HAND,
            lambda one: one.pay <= foe.gold,
            lambda one: f"{name(one)} takes {one.pay} gold; {foe.label} has {foe.gold}.",
        ),
    }


def why_invalid(game: Skirmish, adventure: Adventure, foe: Fighter) -> str | None:
    return next(
        (word for word, filter_ in _validity(game, foe).items() if not filter_.admits(adventure)), None
    )


def _valid(
    mover: Mover, among: Sequence[Adventure], *filters: Filter[Adventure]
) -> tuple[list[Adventure], Explainer]:
    return screen(mover.game, among, *_validity(mover.game, mover.unit).values(), *filters)


def _aims(mover: Mover, adventures: Sequence[Adventure]) -> list[Aim]:
    return [marker_aim(mover.game, one, mover.game.adventure_label(one)) for one in adventures]


def _best(mover: Mover, adventures: Sequence[Adventure]) -> Pick[Aim]:
    ratings = {adventure.at: adventure.rating for adventure in adventures}
    easiest: Criterion[Aim] = Criterion(
        "best odds", rules.BEST_ADVENTURE, lambda aim: ratings[aim.at], lambda rating: f"is rated {rating}"
    )
    return pick_aim(_aims(mover, adventures), easiest)


def _why_none(mover: Mover, adventures: Sequence[Adventure], each: str, otherwise: str) -> str:
    causes = {why_invalid(mover.game, adventure, mover.unit) or "out of reach" for adventure in adventures}
    subject = mover.game.adventure_label(adventures[0]) if len(adventures) == 1 else each
    return capitalised(f"{subject} is {listing(sorted(causes), 'or')}") if causes else otherwise


def pay(mover: Mover) -> Verdict:
    game = mover.game
    priced = [adventure for adventure in game.adventures if adventure.pay]
    in_reach, why_out = _valid(mover, priced, reach_filter(mover, game.adventure_label))
    if not in_reach:
        return Barred(
            _why_none(mover, priced, "each that takes payment", "No adventure takes payment"), why_out
        )

    def ends(aim: Aim) -> Destinations:
        return onto(mover, aim, rules.PAY, f"to pay for {aim.label}")

    return possible(Errand((rules.PAY,), pick_aim(_aims(mover, in_reach)), ends, "pay", why_out=why_out))


def attempt(mover: Mover) -> Verdict:
    game = mover.game
    free = [adventure for adventure in game.adventures if not adventure.pay]
    in_reach, why_out = _valid(mover, free, reach_filter(mover, game.adventure_label))
    if not in_reach:
        return Barred(_why_none(mover, free, "each free one", "No adventure is free to attempt"), why_out)

    def ends(aim: Aim) -> Destinations:
        return onto(mover, aim, rules.ATTEMPT, f"to attempt {aim.label}")

    return possible(Errand((rules.ATTEMPT,), _best(mover, in_reach), ends, "attempt", why_out=why_out))


def seek(mover: Mover) -> Verdict:
    valid, why_out = _valid(mover, mover.game.adventures)
    if not valid:
        return Barred(
            _why_none(mover, mover.game.adventures, "each", "No adventure is on the board"), why_out
        )
    aims = _best(mover, valid)
    is_short = any(why_invalid(mover.game, one, mover.unit) == _TOO_DEAR for one in mover.game.adventures)
    by = (rules.SEEK, rules.PAYMENT_IN_HAND) if is_short else (rules.SEEK,)
    return possible(Errand(by, aims, lambda aim: toward(mover, aim, [aim.at]), why_out=why_out))


OPTIONS = (
    GoalOption("Pay for an adventure", pay),
    GoalOption("Attempt the best adventure", attempt),
    GoalOption("Go toward the best adventure", seek),
)
