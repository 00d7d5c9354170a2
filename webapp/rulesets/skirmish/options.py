"""What the options of every goal are made of: a target, and a plan to move or to act on the spot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from webapp.engine import (
    Asking,
    Criterion,
    Explainer,
    Explanation,
    Fit,
    Flow,
    Mark,
    Rule,
    Unfit,
    altered,
)
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import (
    Filter,
    Selection,
    Target,
    about,
    criteria,
    first_answer,
    first_failure,
    passing,
    select_hex,
    select_piece,
)
from webapp.rulesets.skirmish.actor import SkirmishActor, footing
from webapp.rulesets.skirmish.model import Figure, GoalPlace, Prize, Skirmish, TargetWord, rules, worth
from webapp.words import capitalised, hexes, move_points

T = TypeVar("T")


@dataclass(frozen=True)
class Destination:
    """The hexes from which an option is achieved on its target."""

    filters: Sequence[Filter[int]]
    purpose: str
    """Ends the sentence "Wolf moves J4 → G3 ..."."""
    prefer: Sequence[Criterion[int]] = ()
    """They matter more than cost, and in an approach more than a flier's liking for its feet."""
    reasons: Callable[[int], tuple[str, ...]] = lambda _at: ()
    marks: Callable[[int], tuple[Mark, ...]] = lambda _at: ()
    """With `reasons`, what the step shows of the hex that was picked."""
    is_approach: bool = False
    """It only gets closer, so staying put achieves nothing."""
    cheapest_by: Rule = rules.HEX_TIES
    tied_by: Rule = rules.HEX_TIES
    """What says that the cheapest hex wins, and that the players settle what is still tied."""

    def select(self, actor: SkirmishActor) -> Selection[int]:
        """It is empty if the foe is shut in a Dome."""
        game, foe, filters = actor.position, actor.unit, self.filters
        if (newcomer := actor.newcomer) and len(passing(actor.stops, filters)) > 1:
            why = f"{newcomer.label} has moved onto {game.hex_name(foe.at)}"
            text = f"{why}, and {foe.label} makes way because another hex will do."
            filters = [*filters, Filter(rules.PUSHING_BACK, lambda at: at != foe.at, lambda _: text)]
        on_foot: Criterion[int] = criteria.preferring(
            "on foot", rules.WALK_FIRST, actor.on_foot.__contains__, "can be walked to", "would take a flight"
        )
        walking = [on_foot] if foe.flying else []
        tests = [*self.prefer, *walking] if self.is_approach else [*walking, *self.prefer]
        tests.append(criteria.cheapest(actor.stops, self.cheapest_by))
        return select_hex(game, actor.stops, filters, tests, actor.why_out_of_reach)


@dataclass(frozen=True)
class OptionPlan:
    rules: tuple[Rule, ...]
    targets: Selection[Any]
    """Empty for an option that picks none."""


@dataclass(frozen=True)
class MovePlan(OptionPlan):
    destination: Callable[[Any], Destination]
    """Takes the target, if there is one."""
    outcome: Prize | Literal["engage"] | None = None


@dataclass(frozen=True)
class StandingPlan(OptionPlan):
    carry_out: Callable[[Selection[Any], Explainer], Flow[Skirmish]]
    """Takes the targets, once any tie is settled."""
    tie_question: str = ""


Attempt = Fit[OptionPlan] | Unfit
OptionTable = Mapping[str, Callable[[SkirmishActor], Attempt]]


def possible(plan: OptionPlan, note: str = "") -> Attempt:
    tie = ": a tie for the players" * plan.targets.is_open
    return Fit(note or capitalised(plan.targets.either(lambda it: it.label)) + tie, plan)


def settle(
    selection: Selection[T], text: str, by: Sequence[Rule], explainer: Explainer
) -> Asking[Selection[T]]:
    """A tie is put down to the last rule that bore on it."""
    settled = yield from selection.settle(text, by, [explainer])
    return altered(settled, tie_rule=(*by, *selection.rules)[-1])


_TARGET_CRITERIA: Mapping[TargetWord, Criterion[Figure]] = {
    "fewest-hp": criteria.least_stat("hp", rules.TARGETS),
    "most-hp": criteria.most_stat("hp", rules.TARGETS),
    "lowest-defence": criteria.least_stat("defence", rules.TARGETS),
    "highest-attack": criteria.most_stat("attack", rules.TARGETS),
    "most-loot": criteria.most("most loot", rules.TARGETS, worth, "holds loot worth {}"),
}
_ALL_ALIKE: Criterion[Figure] = Criterion("the players’ choice", rules.TARGETS, lambda _: 0, None)


def target_criteria(game: Skirmish) -> list[Criterion[Figure]]:
    """K4, K5: the scenario's, which never include distance."""
    return [_TARGET_CRITERIA[word] for word in game.skirmish.targets] or [_ALL_ALIKE]


def select_hero(
    game: Skirmish, *filters: Filter[Figure], near: tuple[int, int] | None = None
) -> Selection[Figure]:
    """`near` is a hex and a radius, beyond which no hero could pass the filters."""

    why_invalid = about(game.players, lambda hero: first_failure(hero, game.target_filters()))
    shortlist = near and game.within(*near, game.valid_targets)
    return select_piece(game.valid_targets, filters, target_criteria(game), why_invalid, shortlist)


def only_counting(units: Selection[Figure], says: Callable[[Figure], str], rule: Rule) -> Selection[Any]:
    """For an option that counts units and picks none of them."""

    counted = about(units.candidates, lambda it: Explanation(says(it), rule, standing="unconcerned"))
    return select_piece((), why_out=first_answer(counted, units))


def of_its_piece(test: Filter[Any]) -> Filter[GoalPlace]:
    return Filter(test.rule, lambda site: test.admits(site.piece), lambda site: test.says(site.piece))


def in_reach(actor: SkirmishActor) -> Filter[GoalPlace]:
    def says(site: GoalPlace) -> str:
        explanation = actor.why_out_of_reach(site.at)
        assert explanation is not None
        return f"{capitalised(site.label)} is out of reach. {explanation.text}"

    return Filter(rules.MOVING, lambda site: site.at in actor.stops, says)


def onto(actor: SkirmishActor, rule: Rule, purpose: str, site: GoalPlace) -> Destination:
    """`purpose` may have {} for the site."""
    foe, name, purpose = actor.unit.label, actor.position.hex_name, purpose.format(site.label)
    there: Filter[int] = Filter(
        rule, site.at.__eq__, lambda at: f"{foe} has to stop on {site.id}, not {name(at)}, {purpose}."
    )
    return Destination([there], purpose)


Gap = tuple[bool, int]
"""Whether there is no route, and then the distance; or else the cost."""


def gap_to(actor: SkirmishActor, target: Target) -> Callable[[int], Gap]:
    """From any hex, to a hex next to a hero or onto a site."""
    game, flying = actor.position, actor.unit.flying
    goals = game.board.links[target.at] if isinstance(target, Figure) else [target.at]
    ends = frozenset(passing(goals, [footing(game, rules.GO_TOWARD)])) - actor.blocked
    way = actor.ground.field(ends, actor.blocked_by(flying))
    if way.left(actor.unit.at) == NO_ROUTE:
        return lambda at: (True, game.distance(at, target.at))
    return lambda at: (False, way.left(at))


def gap_in_words(gap: Gap) -> str:
    has_no_route, amount = gap
    return "no route" if amount == NO_ROUTE else hexes(amount) if has_no_route else move_points(amount)


def toward(actor: SkirmishActor, target: Target) -> Destination:
    gap, foe = gap_to(actor, target), actor.unit
    has_no_route, left = now = gap(foe.at)

    def loses_ground(at: int) -> str:
        name = actor.position.hex_name(at)
        if gap(at)[1] == NO_ROUTE:
            return f"From {name}, {foe.label} would have no route to {target.label}."
        return f"{name} leaves {gap_in_words(gap(at))} to go, and {foe.label} starts with only {left} to go."

    no_farther: Filter[int] = Filter(rules.GO_TOWARD, lambda at: gap(at) <= now, loses_ground)
    closest = criteria.least(
        "least left to go", rules.GO_TOWARD, gap, lambda it: f"leaves {gap_in_words(it)} to go"
    )
    # A foe in a Dome has to leave it, even for a hex that is farther off.
    filters = [no_farther] if any(map(no_farther.admits, actor.stops)) else []
    why = (f"It has no route to {target.label}, so it goes by plain distance.",) if has_no_route else ()
    return Destination(filters, f"toward {target.label}", [closest], lambda _: why, is_approach=True)
