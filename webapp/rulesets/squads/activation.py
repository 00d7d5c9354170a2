"""S4 to S6: one unit's turn by its trait, with what bases and waypoints add to it."""

from webapp.engine import Flow
from webapp.mechanics import Pass
from webapp.mechanics.places import past_a_dead_end, past_waypoints
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.bases import capture_base, heal_on_base
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.vocabulary import priorities_of


def _read_trait(battle: Battle, unit_id: str) -> Pass:
    unit = battle.by_id[unit_id]
    priorities = priorities_of(battle.trait_of(battle.team_of(unit)))
    return Pass.read(SquadActor(battle, unit), priorities)


def first_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from heal_on_base(battle, unit)
    battle = past_waypoints(battle, SquadActor(battle, unit))
    read = _read_trait(battle, unit.id)
    return (yield from read.play(past_a_dead_end(battle, read)))


def second_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from capture_base(battle, unit)
    battle = past_waypoints(battle, SquadActor(battle, unit))
    if battle.turn and battle.by_id[unit.id].waypoint != unit.waypoint:
        battle = battle.with_progress(passed={**battle.turn.passed, unit.id: unit.waypoint})
    return (yield from _read_trait(battle, unit.id).play(battle))
