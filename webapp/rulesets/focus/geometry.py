"""Reach, threat, distance, routes and sight, for the overlays and the ruler."""

from dataclasses import replace

from webapp.engine import Geometry
from webapp.hexes.proximity import Zone, proximity_on
from webapp.hexes.search import Route
from webapp.rulesets.focus.aim import Aim
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.movement import Mover
from webapp.rulesets.focus.sightlines import sightline


def reach(dungeon: Dungeon, figure: Figure) -> dict[int, int]:
    played = dungeon.as_played(figure)
    return Mover(dungeon.board, played, dungeon.units, played.move_now).reach


def must_cross_harm(dungeon: Dungeon, character: Figure, to: int) -> bool:
    """Whether every way there in one move enters a trap or a hazard."""
    # Only monsters shun harm, so the sides change places.
    others = [replace(one, side="enemy" if one.side == "player" else "player") for one in dungeon.units]
    played = dungeon.as_played(character)
    mover = Mover(dungeon.board, replace(played, side="enemy"), others, played.move_now)
    return to not in mover.reach or mover.efforts[to].harm > 0


def threat(dungeon: Dungeon, figure: Figure) -> list[int]:
    if not (played := dungeon.as_played(figure)).has_attack:
        return []
    board, stops = dungeon.board, reach(dungeon, figure)
    aim, starts = Aim(board, played, ()), Zone.of(stops)
    radius = max(dungeon.distance(figure.at, stop) for stop in stops) + aim.farthest
    return [
        target
        for target in board.grid.within(figure.at, radius)
        if board.terrain(target).enter != "none"
        and any(at != target and aim.can_hit(at, target) for at in starts & aim.zone(target))
    ]


def route(dungeon: Dungeon, figure: Figure | None, start: int, end: int) -> Route | None:
    """Whoever stands on the last hex is overlooked. With no figure, it is a walker's on an empty board."""
    others = [other for other in dungeon.units if other.at != end] if figure else []
    played = dungeon.as_played(figure) if figure else Figure(id="walker", side="player", at=start)
    mover = Mover(dungeon.board, played, others, 0)
    return mover.route(end) if end in mover.efforts else None


GEOMETRY: Geometry[Dungeon] = Geometry(
    threat=threat,
    distance=lambda dungeon, start, end: proximity_on(dungeon.board).between(start, end),
    route=route,
    sight=lambda dungeon, start, end: sightline(dungeon.board, start, end),
)
