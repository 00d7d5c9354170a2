"""S19: attacking, and striking back."""

from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Refusal, Step
from webapp.mechanics import actions
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.model import Battle, Blow, Fighter, rules
from webapp.rulesets.squads.waking import wake_by_attack


def _hit(battle: Battle, attacker: Fighter, target: Fighter, **more: Any) -> Flow[Battle]:
    actor = SquadActor(battle, attacker)
    damage, reasons = actor.damage(target), actor.damage_sum(target)
    return actions.attack(battle, attacker, target, damage, [rules.DAMAGE], worked_out=reasons, **more)


def players_attack(battle: Battle, unit: Fighter, target: Fighter) -> Flow[Battle]:
    if unit.side != "player":
        raise Refusal(f"{unit.label} is an enemy, and attacks only in the enemies’ turn.")
    if why := unit.why_unable("cannot-attack") or target.why_unable("cannot-be-targeted"):
        raise Refusal(f"{why}.")
    if target.side == unit.side:
        raise Refusal(f"{unit.label} cannot attack {target.label}: they are on the same side.")
    if not (actor := SquadActor(battle, unit)).can_hit(unit.at, target.at):
        raise Refusal(actor.why_cannot_hit(unit.at, target.at, target.label))
    battle = yield from _hit(battle, unit, target)
    battle = yield from wake_by_attack(battle, unit, target)
    return (yield from strike_back(battle, Blow(attacker=unit.id, target=target.id)))


def strike_back(battle: Battle, blow: Blow) -> Flow[Battle]:
    """Tested afresh, since the players may have changed the position since the blow."""
    attacker, target = battle.by_id.get(blow.attacker), battle.by_id.get(blow.target)
    if not (attacker and target and SquadActor(battle, target).strikes_back):
        return battle
    if not (attacker.is_targetable and battle.board.is_adjacent(attacker.at, target.at)):
        return battle

    def as_counter(step: Step) -> Step:
        return replace(
            step, kind="counter", focus=attacker.id if attacker.id in step.position.by_id else target.id
        )

    return (yield from _hit(battle, target, attacker, verb="strikes back at", amend=as_counter))
