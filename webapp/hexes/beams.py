"""Lines of sight from any point of one hex to any point of another.

Take the lines that run within 30° of one of the six headings. To all of them a hex is as wide as its diagonal
across that heading, and they meet hexes in the order of those diagonals. So the lines through two hexes are a
convex set, a *beam*, which each barrier on the way cuts into those that pass on its left and on its right.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import add, sub
from statistics import fmean
from typing import NamedTuple

from webapp.hexes.barriers import CORNERS, Barrier, Barriers, Point, first_clear
from webapp.hexes.board import Wall

Equation = tuple[int, int, int]
"""A line with a direction. `ax + by + c` is above 0 on its right."""
Beam = list[Equation]
"""The corners of a convex set of lines, in order. Only those strictly inside count, so grazing blocks."""

_LEFT, _RIGHT = -1, 1
_HALF = 16
"""Half of a diagonal, as `has_gap` measures across a heading."""
_APOTHEM = math.sqrt(3) / 2
_SPOKES = [cmath.rect(1, math.radians(60 * corner - 30)) for corner in range(6)]
"""From a centre toward the middle of each side."""


class BeamView(NamedTuple):
    """A clear line between two hexes or, with none, that between their centres and what blocks them all."""

    bearings: tuple[int, int]
    """Of where it leaves each hex, from that one's centre, in degrees clockwise from the top of the board."""
    spans: tuple[int, int]
    """How far out each of those is, in hundredths of the distance to a corner."""
    blockers: list[int | Wall]


def _side(line: Equation, point: Point) -> int:
    return line[0] * point[0] + line[1] * point[1] + line[2]


def _keeping(beam: Beam, point: Point, side: int) -> Beam:
    """The part of a beam that has the point on that side."""
    x, y = point
    sides = [side * (a * x + b * y + c) for a, b, c in beam]
    if not sides or max(sides) <= 0:
        return []
    if min(sides) >= 0:
        return beam
    kept = []
    last, before = beam[-1], sides[-1]
    for line, here in zip(beam, sides, strict=True):
        if before * here < 0:
            (a, b, c), (d, e, f), i, j = last, line, abs(here), abs(before)
            a, b, c = i * a + j * d, i * b + j * e, i * c + j * f
            common = math.gcd(a, b, c)
            kept.append((a // common, b // common, c // common))
        if here >= 0:
            kept.append(line)
        last, before = line, here
    return kept


def _ends(middle: Point, to_right: Point) -> tuple[Point, Point]:
    (x, y), (dx, dy) = middle, to_right
    return (x - dx, y - dy), (x + dx, y + dy)


def _to_scale(point: Point) -> complex:
    """For drawing, with a hex's side as 1."""
    return complex(point[0], math.sqrt(3) * point[1]) / 4


def _way_out(inside: complex, run: complex) -> complex:
    """Where a line from inside a hex crosses its outline, both measured from its centre."""
    times = [(_APOTHEM - (inside / it).real) / speed for it in _SPOKES if (speed := (run / it).real) > 0]
    return inside + run * min(times)


class _Heading:
    """The directions between those of one corner and the next."""

    def __init__(self, corner: int) -> None:
        self._limits = (x1, y1), (x2, y2) = CORNERS[corner], CORNERS[(corner + 1) % 6]
        self._ahead, self._to_right = (x1 + x2, y1 + y2), CORNERS[(corner + 2) % 6]

    def _level(self, point: Point) -> int:
        return self._ahead[0] * point[0] + 3 * self._ahead[1] * point[1]

    def can_join(self, x: int, y: int) -> bool:
        """Whether any of its lines passes through one hex and then another that is this far off."""
        ((x1, y1), (x2, y2)), (dx, dy) = self._limits, self._to_right
        is_within = x1 * (y + 2 * dy) > y1 * (x + 2 * dx) and x2 * (y - 2 * dy) < y2 * (x - 2 * dx)
        return is_within and self._level((x, y)) > 0

    def _leaving(self, start: Point) -> Beam:
        (left, right), (first, last) = _ends(start, self._to_right), self._limits
        outermost = (left, first), (left, last), (right, last), (right, first)
        return [(-dy, dx, dy * x - dx * y) for (x, y), (dx, dy) in outermost]

    def _beam(self, start: Point, end: Point) -> Beam:
        left, right = _ends(end, self._to_right)
        return _keeping(_keeping(self._leaving(start), left, _LEFT), right, _RIGHT)

    def _width(self, barrier: Barrier) -> tuple[Point, Point]:
        dx, dy = barrier.half or self._to_right
        is_to_right = self._ahead[0] * dy > self._ahead[1] * dx
        return _ends((barrier.x, barrier.y), (dx, dy) if is_to_right else (-dx, -dy))

    def _passing(self, beams: list[Beam], barrier: Barrier) -> list[Beam]:
        left, right = self._width(barrier)
        parts = []
        for beam in beams:
            parts.append(on_left := _keeping(beam, left, _RIGHT))
            if on_left is not beam:
                parts.append(_keeping(beam, right, _LEFT))
        return [*filter(None, parts)]

    def clear_beams(self, start: Point, end: Point, barriers: Iterable[Barrier]) -> list[Beam]:
        near, far = self._level(start), self._level(end)
        beams = [self._beam(start, end)]
        for barrier in barriers:
            if near < self._level((barrier.x, barrier.y)) < far and not (
                beams := self._passing(beams, barrier)
            ):
                break
        return beams

    def has_gap(self, start: Point, end: Point, barriers: Iterable[Barrier]) -> bool | None:
        """Whether any beam is clear, without working one out. None if it comes to a thin wall.

        A hex is as wide as the whole beam, so it can be passed on one side only. Each two points that a line
        must keep on opposite sides then bound its slope.
        """
        (x, y), (ahead_x, ahead_y), dx, dy = start, self._ahead, end[0] - start[0], end[1] - start[1]
        far, aside = ahead_x * dx + 3 * ahead_y * dy, ahead_x * dy - ahead_y * dx
        lefts, rights = [(0, -_HALF), (far, aside - _HALF)], [(0, _HALF), (far, aside + _HALF)]
        least, most = max(-1 / 3, (aside - 2 * _HALF) / far), min(1 / 3, (aside + 2 * _HALF) / far)
        for _, at_x, at_y, half in barriers:
            if half:
                return None
            level = ahead_x * (at_x - x) + 3 * ahead_y * (at_y - y)
            across = ahead_x * (at_y - y) - ahead_y * (at_x - x)
            if not (0 < level < far and abs(offset := across * far - aside * level) < 2 * _HALF * far):
                continue
            side, own, others = (_LEFT, lefts, rights) if offset < 0 else (_RIGHT, rights, lefts)
            own.append((level, tip := across - side * _HALF))
            for other_level, other in others:
                if other_level != level:  # Hexes on one level leave a gap between them.
                    slope = (tip - other) / (level - other_level)
                    if side * (level - other_level) > 0:
                        most = slope if slope < most else most
                    elif slope > least:
                        least = slope
            if least >= most:
                return False
        return True

    def _crossed(self, beam: Beam, middle: Point) -> list[Point]:
        """The centres of the hexes that a beam meets in one row across the heading, 3 sides apart."""
        (x, y), (dx, dy) = middle, self._to_right
        sides = [-(a * x + b * y + c) / (a * dx + b * dy) for a, b, c in beam]
        nths = range(math.floor((min(sides) - 1) / 3) + 1, math.ceil((max(sides) + 1) / 3))
        return [(x + 3 * nth * dx, y + 3 * nth * dy) for nth in nths]

    def sweep(self, barriers: Barriers, start: Point, radius: int) -> Iterator[int]:
        """The hexes that its lines come to, a row at a time. There are two rows to a hex."""
        beams, near = [self._leaving(start)], self._level(start)
        dx, dy = map(add, self._limits[1], self._to_right)
        for row in range(2 * radius + 1):
            middle = start[0] + row * dx, start[1] + row * dy
            onward = []
            for beam in beams:
                places = [at for at in map(barriers.place_at, self._crossed(beam, middle)) if at is not None]
                yield from places
                parts = [beam]
                for barrier in (it for at in places for it in barriers.on(at)):
                    if self._level((barrier.x, barrier.y)) > near:
                        parts = self._passing(parts, barrier)
                onward += parts
            beams = onward

    def crossing(self, beam: Beam, centre: Point) -> complex:
        """Where a line in the middle of a beam crosses a hex's diagonal."""
        left, right = _ends(centre, self._to_right)
        share = fmean([(side := _side(line, left)) / (side - _side(line, right)) for line in beam])
        return _to_scale(left) * (1 - share) + _to_scale(right) * share


_HEADINGS = [*map(_Heading, range(6))]


@lru_cache(maxsize=1024)
def _headings_for(dx: int, dy: int) -> list[_Heading]:
    return [it for it in _HEADINGS if it.can_join(dx, dy)]


def sees(barriers: Barriers, start: int, end: int) -> bool:
    """A line may touch no barrier. The two hexes themselves never block it."""
    seen, near = barriers.glances[start, end]
    if seen != "unsure":
        return seen != "blocked"
    first, last = barriers.centre(start), barriers.centre(end)
    for heading in _headings_for(last[0] - first[0], last[1] - first[1]):
        has_gap = heading.has_gap(first, last, near or barriers.between(start, end))
        if heading.clear_beams(first, last, barriers.between(start, end)) if has_gap is None else has_gap:
            return True
    return start == end


def field_of_view(barriers: Barriers, start: int, radius: int) -> set[int]:
    """Every hex within the radius that sees the start, and some that lie just behind a thin wall."""
    return {at for it in _HEADINGS for at in it.sweep(barriers, barriers.centre(start), radius)}


def view(barriers: Barriers, start: int, end: int) -> BeamView:
    centres, (_, near) = (barriers.centre(start), barriers.centre(end)), barriers.glances[end, start]
    if near is None or not sees(barriers, end, start):  # A glance may stop at the first that blocks.
        near = [*barriers.between(start, end)]

    def beams_past(some: list[Barrier]) -> Iterator[tuple[_Heading, Beam]]:
        headings = _headings_for(*map(sub, centres[1], centres[0]))
        return ((heading, beam) for heading in headings for beam in heading.clear_beams(*centres, some))

    def drawn(first: complex, last: complex, blockers: list[Barrier]) -> BeamView:
        one = _way_out(first - _to_scale(centres[0]), last - first)
        other = _way_out(last - _to_scale(centres[1]), first - last)
        turn = 60 + barriers.bearing(0)  # The first corner has a phase of -60°.
        bearings = [round(math.degrees(cmath.phase(it)) + turn) % 360 for it in (one, other)]
        spans = round(100 * abs(one)), round(100 * abs(other))
        return BeamView((bearings[0], bearings[1]), spans, [barrier.what for barrier in blockers])

    if first_clear([centres], near):
        return drawn(_to_scale(centres[0]), _to_scale(centres[1]), [])
    for heading, beam in beams_past(near):
        return drawn(heading.crossing(beam, centres[0]), heading.crossing(beam, centres[1]), [])
    for barrier in near[::-1]:  # Only those that are needed are named, and the nearest for choice.
        if not any(beams_past(others := [it for it in near if it is not barrier])):
            near = others
    return drawn(_to_scale(centres[0]), _to_scale(centres[1]), near)
