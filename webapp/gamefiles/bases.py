"""Bases: capturing one, entering one, and deploying from one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import MOST_UNITS, Fit, Flow, Step, Unfit, marks, only
from webapp.gamefiles import transports
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold
from webapp.gamefiles.stats import changes_in_words, with_stats
from webapp.mechanics import Filter, Selection, Selector, Target, actions, criteria, select_hex, select_piece
from webapp.mechanics.plans import Act, Verdict


def capture(actor: GameActor) -> Flow[GamePosition]:
    """For a unit that has ended a move."""
    position, unit = actor.position, actor.unit
    if not ((base := position.bases_by_hex.get(unit.at)) and unit.captures and base.side != unit.side):
        return position
    stats = actor.changes("after.capture", actor.file.after.capture, unit)
    held = tuple(reserve.joining(unit.side) for reserve in base.reserves)
    position = with_stats(position.with_base(replace(base, side=unit.side, reserves=held)), unit.id, stats)
    text, badge = f"{unit.label} captures {base.name}.", marks.badge(unit.at, "captured", "chosen")
    by, reasons = (actor.rules.CAPTURING,), changes_in_words(unit, stats)
    yield Step("capture", text, position, unit.id, {**stats, "base": base.id}, by, reasons, marks=(badge,))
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
    text = f"{unit.label} goes into {base.name}. Take it off {position.hex_name(unit.at)}."
    return only(
        Step(
            "enter",
            text,
            position,
            unit.id,
            {"base": base.id},
            marks=(marks.ghost(unit),),
            focus=base.id,
            **more,
        )
    )


def enter(actor: GameActor, _selector: Selector) -> Verdict:
    if why := why_cannot_enter(actor.position, actor.unit):
        return Unfit(why)
    name = actor.position.bases_by_hex[actor.unit.at].name
    return Fit(f"It is on {name}", Act(rule=actor.rules.ENTERING, flow=partial(entering, actor.unit.id)))


def select_place(
    newcomer: GameActor, rule: Any, toward: Sequence[Target], may_board: bool = False
) -> Selection[int]:
    """A hex beside the one that the newcomer has been given, nearest to the nearest of some targets."""
    position, unit, name = newcomer.position, newcomer.unit, newcomer.position.hex_name
    links, last_tie = position.board.links[unit.at], criteria.board_order(newcomer.rules.TIES)

    def is_free(at: int) -> bool:
        holder = position.by_hex.get(at)
        return may_board and transports.has_room(holder, unit) if holder else newcomer.can_enter(at)

    def why_not_free(at: int) -> str:
        holder = position.by_hex.get(at)
        return f"{holder.label} is already on {name(at)}." if holder else newcomer.enterable().says(at)

    beside: Filter[int] = Filter(
        rule,
        links.__contains__,
        lambda at: f"{unit.label} comes out next to {name(unit.at)}, and not on {name(at)}.",
    )
    foes = select_piece(toward, (), [criteria.nearest(position, unit.at, rule), last_tie]).winners
    facing = [criteria.nearest(position, foe.at, rule, foe.label) for foe in foes]
    return select_hex(position, links, [beside, Filter(rule, is_free, why_not_free)], [*facing, last_tie])


def deploy(lookout: GameActor, base: Stronghold) -> Flow[GamePosition] | None:
    """Its first free reserve that has a place, if any."""
    position, rule = lookout.position, lookout.rules.DEPLOYING
    for reserve in base.free_reserves if len(position.units) < MOST_UNITS else ():
        if position.is_finished(reserve.id):
            continue
        newcomer = lookout.acting_as(replace(reserve, at=base.at, side="enemy", squad=base.id, loyalty=None))
        if place := select_place(newcomer, rule, position.players, may_board=True):
            after = position.with_base(
                replace(base, reserves=tuple(it for it in base.reserves if it is not reserve))
            )
            return only(
                _deploy_step(
                    after.with_done(reserve.id).with_progress(is_under_way=True), base, newcomer, place
                )
            )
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
