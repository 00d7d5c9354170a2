"""E12: the enemy turn, level by level. What comes next follows from the turn's progress alone."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import marks
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.ruleset import Activation
from webapp.engine.steps import Flow, Step
from webapp.engine.words import listing
from webapp.rulesets.pool import moving, rules
from webapp.rulesets.pool.deployment import refuse_during_deployment
from webapp.rulesets.pool.engaging import engage
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.model import Battle, Fighter, PoolTurn
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import Engage, Seek, read_tactics
from webapp.rulesets.pool.ties import choose_unit

RANKS = ("Objectives", *(f"Level {level}" for level in LEVELS))


def rank_of(unit: Fighter) -> int:
    """An index into `RANKS`."""
    return 0 if unit.objective else 1 + LEVELS.index(unit.level)


def _rank_in_words(rank: int) -> str:
    return f"is {RANKS[rank].lower()}" if rank else "is an objective"


def begin(battle: Battle) -> Battle:
    """The last deployment's EP has been on show until now."""
    refuse_during_deployment(battle)
    return replace(battle, turn=PoolTurn(), purse=None)


def next_activation(battle: Battle) -> Activation[Battle] | None:
    turn = battle.turn
    assert turn is not None
    done = set(turn.done)
    waiting = [unit for unit in battle.enemies if unit.id not in done]
    if acting := next((unit for unit in waiting if unit.id == turn.acting), None):
        return Activation(_act(Actor(battle, acting), turn), acting.id, acting.label)
    return Activation(_call_up(battle, turn, _highest(waiting))) if waiting else None


def _highest(waiting: Sequence[Fighter]) -> Pick[Fighter]:
    by_rank: Criterion[Fighter] = Criterion("level", rules.ACTING_ORDER, rank_of, _rank_in_words)
    return narrow(waiting, [by_rank], lambda unit: unit.label)


def _call_up(battle: Battle, turn: PoolTurn, pick: Pick[Fighter]) -> Flow[Battle]:
    rank = rank_of(pick.winner)
    equals = f"These {RANKS[rank].lower()} enemies" if rank else "The objectives"
    unit = yield from choose_unit(battle, f"{equals} act in any order. Which goes next?", pick.winners)
    battle = replace(battle, turn=PoolTurn(done=turn.done, acting=unit.id))
    why = f"{RANKS[rank].lower()} is the highest yet to act" if rank else "objectives go before any level"
    peers = [peer for peer in pick.winners if peer.id != unit.id]
    order = f"It ties with {listing([peer.label for peer in peers], most=4)}; equals go in any order."
    yield Step(
        "order",
        f"{unit.label} acts {'next' if turn.done else 'first'}: {why}.",
        battle,
        unit.id,
        rules=(rules.ACTING_ORDER,),
        reasons=(order,) if peers else (),
        picks=(replace(pick, winners=(unit, *peers)),),
        marks=(marks.badge(unit.at, "acts", "chosen"),),
    )
    return battle


def _act(actor: Actor, turn: PoolTurn) -> Flow[Battle]:
    if turn.has_moved and not actor.targets:
        return actor.battle.with_done(actor.unit.id)
    reading = read_tactics(actor)
    if reading.fit is None:
        return (yield from moving.wait(actor, reading, "no adventurer is on the board", rules.CLOSING_IN))
    if isinstance(plan := reading.fit.plan, Engage):
        return (yield from engage(actor, turn, reading))
    if not actor.unit.move:
        return (yield from moving.wait(actor, reading, "it has no target and cannot move", rules.SEEKING))
    if isinstance(plan, Seek):
        return (yield from moving.seek(actor, reading, plan))
    return (yield from moving.close_in(actor, reading, plan))
