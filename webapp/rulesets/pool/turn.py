"""E12: the enemy turn, level by level. What comes next follows from the turn's progress alone."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import (
    Activation,
    Criterion,
    Explainer,
    Explanation,
    Flow,
    Pick,
    Query,
    Rationale,
    Reading,
    Step,
    citing,
    marks,
    pick_best,
)
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import explain_pieces
from webapp.rulesets.pool import moving
from webapp.rulesets.pool.deployment import refuse_during_deployment
from webapp.rulesets.pool.engaging import engage
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.model import Battle, Fighter, PoolTurn, rules
from webapp.rulesets.pool.objections import explain_no_attack, explain_staying
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import Engage, Plan, Seek, intent, read_tactics
from webapp.rulesets.pool.ties import choose_unit, settled
from webapp.words import listing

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
    waiting = passing(battle.enemies, [_yet_to_act(turn)])
    if not waiting:
        return None
    if acting := next((unit for unit in waiting if unit.id == turn.acting), None):
        return _activation(battle, turn, acting)
    pick = _highest(waiting)
    # The runner skips these, so nobody need be asked when they go.
    if skipping := next((unit for unit in pick.winners if unit.why_unable("skips-turn")), None):
        return _activation(battle, turn, skipping)
    return Activation(_call_up(battle, turn, pick))


def _activation(battle: Battle, turn: PoolTurn, unit: Fighter) -> Activation[Battle]:
    return Activation(_act(Actor(battle, unit), turn), unit.id, unit.label)


def _yet_to_act(turn: PoolTurn) -> Filter[Fighter]:
    done = set(turn.done)
    return Filter(
        rules.ACTING_ORDER,
        lambda unit: unit.id not in done,
        lambda unit: f"{unit.label} {'was not activated' if unit.id in turn.absent else 'has had its turn'}.",
    )


def _explain_order(battle: Battle, turn: PoolTurn, pick: Pick[Fighter], chosen: Fighter | None) -> Explainer:
    def why_out(query: Query) -> Explanation | None:
        if (unit := battle.by_id.get(query.id or "")) is None:
            return None
        if unit.side == "player":
            return Explanation(
                f"{unit.label} is an adventurer, and this is the enemies’ turn.", rules.ACTING_ORDER
            )
        return first_failure(unit, [_yet_to_act(turn)])

    return lambda query: explain_pieces(settled(pick, chosen, rules.ACTING_ORDER), why_out)(query)


def _highest(waiting: Sequence[Fighter]) -> Pick[Fighter]:
    by_rank: Criterion[Fighter] = Criterion("level", rules.ACTING_ORDER, rank_of, _rank_in_words)
    return pick_best(waiting, [by_rank], lambda unit: unit.label)


def _call_up(battle: Battle, turn: PoolTurn, pick: Pick[Fighter]) -> Flow[Battle]:
    rank = rank_of(pick.winner)
    equals = f"These {RANKS[rank].lower()} enemies" if rank else "The objectives"
    question = f"{equals} act in any order. Which goes next?"
    unit = yield from choose_unit(
        battle,
        question,
        pick.winners,
        Rationale((rules.ACTING_ORDER,)),
        [_explain_order(battle, turn, pick, None)],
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
        explainers=(_explain_order(battle, turn, pick, unit),),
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
        text = f"{actor.unit.why_unable('cannot-attack')}."
        yield Step(
            "note",
            text,
            battle,
            actor.unit.id,
            rules=(rules.CONDITIONS,),
            explainers=(explain_no_attack(actor),),
        )
    return battle


def _idle(actor: Actor, reading: Reading[Plan]) -> Flow[Battle]:
    explainers = (explain_no_attack(actor), explain_staying(actor))
    if not actor.foes:
        why = "no adventurer can be targeted" if actor.battle.players else "no adventurer is on the board"
        return moving.wait(actor, reading, why, explainers, rules.CLOSING_IN)
    why = "it has a target but cannot attack" if actor.targets else "it has no target and cannot move"
    return moving.wait(actor, reading, why, explainers, rules.SEEKING)
