"""What a monster does once its mind is made up: it moves and attacks."""

from collections import defaultdict
from dataclasses import replace

from webapp.engine import Flow, Mark, Rule, Step, health, marks, report
from webapp.engine.decisions.questions import choose_hex
from webapp.hexes.search import Route
from webapp.mechanics.actions import move_facts
from webapp.rulesets.focus import harm, house, objections
from webapp.rulesets.focus.decisions import tie_under
from webapp.rulesets.focus.drawing import attack_marks, rays_left_out
from webapp.rulesets.focus.groups import Places
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import ICE, Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.words import listing, move_points


def close_in(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    """F13."""
    focus, aimed = hunt.outlook.name(hunt.focus), marks.outline([hunt.focus], "target")
    text = f"Each of these hexes takes {monster.label} equally far toward {focus}. Which one?"
    drawn = [aimed, marks.outline(hunt.goals, "place")]
    rationale = tie_under(
        rules.APPROACH,
        "No hex to attack from is in reach, and these are the best starts toward one.",
        house.of_move(hunt),
    )
    to = yield from choose_hex(
        dungeon.board.grid, text, hunt.stops, rationale, drawn, objections.explainers_of_move(hunt)
    )
    if to != monster.at:
        return (yield from move(dungeon, monster, hunt, to, None))
    cause = monster.why_unable("cannot-move") or f"No hex in reach is a better start toward {focus}"
    return (yield from _wait(dungeon, monster, hunt, cause))


def _wait(dungeon: Dungeon, monster: Figure, hunt: Hunt, cause: str) -> Flow[Dungeon]:
    dungeon = dungeon.with_done(monster.id)
    yield Step(
        "wait",
        f"{monster.label} stays on {dungeon.hex_name(monster.at)}. {cause}.",
        dungeon,
        monster.id,
        rules=(
            rules.ATTACK_HEX if hunt.is_in_reach else rules.APPROACH,
            *only_if(hunt.is_in_reach and monster.is_disarmed, rules.DISARMED),
            *house.of_move(hunt),
        ),
        marks=(marks.outline([hunt.focus], "target"),),
        explainers=objections.explainers_of_move(hunt, monster.at),
    )
    return dungeon


def _gait(dungeon: Dungeon, monster: Figure, route: Route) -> tuple[str, Rule]:
    if monster.teleporting or monster.flying or monster.jumping:
        return "teleports" if monster.teleporting else "flies" if monster.flying else "jumps", rules.LEAPING
    slides = any(dungeon.board.symbols[at] == ICE for at in route.path[1:])
    return ("slides", rules.SLIDING) if slides else ("moves", rules.WALKING)


def _path(hunt: Hunt, monster: Figure, route: Route) -> Mark:
    return marks.path(route, monster, None if hunt.mover.walks else "flight")


def move(dungeon: Dungeon, monster: Figure, hunt: Hunt, to: int, targets: Places | None) -> Flow[Dungeon]:
    if to == monster.at:
        if monster.has_attack:
            return dungeon.with_plan(monster, stage="moved")
        cause = monster.why_unable("cannot-attack") or "It has no attack"
        return (yield from _wait(dungeon, monster, hunt, cause))
    harms, is_by_default = yield from harm.settle_route(hunt, to)
    route = hunt.mover.route(to, harms)
    damages = yield from harm.ask_damages(dungeon, monster, harms, _path(hunt, monster, route))
    harms, explainers = harms[: len(damages)], objections.explainers_of_move(hunt, to, targets)
    if falls_short := sum(damages) >= monster.hp and harms[-1] != to:
        route, explainers = (
            hunt.mover.route(harms[-1], harms),
            objections.explainers_of_fall(hunt, to, harms[-1]),
        )
    verb, gait = _gait(dungeon, monster, route)
    # It may fall while passing through another monster, and two cannot share a hex even for a step.
    stop = next((at for at in reversed(route.path) if at not in dungeon.by_hex), monster.at)
    dungeon = dungeon.with_plan(
        monster, stage="moved", start=monster.at, to=to, harms=tuple(harms), damages=tuple(damages)
    )
    dungeon = dungeon.with_unit(replace(dungeon.by_id[monster.id], at=stop))
    way = f"{verb} {dungeon.hex_name(monster.at)} → {dungeon.hex_name(route.path[-1])}"
    step = Step(
        "move",
        f"{monster.label} {way} for {move_points(route.cost)}.",
        dungeon,
        monster.id,
        move_facts(dungeon, route, monster.flying),
        rules=(gait, rules.ROUTES, *house.of_move(hunt), *only_if(is_by_default, rules.EQUAL_HAZARDS)),
        marks=(marks.ghost(monster), _path(hunt, monster, route)),
        explainers=explainers,
    )
    if falls_short:
        reason = objections.fall_words(hunt, to, harms[-1])
        yield replace(step, rules=(*step.rules, rules.TURN), reasons=(reason,))
    else:
        yield step if hunt.is_in_reach else _as_approach(step, hunt, to)
    return dungeon


def _as_approach(step: Step, hunt: Hunt, to: int) -> Step:
    goal, is_tie, focus = hunt.stops[to], len(hunt.stops) > 1, hunt.outlook.name(hunt.focus)
    cost = hunt.mover.onward(goal, hunt.mover.move)[to].cost
    left = f"That leaves {move_points(cost)} to {hunt.hex_name(goal)}, from where it could attack {focus}."
    return replace(
        step,
        rules=(rules.APPROACH, *step.rules, *only_if(is_tie, rules.TIES)),
        reasons=(left,),
        marks=(
            *step.marks,
            marks.line(hunt.mover.way_on(to, goal), "later"),
            marks.outline([hunt.focus], "target"),
        ),
    )


def attack(dungeon: Dungeon, monster: Figure, hunt: Hunt, targets: Places) -> Flow[Dungeon]:
    """F15: each target's damage is reported. Those who take the same share a step."""
    drawn, defaults = attack_marks(hunt, monster.at, targets), house.of_attack(hunt, monster.at, targets)
    by_damage, explainers = defaultdict(list), objections.explainers_of_move(hunt, monster.at, targets)
    for target in map(dungeon.by_hex.__getitem__, sorted(targets)):
        sums = f" (attack {monster.attack} less defence {target.defence})" if target.defence else ""
        text = f"{monster.label} attacks {target.label}{_hindrance(hunt, monster, target)}{sums}."
        reported = yield from report(
            f"{text} How much damage?",
            max(0, monster.attack - target.defence),
            marks=[*drawn, _blow(monster, target)],
            rules=[rules.TURN, *defaults],
            explainers=explainers,
        )
        by_damage[int(reported)].append(target)
    dungeon = dungeon.with_done(monster.id)
    for damage, struck in by_damage.items():
        for target in struck:
            dungeon = health.hurt(dungeon, target, damage)
    for damage, struck in by_damage.items():
        step = _attack_step(dungeon, monster, hunt, struck, damage)
        yield replace(
            step,
            rules=(*step.rules, *defaults),
            reasons=(*step.reasons, *rays_left_out(hunt, monster.at, targets)),
            marks=(*drawn, *step.marks),
            explainers=explainers,
        )
        for target in struck:
            yield from health.announce_fall(dungeon, target, rules.TURN)
    return dungeon


def _hindrance(hunt: Hunt, monster: Figure, target: Figure) -> str:
    """F9."""
    return " with disadvantage" if monster.muddled or hunt.aim.has_disadvantage(monster.at, target.at) else ""


def _blow(monster: Figure, target: Figure) -> Mark:
    return marks.line((monster.at, target.at), "attack")


def _attack_step(dungeon: Dungeon, monster: Figure, hunt: Hunt, struck: list[Figure], damage: int) -> Step:
    names = listing([target.label for target in struck], most=6)
    result = f", {health.leaving(struck[0], damage)}" if len(struck) == 1 else " each"
    hindered = listing([target.label for target in struck if _hindrance(hunt, monster, target)], most=6)
    cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
    beside = [target for target in struck if dungeon.board.is_adjacent(monster.at, target.at)]
    return Step(
        "attack",
        f"{monster.label} attacks {names} for {damage} damage{result}.",
        dungeon,
        monster.id,
        {"targets": [target.id for target in struck], "damage": damage},
        rules=(rules.TURN, rules.TARGETS, *only_if(hindered, rules.DISADVANTAGE)),
        reasons=(f"It has disadvantage on {hindered}, since {cause}.",) if hindered else (),
        marks=(
            *(_blow(monster, target) for target in beside),
            *(mark for target in struck for mark in health.harm_marks(target, damage)),
        ),
    )
