"""Going as far as it can toward something that it cannot reach this turn."""

from collections.abc import Callable, Iterable

from webapp.engine import Criterion
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.errands import Aim, Destinations
from webapp.rulesets.skirmish.model import rules
from webapp.rulesets.skirmish.movement import Mover, can_stand
from webapp.words import hexes, move_points

Gap = tuple[bool, int]
"""Whether there is no route, and then the distance; or else the cost."""


def gap_to(mover: Mover, aim: Aim, goals: Iterable[int]) -> Callable[[int], Gap]:
    game, flying = mover.game, mover.unit.flying
    heroes = mover.barred(flying=False)
    ends = frozenset(goal for goal in goals if can_stand(game.board, goal) and goal not in heroes)
    field = mover.ground(flying).field(ends, mover.barred(flying))
    if field.left(mover.unit.at) == NO_ROUTE:
        return lambda place: (True, game.distance(place, aim.at))
    return lambda place: (False, field.left(place))


def in_words(gap: Gap) -> str:
    has_no_route, amount = gap
    return "no route" if amount == NO_ROUTE else hexes(amount) if has_no_route else move_points(amount)


def toward(mover: Mover, aim: Aim, goals: Iterable[int]) -> Destinations:
    gap = gap_to(mover, aim, goals)
    now = gap(mover.unit.at)

    def loses_ground(place: int) -> str:
        name, foe = mover.game.hex_name(place), mover.unit.label
        if gap(place)[1] == NO_ROUTE:
            return f"From {name}, {foe} would have no route to {aim.label}."
        return f"{name} leaves {in_words(gap(place))} to go, and {foe} starts with only {now[1]} to go."

    no_farther: Filter[int] = Filter(rules.GO_TOWARD, lambda place: gap(place) <= now, loses_ground)
    closest = Criterion(
        "least left to go", rules.GO_TOWARD, gap, lambda left: f"leaves {in_words(left)} to go"
    )
    # A foe in a Dome has to leave it, even for a hex that is farther off.
    filters = [no_farther] if any(map(no_farther.admits, mover.stops)) else []
    has_no_route, _ = now
    why = (f"It has no route to {aim.label}, so it goes by plain distance.",) if has_no_route else ()
    return Destinations(filters, f"toward {aim.label}", [closest], reasons=lambda _: why, is_approach=True)
