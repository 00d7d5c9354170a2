"""The three options of the Adventure goal."""

from collections.abc import Sequence

from webapp.engine.picks import Criterion, Pick
from webapp.engine.rules import Unfit
from webapp.engine.words import capitalised, listing
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.approach import toward
from webapp.rulesets.skirmish.errands import (
    Aim,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    hex_aim,
    pick_aim,
    possible,
)
from webapp.rulesets.skirmish.model import Adventure, Fighter
from webapp.rulesets.skirmish.movement import Mover

WORST_ODDS = -2


def why_invalid(adventure: Adventure, foe: Fighter) -> str | None:
    if adventure.captured:
        return "already captured"
    if foe.skill - adventure.rating < WORST_ODDS:
        return "too hard"
    return "too dear" if adventure.pay > foe.gold else None


def _valid(mover: Mover) -> list[Adventure]:
    return [adventure for adventure in mover.game.adventures if not why_invalid(adventure, mover.unit)]


def _aims(mover: Mover, adventures: Sequence[Adventure]) -> list[Aim]:
    return [
        hex_aim(mover.game, adventure.at, mover.game.adventure_label(adventure)) for adventure in adventures
    ]


def _best(mover: Mover, adventures: Sequence[Adventure]) -> Pick[Aim]:
    ratings = {adventure.at: adventure.rating for adventure in adventures}
    easiest: Criterion[Aim] = Criterion(
        "best odds", rules.BEST_ADVENTURE, lambda aim: ratings[aim.at], lambda rating: f"is rated {rating}"
    )
    return pick_aim(_aims(mover, adventures), easiest)


def _why_none(mover: Mover, adventures: Sequence[Adventure], otherwise: str) -> Unfit:
    causes = {why_invalid(adventure, mover.unit) or "out of reach" for adventure in adventures}
    subject = mover.game.adventure_label(adventures[0]) if len(adventures) == 1 else "each"
    return Unfit(capitalised(f"{subject} is {listing(sorted(causes), 'or')}") if causes else otherwise)


def pay(mover: Mover) -> Verdict:
    if not (
        in_reach := [
            adventure for adventure in _valid(mover) if adventure.pay and adventure.at in mover.stops
        ]
    ):
        return _why_none(
            mover, [one for one in mover.game.adventures if one.pay], "No adventure takes payment"
        )
    aims = pick_aim(_aims(mover, in_reach))
    return possible(
        Errand((rules.PAY,), aims, lambda aim: Destinations([aim.at], f"to pay for {aim.label}"), "pay")
    )


def attempt(mover: Mover) -> Verdict:
    if not (
        in_reach := [
            adventure for adventure in _valid(mover) if not adventure.pay and adventure.at in mover.stops
        ]
    ):
        return _why_none(
            mover, [one for one in mover.game.adventures if not one.pay], "No adventure is free to attempt"
        )
    aims = _best(mover, in_reach)
    return possible(
        Errand(
            (rules.ATTEMPT,), aims, lambda aim: Destinations([aim.at], f"to attempt {aim.label}"), "attempt"
        )
    )


def seek(mover: Mover) -> Verdict:
    if not (valid := _valid(mover)):
        return _why_none(mover, mover.game.adventures, "No adventure is on the board")
    return possible(Errand((rules.SEEK,), _best(mover, valid), lambda aim: toward(mover, aim, [aim.at])))


OPTIONS = (
    GoalOption("Pay for an adventure", pay),
    GoalOption("Attempt the best adventure", attempt),
    GoalOption("Go toward the best adventure", seek),
)
