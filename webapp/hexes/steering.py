"""Routes for something that has a heading. A move is one hex ahead or one turn of 60°, on any terrain."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from webapp.hexes.board import Board
from webapp.hexes.headings import HEADINGS, axial_step, shifted, turned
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
        self._steps = [axial_step(board.grid, heading) for heading in HEADINGS]
        self.field = lru_cache(maxsize=32)(self._search)

    def _search(self, goals: frozenset[Pose]) -> "PoseField":
        return PoseField(self, goals)

    def neighbour(self, place: int, heading: int) -> int | None:
        """None at the edge of the grid or a thin wall."""
        near = shifted(self.board.grid, place, self._steps[heading])
        return None if near is None or (self.board.walls and self.board.has_wall(place, near)) else near

    def moves(self, pose: Pose) -> list[Pose]:
        """Ahead, then left, then right."""
        turns = [Pose(pose.at, turned(pose.heading, way)) for way in (-1, 1)]
        ahead = self.neighbour(*pose)
        return [Pose(ahead, pose.heading), *turns] if ahead is not None and self.is_open[ahead] else turns

    def reach(self, start: Pose, budget: int) -> dict[Pose, int]:
        """The fewest moves to each pose that takes at most `budget`."""
        spent, edge, cost = {start: 0}, {start}, 0
        while edge and cost < budget:
            cost += 1
            edge = {near for pose in edge for near in self.moves(pose) if near not in spent}
            spent.update(dict.fromkeys(edge, cost))
        return spent

    def course(self, start: Pose, end: Pose) -> list[Pose]:
        return PoseField(self, [end]).course(start)

    def route(self, course: list[Pose]) -> Route:
        """A course by its hexes, each with the moves spent on leaving it or stopping there."""
        stays = [(place, list(poses)) for place, poses in groupby(enumerate(course), lambda pair: pair[1].at)]
        path = tuple(place for place, _ in stays)
        others = PoseField(self, course[-1:]).corridor(course[0]).difference(path)
        return Route(path, tuple(poses[-1][0] for _, poses in stays), tuple(sorted(others)))


class PoseField:
    """The moves left from any pose to the nearest of some goals, searched backwards as far as is asked."""

    def __init__(self, steering: Steering, goals: Iterable[Pose]) -> None:
        self._steering = steering
        self._left = array("i", [NO_ROUTE]) * (6 * len(steering.is_open))
        self._edge = [6 * place + heading for place, heading in goals]
        for index in self._edge:
            self._left[index] = 0

    def _spread(self) -> None:
        left, is_open, neighbour = self._left, self._steering.is_open, self._steering.neighbour
        cost, edge = left[self._edge[0]] + 1, []
        for index in self._edge:
            place, heading = divmod(index, 6)
            sources = [6 * place + (heading + 1) % 6, 6 * place + (heading - 1) % 6]
            if is_open[place] and (behind := neighbour(place, (heading + 3) % 6)) is not None:
                sources.append(6 * behind + heading)
            for source in sources:
                if left[source] == NO_ROUTE:
                    left[source] = cost
                    edge.append(source)
        self._edge = edge

    def left(self, pose: Pose) -> int:
        index = 6 * pose.at + pose.heading
        while self._left[index] == NO_ROUTE and self._edge:
            self._spread()
        return self._left[index]

    def _next_poses(self, pose: Pose) -> list[Pose]:
        nearer = self.left(pose) - 1  # Everything nearer than `pose` has now been searched.
        return [
            near for near in self._steering.moves(pose) if self._left[6 * near.at + near.heading] == nearer
        ]

    def course(self, start: Pose) -> list[Pose]:
        """One shortest way to a goal, or just `start` if there is none."""
        course = [start]
        while options := self._next_poses(course[-1]):
            course.append(options[0])
        return course

    def corridor(self, start: Pose) -> set[int]:
        """Every hex on a shortest way to a goal."""
        found, edge = set(), {start}
        while edge:
            found |= {pose.at for pose in edge}
            edge = {near for pose in edge for near in self._next_poses(pose)}
        return found


@lru_cache(maxsize=8)
def steering_for(board: Board, flying: bool) -> Steering:
    return Steering(board, flying)
