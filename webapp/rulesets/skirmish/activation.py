"""One foe's part in the Action step."""

from dataclasses import replace

from webapp.engine import Explainer, Flow, Json, Rule, Step, marks
from webapp.hexes.search import Route
from webapp.mechanics.actions import move_facts
from webapp.rulesets.skirmish.deeds import DEEDS
from webapp.rulesets.skirmish.detours import RouteExplainer
from webapp.rulesets.skirmish.errands import Aim, Deed, Errand, Plan, is_by_route
from webapp.rulesets.skirmish.goals import BEFORE_ANY_GOAL, NO_ROOM, TABLE_OF, weigh_options
from webapp.rulesets.skirmish.hearing import Hearing
from webapp.rulesets.skirmish.landing import Landing, pick_landing
from webapp.rulesets.skirmish.model import Claim, Fighter, Skirmish, Stack, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.order import explain_whose_turn
from webapp.rulesets.skirmish.paths import Trip
from webapp.rulesets.skirmish.rows import goal_of
from webapp.rulesets.skirmish.ties import settle_aim, settle_hex
from webapp.words import uncapitalised


def act(game: Skirmish, foe: Fighter) -> Flow[Skirmish]:
    goal = goal_of(game, foe)
    assert goal is not None
    is_announced = game.progress.begun == foe.id
    game = game.with_progress(begun=foe.id)
    mover = Mover(game, foe)
    reading = weigh_options(mover, goal)
    hearing = Hearing(mover, goal, reading)
    # After an overruled step the options may come out differently, so they are shown again.
    yield _goal_step(hearing, "check" if is_announced else "goal")
    if reading.fit is None:
        game = game.with_done(foe.id)
        yield Step("wait", f"{foe.label} waits.", game, foe.id, rules=(rules.FIRST_OPTION, rules.NO_OPTION))
        return game
    plan = reading.fit.plan
    if isinstance(plan, Deed):
        return (yield from DEEDS[plan.kind](hearing, plan))
    return (yield from _run_errand(hearing, plan))


def _goal_step(hearing: Hearing, kind: str) -> Step:
    mover, goal, reading = hearing.mover, hearing.goal, hearing.reading
    foe = mover.unit
    by: tuple[Rule, ...] = (rules.FIRST_OPTION, rules.MINIONS if foe.is_minion else rules.TACTICS_BAR)
    by += (rules.MINION_HEX,) if NO_ROOM in reading.passed_over else ()
    by += (rules.ONE_AT_A_TIME,) if mover.game.progress.absent or mover.game.round_begun else ()
    explainers = (explain_whose_turn(mover.game, foe), hearing)
    step = Step(kind, "", mover.game, foe.id, {"goal": goal}, by, reading=reading, explainers=explainers)
    if reading.fit is None:
        return replace(step, text=f"{foe.label} has the {goal.title()} goal, but no option is possible.")
    plan, label = reading.fit.plan, reading.labels[len(reading.passed_over)]
    falls_back = TABLE_OF[label] == "Attack" != goal.title()
    who = f"As a minion, {foe.label}" if foe.is_minion else foe.label
    how = "but falls back on Attack. It will" if falls_back else "and will"
    if TABLE_OF[label] == BEFORE_ANY_GOAL:
        how = "but whatever its goal it will"
    reach = marks.area(mover.stops, "reach", f"Where {foe.label} can move")
    aimed = marks.outline([aim.at for aim in plan.aims.winners if aim.at != foe.at], "target")
    return replace(
        step,
        text=f"{who} has the {goal.title()} goal, {how} {uncapitalised(label)}.",
        rules=(*by, *([rules.FALL_BACK] if falls_back else []), *plan.rules, *_distance_rule(plan)),
        picks=(plan.aims,),
        marks=(aimed,) if isinstance(plan, Deed) else (reach, aimed),
    )


def _distance_rule(plan: Plan) -> tuple[Rule, ...]:
    """K4 is why a nearer target can lose, so a pick among several cites it."""
    targets = [aim for aim in plan.aims.candidates if aim.pieces]
    return (rules.NO_DISTANCE,) if len(targets) > 1 and not is_by_route(plan) else ()


def _run_errand(hearing: Hearing, errand: Errand) -> Flow[Skirmish]:
    game, foe = hearing.mover.game, hearing.mover.unit
    text = f"These tie as {foe.label}’s target. Which does it go for?"
    aims = yield from settle_aim(errand.aims, text, hearing, errand.rules)
    landing = pick_landing(hearing.mover, errand, aims.winner)
    hearing = replace(hearing, chosen_aim=aims, landing=landing)
    if not landing.hexes.pick.candidates:
        return (yield from _stay(game.with_done(foe.id), errand, landing, hearing))
    text = f"{foe.label} moves {landing.ends.purpose}, and these hexes tie. Where does it stop?"
    landing = replace(
        landing,
        hexes=(
            yield from settle_hex(game, landing.hexes.pick, text, hearing, (*errand.rules, *landing.rules))
        ),
    )
    game = _note_outcome(game.with_done(foe.id), foe, errand, aims.winner)
    finish = _stay if landing.hexes.winner == foe.at else _move
    return (yield from finish(game, errand, landing, replace(hearing, landing=landing)))


def _note_outcome(game: Skirmish, foe: Fighter, errand: Errand, aim: Aim) -> Skirmish:
    if errand.outcome == "engage":
        return game.with_progress(engaged={**game.progress.engaged, foe.id: aim.key})
    claims = (Claim(unit=foe.id, prize=errand.outcome),) if errand.outcome else ()
    return game.with_progress(claims=(*game.progress.claims, *claims))


def _decided_by(errand: Errand, landing: Landing) -> tuple[Rule, ...]:
    return (*errand.rules, *(test.rule for test in errand.aims.criteria), *landing.rules)


def _stay(game: Skirmish, errand: Errand, landing: Landing, explainer: Explainer) -> Flow[Skirmish]:
    mover, foe, ends = landing.mover, landing.mover.unit, landing.ends
    if ends.is_approach:
        kind, text = "wait", f"{foe.label} waits: it can get no further {ends.purpose}."
    else:
        kind, text = "stay", f"{foe.label} stays on {game.hex_name(foe.at)} {ends.purpose}."
    why = (
        (f"No other hex would do, so it does not make way for {mover.newcomer.label}.",)
        if mover.newcomer
        else ()
    )
    by = (*_decided_by(errand, landing), *([rules.STACKING, rules.PUSHING_BACK] if why else []))
    reasons = (*ends.reasons(foe.at), *why)
    yield Step(
        kind, text, game, foe.id, rules=by, reasons=reasons, marks=ends.marks(foe.at), explainers=(explainer,)
    )
    return game


def _sharper_facts(landing: Landing, route: Route) -> Json:
    """What a lesson can ask about a move, besides where it ends."""
    target = {"target": landing.aim.pieces[0]} if landing.aim.pieces else {}
    return {"first_hex": landing.mover.game.hex_name(route.path[1]), **target}


def _move(game: Skirmish, errand: Errand, landing: Landing, explainer: Explainer) -> Flow[Skirmish]:
    trip, ends = Trip(landing.mover, landing.hexes.winner), landing.ends
    foe, newcomer = trip.mover.unit, trip.mover.newcomer
    route, of_route = yield from trip.settle(RouteExplainer(trip, explainer))
    reasons, by = [*ends.reasons(trip.to), *trip.why_it_flies()], [*_decided_by(errand, landing), *of_route]
    if newcomer:
        reasons.append(f"It makes way for {newcomer.label}.")
        by += [rules.STACKING, rules.PUSHING_BACK]
    if ally := game.by_hex.get(trip.to):
        stack = Stack(newcomer=foe.id, ally=ally.id, came_by=route.path[:-1])
        game = game.with_progress(stacks=(*game.progress.stacks, stack))
        reasons.append(f"It shares the hex for now with {ally.label}, who has yet to act.")
        by += (
            [rules.STACKING, rules.PUSHING_BACK]
            if errand.outcome not in (None, "engage")
            else [rules.STACKING]
        )
    game = game.with_unit(replace(foe, at=trip.to))
    way = f"{'flies' if trip.is_flight else 'moves'} {game.hex_name(foe.at)} → {game.hex_name(trip.to)}"
    corridor = marks.area(
        (*route.path, *route.also_via) if route.also_via else (), "reach", "Equally good routes"
    )
    yield Step(
        "move",
        f"{foe.label} {way} {ends.purpose}.",
        game,
        foe.id,
        {**move_facts(game, route, trip.is_flight), **_sharper_facts(landing, route)},
        rules=tuple(by),
        reasons=tuple(reasons),
        picks=(landing.hexes.shown,),
        marks=(corridor, *ends.marks(trip.to), marks.ghost(foe), trip.mark(route)),
        aside=trip.comparison(route),
        explainers=(RouteExplainer(trip, explainer, route),),
    )
    return game
