"""What the players do: attack, move a unit and add one."""

from dataclasses import replace

from webapp.engine import marks
from webapp.engine.errors import Refusal
from webapp.engine.procedures import is_overruled, place_and_note
from webapp.engine.steps import Flow, Step, move_facts
from webapp.engine.words import hexes, move_points
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.bases import capture_base
from webapp.rulesets.squads.combat import hit, strike_back
from webapp.rulesets.squads.model import Battle, Blow, Fighter
from webapp.rulesets.squads.movement import is_in_range, moves_of
from webapp.rulesets.squads.overruling import take_back
from webapp.rulesets.squads.waking import wake_by_attack


def attack(battle: Battle, unit: Fighter, target: Fighter) -> Flow[Battle]:
    if unit.side != "player":
        raise Refusal(f"{unit.label} is an enemy, and attacks only in the enemies’ turn.")
    if why := unit.why_not("cannot-attack") or target.why_not("cannot-be-targeted"):
        raise Refusal(f"{why}.")
    if target.side == unit.side:
        raise Refusal(f"{unit.label} cannot attack {target.label}: they are on the same side.")
    if not unit.range.holds(far := battle.distance(unit.at, target.at)):
        raise Refusal(f"{target.label} is {hexes(far)} from {unit.label}, whose range is {unit.range}.")
    if not is_in_range(battle.board, unit.at, unit.range, target.at):
        raise Refusal(f"A thin wall stands between {unit.label} and {target.label}.")
    battle = yield from hit(battle, unit, target)
    battle = yield from wake_by_attack(battle, unit, target)
    return (yield from strike_back(battle, Blow(attacker=unit.id, target=target.id)))


def move(battle: Battle, unit: Fighter, to: int) -> Flow[Battle]:
    moves = moves_of(battle, unit)
    battle, said = (battle, []) if to == unit.at else take_back(battle, unit, to)
    unit = battle.by_id[unit.id]
    after = battle.with_unit(replace(unit, at=to))
    if to == unit.at or to not in moves.stops or is_overruled(battle, unit):
        (step,) = place_and_note(battle, unit, to, to in moves.stops)
        assert isinstance(step, Step)
    else:
        route = moves.reach.route(to)
        way = f"{'flies' if unit.flying else 'moves'} {battle.hex_name(unit.at)} → {battle.hex_name(to)}"
        step = Step(
            "move",
            f"{unit.label} {way} for {route.cost} of its {move_points(unit.move)}.",
            after,
            unit.id,
            move_facts(battle, route, unit.flying),
            rules=(rules.MOVING,),
            marks=(marks.ghost(unit), marks.path(route, unit)),
        )
    yield replace(step, text=" ".join([step.text, *said]))
    return (yield from capture_base(after, after.by_id[unit.id]))


def add(battle: Battle, twin: Fighter) -> Battle:
    """A copy of a reserve joins its base's squad, awake like one that has deployed."""
    homes = (base.id for base in battle.bases if any(held.kind == twin.kind for held in base.reserves))
    if twin.squad is None and twin.side == "enemy" and (home := next(homes, None)):
        twin = replace(twin, squad=home, awake=True)
    return restore(battle, replace(twin, post=twin.at))


def restore(battle: Battle, unit: Fighter) -> Battle:
    """Its squad may have been deleted while it was off the board."""
    if unit.squad not in battle.bands:
        unit = replace(unit, squad=next(iter(battle.bands), None) if unit.side == "enemy" else None)
    return battle.with_unit(unit)
