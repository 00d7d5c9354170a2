"""Units that carry others: boarding one, landing from one, and ferrying its passengers to a place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import Criterion, Explanation, Fit, Flow, Step, Unfit, marks, only
from webapp.gamefiles import measures
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, Selection, Selector, Target, actions, criteria, passing, select_hex
from webapp.mechanics.plans import Act, Verdict, Weighed
from webapp.mechanics.verbs import move_plan, select_passing
from webapp.words import hexes, listing


def has_room(transport: GameUnit, unit: GameUnit) -> bool:
    return (
        transport.side == unit.side and not unit.capacity and len(transport.passengers) < transport.capacity
    )


def boardable(actor: GameActor) -> list[GameUnit]:
    if actor.unit.capacity or actor.why_spent("move"):
        return []
    by_hex, near = actor.position.by_hex, {*actor.reach.spent, *actor.position.board.links[actor.unit.at]}
    return [by_hex[at] for at in sorted(near & by_hex.keys()) if has_room(by_hex[at], actor.unit)]


def with_aboard(position: GamePosition, transport: GameUnit, unit: GameUnit) -> GamePosition:
    aboard = (*transport.passengers, replace(unit, at=None))
    return position.with_unit(replace(transport, passengers=aboard)).with_done(unit.id)


def boarding(unit_id: str, transport_id: str, position: GamePosition, **more: Any) -> Flow[GamePosition]:
    unit, transport = position.by_id[unit_id], position.by_id[transport_id]
    after = with_aboard(position.lifted(unit), transport, unit)
    way = marks.line((unit.at, transport.at), "later")
    how, facts = f"boards {transport.label}", {"transport": transport.id}
    return actions.go_inside("board", after, unit, how, transport.id, way, facts=facts, **more)


def board(actor: GameActor, selector: Selector) -> Verdict:
    within, rule = boardable(actor), actor.rules.BOARDING
    reachable: Filter[Any] = Filter(
        rule, within.__contains__, lambda it: f"{it.label} has no room for it, or is out of reach."
    )
    if isinstance(targets := select_passing(actor, selector, [reachable], "No transport suits it"), Weighed):
        return targets
    return Fit(
        targets.winner.label,
        Act(rule=rule, targets=targets, flow=partial(boarding, actor.unit.id, targets.winner.id)),
    )


def landings(passenger: GameActor) -> dict[int, int]:
    """The points that landing on each empty hex takes. The passenger is on its transport's hex."""
    position, start = passenger.position, passenger.unit.at
    beside = (
        at for at in position.board.links[start] if at not in position.by_hex and passenger.can_enter(at)
    )
    return dict.fromkeys(beside, passenger.unit.move) | {
        at: cost for at, cost in passenger.stops.items() if at != start
    }


def _passengers(actor: GameActor) -> list[GameActor]:
    unit, position = actor.unit, actor.position
    return [
        actor.acting_as(replace(it, at=unit.at)) for it in unit.passengers if not position.is_finished(it.id)
    ]


def _doorsteps(passenger: GameActor, place: Target) -> list[int]:
    """The hexes beside a place that it could enter, from which it could go on to it."""
    if not passenger.can_enter(place.at):
        return []
    cost_to = measures.flood(passenger, place.at, "terrain")
    return [at for at in passenger.position.board.links[place.at] if cost_to(at) != NO_ROUTE]


def _goals(
    passengers: Sequence[GameActor], places: Sequence[Target]
) -> Iterator[tuple[GameActor, dict[int, Target]]]:
    """Each passenger with the hexes that it would land on, the best prospect first."""
    yield from ((it, {place.at: place for place in places}) for it in passengers if it.unit.captures)
    yield from ((it, {at: place for place in places for at in _doorsteps(it, place)}) for it in passengers)


def landing(unit_id: str, at: int, spent: int, position: GamePosition, why: str = "") -> Flow[GamePosition]:
    transport = next(it for it in position.units if any(one.id == unit_id for one in it.passengers))
    unit = next(replace(it, at=at) for it in transport.passengers if it.id == unit_id)
    staying = tuple(it for it in transport.passengers if it.id != unit_id)
    position = position.with_unit(replace(transport, passengers=staying)).with_unit(unit)
    position = position.noting(transport.id, unloaded=True)
    position = position.noting(unit.id, moved=True, may_move=False, spent=spent).with_progress(
        arrived=unit.id
    )
    text, where = f"{unit.label} lands from {transport.label} on", position.hex_name(at)
    drawn = (marks.line((transport.at, at), "later"), marks.badge(at, "lands", "chosen"))
    return only(Step("unload", f"{text} {where}{why}.", position, unit.id, {"at": where}, marks=drawn))


def _select_landing(
    passenger: GameActor, costs: Mapping[int, int], goals: Mapping[int, Target]
) -> Selection[int]:
    position, label, rules = passenger.position, passenger.unit.label, passenger.rules
    goal = "on" if all(place.at == at for at, place in goals.items()) else "next to"
    places = listing([*dict.fromkeys(place.label for place in goals.values())], "or")
    is_goal: Filter[int] = Filter(
        rules.UNLOADING,
        goals.__contains__,
        lambda at: f"{label} lands only {goal} {places}, so not on {position.hex_name(at)}.",
    )
    return select_hex(
        position,
        costs,
        [is_goal],
        [criteria.board_order(rules.TIES)],
        lambda at: None if at in costs else _why_no_landing(passenger, at),
    )


def _why_no_landing(passenger: GameActor, at: int) -> Explanation | None:
    if at == passenger.unit.at:
        return Explanation("Its transport stays on that hex.", passenger.rules.UNLOADING)
    return passenger.why_out_of_reach(at)


def unload(actor: GameActor, selector: Selector) -> Verdict:
    if not (passengers := _passengers(actor)):
        return Unfit("It has nobody to land")
    if not (places := selector.find(actor)):
        return Unfit(selector.none)
    for passenger, goals in _goals(passengers, places):
        costs = passenger.remembered("landings", partial(landings, passenger))
        if not goals.keys().isdisjoint(costs):
            unit, stops = passenger.unit, _select_landing(passenger, costs, goals)
            place, at = goals[stops.winner], stops.winner
            why = f", {'right on' if place.at == at else 'next to'} {place.label}"
            flow = partial(landing, unit.id, at, costs[at], why=why)
            return Fit(
                unit.label, Act(rule=actor.rules.UNLOADING, is_about_another=True, hexes=stops, flow=flow)
            )
    return Unfit(f"Nobody aboard can land at {selector.words}")


def ferry(actor: GameActor, selector: Selector, filters: Sequence[Filter[int]]) -> Verdict:
    if not (passengers := _passengers(actor)):
        return Unfit("It has nobody to land")
    position, unit, rule = actor.position, actor.unit, actor.rules.FERRYING
    served: dict[int, list[Target]] = {}
    for place in selector.find(actor):
        for passenger, goals in _goals(passengers, [place]):
            for goal in goals:
                if position.by_hex.get(goal, unit).id == unit.id and passenger.can_enter(goal):
                    for at in position.board.links[goal]:
                        served.setdefault(at, []).append(place)
    serves: Filter[int] = Filter(
        rule,
        lambda at: at in served and at != unit.at,
        lambda at: f"From {position.hex_name(at)}, nobody aboard could step off at {selector.words}.",
    )
    if not passing(actor.stops, [serves, *filters]):
        return Unfit(f"It cannot get near enough to {selector.words}")

    def nearest(at: int) -> Target:
        return min(served[at], key=lambda place: position.distance(at, place.at))

    closest: Criterion[int] = criteria.least(
        "closest",
        rule,
        lambda at: position.distance(at, nearest(at).at),
        lambda far: f"is {hexes(far)} from {selector.words}",
    )
    stops = select_hex(
        position, actor.stops, [serves, *filters], [closest, *actor.last_tie()], actor.why_out_of_reach
    )
    label = stops.either(lambda at: nearest(at).label)
    return Fit(label, move_plan(actor, rule, f"to land its passengers at {label}", stops))
