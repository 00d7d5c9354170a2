"""S19: attacking, and striking back."""

from dataclasses import replace

from webapp.engine import Flow, Step
from webapp.mechanics import by_hand
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.model import Battle, Blow, Fighter
from webapp.rulesets.squads.waking import wake_by_attack


def players_attack(battle: Battle, unit: Fighter, target: Fighter) -> Flow[Battle]:
    actor = SquadActor(battle, unit)
    by_hand.require_attack(actor, target)
    battle = yield from actor.hit(battle, target)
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
        survivor = attacker if attacker.id in step.position.by_id else target
        return replace(step, kind="counter", focus=survivor.id)

    defender = SquadActor(battle, target)
    return (yield from defender.hit(battle, attacker, verb="strikes back at", amend=as_counter))
