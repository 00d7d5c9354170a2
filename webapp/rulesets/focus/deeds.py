"""What a monster does once its mind is made up: it moves, takes any harm, and attacks."""

from collections import defaultdict
from collections.abc import Generator
from dataclasses import replace

from webapp.engine import health, marks
from webapp.engine.fields import Answer
from webapp.engine.marks import Mark
from webapp.engine.questions import Question, choose_hex, report
from webapp.engine.rules import Rule
from webapp.engine.steps import Flow, Step, move_facts
from webapp.engine.terrain import OPEN
from webapp.engine.words import listing, move_points
from webapp.hexes.search import Route
from webapp.rulesets.focus import objections, rules
from webapp.rulesets.focus.decisions import tie_under
from webapp.rulesets.focus.drawing import attack_marks
from webapp.rulesets.focus.groups import Places
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import ICE, TRAP, Dungeon, Figure, repainted
from webapp.rulesets.focus.phrases import only_if

HARM_DAMAGE = 1


def close_in(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    """F13."""
    focus, aimed = hunt.outlook.name(hunt.focus), marks.outline([hunt.focus], "target")
    text = f"Each of these hexes takes {monster.label} equally far toward {focus}. Which one?"
    drawn = [aimed, marks.outline(hunt.goals, "place")]
    grounds = tie_under(
        rules.APPROACH, "No hex to attack from is in reach, and these are the best starts toward one."
    )
    to = yield from choose_hex(
        dungeon.board.grid, text, hunt.stops, grounds, drawn, objections.judges_of_move(hunt)
    )
    if to != monster.at:
        return (yield from move(dungeon, monster, hunt, to, None))
    cause = monster.why_not("cannot-move") or f"No hex in reach is a better start toward {focus}"
    return (yield from _wait(dungeon, monster, hunt, cause))


def _wait(dungeon: Dungeon, monster: Figure, hunt: Hunt, cause: str) -> Flow[Dungeon]:
    dungeon = dungeon.with_done(monster.id)
    yield Step(
        "wait",
        f"{monster.label} stays on {dungeon.hex_name(monster.at)}. {cause}.",
        dungeon,
        monster.id,
        rules=(rules.ATTACK_HEX if hunt.is_in_reach else rules.APPROACH,),
        marks=(marks.outline([hunt.focus], "target"),),
        judges=objections.judges_of_move(hunt, monster.at),
    )
    return dungeon


def _settle_harms(dungeon: Dungeon, hunt: Hunt, to: int) -> Generator[Question, Answer, list[int]]:
    """Equal routes are all alike, unless they spring different traps."""
    harms: list[int] = []
    while options := hunt.mover.next_harms(to, harms):
        if all(dungeon.board.symbols[at] != TRAP for at in options):
            options = options[:1]
        text = f"On its way to {hunt.hex_name(to)}, {hunt.mover.figure.label} must cross one of these. Which?"
        drawn, judges = [marks.outline([to], "place")], objections.judges_of_crossing(hunt, to, options)
        grounds = tie_under(rules.ROUTES, "The routes cross as many harmful hexes, and cost the same.")
        harms.append((yield from choose_hex(dungeon.board.grid, text, options, grounds, drawn, judges)))
    return harms


def _gait(dungeon: Dungeon, monster: Figure, route: Route) -> tuple[str, Rule]:
    if monster.teleporting or monster.flying or monster.jumping:
        return "teleports" if monster.teleporting else "flies" if monster.flying else "jumps", rules.LEAPING
    slides = any(dungeon.board.symbols[at] == ICE for at in route.path[1:])
    return ("slides", rules.SLIDING) if slides else ("moves", rules.WALKING)


def move(dungeon: Dungeon, monster: Figure, hunt: Hunt, to: int, targets: Places | None) -> Flow[Dungeon]:
    if to == monster.at:
        if monster.has_attack:
            return dungeon.with_plan(monster, stage="moved")
        cause = monster.why_not("cannot-attack") or "It has no attack"
        return (yield from _wait(dungeon, monster, hunt, cause))
    harms = yield from _settle_harms(dungeon, hunt, to)
    route = hunt.mover.route(to, harms)
    verb, gait = _gait(dungeon, monster, route)
    dungeon = dungeon.with_plan(monster, stage="moved", start=monster.at, to=to, harms=tuple(harms))
    dungeon = dungeon.with_unit(replace(monster, at=to))
    way = f"{verb} {dungeon.hex_name(monster.at)} → {dungeon.hex_name(to)}"
    step = Step(
        "move",
        f"{monster.label} {way} for {move_points(route.cost)}.",
        dungeon,
        monster.id,
        move_facts(dungeon, route, monster.flying),
        rules=(gait, rules.ROUTES),
        marks=(marks.ghost(monster), marks.path(route, monster, None if hunt.mover.walks else "flight")),
        judges=objections.judges_of_move(hunt, to, targets),
    )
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


def suffer(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    """F15, for the next harmful hex on its way."""
    plan = dungeon.plan_of(monster)
    at, *later = plan.harms
    is_trap, spot = dungeon.board.symbols[at] == TRAP, marks.outline([at], "target")
    what = f"the {dungeon.board.terrain(at).name} on {dungeon.hex_name(at)}"
    deed = f"{monster.label} {'springs' if is_trap else 'enters'} {what}"
    damage = int(
        (yield from report(f"{deed}. How much damage?", HARM_DAMAGE, marks=[spot], rules=[rules.TURN]))
    )
    dungeon = health.hurt(dungeon.with_plan(monster, harms=tuple(later)), monster, damage)
    text = f"{deed} for {damage} damage, {health.leaving(monster, damage)}."
    if is_trap:
        dungeon = replace(dungeon, board=repainted(dungeon.board, [at], OPEN))
        dungeon, text = dungeon.with_plan(monster, sprung=(*plan.sprung, at)), f"{text} Take the trap away."
    yield Step(
        "harm",
        text,
        dungeon,
        monster.id,
        {"at": dungeon.hex_name(at), "damage": damage},
        rules=(rules.TURN,),
        marks=(spot, *health.harm_marks(monster, damage)),
    )
    return (yield from health.announce_fall(dungeon, monster, rules.TURN))


def attack(dungeon: Dungeon, monster: Figure, hunt: Hunt, targets: Places) -> Flow[Dungeon]:
    """F15: each target's damage is reported. Those who take the same share a step."""
    drawn = attack_marks(hunt, monster.at, targets)
    by_damage, judges = defaultdict(list), objections.judges_of_move(hunt, monster.at, targets)
    for target in map(dungeon.by_hex.__getitem__, sorted(targets)):
        text = f"{monster.label} attacks {target.label}{_hindrance(hunt, monster, target)}. How much damage?"
        blow = [*drawn, _blow(monster, target)]
        reported = yield from report(text, monster.attack, marks=blow, rules=[rules.TURN], judges=judges)
        by_damage[int(reported)].append(target)
    dungeon = dungeon.with_done(monster.id)
    for damage, struck in by_damage.items():
        for target in struck:
            dungeon = health.hurt(dungeon, target, damage)
    for damage, struck in by_damage.items():
        step = _attack_step(dungeon, monster, hunt, struck, damage)
        yield replace(step, marks=(*drawn, *step.marks), judges=judges)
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
