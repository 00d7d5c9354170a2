"""E15: an enemy that can walk to no hex with a target closes in on the nearest adventurer."""

from dataclasses import dataclass, replace
from functools import partial

from webapp.engine import Criterion, Explanation, Fit, Flow, Reading, Unfit
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Selection, criteria, select_hex, select_piece
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.model import Battle, Fighter, Tactic, rules
from webapp.rulesets.pool.moving import March, shortest_walk, wait
from webapp.rulesets.pool.why_not_in_turn import explain_foes, why_it_stays
from webapp.words import capitalised, hexes, listing

_Span = tuple[int, Fighter]
"""From a hex to an adventurer."""


def close_in(actor: PoolActor) -> Fit[Tactic] | Unfit:
    def every_goal() -> tuple[int, ...]:
        return tuple(at for foe in quarry.winners for at in _select_goal(actor, foe).winners)

    if why := why_it_stays(actor):
        return Unfit(capitalised(why))
    battle, start = actor.position, actor.unit.at
    nearest: Criterion[Fighter] = Criterion(
        "nearest",
        rules.CLOSING_IN,
        partial(actor.gap, start),
        lambda gap: f"is {hexes(gap[1])} away{', with no way round' if gap[0] else ''}",
        lambda foes: sorted(((False, battle.distance(start, it.at)), n) for n, it in enumerate(foes)),
    )
    quarry = select_piece(actor.foes, (), [nearest])
    names = listing([foe.label for foe in quarry.winners], most=4)
    note = f"{names} {'are' if quarry.is_open else 'is'} nearest"
    return Fit(note, Tactic(partial(_play, actor, quarry), every_goal, NO_ROUTE))


def _select_goal(actor: PoolActor, foe: Fighter) -> Selection[int]:
    walk, rule, gap = actor.whole_walk, rules.CLOSING_IN, partial(actor.gap, foe=foe)
    nearest = criteria.least(
        f"nearest to {foe.label}", rule, gap, lambda it: f"is {hexes(it[1])} from {foe.label}"
    )
    return select_hex(actor.position, walk.spent, (), [nearest, shortest_walk(walk, rule)])


def _play(actor: PoolActor, quarry: Selection[Fighter], reading: Reading[Tactic]) -> Flow[Battle]:
    unit, tie = actor.unit, [rules.EQUALLY_NEAR] if quarry.is_open else []
    text = f"These adventurers are equally near {unit.label}. Which does it close in on?"
    explainer = explain_foes(actor, partial(_why_not_quarry, actor, quarry))
    quarry = yield from quarry.settle(text, tie, [explainer], reading=reading)
    foe = quarry.winner
    by = (rules.CLOSING_IN, rules.CUT_OFF if actor.gap(unit.at, foe)[0] else rules.RANGE_AND_SIGHT, *tie)
    march = _ClosingIn(
        actor=actor, walk=actor.whole_walk, goals=_select_goal(actor, foe), by=by, quarry=quarry
    )
    if march.goals.winner != unit.at:
        return (yield from march.play(reading, quarry.pick))
    return (yield from wait(actor, reading, f"it can get no nearer to {foe.label}", *by, explainers=[march]))


def _why_not_quarry(actor: PoolActor, quarry: Selection[Fighter], foe: Fighter) -> Explanation:
    at = actor.unit.at
    return _why_farther(actor, quarry.standing_of([foe]), (at, foe), (at, quarry.winner))


def _why_farther(actor: PoolActor, lost: Explanation, loser: _Span, winner: _Span) -> Explanation:
    """Credits the house default, if any, that made one the longer."""
    if actor.gap(*loser) <= actor.gap(*winner):
        return lost
    if actor.gap(*winner)[0]:
        return replace(lost, rule=rules.CUT_OFF)
    return actor.credited(lost, lambda other: other.gap(*loser) > other.gap(*winner))


@dataclass(frozen=True, kw_only=True)
class _ClosingIn(March):
    quarry: Selection[Fighter]

    def purpose(self, has_arrived: bool) -> tuple[Fighter, str]:
        return self.quarry.winner, f"toward {self.quarry.winner.label}"

    def why_not_foe(self, foe: Fighter) -> Explanation:
        return _why_not_quarry(self.actor, self.quarry, foe)

    def why_not_goal(self, at: int) -> Explanation:
        foe = self.quarry.winner
        return _why_farther(self.actor, self.goals.standing_of([at]), (at, foe), (self.goals.winner, foe))
