"""Reach, sight, threat and wake zones, and the ruler. Every figure comes from the ruleset's geometry."""

from collections.abc import Iterable

from webapp.engine.decisions.why_not import Query
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display import marks
from webapp.engine.model.errors import Refusal
from webapp.engine.model.position import AnyPosition
from webapp.study.tool_explanations import ToolExplanation
from webapp.words import count, hexes, move_points

_WIDEST_SIGHT = 14
"""Each hex takes a line of sight of its own, which is too slow for the whole of a large board.

A board with no more hexes than lie within this distance is shown whole.
"""
_MOST_PAIRS = 150_000
"""Of a hex to move to and a hex to attack from there, for one unit."""


def _standable(ruleset: AnyRuleset, position: AnyPosition, places: Iterable[int]) -> set[int]:
    board = ruleset.visible_board(position)
    return {at for at in places if board.terrain(at).enter != "none"}


def _hex_of(ruleset: AnyRuleset, position: AnyPosition, subject: Query) -> int:
    if subject.at is None or subject.at in ruleset.display.hidden_hexes(position):
        raise Refusal(f"{subject.label} is not in view on the board.")
    return subject.at


def reach(ruleset: AnyRuleset, position: AnyPosition, subject: Query | None) -> ToolExplanation:
    if (unit := position.by_id.get((subject and subject.id) or "")) is None:
        return ToolExplanation("Tap a unit to see where it can move, and what each hex costs.")
    costs = {at: cost for at, cost in ruleset.geometry.reach(position, unit).items() if at != unit.at}
    drawn = [marks.area(costs, "reach", f"Where {unit.label} can move"), marks.numbers(costs)]
    return ToolExplanation(f"{unit.label} can move to {hexes(len(costs))}. Each shows its cost.", marks=drawn)


def sight(ruleset: AnyRuleset, position: AnyPosition, subject: Query | None) -> ToolExplanation:
    if subject is None:
        return ToolExplanation("Tap a unit or a hex to see what is in sight from there.")
    start, grid = _hex_of(ruleset, position, subject), position.board.grid
    is_small = grid.size <= 3 * _WIDEST_SIGHT * (_WIDEST_SIGHT + 1) + 1
    around = range(grid.size) if is_small else grid.within(start, _WIDEST_SIGHT)
    others = _standable(ruleset, position, around) - {start}
    seen = [at for at in others if not ruleset.geometry.sight(position, start, at).blocked_by]
    limit = f" within {_WIDEST_SIGHT} of it. Farther hexes are not checked: use the ruler for those"
    limit = limit if len(around) < grid.size else ""
    drawn = [marks.area(seen, "option", f"In sight of {subject.label}"), marks.outline([start], "selected")]
    return ToolExplanation(f"{subject.label} has a line of sight to {hexes(len(seen))}{limit}.", marks=drawn)


def threat(ruleset: AnyRuleset, position: AnyPosition, subject: Query | None) -> ToolExplanation:
    hidden, unit = ruleset.display.hidden_hexes(position), position.by_id.get((subject and subject.id) or "")
    zone: set[int] = set()
    for one in [unit] if unit else [enemy for enemy in position.enemies if enemy.at not in hidden]:
        size = position.board.grid.size
        if min(size, 3 * one.move**2) * min(size, 3 * one.range.most**2) > _MOST_PAIRS:
            raise Refusal(f"{one.label} moves and shoots too far for its threat to be drawn.")
        zone.update(ruleset.geometry.threat(position, one))
    zone = _standable(ruleset, position, zone)
    who = unit.label if unit else "The enemies"
    hint = "" if unit else " Tap a unit to see its own."
    drawn = [marks.area(zone, "threat", f"{who} could attack here")]
    return ToolExplanation(f"{who} could attack {hexes(len(zone))} after one move.{hint}", marks=drawn)


def wake(ruleset: AnyRuleset, position: AnyPosition, subject: Query | None) -> ToolExplanation:
    if (zone_of := ruleset.geometry.wake_zone) is None:
        return ToolExplanation(f"In {ruleset.title}, enemies do not wait until they see you.")
    labels = ruleset.participants(position)
    own = [subject.id] if subject and subject.id in labels else []
    zones = [zone for key in own or labels if (zone := zone_of(position, key))]
    if not zones:
        return ToolExplanation(
            f"{labels[own[0]]} is not on the lookout." if own else "No enemy is on the lookout."
        )
    who = labels[own[0]] if own else "an enemy"
    zone = _standable(ruleset, position, (at for zone in zones for at in zone))
    hint = (
        ""
        if own
        else f" {count(len(zones), 'enemy is', 'enemies are')} on the lookout; tap one to see its own."
    )
    drawn = [marks.area(zone, "watch", f"Standing here alerts {who}")]
    return ToolExplanation(f"Standing on a shaded hex alerts {who}.{hint}", marks=drawn)


def ruler(ruleset: AnyRuleset, position: AnyPosition, one: Query, other: Query) -> ToolExplanation:
    geometry, (start, end) = ruleset.geometry, (_hex_of(ruleset, position, it) for it in (one, other))
    mover = position.by_id.get(one.id or "") or position.by_hex.get(start)
    far, line = geometry.distance(position, start, end), geometry.sight(position, start, end)
    route, who = geometry.route(position, mover, start, end), f"for {mover.label}" if mover else "on foot"
    lines = [
        f"Move: {move_points(route.cost)} {who}." if route else f"Move: no route {who}.",
        f"Sight: blocked by {line.blocked_by}." if line.blocked_by else "Sight: clear.",
    ]
    way = [marks.Mark("path", "alternative", route.path, costs=route.spent)] if route and start != end else []
    distance = "no way round" if far is None else hexes(far)
    drawn = [marks.outline({start, end}, "selected"), *way, *line.marks]
    return ToolExplanation(f"{one.label} to {other.label}: {distance}.", lines, drawn)
