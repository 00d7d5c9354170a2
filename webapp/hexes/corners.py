"""Corner-to-corner lines of sight, in whole numbers so that no rounding decides one.

Every layout is measured as if its hexes were flat-topped, in units that keep corners and the middles of
sides whole: x in quarters of a side, and y in quarters of the gap between two centres.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from webapp.hexes.board import Board, Wall

Point = tuple[int, int]
Line = tuple[int, int, int, int, int]
"""Where it starts (x, y), how far it runs (dx, dy), and half a hex's width across it, as a cross product."""

_CORNERS: tuple[Point, ...] = ((2, -2), (4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2))
"""Clockwise from the top right."""


class Barrier(NamedTuple):
    """A hex that blocks sight, or a thin wall."""

    what: int | Wall
    x: int
    y: int
    half: Point | None = None
    """From a thin wall's middle to one of its ends."""

    @property
    def corners(self) -> list[Point]:
        spokes = (self.half, (-self.half[0], -self.half[1])) if self.half else _CORNERS
        return [(self.x + dx, self.y + dy) for dx, dy in spokes]

    def spares(self, lines: list[Line]) -> list[Line]:
        """Of lines that end clear of it, those that pass to one side or do not come level with its middle."""
        _, at_x, at_y, half = self
        return [
            (x, y, dx, dy, width)
            for x, y, dx, dy, width in lines
            if abs(dx * (at_y - y) - dy * (at_x - x)) > (abs(dx * half[1] - dy * half[0]) if half else width)
            or not 0 < dx * (at_x - x) + 3 * dy * (at_y - y) < dx * dx + 3 * dy * dy
        ]


class View(NamedTuple):
    """The shortest clear line between two hexes or, with none, the shortest line and what blocks them all."""

    bearings: tuple[int, int]
    """Of its corner from each hex's centre, in degrees clockwise from the top of the board."""
    blockers: list[int | Wall]


def _ends(line: Line) -> tuple[Point, Point]:
    x, y, dx, dy, _ = line
    return (x, y), (x + dx, y + dy)


def _length(line: Line) -> int:
    return line[2] ** 2 + 3 * line[3] ** 2


@lru_cache(maxsize=4096)
def _half_width(dx: int, dy: int) -> int:
    return max(4 * abs(dy), 2 * abs(dx) + 2 * abs(dy))


def _lines(starts: list[Point], ends: list[Point]) -> list[Line]:
    return [
        (x, y, dx := end_x - x, dy := end_y - y, _half_width(dx, dy))
        for x, y in starts
        for end_x, end_y in ends
    ]


class CornerSight:
    """A line may touch no barrier, even at its own two corners. The two hexes themselves never block it."""

    def __init__(self, board: Board) -> None:
        self._grid = board.grid
        self._by_axial: defaultdict[tuple[int, int], list[Barrier]] = defaultdict(list)
        self._touching: defaultdict[Point, set[int | Wall]] = defaultdict(set)
        opaque = {symbol for symbol, terrain in board.legend.items() if terrain.blocks_sight}
        self._opaque = frozenset(place for place, symbol in enumerate(board.symbols) if symbol in opaque)
        self._usable_corners = cache(self._find_usable_corners)
        for place in sorted(self._opaque):
            self._add(place, Barrier(place, *self._centre(place)))
        for wall in sorted(board.walls):
            self._add(wall[0], self._thin_wall(wall))

    def _add(self, place: int, barrier: Barrier) -> None:
        self._by_axial[self._grid.axials[place]].append(barrier)
        for corner in barrier.corners:
            self._touching[corner].add(barrier.what)

    def _thin_wall(self, wall: Wall) -> Barrier:
        (x1, y1), (x2, y2) = set(self._corners(wall[0])) & set(self._corners(wall[1]))
        return Barrier(wall, (x1 + x2) // 2, (y1 + y2) // 2, ((x1 - x2) // 2, (y1 - y2) // 2))

    def _centre(self, place: int) -> Point:
        q, r = self._grid.axials[place]
        return 6 * q, 4 * r + 2 * q

    def _corners(self, place: int) -> list[Point]:
        x, y = self._centre(place)
        return [(x + dx, y + dy) for dx, dy in _CORNERS]

    def _barriers(self, start: int, end: int) -> Iterator[Barrier]:
        """All that any line between the two hexes could touch, from the start onward."""
        (q, r), (end_q, end_r) = self._grid.axials[start], self._grid.axials[end]
        find, run_q, run_r = self._by_axial.get, end_q - q, end_r - r
        for dq, dr in _short_band(run_q, run_r) if abs(run_q) + abs(run_r) < 24 else _band(run_q, run_r):
            for barrier in find((q + dq, r + dr), ()):
                if barrier.what != start and barrier.what != end:
                    yield barrier

    def _find_usable_corners(self, place: int, harmless: frozenset[int]) -> list[Point]:
        return [
            corner for corner in self._corners(place) if harmless.issuperset(self._touching.get(corner, ()))
        ]

    def _clear_lines(self, start: int, end: int, tries: int = 6) -> list[Line]:
        """From the first few usable corners of each hex."""
        own = self._opaque & {start, end}
        lines = _lines(self._usable_corners(start, own)[:tries], self._usable_corners(end, own)[:tries])
        for barrier in self._barriers(start, end):
            if not (lines := barrier.spares(lines)):
                break
        return lines

    def is_clear(self, start: int, end: int) -> bool:
        """In the open the first line tried will do."""
        return not self._by_axial or bool(self._clear_lines(start, end, 1) or self._clear_lines(start, end))

    def view(self, start: int, end: int) -> View:
        clear, every = self._clear_lines(start, end), _lines(self._corners(start), self._corners(end))
        first, last = _ends(min(clear or every, key=_length))
        bearings = self._bearing(start, first), self._bearing(end, last)
        return View(bearings, [] if clear else self._blockers(start, end, every))

    def _bearing(self, place: int, corner: Point) -> int:
        return 60 * self._corners(place).index(corner) + (30 if self._grid.is_flat_topped else 0)

    def _blockers(self, start: int, end: int, lines: list[Line]) -> list[int | Wall]:
        """Enough to block every line, the one that blocks most first."""
        spared = {}
        for barrier in self._barriers(start, end):
            corners = set(barrier.corners)
            apart = [line for line in lines if corners.isdisjoint(_ends(line))]
            spared[barrier.what] = set(barrier.spares(apart))
        left, blockers = set(lines), []
        while left:
            blockers.append(min(spared, key=lambda what: len(spared[what] & left)))
            left &= spared.pop(blockers[-1])
        return blockers


def _band(run_q: int, run_r: int) -> Iterator[tuple[int, int]]:
    """The hexes that touch the strip swept by a hex as it slides this far."""
    if abs(run_r) > abs(run_q):
        yield from ((q, r) for r, q in _band(run_r, run_q))
        return
    if run_q == 0:
        yield from ((q, r) for q in (-1, 0, 1) for r in (-1, 0, 1))
        return
    way, span = (1 if run_q > 0 else -1), abs(run_q)
    width = 2 * max(abs(run_q - run_r), abs(run_q + 2 * run_r), abs(2 * run_q + run_r))
    for along in range(-1, span + 2):
        level = 3 * along * run_r
        for r in range(-((width - level) // (3 * span)), (level + width) // (3 * span) + 1):
            yield way * along, r


@cache
def _short_band(run_q: int, run_r: int) -> tuple[tuple[int, int], ...]:
    return tuple(_band(run_q, run_r))


@lru_cache(maxsize=16)
def corner_sight_on(board: Board) -> CornerSight:
    return CornerSight(board)
