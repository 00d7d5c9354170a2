"""A monster's move, once its mind is made up."""

from webapp.engine import Explanation, Flow, Rule, Step, altered, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.search import Route
from webapp.mechanics import actions
from webapp.rulesets.focus.cards.card_lines import pass_line
from webapp.rulesets.focus.deciding import approach, house_defaults, why_not
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.deciding.target_groups import Places
from webapp.rulesets.focus.model import ICE, Dungeon, Figure, placed, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import harm
from webapp.words import move_points, terrain_on


def close_in(dungeon: Dungeon, monster: Figure, choice: AttackChoice) -> Flow[Dungeon]:
    """F13."""
    end, *others = approach.ends(choice)
    if others:
        ends = yield from approach.select_end(choice).settle(
            f"Each of these hexes takes {monster.label} equally far toward {choice.focus.label}. Which one?",
            [rules.TIES, *house_defaults.of_move(choice)],
            why_not.of_move(choice),
            [marks.outline([choice.focus.at], "target"), marks.outline(choice.hexes.winners, "place")],
        )
        end = ends.winner
    if end != monster.at:
        return (yield from move(dungeon, monster, choice, end, None))
    cause = (
        monster.why_unable("cannot-move") or f"no hex in reach is a better start toward {choice.focus.label}"
    )
    return (yield from stay(dungeon, monster, choice, cause, rules.APPROACH))


def stay(dungeon: Dungeon, monster: Figure, choice: AttackChoice, cause: str, *cited: Rule) -> Flow[Dungeon]:
    return pass_line(
        dungeon,
        monster,
        cause,
        rules=(*cited, *house_defaults.of_move(choice)),
        marks=(marks.outline([choice.focus.at], "target"),),
        explainers=why_not.of_move(choice, monster.at),
    )


def _gait(dungeon: Dungeon, monster: Figure, route: Route) -> tuple[str, Rule]:
    if monster.teleporting or monster.flying or monster.jumping:
        return "teleports" if monster.teleporting else "flies" if monster.flying else "jumps", rules.LEAPING
    slides = any(dungeon.board.symbols[at] == ICE for at in route.path[1:])
    return ("slides", rules.SLIDING) if slides else ("moves", rules.WALKING)


@cached_method
def _way_to(choice: AttackChoice, monster: Figure, end: int, *harms: int) -> tuple[Route, Step]:
    """With as much of its step as is the same whomever it then attacks."""
    route, dungeon = choice.routes.route(end, harms), choice.actor.position
    verb, gait = _gait(dungeon, monster, route)
    way = f"{verb} {dungeon.hex_name(monster.at)} → {dungeon.hex_name(end)}"
    return route, Step(
        "move",
        f"{monster.label} {way} for {move_points(route.cost)}.",
        dungeon,
        monster.id,
        actions.move_facts(dungeon, route, monster.flying),
        rules=(gait, rules.ROUTES),
        marks=(marks.ghost(monster), marks.path(route, monster, None if choice.routes.walks else "flight")),
    )


def move(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice, to: int, targets: Places | None
) -> Flow[Dungeon]:
    harms, is_by_default = yield from harm.settle_route(choice, to)
    route, shown = _way_to(choice, monster, to, *harms)
    damages = yield from harm.ask_damages(dungeon, monster, harms, shown.marks[-1])
    harms = harms[: len(damages)]
    if (
        falls_short := bool(harms) and harm.is_stopped(dungeon, monster, harms, damages) and harms[-1] != to
    ):  # Only a walker can.
        route, shown = _way_to(choice, monster, harms[-1], *harms)
    # It may fall while passing through another monster, and two cannot share a hex even for a step.
    stop = next((at for at in reversed(route.path) if at not in dungeon.by_hex), monster.at)
    dungeon = dungeon.with_unit(placed(dungeon.by_id[monster.id], stop)).with_intent(
        monster,
        stage="moved",
        has_acted=True,
        start=monster.at,
        to=to,
        harms=tuple(harms),
        damages=tuple(damages),
    )
    cited = (*shown.rules, *house_defaults.of_move(choice), *only_if(is_by_default, rules.EQUAL_HAZARDS))
    step = altered(shown, position=dungeon, rules=cited, explainers=why_not.of_move(choice, to, targets))
    if falls_short:
        yield _as_fall(step, choice, to, harms[-1], sum(damages) >= monster.hp)
    else:
        yield step if choice.is_in_reach else _as_approach(step, choice, to)
    return dungeon


def _as_fall(step: Step, choice: AttackChoice, to: int, at: int, falls: bool) -> Step:
    """F15: the move ends early, on the hex where it falls or is held."""
    text = f"{choice.actor.unit.label} was making for {choice.hex_name(to)},"
    text += f" but {terrain_on(choice.routes.board, at)} "
    text += "takes the last of its health." if falls else "stops it."
    answers: dict[int | None, Explanation] = {
        at: Explanation(text, rules.TURN, standing="picked"),
        to: Explanation(text, rules.TURN),
    }
    explainers = (lambda query: answers.get(query.hex), *why_not.of_move(choice, to))
    return altered(step, rules=(*step.rules, rules.TURN), reasons=(text,), explainers=explainers)


def _as_approach(step: Step, choice: AttackChoice, to: int) -> Step:
    routes, ends, focus = choice.routes, approach.ends(choice), choice.focus
    goal, detour = ends[to], routes.fair_detour(ends[to])
    left = f"{move_points(routes.onward(goal, detour)[to].cost)} to {choice.hex_name(goal)}"
    later = marks.line(routes.way_on(to, goal, detour), "later")
    return altered(
        step,
        rules=(rules.APPROACH, *step.rules, *only_if(len(ends) > 1, rules.TIES)),
        reasons=(f"That leaves {left}, from where it could attack {focus.label}.",),
        marks=(*step.marks, later, marks.outline([focus.at], "target")),
    )
