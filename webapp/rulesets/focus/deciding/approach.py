"""F13: where a monster ends its move, if the hex to attack from is out of reach."""

from collections.abc import Mapping

from webapp.engine import Criterion, Explanation, pick_best
from webapp.hexes.caches import cached_method
from webapp.mechanics import Selection, select_hex
from webapp.mechanics.criteria import cheapest, least
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, least_by
from webapp.rulesets.focus.deciding.movement import Effort, harmful_hexes
from webapp.rulesets.focus.model import rules
from webapp.rulesets.focus.phrases import all_alike, briefly, only_if
from webapp.words import move_points


def _tests(choice: AttackChoice, goal: int, onward: Mapping[int, Effort]) -> list[Criterion[int]]:
    """`onward` has the way on from each candidate."""
    routes = choice.routes
    safest: Criterion[int] = least(
        "fewest harmful hexes",
        rules.APPROACH,
        lambda at: routes.effort(at).harm + onward[at].harm,
        lambda harm: f"means {harmful_hexes(harm)} on the whole way",
    )
    closest: Criterion[int] = least(
        "least cost left",
        rules.APPROACH,
        lambda at: onward[at].cost,
        lambda left: f"leaves {move_points(left)} to {choice.hex_name(goal)}",
    )
    return [*only_if(routes.shuns_harm, safest), closest, cheapest(routes.in_reach, rules.APPROACH)]


@cached_method
def ends(choice: AttackChoice) -> dict[int, int]:
    """Each hex where it may end this move, and the attack hex that it would be making for."""
    routes, goals = choice.routes, choice.hexes.winners
    if choice.is_in_reach:
        return {goal: goal for goal in goals}
    found = {}
    for goal in reversed(goals):
        onward = routes.onward(goal, routes.fair_detour(goal))
        for end in least_by(onward, *[it.measure for it in _tests(choice, goal, onward)]):
            found[end] = goal
    return found


def select_end(choice: AttackChoice, chosen: int | None = None) -> Selection[int]:
    """Each tied attack hex is followed through by itself, so the best starts toward all of them tie."""
    best, name = min(ends(choice)) if chosen is None else chosen, choice.hex_name

    def why_out(at: int) -> Explanation:
        if out_of_reach := choice.actor.why_out_of_reach(at):
            return out_of_reach
        if at not in (onward := choice.routes.onward(goal := ends(choice)[best])):
            return Explanation(f"No route leads on from {name(at)} to {name(goal)}.", rules.APPROACH)
        duel = briefly(pick_best(dict.fromkeys((best, at)), _tests(choice, goal, onward), name))
        return Explanation(duel.explain(duel.runners_up[0]), rules.APPROACH, standing="lost")

    alike = all_alike(rules.APPROACH, "is a best start toward a hex to attack from")
    selection = select_hex(choice.actor.position, ends(choice), (), alike, why_out)
    return selection if chosen is None else selection.taking(chosen, rules.TIES)
