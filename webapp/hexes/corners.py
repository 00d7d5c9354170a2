"""Corner-to-corner lines of sight, in whole numbers so that no rounding decides one.

Every layout is measured as if its hexes were flat-topped, in units that keep corners and the middles of
sides whole: x in quarters of a side, and y in quarters of the gap between two centres.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product, tee
from typing import NamedTuple

from webapp.hexes.board import Board, Wall

Point = tuple[int, int]
Line = tuple[Point, Point]

_CORNERS: tuple[Point, ...] = ((2, -2), (4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2))
"""Clockwise from the top right."""
_COLUMN = 1 << 12
"""Packs an axial pair into one number, so that an offset is one addition."""
_LONGEST_KEPT_BAND = 24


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


class View(NamedTuple):
    """The shortest clear line between two hexes or, with none, the shortest line and what blocks them all."""

    bearings: tuple[int, int]
    """Of its corner from each hex's centre, in degrees clockwise from the top of the board."""
    blockers: list[int | Wall]


def _clears(line: Line, barriers: Iterable[Barrier]) -> bool:
    """For a line whose ends touch none of them.

    It touches one if it passes within half that one's width of its middle, which lies between its ends.
    """
    (x, y), (end_x, end_y) = line
    dx, dy = end_x - x, end_y - y
    half_a_hex = 2 * (abs(dy) + max(abs(dx), abs(dy)))
    for _, at_x, at_y, half in barriers:
        width = abs(dx * half[1] - dy * half[0]) if half else half_a_hex
        is_near = -width <= dx * (at_y - y) - dy * (at_x - x) <= width
        if is_near and 0 < dx * (at_x - x) + 3 * dy * (at_y - y) < dx * dx + 3 * dy * dy:
            return False
    return True


def _length(line: Line) -> int:
    (x, y), (end_x, end_y) = line
    return (end_x - x) ** 2 + 3 * (end_y - y) ** 2


class CornerSight:
    """A line may touch no barrier, even at its own two corners. The two hexes themselves never block it."""

    def __init__(self, board: Board) -> None:
        self._grid = board.grid
        self._by_hex: defaultdict[int, list[Barrier]] = defaultdict(list)
        self._touching: defaultdict[Point, set[int | Wall]] = defaultdict(set)
        opaque = {symbol for symbol, terrain in board.legend.items() if terrain.blocks_sight}
        self._opaque = frozenset(place for place, symbol in enumerate(board.symbols) if symbol in opaque)
        self._usable_corners = cache(self._find_usable_corners)
        for place in sorted(self._opaque):
            self._add(place, Barrier(place, *self._centre(place)))
        for wall in sorted(board.walls):
            self._add(wall[0], self._thin_wall(wall))

    def _add(self, place: int, barrier: Barrier) -> None:
        q, r = self._grid.axials[place]
        self._by_hex[q * _COLUMN + r].append(barrier)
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

    def _find_usable_corners(self, place: int, harmless: frozenset[int]) -> list[Point]:
        corners = self._corners(place)
        return [corner for corner in corners if harmless.issuperset(self._touching.get(corner, ()))]

    def _barriers(self, start: int, end: int) -> Iterator[Barrier]:
        """All that any line between the two hexes could touch, from the start onward."""
        (q, r), (end_q, end_r) = self._grid.axials[start], self._grid.axials[end]
        by_hex, origin, run = self._by_hex, q * _COLUMN + r, (end_q - q, end_r - r)
        for offset in _kept_band(*run) if abs(run[0]) + abs(run[1]) <= _LONGEST_KEPT_BAND else _band(*run):
            if origin + offset in by_hex:
                for barrier in by_hex[origin + offset]:
                    if barrier.what != start and barrier.what != end:
                        yield barrier

    def _clear_lines(self, start: int, end: int) -> Iterator[Line]:
        own = self._opaque & {start, end}
        starts, ends = self._usable_corners(start, own), self._usable_corners(end, own)
        # In a maze every line is soon blocked, so the barriers are found only as far as one gets.
        ahead = tee(self._barriers(start, end), len(starts) * len(ends))
        for line, barriers in zip(product(starts, ends), ahead, strict=True):
            if _clears(line, barriers):
                yield line

    def is_clear(self, start: int, end: int) -> bool:
        return not self._by_hex or any(self._clear_lines(start, end))

    def view(self, start: int, end: int) -> View:
        clear = list(self._clear_lines(start, end))
        lines = clear or list(product(self._corners(start), self._corners(end)))
        first, last = min(lines, key=_length)
        bearings = self._bearing(start, first), self._bearing(end, last)
        return View(bearings, [] if clear else self._blockers(start, end, lines))

    def _bearing(self, place: int, corner: Point) -> int:
        return 60 * self._corners(place).index(corner) + (30 if self._grid.is_flat_topped else 0)

    def _blockers(self, start: int, end: int, lines: list[Line]) -> list[int | Wall]:
        """Enough to block every line, the one that blocks most first."""
        spared = {}
        for barrier in self._barriers(start, end):
            corners = set(barrier.corners)
            spared[barrier.what] = {
                line for line in lines if corners.isdisjoint(line) and _clears(line, [barrier])
            }
        left, blockers = set(lines), []
        while left:
            blockers.append(min(spared, key=lambda what: len(spared[what] & left)))
            left &= spared.pop(blockers[-1])
        return blockers


def _band(run_q: int, run_r: int) -> Iterator[int]:
    """The packed offsets of the hexes that touch the strip which a hex sweeps as it slides this far."""
    is_steep = abs(run_r) > abs(run_q)
    far, aside = (run_r, run_q) if is_steep else (run_q, run_r)
    step, side_step = (1, _COLUMN) if is_steep else (_COLUMN, 1)
    span = abs(far) or 1
    width = 2 * max(abs(far - aside), abs(far + 2 * aside), abs(2 * far + aside), 2)
    for along in range(-1, span + 2):
        level, onward = 3 * along * aside, along * (step if far > 0 else -step)
        for across in range(-((width - level) // (3 * span)), (level + width) // (3 * span) + 1):
            yield onward + across * side_step


@cache
def _kept_band(run_q: int, run_r: int) -> tuple[int, ...]:
    return tuple(_band(run_q, run_r))


@lru_cache(maxsize=16)
def corner_sight_on(board: Board) -> CornerSight:
    return CornerSight(board)
