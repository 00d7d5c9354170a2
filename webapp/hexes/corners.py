"""Lines of sight from a corner of one hex to a corner of another."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from webapp.hexes.barriers import Line, Point, barriers_on, first_clear
from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import Memo, board_cache

_MORE = 12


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
        self._free_corners = Memo(self.barriers.free_corners, 1024)
        self.is_clear = Memo(self._is_clear, 4096)
        """By the two hexes."""

    def _usable_lines(self, start: int, end: int) -> Iterator[Line]:
        opaque, find = self.barriers.opaque, self.barriers.free_corners
        if start in opaque or end in opaque:
            return product(find(start, (start, end)), find(end, (start, end)))
        return product(self._free_corners[start], self._free_corners[end])

    def _is_clear(self, ends: tuple[int, int]) -> bool:
        seen, near = self.barriers.glances[ends]
        if seen in ("blocked", "from corners"):
            return seen != "blocked"
        if near is not None:
            return bool(first_clear(self._usable_lines(*ends), near))
        # In a maze every line is soon blocked, so the barriers are found only as far as one gets.
        near = [*islice(rest := self.barriers.between(*ends), _MORE)]
        while first_clear(self._usable_lines(*ends), near):
            if not (more := [*islice(rest, _MORE + len(near))]):
                return True
            near += more
        return False

    def view(self, start: int, end: int) -> View:
        usable = sorted(self._usable_lines(start, end), key=_length)
        clear = first_clear(usable, [*self.barriers.between(start, end)])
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
                line for line in lines if corners.isdisjoint(line) and first_clear([line], [barrier])
            }
        left, blockers = set(lines), []
        while left:
            blockers.append(min(spared, key=lambda what: len(spared[what] & left)))
            left &= spared.pop(blockers[-1])
        return blockers


@board_cache(small=16, large=2)
def corner_sight_on(board: Board) -> CornerSight:
    return CornerSight(board)
