"""S4 to S6: one unit's turn by its trait, with what bases and waypoints add to it."""

from dataclasses import replace

from webapp.engine import Flow
from webapp.hexes.search import CLOSED
from webapp.mechanics import Pass
from webapp.mechanics.plans import Stuck
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.bases import capture_base, heal_on_base
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.vocabulary import TARGETS, priorities_of


def _read_trait(battle: Battle, unit_id: str) -> Pass:
    unit = battle.by_id[unit_id]
    priorities = priorities_of(battle.trait_of(battle.band_of(unit)))
    return Pass.read(SquadActor(battle, unit), priorities)


def first_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from heal_on_base(battle, unit)
    battle = _pass_waypoints(battle, battle.by_id[unit.id])
    read = _read_trait(battle, unit.id)
    verdicts = zip(read.priorities.rows, read.reading.passed_over, strict=False)
    if any(isinstance(verdict, Stuck) and row.on is TARGETS["waypoint"] for row, verdict in verdicts):
        battle = battle.with_unit(_heading_for_next(battle, battle.by_id[unit.id]))
    return (yield from read.play(battle))


def second_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = _pass_waypoints((yield from capture_base(battle, unit)), unit)
    if battle.turn and battle.by_id[unit.id].waypoint != unit.waypoint:
        battle = battle.with_progress(passed={**battle.turn.passed, unit.id: unit.waypoint})
    return (yield from _read_trait(battle, unit.id).play(battle))


def _heading_for_next(battle: Battle, unit: Fighter) -> Fighter:
    return replace(unit, waypoint=(unit.waypoint + 1) % len(battle.band_of(unit).waypoints))


def _pass_waypoints(battle: Battle, unit: Fighter) -> Battle:
    """Each unit keeps its own next waypoint, in a loop."""
    waypoints = battle.band_of(unit).waypoints
    for _ in waypoints:
        at = waypoints[unit.waypoint % len(waypoints)]
        is_closed = SquadActor(battle, unit).ground.costs[at] == CLOSED or at in battle.by_hex
        if at != unit.at and not (is_closed and battle.board.is_adjacent(unit.at, at)):
            break
        unit = _heading_for_next(battle, unit)
        battle = battle.with_unit(unit)
    return battle
