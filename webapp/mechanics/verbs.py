"""What a row can tell a unit to do: whether it fits, and the plan if it does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from webapp.engine import Criterion, Fit, Rule, Unfit, Unit, marks
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import criteria
from webapp.mechanics.actor import Actor
from webapp.mechanics.approach import Approach, Approaches, how_far, in_words
from webapp.mechanics.filters import Filter, passing
from webapp.mechanics.plans import Attack, Move, Plan, Stuck, Verdict, Weighed
from webapp.mechanics.selection import Selection, select_hex
from webapp.mechanics.selectors import Selector
from webapp.mechanics.targets import Target
from webapp.words import capitalised, hexes, move_points


@dataclass(frozen=True)
class Verb:
    words: str
    """As a row says it. {target} is the selector's words, and {nearest} the same or "the nearest foe"."""
    plan: Callable[[Any, Selector], Verdict]
    """Takes the actor."""
    spends: str = "move"
    """"move", "attack" or nothing."""
    cites: str = ""


def select_stop(
    actor: Actor, filters: Sequence[Filter[int]], rule: Rule, *first: Criterion[int]
) -> Selection[int]:
    return select_hex(
        actor.position, actor.stops, filters, [*first, *actor.stop_ties(rule)], actor.why_out_of_reach
    )


def select_target(actor: Actor, selector: Selector, *how: Sequence[Any]) -> Selection[Target]:
    """A tie that has been settled in this turn stays so."""
    targets = selector.select(actor, *how)
    if targets.is_open:
        settled = (getattr(actor.position.turn, "chosen", None) or {}).get(actor.unit.id, ())
        if chosen := next((it for key in settled for it in targets.winners if it.id == key), None):
            return targets.taking(chosen, actor.rules.TIES, "a die" if actor.ties == "die" else "the players")
    return targets


def select_passing(
    actor: Actor, selector: Selector, filters: Sequence[Filter[Any]], none: str, *nearer: Criterion[Any]
) -> Selection[Target] | Weighed:
    """Among those that pass a verb's own filters too. `none` says why the row does not fit if none does."""
    if found := selector.find(actor, passing(selector.among(actor), filters)):
        return select_target(actor, selector, found, filters, nearer)
    return Weighed(none, (selector.select(actor, (), filters),))


def move_plan(
    actor: Actor, rule: Rule, purpose: str, stops: Selection[int], targets: Selection[Target] | None = None
) -> Move:
    """It shows where the unit could go, and any target."""
    weighed = (actor.reach_mark(), marks.outline([targets.winner.at] if targets else (), "target"))
    return Move(rule=rule, purpose=purpose, hexes=stops, targets=targets, weighed=weighed)


def _why_this_kind(selector: Selector, target: Target) -> tuple[str, ...]:
    return (f"{target.label} {selector.reason}.",) if selector.reason else ()


def _in_range(actor: Actor, selector: Selector) -> Selection[Target] | Weighed:
    near, start = actor.foe_hexes_in_range, actor.unit.at
    in_range: Filter[Target] = Filter(
        actor.rules.SEEING, lambda it: it.at in near, lambda it: actor.why_cannot_hit(start, it.at, it.label)
    )
    is_foe: Filter[Target] = Filter(
        actor.rules.TARGETS, actor.is_foe, lambda it: f"{capitalised(it.label)} is no foe to attack."
    )
    close = [it for it in selector.among(actor) if it.at in near and actor.is_foe(it)] if near else ()
    if close and (hit := selector.find(actor, close)):
        return select_target(actor, selector, hit, [is_foe, in_range])
    note = selector.why_none_in_range(actor)
    return Weighed(note, (lambda query: selector.select(actor, (), [is_foe, in_range])(query),))


def attack(actor: Actor, selector: Selector) -> Verdict:
    if isinstance(targets := _in_range(actor, selector), Unfit):
        return targets
    target = targets.winner
    plan = Attack(
        rule=actor.rules.TARGETS,
        targets=targets,
        reasons=_why_this_kind(selector, target),
        weighed=(marks.outline([target.at], "target"), marks.badge(target.at, "target", "chosen")),
    )
    return Fit(f"{target.label}, {hexes(actor.position.distance(actor.unit.at, target.at))} away", plan)


def farthest_from_foes(actor: Actor, rule: Rule) -> Criterion[int]:
    grid, unit = actor.position.board.grid, actor.unit
    foes = [foe.at for foe in actor.position.foes_of(unit)]
    distances = grid.distances(unit.at, foes)
    horizon = min(distances, default=0) + 2 * unit.move
    near = [at for at, far in zip(foes, distances, strict=True) if far <= horizon]
    return criteria.most(
        "farthest from the nearest foe",
        rule,
        lambda at: min(grid.distances(at, near), default=0),
        lambda far: f"is {hexes(far)} from the nearest foe",
    )


def kite(actor: Actor, selector: Selector, filters: Sequence[Filter[int]] = ()) -> Verdict:
    if actor.unit.range.most < 2:
        return Unfit("It has no ranged attack")
    if isinstance(targets := _in_range(actor, selector), Unfit):
        return targets
    target, rule = targets.winner, actor.rules.KITE
    filters = [*filters, actor.covering(target.at, target.label, rule)]
    stops = select_stop(actor, filters, rule, farthest_from_foes(actor, rule))
    if stops.winner == actor.unit.at:
        return Weighed(f"It can get no farther from its foes with {target.label} in range", (targets, stops))
    plan = move_plan(actor, rule, f"to back off, keeping {target.label} in range", stops, targets)
    plan = replace(plan, reasons=_why_this_kind(selector, target))
    return Fit(f"{target.label} is still in range from {stops.either(actor.position.hex_name)}", plan)


def move_onto(
    actor: Actor, selector: Selector, rule: Rule | None = None, purpose: str = "onto {}"
) -> Verdict:
    """It fits on a place where the unit already stands, which then stays there."""
    labels, rule = {it.at: it.label for it in selector.find(actor)}, rule or actor.rules.ONTO
    if labels.keys().isdisjoint(actor.stops if labels else ()):
        return Unfit(f"It cannot reach {selector.words}" if labels else selector.none)
    is_one: Filter[int] = Filter(
        rule, labels.__contains__, lambda at: f"{actor.position.hex_name(at)} is not {selector.words}."
    )
    stops = select_stop(actor, [is_one], rule)
    label = stops.either(labels.__getitem__)
    weighed = (actor.reach_mark(), marks.outline(stops.winners, "target"))
    plan = Move(rule=rule, purpose=purpose.format(label), hexes=stops, weighed=weighed)
    return Fit(f"{capitalised(label)}, {move_points(actor.stops[stops.winner])} away", plan)


def run(actor: Actor, _selector: Selector, filters: Sequence[Filter[int]] = ()) -> Verdict:
    rules, danger = actor.rules, actor.danger
    safe: Criterion[int] = criteria.preferring(
        "outside the threat area",
        rules.THREAT,
        lambda at: at not in danger,
        "is out of danger",
        "could be attacked next turn",
    )
    stops = select_stop(actor, filters, rules.RUN, safe, farthest_from_foes(actor, rules.RUN))
    if stops.winner == actor.unit.at:
        return Weighed("No hex in reach is safer than its own", (stops,))
    weighed = (actor.danger_mark(), actor.reach_mark())
    plan = Move(rule=rules.RUN, purpose="to get away", hexes=stops, weighed=weighed)
    safety = "is the farthest it can get" if stops.winner in danger else "is out of danger"
    return Fit(f"{stops.either(actor.position.hex_name)} {safety}", plan)


def advance(
    actor: Actor,
    selector: Selector,
    filters: Sequence[Filter[int]] = (),
    ways: Approaches | None = None,
    is_cautious: bool = False,
) -> Verdict:
    """`filters` are on the hex where it stops. A cautious unit keeps out of danger, even by backing off."""
    if not (found := selector.find(actor)):
        return Weighed(selector.none, (selector.select(actor, ()),))
    filters = [*filters, out_of_danger(actor)] if is_cautious else filters
    if is_cautious and not passing(actor.stops, filters):
        return Unfit("Every hex in reach could be attacked")
    rule, ways = actor.rules.KEEP_DISTANCE if is_cautious else actor.rules.ADVANCE, ways or Approaches(actor)
    targets = select_target(actor, selector, found, (), [ways.nearest(actor.rules.ADVANCE)])
    if why := ways.why_no_way(targets.winner):
        return Weighed(why, (targets,))
    target, way = targets.winner, ways.to(targets.winner)
    stops = select_stop(
        actor, filters, rule, Criterion("least left to go", rule, way.left, partial(_leaves, way))
    )
    if stops.winner == actor.unit.at or (ways.stops_only_on_a_route and way.left(stops.winner) == NO_ROUTE):
        return Stuck(_why_stuck(actor, way, is_cautious), (targets, stops))
    lengths = [
        (it, ways.length(it)) for it in (target, *(loss.candidate for loss in targets.pick.runners_up))
    ]
    badges = (
        marks.badge(it.at, f"{far} away", "chosen" if it is target else "plain")
        for it, (_, far) in lengths
        if far != NO_ROUTE
    )
    plan = Move(
        rule=rule,
        purpose=f"to shadow {target.label} from a safe distance" if is_cautious else f"toward {target.label}",
        hexes=stops,
        later=Move.later if is_cautious else way.onward,
        targets=targets,
        reasons=_why_this_kind(selector, target),
        weighed=(
            *([actor.danger_mark()] if is_cautious else []),
            actor.reach_mark(),
            marks.outline([target.at], "target"),
            *badges,
        ),
    )
    return Fit(f"{capitalised(target.label)}, {how_far(lengths[0][1])}", plan)


def out_of_danger(actor: Actor) -> Filter[int]:
    return Filter(
        actor.rules.THREAT,
        lambda at: at not in actor.danger,
        lambda at: f"A foe could attack {actor.position.hex_name(at)} next turn.",
    )


def _leaves(way: Approach, left: int) -> str:
    if left == NO_ROUTE:
        return "leaves no route"
    if left == 0:
        return f"puts {way.target.label} in range" if isinstance(way.target, Unit) else "is the goal"
    return f"leaves {in_words(way.measure, left)} to go"


def _why_stuck(actor: Actor, way: Approach, is_cautious: bool) -> str:
    name = way.target.label
    if way.left(actor.unit.at) == 0:
        return f"{name} is already in range" if isinstance(way.target, Unit) else f"It is already on {name}"
    return f"It can get no closer to {name}{' without danger' if is_cautious else ''}"


VERBS: Mapping[str, Verb] = {
    "attack": Verb("attack {nearest}", attack, spends="attack"),
    "advance": Verb("advance on {nearest}", advance),
    "kite": Verb("back off, keeping {target} in range", kite),
    "keep-distance": Verb(
        "shadow {nearest} from a safe distance", partial(advance, is_cautious=True), cites="THREAT"
    ),
    "run": Verb("run away", run, cites="THREAT"),
    "move-onto": Verb("move onto {target}", move_onto),
    "wait": Verb("wait", lambda actor, _: Fit("It stays put", Plan(rule=actor.rules.FIRST_ROW)), spends=""),
}
