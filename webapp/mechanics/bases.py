"""Bases: coming out of one, capturing one, showing one, and setting a base, a post or a waypoint by hand.

A base has an `id`, a `name`, a `side`, `reserves` and a hex that it is `at`. See also `places.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from webapp.engine import AnyPosition, Flow, Marker, P, Panel, Refusal, Rule, Step, Unit, look_up, marks
from webapp.engine.display.widgets import Action, Text, Widget
from webapp.mechanics import actions, criteria, panels
from webapp.mechanics.filters import Filter
from webapp.mechanics.selection import Selection, select_hex, select_piece
from webapp.mechanics.targets import Target
from webapp.words import count, listing

Owner = Literal["enemy", "player", "neutral"]
OWNERS: Mapping[Owner, str] = {"player": "the players’", "neutral": "neutral", "enemy": "the enemies’"}
_BUTTONS = {"player": "Players", "neutral": "Neutral", "enemy": "Enemies"}
_HELD_BY = {"player": "A base of the players", "neutral": "A neutral base", "enemy": "An enemy base"}


def find_base(position: Any, base_id: str) -> Any:
    return look_up(base_id, {base.id: base for base in position.bases}, "No base has the id {}")


def select_exit(
    position: AnyPosition,
    base: int,
    free: Sequence[Filter[int]],
    foes: Sequence[Target],
    rule: Rule,
    ties: Rule,
) -> tuple[Selection[int], Sequence[Target]]:
    """The hex beside a base that is closest to the nearest foe, and that foe if there is one."""
    foes = select_piece(
        foes, (), [criteria.nearest(position, base, rule), criteria.board_order(ties)]
    ).winners
    facing = [criteria.nearest(position, foe.at, rule, foe.label) for foe in foes]
    return select_hex(position, position.board.links[base], free, [*facing, criteria.board_order(ties)]), foes


def capture_step(position: AnyPosition, unit: Unit, base: Any, rule: Rule, reasons: Sequence[str]) -> Step:
    text, drawn = f"{unit.label} captures {base.name}.", (marks.badge(unit.at, "captured", "chosen"),)
    return Step("capture", text, position, unit.id, {"base": base.id}, (rule,), (*reasons,), marks=drawn)


def base_marker(position: AnyPosition, base: Any, text: str = "") -> Marker:
    inside = str(len(base.reserves) or "")
    return Marker(base.id, base.name, position.hex_name(base.at), "tower", base.side, inside, text)


def base_panel(position: AnyPosition, base: Any, stress: str, drawer: Widget) -> Panel:
    inside = listing([reserve.label for reserve in base.reserves], most=8)
    text = _HELD_BY[base.side] + (f". Inside: {inside}." if inside else ", with no one inside.")
    widgets = [Text(text, stress), panels.switch(_BUTTONS, base.side, "owner", base.id), drawer]
    return Panel(base.name, f"on {position.hex_name(base.at)}", widgets)


def owner_controls(base: Any) -> list[Widget]:
    """For the panel of a unit on a base, which covers it so that it cannot be tapped."""
    return [Text(f"Who holds {base.name}:"), panels.switch(_BUTTONS, base.side, "owner", base.id)]


def waking_button(member: Any) -> Action:
    label, procedure = ("Put it back to sleep", "sleep") if member.awake else ("Wake it", "wake")
    return Action(label, procedure, [member.id])


def set_post(position: P, unit: Any, at: int) -> Flow[P]:
    text = f"{unit.label}’s post is now {position.hex_name(at)}."
    return actions.correction(position.with_unit(replace(unit, post=at)), unit.id, text)


def set_waypoint(position: P, unit: Any, waypoints: Sequence[int], number: int) -> Flow[P]:
    if not 1 <= number <= len(waypoints):
        raise Refusal(f"{unit.label} has {count(len(waypoints), 'waypoint')}, so none is number {number}.")
    text = f"{unit.label} heads for {position.hex_name(waypoints[number - 1])} next."
    return actions.correction(position.with_unit(replace(unit, waypoint=number - 1)), unit.id, text)
