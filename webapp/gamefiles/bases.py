"""Bases: capturing one, entering one, and deploying from one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import MOST_UNITS, Fit, Flow, Step, Unfit, only
from webapp.gamefiles import transports
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold
from webapp.gamefiles.stats import changes_in_words, with_stats
from webapp.mechanics import (
    Filter,
    Selection,
    Selector,
    Target,
    actions,
    filters,
)
from webapp.mechanics.bases import capture_step, select_exit
from webapp.mechanics.plans import Act, Verdict


def capture(actor: GameActor) -> Flow[GamePosition]:
    """For a unit that has ended a move."""
    position, unit = actor.position, actor.unit
    if not ((base := position.bases_by_hex.get(unit.at)) and unit.captures and base.side != unit.side):
        return position
    stats = actor.changes("after.capture", actor.file.after.capture, unit)
    held = tuple(reserve.joining(unit.side) for reserve in base.reserves)
    position = with_stats(position.with_base(replace(base, side=unit.side, reserves=held)), unit.id, stats)
    step = capture_step(position, unit, base, actor.rules.CAPTURING, changes_in_words(unit, stats))
    yield replace(step, facts={**stats, **step.facts})
    return position


def _has_empty_neighbour(position: GamePosition, base: Stronghold) -> bool:
    return any(
        at not in position.by_hex and position.board.exists(at) for at in position.board.links[base.at]
    )


def has_reinforcement(position: GamePosition, side: str) -> bool:
    return any(
        it.side == side and it.free_reserves and _has_empty_neighbour(position, it) for it in position.bases
    )


def why_cannot_enter(position: GamePosition, unit: GameUnit) -> str | None:
    if (base := position.bases_by_hex.get(unit.at)) is None or base.side != unit.side:
        return "It is not on a base of its own"
    is_last = all(it.side != unit.side or it.id == unit.id for it in position.units)
    if is_last and not (_has_empty_neighbour(position, base) or has_reinforcement(position, unit.side)):
        return "It is the last of its side, and nobody could come out again"
    return None


def entering(unit_id: str, position: GamePosition, **more: Any) -> Flow[GamePosition]:
    unit = position.by_id[unit_id]
    base, position = position.bases_by_hex[unit.at], position.lifted(unit)
    inside = [replace(it, at=None, passengers=(), loyalty=unit.side) for it in (unit, *unit.passengers)]
    for one in inside:
        position = position.with_done(one.id)
    position = position.with_base(replace(base, reserves=(*base.reserves, *inside)))
    how, facts = f"goes into {base.name}", {"base": base.id}
    return actions.go_inside("enter", position, unit, how, base.id, facts=facts, **more)


def enter(actor: GameActor, _selector: Selector) -> Verdict:
    if why := why_cannot_enter(actor.position, actor.unit):
        return Unfit(why)
    name = actor.position.bases_by_hex[actor.unit.at].name
    return Fit(f"It is on {name}", Act(rule=actor.rules.ENTERING, flow=partial(entering, actor.unit.id)))


def select_place(
    newcomer: GameActor, source: Target, rule: Any, toward: Sequence[Target], may_board: bool = False
) -> Selection[int]:
    """A hex beside the base or the unit that it comes from."""
    position, vacant = newcomer.position, filters.vacant(newcomer.position, rule)

    def is_free(at: int) -> bool:
        holder = position.by_hex.get(at)
        return may_board and transports.has_room(holder, newcomer.unit) if holder else newcomer.can_enter(at)

    free = Filter(rule, is_free, lambda at: (newcomer.enterable() if vacant.admits(at) else vacant).says(at))
    tests = [filters.beside(position, source, rule), free]
    return select_exit(position, source.at, tests, toward, rule, newcomer.rules.TIES)[0]


def deploy(lookout: GameActor, base: Stronghold) -> Flow[GamePosition] | None:
    """Its first free reserve that has a place, if any."""
    position, rule = lookout.position, lookout.rules.DEPLOYING
    for reserve in base.free_reserves if len(position.units) < MOST_UNITS else ():
        if position.is_finished(reserve.id):
            continue
        newcomer = lookout.acting_as(replace(reserve, at=base.at, side="enemy", squad=base.id, loyalty=None))
        if place := select_place(newcomer, base, rule, position.players, may_board=True):
            after = position.without_reserve(base, reserve).with_done(reserve.id)
            return only(_deploy_step(after.with_progress(is_under_way=True), base, newcomer, place))
    return None


def _deploy_step(
    position: GamePosition, base: Stronghold, newcomer: GameActor, place: Selection[int]
) -> Step:
    def roused(unit: GameUnit) -> GameUnit:
        """Only a trait that can wake leaves it asleep."""
        is_awake = unit.awake or not newcomer.file.traits[newcomer.acting_as(unit).trait_key].wakes
        return replace(unit, awake=is_awake, passengers=tuple(map(roused, unit.passengers)))

    unit = replace(roused(newcomer.unit), at=place.winner)
    text = f"{base.name} deploys {unit.label}"
    more: dict[str, Any] = {
        "rules": (newcomer.rules.DEPLOYING,),
        "picks": (place.pick,),
        "explainers": (place,),
        "focus": base.id,
    }
    if transport := position.by_hex.get(unit.at):
        after = transports.with_aboard(position, transport, unit)
        return Step(
            "deploy", f"{text} aboard {transport.label}.", after, unit.id, {"name": unit.name}, **more
        )
    return actions.deploy_step(position, unit, f"{text} on {position.hex_name(unit.at)}.", **more)
