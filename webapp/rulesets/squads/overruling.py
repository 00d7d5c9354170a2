"""Moving a unit by hand, and what becomes of the things that followed from its own move."""

from dataclasses import replace

from webapp.engine import Flow, Step, placing
from webapp.mechanics import actions
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.bases import capture_base
from webapp.rulesets.squads.model import OWNERS, Base, Battle, Fighter, rules
from webapp.words import move_points


def move(battle: Battle, unit: Fighter, to: int) -> Flow[Battle]:
    actor = SquadActor(battle, unit)
    battle, said = (battle, []) if to == unit.at else _take_back(battle, unit, to)
    unit = battle.by_id[unit.id]
    if to == unit.at or to not in actor.stops or placing.is_overruled(battle, unit):
        (step,) = placing.place_and_note(battle, unit, to, to in actor.stops)
        assert isinstance(step, Step)
    else:
        cost = f"for {actor.stops[to]} of its {move_points(unit.move)}"
        step = actions.move_step(battle, unit, actor.reach.route(to), cost, rules=(rules.MOVING,))
    yield replace(step, text=" ".join([step.text, *said]))
    battle = battle.with_unit(unit := replace(unit, at=to))
    return (yield from capture_base(battle, unit))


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
