"""One foe's part in the Action step."""

from dataclasses import replace
from functools import partial
from typing import cast

from webapp.engine import Flow, Step, altered, marks, only
from webapp.mechanics import about, actions, criteria
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.goals import options_of, weigh_options
from webapp.rulesets.skirmish.minions import NoRoom
from webapp.rulesets.skirmish.model import Claim, Figure, Skirmish, Stack, rules
from webapp.rulesets.skirmish.options import Destination, MovePlan, StandingPlan, settle
from webapp.rulesets.skirmish.routes import Trip
from webapp.rulesets.skirmish.rows import goal_of, why_not_acting
from webapp.rulesets.skirmish.why_not import ActionExplainer
from webapp.rulesets.skirmish.why_not_route import RouteExplainer
from webapp.words import uncapitalised

_SHARING = (rules.STACKING, rules.PUSHING_BACK)


def act(game: Skirmish, foe: Figure) -> Flow[Skirmish]:
    goal = goal_of(game, foe)
    assert goal is not None
    # After an overruled step the options may come out differently, so they are shown again.
    kind = "check" if game.progress.begun == foe.id else "goal"
    actor = SkirmishActor(game := game.with_progress(begun=foe.id), foe)
    reading = weigh_options(actor, goal)
    plan = reading.fit.plan if reading.fit else None
    explainer = ActionExplainer(actor, goal, reading, plan)
    yield _goal_step(explainer, kind)
    if not isinstance(plan, MovePlan | StandingPlan):
        return (yield from actions.wait(game, foe, "", rules=(rules.FIRST_OPTION, rules.NO_OPTION)))
    text = f"These tie as {foe.label}’s target. Which does it go for?"
    text = plan.tie_question if isinstance(plan, StandingPlan) else text
    plan = altered(plan, targets=(yield from settle(plan.targets, text, plan.rules, explainer)))
    explainer = replace(explainer, plan=plan)
    if isinstance(plan, StandingPlan):
        return (yield from plan.carry_out(plan.targets, explainer))
    return (yield from _go(plan, explainer))


def _goal_step(explainer: ActionExplainer, kind: str) -> Step:
    actor, goal, reading, plan = explainer.actor, explainer.goal, explainer.reading, explainer.plan
    game, foe = actor.position, actor.unit
    by = [rules.FIRST_OPTION, rules.MINIONS if foe.is_minion else rules.TACTICS_BAR]
    by += [rules.MINION_HEX] if any(isinstance(it, NoRoom) for it in reading.passed_over) else []
    by += [rules.ONE_AT_A_TIME] if game.progress.absent or game.round_begun else []
    text = f"{foe.label} has the {goal.title()} goal"
    explainers = about(game.enemies, partial(why_not_acting, game, foe)), explainer
    step = Step(kind, text, game, foe.id, {"goal": goal}, tuple(by), reading=reading, explainers=explainers)
    if plan is None:
        return altered(step, text=f"{text}, but no option is possible.")
    table, label = options_of(game, foe, goal)[len(reading.passed_over)]
    how, targets = "but whatever its goal it will" if table == "first" else "and will", plan.targets
    if table == "attack" != goal:
        how = "but falls back on Attack. It will"
        by.append(rules.FALL_BACK)
    by += plan.rules
    # K4 is why a nearer target can lose, so a pick among several cites it.
    if targets.candidates[1:] and table != "first" and rules.MINIONS not in targets.rules:
        by.append(rules.NO_DISTANCE)
    aimed = marks.outline([at for at in map(criteria.hex_of, targets.winners) if at != foe.at], "target")
    drawn = (actor.reach_mark(), aimed) if isinstance(plan, MovePlan) else (aimed,)
    text = f"{'As a minion, ' * foe.is_minion}{text}, {how} {uncapitalised(label)}."
    return altered(step, text=text, rules=tuple(by), picks=(targets.pick,) if targets else (), marks=drawn)


def _go(plan: MovePlan, explainer: ActionExplainer) -> Flow[Skirmish]:
    actor, foe, target = explainer.actor, explainer.actor.unit, plan.targets.winner if plan.targets else None
    game, destination = actor.position.with_done(foe.id), plan.destination(target)
    stops = destination.select(actor)
    of_hex = (*stops.rules, *[destination.tied_by] * stops.is_open)
    text = f"{foe.label} moves {destination.purpose}, and these hexes tie. Where does it stop?"
    stops = yield from settle(stops, text, (*plan.rules, *of_hex), replace(explainer, stops=stops))
    if stops and plan.outcome == "engage":
        game = game.with_progress(engaged={**game.progress.engaged, foe.id: plan.targets.winner.id})
    elif stops and plan.outcome and plan.outcome != "engage":
        game = game.with_progress(claims=(*game.progress.claims, Claim(unit=foe.id, prize=plan.outcome)))
    plan = replace(plan, rules=(*plan.rules, *plan.targets.rules, *of_hex))
    carry_out = _move if stops and stops.winner != foe.at else _stay
    return (yield from carry_out(game, plan, destination, replace(explainer, stops=stops)))


def _stay(
    game: Skirmish, plan: MovePlan, destination: Destination, explainer: ActionExplainer
) -> Flow[Skirmish]:
    foe, newcomer = explainer.actor.unit, explainer.actor.newcomer
    kind, text = "stay", f"{foe.label} stays on {game.hex_name(foe.at)} {destination.purpose}."
    if destination.is_approach:
        kind, text = "wait", f"{foe.label} waits: it can get no further {destination.purpose}."
    by, reasons, drawn = plan.rules, destination.reasons(foe.at), destination.marks(foe.at)
    if newcomer:
        by += _SHARING
        reasons += (f"No other hex would do, so it does not make way for {newcomer.label}.",)
    return only(Step(kind, text, game, foe.id, {}, by, reasons, marks=drawn, explainers=(explainer,)))


def _move(
    game: Skirmish, plan: MovePlan, destination: Destination, explainer: ActionExplainer
) -> Flow[Skirmish]:
    actor, foe, stops = explainer.actor, explainer.actor.unit, explainer.stops
    assert stops is not None
    trip = Trip(actor, stops.winner)
    route, of_route = yield from trip.settle(RouteExplainer(trip, explainer))
    reasons, by = [*destination.reasons(trip.to), *trip.why_it_flies()], [*plan.rules, *of_route]
    if actor.newcomer:
        reasons.append(f"It makes way for {actor.newcomer.label}.")
        by += _SHARING
    if ally := game.by_hex.get(trip.to):
        stack = Stack(newcomer=foe.id, ally=ally.id, came_by=route.path[:-1])
        game = game.with_progress(stacks=(*game.progress.stacks, stack))
        reasons.append(f"It shares the hex for now with {ally.label}, who has yet to act.")
        by += [rules.STACKING] if plan.outcome in (None, "engage") else _SHARING
    facts = {"first_hex": game.hex_name(route.path[1])}  # With the target, for a lesson to ask about.
    if plan.targets:
        target = plan.targets.winner
        facts["target"] = target.id if isinstance(target, Figure) else target.stands_for[0]
    corridor = (*route.path, *route.also_via) if route.also_via else ()
    step = actions.move_step(
        game,
        foe,
        route,
        destination.purpose,
        trip.is_flight,
        (marks.area(corridor, "reach", "Equally good routes"), *destination.marks(trip.to)),
        facts,
        rules=tuple(by),
        reasons=tuple(reasons),
        picks=(stops.shown,),
        aside=trip.comparison(route),
        explainers=(RouteExplainer(trip, explainer, route),),
    )
    yield step
    return cast(Skirmish, step.position)
