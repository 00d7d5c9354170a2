"""E12: the enemy turn, level by level. What comes next follows from the turn's progress alone."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import marks
from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, judge_pieces, sift
from webapp.engine.flows import citing
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.questions import Grounds
from webapp.engine.rules import Reading
from webapp.engine.ruleset import Activation
from webapp.engine.steps import Flow, Step
from webapp.engine.words import listing
from webapp.rulesets.pool import moving, rules
from webapp.rulesets.pool.deployment import refuse_during_deployment
from webapp.rulesets.pool.engaging import engage
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.model import Battle, Fighter, PoolTurn
from webapp.rulesets.pool.objections import judge_no_attack, judge_staying
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import Engage, Plan, Seek, intent, read_tactics
from webapp.rulesets.pool.ties import choose_unit, settled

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
    waiting = sift(battle.enemies, [_yet_to_act(turn)])
    if not waiting:
        return None
    if acting := next((unit for unit in waiting if unit.id == turn.acting), None):
        return _activation(battle, turn, acting)
    pick = _highest(waiting)
    # The runner skips these, so nobody need be asked when they go.
    if skipping := next((unit for unit in pick.winners if unit.why_not("skips-turn")), None):
        return _activation(battle, turn, skipping)
    return Activation(_call_up(battle, turn, pick))


def _activation(battle: Battle, turn: PoolTurn, unit: Fighter) -> Activation[Battle]:
    return Activation(_act(Actor(battle, unit), turn), unit.id, unit.label)


def _yet_to_act(turn: PoolTurn) -> Gate[Fighter]:
    done = set(turn.done)
    return Gate(
        rules.ACTING_ORDER,
        lambda unit: unit.id not in done,
        lambda unit: f"{unit.label} {'was not activated' if unit.id in turn.absent else 'has had its turn'}.",
    )


def _judge_order(battle: Battle, turn: PoolTurn, pick: Pick[Fighter], chosen: Fighter | None) -> Judge:
    def why_out(doubt: Doubt) -> Finding | None:
        if (unit := battle.by_id.get(doubt.id or "")) is None:
            return None
        if unit.side == "player":
            return Finding(
                f"{unit.label} is an adventurer, and this is the enemies’ turn.", rules.ACTING_ORDER
            )
        return first_bar(unit, [_yet_to_act(turn)])

    return lambda doubt: judge_pieces(settled(pick, chosen, rules.ACTING_ORDER), why_out)(doubt)


def _highest(waiting: Sequence[Fighter]) -> Pick[Fighter]:
    by_rank: Criterion[Fighter] = Criterion("level", rules.ACTING_ORDER, rank_of, _rank_in_words)
    return narrow(waiting, [by_rank], lambda unit: unit.label)


def _call_up(battle: Battle, turn: PoolTurn, pick: Pick[Fighter]) -> Flow[Battle]:
    rank = rank_of(pick.winner)
    equals = f"These {RANKS[rank].lower()} enemies" if rank else "The objectives"
    question = f"{equals} act in any order. Which goes next?"
    unit = yield from choose_unit(
        battle,
        question,
        pick.winners,
        Grounds((rules.ACTING_ORDER,)),
        [_judge_order(battle, turn, pick, None)],
    )
    battle = replace(battle, turn=PoolTurn(done=turn.done, absent=turn.absent, acting=unit.id))
    why = f"{RANKS[rank].lower()} is the highest yet to act" if rank else "objectives go before any level"
    text = f"{unit.label} acts {'next' if turn.done else 'first'}: {why}."
    peers = [peer for peer in pick.winners if peer.id != unit.id]
    order = f"It ties with {listing([peer.label for peer in peers], most=4)}; equals go in any order."
    yield Step(
        "order",
        f"{unit.label} is activated." if turn.absent else text,
        battle,
        unit.id,
        rules=(rules.ACTING_ORDER,),
        reasons=(order,) if peers else (),
        picks=(replace(pick, winners=(unit, *peers)),),
        marks=(marks.badge(unit.at, "acts", "chosen"),),
        judges=(_judge_order(battle, turn, pick, unit),),
    )
    return battle


def _act(actor: Actor, turn: PoolTurn) -> Flow[Battle]:
    if turn.has_moved and not (actor.targets and actor.unit.can_attack):
        return (yield from _stand_down(actor))
    return (yield from citing(_follow(actor, turn, read_tactics(actor)), *actor.defaults_behind(intent)))


def _follow(actor: Actor, turn: PoolTurn, reading: Reading[Plan]) -> Flow[Battle]:
    if reading.fit is None:
        return (yield from _idle(actor, reading))
    if isinstance(plan := reading.fit.plan, Engage):
        return (yield from engage(actor, turn, reading))
    if isinstance(plan, Seek):
        return (yield from moving.seek(actor, reading, plan))
    return (yield from moving.close_in(actor, reading, plan))


def _stand_down(actor: Actor) -> Flow[Battle]:
    """After a move that no attack follows."""
    battle = actor.battle.with_done(actor.unit.id)
    if actor.targets:
        text = f"{actor.unit.why_not('cannot-attack')}."
        yield Step(
            "note", text, battle, actor.unit.id, rules=(rules.CONDITIONS,), judges=(judge_no_attack(actor),)
        )
    return battle


def _idle(actor: Actor, reading: Reading[Plan]) -> Flow[Battle]:
    judges = (judge_no_attack(actor), judge_staying(actor))
    if not actor.foes:
        why = "no adventurer can be targeted" if actor.battle.players else "no adventurer is on the board"
        return moving.wait(actor, reading, why, judges, rules.CLOSING_IN)
    why = "it has a target but cannot attack" if actor.targets else "it has no target and cannot move"
    return moving.wait(actor, reading, why, judges, rules.SEEKING)
