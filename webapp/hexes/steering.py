"""Routes for something that has a heading. A move is one hex ahead or one turn of 60°, on any terrain."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from webapp.hexes.board import Board
from webapp.hexes.caches import board_cache
from webapp.hexes.floods import Links, flood_from
from webapp.hexes.graphs import cheapest_from, connected
from webapp.hexes.headings import HEADINGS, axial_step, turned
from webapp.hexes.search import NO_ROUTE, Route


class Pose(NamedTuple):
    at: int
    heading: int


def poses_on(place: int) -> frozenset[Pose]:
    return frozenset(Pose(place, heading) for heading in HEADINGS)


class Steering:
    """A board as such a mover finds it. It can leave a hex that it could not enter."""

    def __init__(self, board: Board, flying: bool) -> None:
        self.board = board
        self.is_open = [board.legend[symbol].admits(flying) for symbol in board.symbols]
        self._ahead = [self._hexes_ahead(heading) for heading in HEADINGS]
        self.one_each = bytes([1]) * (6 * board.grid.size)
        self.field = lru_cache(maxsize=32)(self._search)

    def _search(self, goals: frozenset[Pose]) -> "PoseField":
        return PoseField(self, goals)

    def _hexes_ahead(self, heading: int) -> list[int | None]:
        """Of each hex, with None at the edge of the grid or a thin wall."""
        grid, (dq, dr) = self.board.grid, axial_step(self.board.grid, heading)
        ahead = [*map(grid.by_axial.get, [(q + dq, r + dr) for q, r in grid.axials])]
        for one, other in (pair for wall in self.board.walls for pair in (wall, wall[::-1])):
            if ahead[one] == other:
                ahead[one] = None
        return ahead

    @cached_property
    def sources(self) -> Links:
        """For each pose's number, those of the poses one move before it. Its own stands for none."""
        numbers = list(range(len(self.one_each)))
        facing, sources = [numbers[way::6] for way in HEADINGS], list[tuple[int, ...]]([()]) * len(numbers)
        for way, own in enumerate(facing):
            hexes = zip(own, self._ahead[turned(way, 3)], self.is_open, strict=True)
            astern = [own[behind] if is_open and behind is not None else it for it, behind, is_open in hexes]
            sources[way::6] = zip(facing[turned(way, 1)], facing[turned(way, -1)], astern, strict=True)
        return sources

    def moves(self, pose: Pose) -> list[Pose]:
        """Ahead, then left, then right."""
        at, heading = pose
        turns, ahead = [Pose(at, turned(heading, -1)), Pose(at, turned(heading, 1))], self._ahead[heading][at]
        return [Pose(ahead, heading), *turns] if ahead is not None and self.is_open[ahead] else turns

    def reach(self, start: Pose, budget: int) -> dict[Pose, int]:
        """The fewest moves to each pose that takes at most `budget`."""
        return cheapest_from(start, lambda pose: ((near, 1) for near in self.moves(pose)), budget)

    def course(self, start: Pose, end: Pose) -> list[Pose]:
        return PoseField(self, [end]).course(start)

    def route(self, course: list[Pose]) -> Route:
        """A course by its hexes, each with the moves spent on leaving it or stopping there."""
        stays = [(place, list(poses)) for place, poses in groupby(enumerate(course), lambda pair: pair[1].at)]
        path = tuple(place for place, _ in stays)
        # A single move has no equal.
        others = PoseField(self, course[-1:]).corridor(course[0]).difference(path) if course[2:] else ()
        return Route(path, tuple(poses[-1][0] for _, poses in stays), tuple(sorted(others)))


class PoseField:
    """The moves left from any pose to the nearest of some goals, searched backwards as far as is asked."""

    def __init__(self, steering: Steering, goals: Iterable[Pose]) -> None:
        self._steering = steering
        # A flood counts from 1, as 0 is its mark for a closed hex.
        starts = {6 * place + heading: 1 for place, heading in goals}
        self._flood = flood_from(steering.sources, steering.one_each, starts)

    def left(self, pose: Pose) -> int:
        cost = self._flood.cost_to(6 * pose.at + pose.heading)
        return cost if cost == NO_ROUTE else cost - 1

    def _next_poses(self, pose: Pose) -> list[Pose]:
        left, known = self.left(pose), self._flood.known_cost  # All that is nearer has now been reached.
        return [
            near for near in self._steering.moves(pose) if left and known(6 * near.at + near.heading) == left
        ]

    def course(self, start: Pose) -> list[Pose]:
        """One shortest way to a goal, or just `start` if there is none."""
        course = [start]
        while options := self._next_poses(course[-1]):
            course.append(options[0])
        return course

    def corridor(self, start: Pose) -> set[int]:
        """Every hex on a shortest way to a goal."""
        return {pose.at for pose in connected(start, self._next_poses)}


@board_cache(small=8, large=2)
def steering_for(board: Board, flying: bool) -> Steering:
    return Steering(board, flying)
