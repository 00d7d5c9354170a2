"""What blocks a line of sight between two hexes, in whole numbers so that no rounding decides one.

Every layout is measured as if its hexes were flat-topped, in units that keep corners and the middles of
sides whole: x in quarters of a side, and y in quarters of the gap between two centres.
"""

from bisect import bisect
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain, compress, count, islice
from operator import attrgetter
from typing import Literal, NamedTuple

from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import Memo, board_cache
from webapp.hexes.grid import AXIAL_STEPS
from webapp.hexes.lazy import cached_property

Point = tuple[int, int]
Line = tuple[Point, Point]

CORNERS: tuple[Point, ...] = ((2, -2), (4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2))
"""Clockwise from the top right."""
_FEW = 12
"""Barriers to look at first. In a maze every line is soon blocked, so the rest are seldom needed."""
_MOST_TRIED = 32
"""On a board with no more barriers, trying each is quicker than walking the strip between two hexes."""
_COLUMN = 1 << 12
"""Packs an axial pair into one number, so that an offset is one addition."""
_AROUND = [q * _COLUMN + r for q, r in ((0, 0), *AXIAL_STEPS)]
_NO_POINTS: frozenset[Point] = frozenset()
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
        _, x, y, _ = self
        return [(x + dx, y + dy) for dx, dy in spokes]


def first_clear(lines: Iterable[Line], barriers: Iterable[Barrier]) -> Line | None:
    """Of lines whose ends touch none of them.

    A line touches one if it passes within half that one's width of its middle, which lies between its ends.
    """
    likeliest = [*barriers]
    for line in lines:
        (x, y), (end_x, end_y) = line
        dx, dy = end_x - x, end_y - y
        run, rise = abs(dx), abs(dy)
        half_a_hex = 2 * (rise + (run if run > rise else rise))
        for barrier in likeliest:
            _, at_x, at_y, half = barrier
            width = abs(dx * half[1] - dy * half[0]) if half else half_a_hex
            if -width <= dx * (at_y - y) - dy * (at_x - x) <= width and (
                0 < dx * (at_x - x) + 3 * dy * (at_y - y) < dx * dx + 3 * dy * dy
            ):
                if barrier is not likeliest[0]:  # What blocks one line mostly blocks the next.
                    likeliest.remove(barrier)
                    likeliest.insert(0, barrier)
                break
        else:
            return line
    return None


Glance = Literal["blocked", "unsure", "from points", "from corners"]
"""What is plain without trying lines: that none is clear, or that one is, between points or even corners."""


def _at_a_glance(start: Point, end: Point, barriers: Iterable[Barrier]) -> tuple[Glance, list[Barrier]]:
    """For the hexes with these centres, with the barriers that lie by the strip between them.

    No line is clear if a hex lies squarely between. One is clear if it can run along the strip past all the
    barriers, and it joins two corners if it is an edge of the strip.
    """
    (x, y), (end_x, end_y) = start, end
    dx, dy = end_x - x, end_y - y
    run, rise = abs(dx), abs(dy)
    half_a_hex, far = 2 * (rise + (run if run > rise else rise)), dx * dx + 3 * dy * dy
    middle, a_hex = dx * y - dy * x, 2 * half_a_hex
    first, last = middle - a_hex, middle + a_hex
    near: list[Barrier] = []
    left, right, is_left_open, is_right_open = -half_a_hex, half_a_hex, True, True
    for barrier in barriers:
        _, at_x, at_y, half = barrier
        if not first <= (aside := dx * at_y - dy * at_x) <= last:
            continue
        aside, along = aside - middle, dx * (at_x - x) + 3 * dy * (at_y - y)
        if 0 < along < far or (half and -a_hex <= along <= far + a_hex):
            width = abs(dx * half[1] - dy * half[0]) if half else half_a_hex
            if aside > 0:
                right = aside - width if aside - width < right else right
            elif aside or half:
                left = aside + width if aside + width > left else left
            else:
                return "blocked", near
            near.append(barrier)
            slack = half_a_hex - width
        elif abs(aside) >= half_a_hex and -2 * a_hex <= along <= far + 2 * a_hex:
            slack = 0  # It is behind one of the two, but may touch a corner.
        else:
            continue
        is_left_open, is_right_open = is_left_open and aside > -slack, is_right_open and aside < slack
    return (
        "from corners" if is_left_open or is_right_open else "from points" if left < right else "unsure",
        near,
    )


class Barriers:
    def __init__(self, board: Board) -> None:
        self._grid, self._walls = board.grid, board.walls
        opaque = {symbol for symbol in set(board.symbols) if board.legend[symbol].blocks_sight}
        self.opaque = frozenset(compress(count(), map(opaque.__contains__, board.symbols)) if opaque else ())
        self._are_few = len(self.opaque) + len(self._walls) <= _MOST_TRIED
        self.centre = Memo(self._centre, 1024).__getitem__
        self.glances = Memo(self._glance, 1024)
        """By two hexes, and with all the barriers that a line between them could touch if those are few."""

    def __bool__(self) -> bool:
        return bool(self.opaque or self._walls)

    @cached_property
    def _by_hex(self) -> dict[int, list[Barrier]]:
        axials, found = self._grid.axials, {}
        for place in self.opaque:
            q, r = axials[place]
            found[q * _COLUMN + r] = [Barrier(place, 6 * q, 4 * r + 2 * q)]
        for wall in sorted(self._walls):
            q, r = axials[wall[0]]
            found.setdefault(q * _COLUMN + r, []).append(self._thin_wall(wall))
        return found

    def _thin_wall(self, wall: Wall) -> Barrier:
        (x1, y1), (x2, y2) = self.centre(wall[0]), self.centre(wall[1])
        return Barrier(wall, (x1 + x2) // 2, (y1 + y2) // 2, ((y1 - y2) // 2, (x2 - x1) // 6))

    def _centre(self, place: int) -> Point:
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
        run_q, run_r = end_q - q, end_r - r
        band = (_kept_band if abs(run_q) + abs(run_r) <= _LONGEST_KEPT_BAND else _band)(run_q, run_r)
        found = chain.from_iterable(filter(None, map(self._by_hex.get, map((q * _COLUMN + r).__add__, band))))
        if start in self.opaque or end in self.opaque:
            return (it for it in found if it.what != start and it.what != end)
        return found

    @cached_property
    def _left_to_right(self) -> tuple[list[Barrier], list[int]]:
        """With the x of each."""
        found = sorted(chain.from_iterable(self._by_hex.values()), key=attrgetter("x"))
        return found, [it.x for it in found]

    def _glance(self, ends: tuple[int, int]) -> tuple[Glance, list[Barrier] | None]:
        start, end = ends
        one, other, is_all = self.centre(start), self.centre(end), True
        if self._are_few and start not in self.opaque and end not in self.opaque:
            (every, xs), (low, high) = self._left_to_right, (one, other) if one < other else (other, one)
            some = every[bisect(xs, low[0] - 9) : bisect(xs, high[0] + 8)]
        else:
            is_all = len(some := [*islice(self.between(start, end), _FEW)]) < _FEW
        seen, near = _at_a_glance(one, other, some) if some and start != end else ("from corners", [])
        return (seen, near) if is_all or seen == "blocked" else ("unsure", None)

    def free_corners(self, place: int, harmless: Container[int | Wall] = ()) -> list[Point]:
        """Those that touch no barrier."""
        q, r = self._grid.axials[place]
        x, y, touched = 6 * q, 4 * r + 2 * q, _NO_POINTS
        for offset in _AROUND:
            for barrier in self._by_hex.get(q * _COLUMN + r + offset, ()):
                if barrier.what not in harmless:
                    touched |= _touched(barrier.x - x, barrier.y - y, barrier.half)
        return [(x + it[0], y + it[1]) for it in CORNERS if it not in touched]


@cache
def _touched(x: int, y: int, half: Point | None) -> frozenset[Point]:
    """The corners of a barrier near the origin."""
    return frozenset(Barrier(0, x, y, half).corners)


def _band(run_q: int, run_r: int) -> Iterator[int]:
    """The packed offsets of the hexes that touch the strip which a hex sweeps as it slides this far."""
    return chain.from_iterable(_rows_across(run_q, run_r))


def _rows_across(run_q: int, run_r: int) -> Iterator[range]:
    is_steep = abs(run_r) > abs(run_q)
    far, aside = (run_r, run_q) if is_steep else (run_q, run_r)
    step, side_step = (1, _COLUMN) if is_steep else (_COLUMN, 1)
    span = abs(far) or 1
    width = 2 * max(abs(far - aside), abs(far + 2 * aside), abs(2 * far + aside), 2)
    for along in range(-1, span + 2):
        level, onward = 3 * along * aside, along * (step if far > 0 else -step)
        first, last = -((width - level) // (3 * span)), (level + width) // (3 * span)
        yield range(onward + first * side_step, onward + last * side_step + 1, side_step)


@cache
def _kept_band(run_q: int, run_r: int) -> tuple[int, ...]:
    return tuple(_band(run_q, run_r))


@board_cache(small=16, large=2)
def barriers_on(board: Board) -> Barriers:
    return Barriers(board)
