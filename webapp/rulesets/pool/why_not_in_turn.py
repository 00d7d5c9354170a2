"""The answers to "why not?" that an enemy's move, attack and wait share."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Query
from webapp.mechanics import filters, first_failure
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.model import Fighter, rules


def led_by(sentence: str, explanation: Explanation) -> Explanation:
    return replace(explanation, text=f"{sentence} {explanation.text}")


def explain_foes(actor: PoolActor, why_not: Callable[[Fighter], Explanation | None]) -> Explainer:
    """`why_not` is asked only about an adventurer who can be targeted."""

    def explainer(query: Query) -> Explanation | None:
        if query.id == actor.unit.id:
            return Explanation(f"{query.label} is the enemy that is acting.", standing="unconcerned")
        other = actor.position.by_id.get(query.id or "")
        usual = [filters.foe_of(actor.unit, rules.RANGE_AND_SIGHT), filters.targetable(rules.CONDITIONS)]
        return (first_failure(other, usual) or why_not(other)) if other else None

    return explainer


def why_no_shot(actor: PoolActor, start: int, foe: Fighter) -> Explanation | None:
    if actor.can_hit(start, foe.at):
        return None
    barred = Explanation(actor.why_cannot_hit(start, foe.at, foe.label), rules.RANGE_AND_SIGHT)
    return actor.credited(barred, lambda other: other.can_hit(start, foe.at))


def why_it_stays(actor: PoolActor) -> str | None:
    """A clause, if it looks for no hex at all."""
    if actor.targets:
        return "it has a target where it stands"
    if not actor.unit.move_now:
        return actor.unit.why_unable("cannot-move") or "it cannot move"
    return None if actor.foes else "there is no adventurer to target"


def explain_staying(actor: PoolActor) -> Explainer:
    """After a move, that step answers for the hexes."""
    battle, unit = actor.position, actor.unit

    def explainer(query: Query) -> Explanation | None:
        if query.hex is None or (battle.turn and battle.turn.has_moved) or not (why := why_it_stays(actor)):
            return None
        text = f"{unit.label} stays on {battle.hex_name(unit.at)}: {why}."
        explanation = Explanation(text, rules.SEEKING, standing="picked" if query.at == unit.at else "barred")
        return actor.credited(explanation, lambda other: bool(why_it_stays(other)))

    return explainer


def overlooked(actor: PoolActor) -> list[str]:
    """A sentence on each foe that a condition shields."""
    foes = actor.position.foes_of(actor.unit)
    return [f"{foe.why_unable('cannot-be-targeted')}." for foe in foes if not foe.is_targetable]
