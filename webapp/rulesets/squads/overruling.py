"""Moving a unit by hand, and what becomes of the things that followed from its own move."""

from dataclasses import replace

from webapp.engine import Flow, placing
from webapp.mechanics import by_hand
from webapp.mechanics.bases import OWNERS
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.bases import capture_base
from webapp.rulesets.squads.model import Base, Battle, Fighter


def move(battle: Battle, unit: Fighter, to: int) -> Flow[Battle]:
    battle, said = (battle, []) if to == unit.at else _take_back(battle, unit, to)
    moving = by_hand.move(SquadActor(battle, battle.by_id[unit.id]), to)
    battle = yield from by_hand.also_saying(moving, *said)
    return (yield from capture_base(battle, battle.by_id[unit.id]))


def _take_back(battle: Battle, unit: Fighter, to: int) -> tuple[Battle, list[str]]:
    """The position before the unit is put on `to`, and sentences on what is taken back and what stands."""
    turn, said = battle.turn, []
    if turn and placing.is_overruled(battle, unit):
        for capture in turn.captures:
            base = battle.teams.get(capture.base)
            if capture.unit == unit.id and isinstance(base, Base) and base.at != to:
                battle = battle.with_member(replace(base, side=capture.side, captured=capture.captured))
                battle = battle.with_progress(captures=tuple(it for it in turn.captures if it != capture))
                said.append(f"Its capture is taken back: {base.name} is {OWNERS[capture.side]} again.")
        if unit.id in turn.passed:
            battle = battle.with_unit(replace(unit, waypoint=turn.passed[unit.id]))
            said.append("It has not reached its waypoint after all.")
            battle = battle.with_progress(passed={k: was for k, was in turn.passed.items() if k != unit.id})
        if battle.has_just_deployed(unit):
            battle = battle.with_unit(replace(unit, post=to if unit.post == unit.at else unit.post))
        elif unit.id in turn.done and unit.id not in battle.sitting_out:
            said.append("It has had its turn, so any damage that it dealt or took stands.")
    left = battle.base_at(unit.at)
    if left and left.captured and left.side == unit.side and unit.captures:
        said.append(f"{left.name} stays {OWNERS[left.side]}; select it to change that.")
    return battle, said
