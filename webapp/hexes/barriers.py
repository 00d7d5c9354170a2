"""What blocks a line of sight between two hexes, in whole numbers so that no rounding decides one.

Every layout is measured as if its hexes were flat-topped, in units that keep corners and the middles of
sides whole: x in quarters of a side, and y in quarters of the gap between two centres.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import board_cache

Point = tuple[int, int]
Line = tuple[Point, Point]

CORNERS: tuple[Point, ...] = ((2, -2), (4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2))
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
        spokes = (self.half, (-self.half[0], -self.half[1])) if self.half else CORNERS
        return [(self.x + dx, self.y + dy) for dx, dy in spokes]


def clears(line: Line, barriers: Iterable[Barrier]) -> bool:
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


class Barriers:
    def __init__(self, board: Board) -> None:
        self._grid = board.grid
        self._by_hex: defaultdict[int, list[Barrier]] = defaultdict(list)
        opaque = {symbol for symbol, terrain in board.legend.items() if terrain.blocks_sight}
        self.opaque = frozenset(place for place, symbol in enumerate(board.symbols) if symbol in opaque)
        for place in sorted(self.opaque):
            self._add(place, Barrier(place, *self.centre(place)))
        for wall in sorted(board.walls):
            self._add(wall[0], self._thin_wall(wall))
        self.all = [barrier for barriers in self._by_hex.values() for barrier in barriers]

    def _add(self, place: int, barrier: Barrier) -> None:
        q, r = self._grid.axials[place]
        self._by_hex[q * _COLUMN + r].append(barrier)

    def _thin_wall(self, wall: Wall) -> Barrier:
        (x1, y1), (x2, y2) = set(self.corners(wall[0])) & set(self.corners(wall[1]))
        return Barrier(wall, (x1 + x2) // 2, (y1 + y2) // 2, ((x1 - x2) // 2, (y1 - y2) // 2))

    def centre(self, place: int) -> Point:
        q, r = self._grid.axials[place]
        return 6 * q, 4 * r + 2 * q

    def corners(self, place: int) -> list[Point]:
        x, y = self.centre(place)
        return [(x + dx, y + dy) for dx, dy in CORNERS]

    def bearing(self, corner: int) -> int:
        """Of the nth corner from its hex's centre, in degrees clockwise from the top of the board."""
        return 60 * corner + (30 if self._grid.is_flat_topped else 0)

    def place_at(self, centre: Point) -> int | None:
        q = centre[0] // 6
        return self._grid.by_axial.get((q, (centre[1] - 2 * q) // 4))

    def on(self, place: int) -> list[Barrier]:
        """A thin wall is on the first of its two hexes."""
        q, r = self._grid.axials[place]
        return self._by_hex.get(q * _COLUMN + r, [])

    def between(self, start: int, end: int) -> Iterator[Barrier]:
        """All that any line between the two hexes could touch, from the start onward."""
        (q, r), (end_q, end_r) = self._grid.axials[start], self._grid.axials[end]
        by_hex, origin, run = self._by_hex, q * _COLUMN + r, (end_q - q, end_r - r)
        for offset in _kept_band(*run) if abs(run[0]) + abs(run[1]) <= _LONGEST_KEPT_BAND else _band(*run):
            if origin + offset in by_hex:
                for barrier in by_hex[origin + offset]:
                    if barrier.what != start and barrier.what != end:
                        yield barrier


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


@board_cache(small=16, large=2)
def barriers_on(board: Board) -> Barriers:
    return Barriers(board)
