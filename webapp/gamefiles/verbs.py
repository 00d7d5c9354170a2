"""The verbs of a game file: the mechanics' own, with a row's options, and those that only a file has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from webapp.engine import Fit, Query, Unfit
from webapp.gamefiles import acts, bases, transports
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.acts import Options
from webapp.gamefiles.measures import Flooded
from webapp.mechanics import VERBS as USUAL
from webapp.mechanics import Filter, Selector, Target, criteria, passing, verbs
from webapp.mechanics.places import CAPTURE
from webapp.mechanics.plans import Stuck, Verdict, Weighed
from webapp.mechanics.verbs import move_plan, select_passing, select_stop, select_target
from webapp.words import capitalised, hexes


def _advance(actor: GameActor, selector: Selector, options: Options, is_cautious: bool = False) -> Verdict:
    row = options.row
    ways = Flooded(actor, row.by, row.needs_route) if row.by and row.by != "route" else None
    if ways and selector.prefer:  # Otherwise the nearest is taken, and that has a way if any has.
        has_way: Filter[Any] = Filter(
            actor.rules.ADVANCE, lambda it: not ways.why_no_way(it), lambda it: f"{ways.why_no_way(it)}."
        )
        selector = replace(selector, filters=(*selector.filters, lambda _: has_way))
    verdict = verbs.advance(actor, selector, options.filters(actor), ways, is_cautious)
    return (
        Weighed(verdict.note, verdict.explainers) if isinstance(verdict, Stuck) and row.reads_on else verdict
    )


def _move_onto(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    rule, filters = actor.rules.ONTO, options.filters(actor)

    def why_far(place: Target) -> str:
        why = actor.why_out_of_reach(place.at)
        return why.text if why else next(it.says(place.at) for it in filters if not it.admits(place.at))

    in_reach: Filter[Target] = Filter(
        rule, lambda it: it.at in actor.stops and passing([it.at], filters), why_far
    )
    none = f"It cannot move onto {selector.words}"
    if isinstance(targets := select_passing(actor, selector, [in_reach], none, actor.nearest()), Weighed):
        return targets
    place, name = targets.winner, actor.position.hex_name

    def why_not_there(at: int) -> str:
        others = (targets(Query(it.label, it.id, at)) for it in selector.among(actor) if it.at == at)
        return next((why.text for why in others if why), f"{name(at)} is not {selector.words}.")

    is_it: Filter[int] = Filter(rule, place.at.__eq__, why_not_there)
    stops = select_stop(actor, [is_it], rule)
    if place.at == actor.unit.at:
        return (Weighed if options.row.reads_on else Stuck)(
            f"It is already on {place.label}", (targets, stops)
        )
    purpose = f"onto {place.label.removesuffix(f' on {name(place.at)}')}"
    return Fit(capitalised(place.label), move_plan(actor, rule, purpose, stops, targets))


def _hold_range(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    position, rule, span = actor.position, actor.rules.HOLD_RANGE, options.row.range
    gunner = replace(actor, unit=replace(actor.unit, range=span)) if span else actor
    filters = options.filters(actor)
    stops, horizon = passing(actor.stops, filters), actor.budget + gunner.unit.range.most
    can_cover: Filter[Target] = Filter(
        rule,
        lambda it: (
            position.distance(actor.unit.at, it.at) <= horizon
            and any(gunner.can_hit(at, it.at) for at in stops)
        ),
        lambda it: f"No hex in reach has {it.label} at range {gunner.unit.range}.",
    )
    none = f"It cannot get {selector.words} in range"
    if isinstance(targets := select_passing(actor, selector, [can_cover], none, actor.nearest()), Weighed):
        return targets
    target = targets.winner
    covers = gunner.covering(target.at, target.label, rule)
    best = select_stop(actor, [*filters, covers], rule, _farthest_from(actor, [target], rule))
    if best.winner == actor.unit.at:
        return Weighed(f"It is already as far from {target.label} as it can be", (targets, best))
    purpose = f"to keep {target.label} at range {position.distance(best.winner, target.at)}"
    return Fit(capitalised(target.label), move_plan(actor, rule, purpose, best, targets))


def _farthest_from(actor: GameActor, found: Sequence[Target], rule: Any) -> Any:
    places, distances = [it.at for it in found], actor.position.board.grid.distances
    name = found[0].label if len(found) == 1 else "the nearest target"
    return criteria.most(
        "farthest", rule, lambda at: min(distances(at, places)), lambda far: f"is {hexes(far)} from {name}"
    )


def _retreat(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    if not (found := selector.find(actor)):
        return Unfit(selector.none)
    targets, rule = select_target(actor, selector, found, (), [actor.nearest()]), actor.rules.RETREAT
    farthest = _farthest_from(actor, [targets.winner] if selector.prefer else found, rule)
    stops, label = select_stop(actor, options.filters(actor), rule, farthest), targets.winner.label
    if stops.winner == actor.unit.at:
        return Weighed(f"It can get no farther from {label}", (stops,))
    plan = move_plan(actor, rule, f"away from {label}", stops, targets if selector.prefer else None)
    return Fit(capitalised(label), plan)


@dataclass(frozen=True)
class GameVerb:
    words: str
    """As a row says it, with {target} for its target word."""
    meaning: str
    plan: Callable[[GameActor, Selector, Options], Verdict]
    takes: Sequence[str] = ()
    """The keys of a row that mean something with it, besides those of every row."""
    spends: str = "move"
    on: str = "foes"
    needs: Literal["foes", "units", "anything"] = "anything"
    requires: str = ""
    """A key that its rows must have."""
    cites: str = ""


def _plain(plan: Callable[[Any, Selector], Verdict]) -> Callable[[GameActor, Selector, Options], Verdict]:
    return lambda actor, selector, _options: plan(actor, selector)


def _avoiding(plan: Callable[..., Verdict]) -> Callable[[GameActor, Selector, Options], Verdict]:
    return lambda actor, selector, options: plan(actor, selector, options.filters(actor))


_AIMED = ("on", "where", "prefer")
_TOWARD = (*_AIMED, "by", "avoid", "reads_on", "needs_route")

VERBS: Mapping[str, GameVerb] = {
    "attack": GameVerb(
        "attack {target}",
        "Attacks a target in range.",
        acts.attack,
        (*_AIMED, "on_hit", "hits_all", "blast"),
        "attack",
        needs="foes",
    ),
    "advance": GameVerb(
        "advance on {target}",
        "Moves toward the nearest target by its measure, until a unit is in range or it is on a place.",
        _advance,
        _TOWARD,
    ),
    "keep-distance": GameVerb(
        "shadow {target} from a safe distance",
        "As `advance`, but only onto hexes that no foe threatens, backing off if it must.",
        partial(_advance, is_cautious=True),
        _TOWARD,
        cites="THREAT",
    ),
    "hold-range": GameVerb(
        "keep {target} at full range",
        "Moves as far from the nearest target as it can, within its own range or the row's.",
        _hold_range,
        (*_AIMED, "avoid", "range"),
    ),
    "kite": GameVerb(
        "back off, keeping {target} in range",
        "With a target already in range, moves as far from all foes as it can while keeping it so.",
        _avoiding(verbs.kite),
        (*_AIMED, "avoid"),
        needs="foes",
    ),
    "capture": GameVerb(
        CAPTURE.words,
        "With `captures`, moves onto the other side's base that is cheapest to reach.",
        _plain(CAPTURE.plan),
    ),
    "move-onto": GameVerb(
        "move onto {target}",
        "Moves onto the nearest such place that it can reach now.",
        _move_onto,
        (*_AIMED, "avoid", "reads_on"),
        on="other-bases",
    ),
    "retreat": GameVerb(
        "retreat from {target}",
        "Moves as far as it can from the nearest target, or from the one that it prefers.",
        _retreat,
        (*_AIMED, "avoid"),
    ),
    "run": GameVerb(
        USUAL["run"].words,
        "Moves out of every foe's threat if it can, and far from them.",
        _avoiding(verbs.run),
        ("avoid",),
        cites="THREAT",
    ),
    "wait": GameVerb("wait", "Ends its turn.", _plain(USUAL["wait"].plan), spends=""),
    "cast": GameVerb(
        "use {skill} on {target}",
        "Uses a skill. Used as its attack, that always ends its turn.",
        acts.cast,
        (*_AIMED, "skill", "range", "hits_all", "blast", "uses"),
        "attack",
        "units",
        "units",
    ),
    "say": GameVerb(
        "announce “{says}”",
        "Gives the table words to carry out.",
        acts.say,
        (*_AIMED, "says", "range", "uses"),
        "attack",
        requires="says",
    ),
    "spawn": GameVerb(
        "spawn {kind}",
        "Brings a new unit onto the neighbour nearest to a target.",
        acts.spawn,
        ("on", "kind", "uses"),
        "attack",
        requires="kind",
    ),
    "set": GameVerb(
        "change",
        "Changes its own stats or trait, or tracks. It fits only if something would change.",
        acts.change,
        ("sets", "becomes", "uses"),
        "nothing",
    ),
    "drop": GameVerb(
        "put down a {marker} marker at {target}",
        "Puts a marker on the target's hex.",
        acts.drop,
        (*_AIMED, "marker", "replaces", "range", "uses"),
        "nothing",
        "itself",
        requires="marker",
    ),
    "clear": GameVerb(
        "take away {target}",
        "Takes a marker off the board. `on` names its sort.",
        acts.clear,
        (*_AIMED, "range", "uses"),
        "nothing",
        "itself",
    ),
    "enter": GameVerb(
        "go into its base",
        "Joins the reserves of the base that it stands on.",
        _plain(bases.enter),
        spends="",
    ),
    "board": GameVerb(
        "board {target}",
        "Boards a transport that has room.",
        _plain(transports.board),
        _AIMED,
        on="friends",
        needs="units",
    ),
    "unload": GameVerb(
        "land a passenger at {target}",
        "Lands a passenger on such a place, or beside it.",
        _plain(transports.unload),
        ("on", "where"),
        "",
        "other-bases",
    ),
    "ferry": GameVerb(
        "ferry its passengers to {target}",
        "Moves to where it could then unload.",
        _avoiding(transports.ferry),
        ("on", "where", "avoid"),
        on="other-bases",
    ),
}
