"""Lines of sight from a corner of one hex to a corner of another."""

from functools import lru_cache
from itertools import product, tee
from typing import NamedTuple

from webapp.hexes.barriers import Line, Point, barriers_on, clears
from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import board_cache


class View(NamedTuple):
    """The shortest clear line between two hexes or, with none, the shortest line and what blocks them all."""

    bearings: tuple[int, int]
    """Of its corner from each hex's centre, in degrees clockwise from the top of the board."""
    blockers: list[int | Wall]


def _length(line: Line) -> int:
    (x, y), (end_x, end_y) = line
    return (end_x - x) ** 2 + 3 * (end_y - y) ** 2


class CornerSight:
    """A line may touch no barrier, even at its own two corners. The two hexes themselves never block it."""

    def __init__(self, board: Board) -> None:
        self.barriers = barriers_on(board)
        self._neighbours = board.grid.neighbours
        self._usable_corners = lru_cache(maxsize=1024)(self._find_usable_corners)
        self.is_clear = lru_cache(maxsize=4096)(self._is_clear)

    def _find_usable_corners(self, place: int, harmless: frozenset[int]) -> list[Point]:
        near = (it for at in (place, *self._neighbours[place]) for it in self.barriers.on(at))
        touched = {corner for it in near if it.what not in harmless for corner in it.corners}
        return [corner for corner in self.barriers.corners(place) if corner not in touched]

    def _usable_lines(self, start: int, end: int) -> list[Line]:
        own = self.barriers.opaque & {start, end}
        return [*product(self._usable_corners(start, own), self._usable_corners(end, own))]

    def _first_clear(self, start: int, end: int, lines: list[Line]) -> Line | None:
        # In a maze every line is soon blocked, so the barriers are found only as far as one gets.
        for line, barriers in zip(lines, tee(self.barriers.between(start, end), len(lines)), strict=True):
            if clears(line, barriers):
                return line
        return None

    def _is_clear(self, start: int, end: int) -> bool:
        if not (self.barriers.all and any(self.barriers.between(start, end))):
            return True
        return self._first_clear(start, end, self._usable_lines(start, end)) is not None

    def view(self, start: int, end: int) -> View:
        clear = self._first_clear(start, end, sorted(self._usable_lines(start, end), key=_length))
        lines = [clear] if clear else list(product(self.barriers.corners(start), self.barriers.corners(end)))
        first, last = min(lines, key=_length)
        bearings = self._bearing(start, first), self._bearing(end, last)
        return View(bearings, [] if clear else self._blockers(start, end, lines))

    def _bearing(self, place: int, corner: Point) -> int:
        return self.barriers.bearing(self.barriers.corners(place).index(corner))

    def _blockers(self, start: int, end: int, lines: list[Line]) -> list[int | Wall]:
        """Enough to block every line, the one that blocks most first."""
        spared = {}
        for barrier in self.barriers.between(start, end):
            corners = set(barrier.corners)
            spared[barrier.what] = {
                line for line in lines if corners.isdisjoint(line) and clears(line, [barrier])
            }
        left, blockers = set(lines), []
        while left:
            blockers.append(min(spared, key=lambda what: len(spared[what] & left)))
            left &= spared.pop(blockers[-1])
        return blockers


@board_cache(small=16, large=2)
def corner_sight_on(board: Board) -> CornerSight:
    return CornerSight(board)
