"""E14, E15: an enemy with no target picks a hex to head for, and walks toward it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Explainer, Flow, Mark, Pick, Rationale, Reading, Rule, Step, marks
from webapp.engine.decisions.questions import choose_hex
from webapp.mechanics.actions import move_facts
from webapp.rulesets.pool.marches import March
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.rulesets.pool.objections import explain_foes, why_not_quarry
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import CloseIn, Plan, Seek, closest_to, separation
from webapp.rulesets.pool.ties import choose_unit
from webapp.words import hexes, listing


def _led_by(pick: Pick[Any], chosen: object) -> Pick[Any]:
    """With the players' choice first, so that the explanation is of that one."""
    return replace(pick, winners=tuple(sorted(pick.winners, key=lambda winner: winner != chosen)))


def seek(actor: Actor, reading: Reading[Plan], plan: Seek) -> Flow[Battle]:
    return _march(March(actor, reading, plan.walk, plan.goals, (rules.SEEKING, rules.RANGE_AND_SIGHT)))


def close_in(actor: Actor, reading: Reading[Plan], plan: CloseIn) -> Flow[Battle]:
    battle, unit, walk = actor.battle, actor.unit, actor.whole_walk
    question = f"These adventurers are equally near {unit.label}. Which does it close in on?"
    explainer = explain_foes(actor, lambda foe: why_not_quarry(actor, plan.quarry, foe))
    tie = (rules.EQUALLY_NEAR,) if len(plan.quarry.winners) > 1 else ()
    rationale = Rationale.of_tie(plan.quarry, rules.CLOSING_IN, *tie)
    foe = yield from choose_unit(battle, question, plan.quarry.winners, rationale, [explainer], reading)
    goals = closest_to(actor, foe)
    is_cut_off, _ = separation(actor, foe, unit.at)
    by = (rules.CLOSING_IN, rules.CUT_OFF if is_cut_off else rules.RANGE_AND_SIGHT, *tie)
    march = March(actor, reading, walk, goals, by, _led_by(plan.quarry, foe))
    if goals.winner == unit.at:
        return (
            yield from wait(actor, reading, f"it can get no nearer to {foe.label}", march.explainers(), *by)
        )
    return (yield from _march(march))


def wait(
    actor: Actor, reading: Reading[Plan], why: str, explainers: Sequence[Explainer], *by: Rule
) -> Flow[Battle]:
    unit, battle = actor.unit, actor.battle.with_done(actor.unit.id)
    notes = dict.fromkeys(f"{unfit.note}." for unfit in reading.passed_over if actor.foes)
    reasons = (*notes, *actor.overlooked())
    text = f"{unit.label} waits: {why}."
    yield Step("wait", text, battle, unit.id, {}, by, reasons, reading=reading, explainers=tuple(explainers))
    return battle


def _march(march: March) -> Flow[Battle]:
    battle, unit = march.actor.battle, march.actor.unit
    tied = march.goals.winners[:1] if march.has_one_stop else march.goals.winners
    question = f"These hexes suit {unit.label} equally. Which does it head for?"
    goal = yield from choose_hex(
        battle.board.grid,
        question,
        tied,
        Rationale.of_tie(march.goals, *march.rules),
        explainers=march.explainers(),
        reading=march.reading,
    )
    question = f"{unit.label} has equal routes to {battle.hex_name(goal)}. Where does it stop?"
    stops = march.stops[goal]
    rationale = Rationale.of_tie(stops, *march.rules)
    stop = yield from choose_hex(
        battle.board.grid,
        question,
        stops.winners,
        rationale,
        _goal_marks(unit, goal),
        march.explainers(goal),
        march.reading,
    )
    battle = battle.with_unit(replace(unit, at=stop)).with_progress(has_moved=True)
    yield _move_step(battle, march, goal, stop)
    return battle


def _goal_marks(unit: Fighter, goal: int) -> list[Mark]:
    """The board's key names the hex, since a badge would cover the token beside it."""
    return [marks.outline([goal], "place"), marks.area([goal], "watch", f"Where {unit.label} is heading")]


def _move_step(battle: Battle, march: March, goal: int, stop: int) -> Step:
    actor, unit, name = march.actor, march.actor.unit, battle.hex_name
    route, foe = march.walk.route(stop), march.foe_at_end(goal)
    onward = actor.ground.field(frozenset({goal}), actor.blocked).onward(stop)
    later = [marks.line(onward, "later"), marks.outline([goal], "place")] if stop != goal else []
    purpose = f"to bring {foe.label} in range" if stop == goal and not march.quarry else f"toward {foe.label}"
    return Step(
        "move",
        f"{unit.label} {'flies' if unit.flying else 'moves'} {name(unit.at)} → {name(stop)} {purpose}.",
        battle,
        unit.id,
        move_facts(battle, route, unit.flying),
        rules=march.rules,
        reasons=(*_why_there(march, goal, stop), *actor.overlooked()),
        picks=(*([march.quarry] if march.quarry else []), _led_by(march.goals, goal)),
        reading=march.reading,
        marks=(marks.outline([foe.at], "target"), *later, marks.ghost(unit), marks.path(route, unit)),
        explainers=march.explainers(goal, stop),
    )


def _why_there(march: March, goal: int, stop: int) -> tuple[str, ...]:
    name, unit = march.actor.battle.hex_name, march.actor.unit
    others = [name(place) for place in march.goals.winners if place != goal]
    reasons = []
    if stop != goal:
        reasons.append(f"It is heading for {name(goal)}, but moves only {hexes(unit.move)} a turn.")
    if others:
        reasons.append(f"{listing(others, 'or', most=4)} would have done as well as {name(goal)}.")
    return tuple(reasons)
