"""Lines of sight from any point of one hex to any point of another.

Take the lines that run within 30° of one of the six headings. To all of them a hex is as wide as its diagonal
across that heading, and they meet hexes in the order of those diagonals. So the lines through two hexes are a
convex set, a *beam*, which each barrier on the way cuts into those that pass on its left and on its right.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from typing import NamedTuple

from webapp.hexes.barriers import CORNERS, Barrier, Barriers, Point, clears
from webapp.hexes.board import Wall

Equation = tuple[int, int, int]
"""A line with a direction. `ax + by + c` is above 0 on its right."""
Beam = list[Equation]
"""The corners of a convex set of lines, in order. Only those strictly inside count, so grazing blocks."""

_LEFT, _RIGHT = -1, 1


class BeamView(NamedTuple):
    """A clear line between two hexes or, with none, that between their centres and what blocks them all."""

    bearings: tuple[int, int] = (0, 0)
    """Of its end from each hex's centre, in degrees clockwise from the top of the board."""
    spans: tuple[int, int] = (0, 0)
    """How far out each end is, in hundredths of the way to a corner."""
    blockers: Sequence[int | Wall] = ()


def _side(line: Equation, point: Point) -> int:
    return line[0] * point[0] + line[1] * point[1] + line[2]


def _keeping(beam: Beam, point: Point, side: int) -> Beam:
    """The part of a beam that has the point on that side."""
    sides = [side * _side(line, point) for line in beam]
    if max(sides, default=0) <= 0:
        return []
    kept = []
    for index, (line, here) in enumerate(zip(beam, sides, strict=True)):
        if (before := sides[index - 1]) * here < 0:
            a, b, c = (abs(here) * i + abs(before) * j for i, j in zip(beam[index - 1], line, strict=True))
            common = gcd(a, b, c)
            kept.append((a // common, b // common, c // common))
        if here >= 0:
            kept.append(line)
    return kept


def _ends(middle: Point, to_right: Point) -> tuple[Point, Point]:
    (x, y), (dx, dy) = middle, to_right
    return (x - dx, y - dy), (x + dx, y + dy)


class _Heading:
    """The directions between those of one corner and the next."""

    def __init__(self, corner: int) -> None:
        self.right_corner = (corner + 2) % 6
        self._limits = (x1, y1), (x2, y2) = CORNERS[corner], CORNERS[(corner + 1) % 6]
        self._ahead, self._to_right = (x1 + x2, y1 + y2), CORNERS[self.right_corner]

    def _level(self, point: Point) -> int:
        return self._ahead[0] * point[0] + 3 * self._ahead[1] * point[1]

    def _beam(self, start: Point, end: Point) -> Beam:
        (left, right), (first, last) = _ends(start, self._to_right), self._limits
        outermost = (left, first), (left, last), (right, last), (right, first)
        beam = [(-dy, dx, dy * x - dx * y) for (x, y), (dx, dy) in outermost]
        left, right = _ends(end, self._to_right)
        return _keeping(_keeping(beam, left, _LEFT), right, _RIGHT)

    def _width(self, barrier: Barrier) -> tuple[Point, Point]:
        dx, dy = barrier.half or self._to_right
        is_to_right = self._ahead[0] * dy > self._ahead[1] * dx
        return _ends((barrier.x, barrier.y), (dx, dy) if is_to_right else (-dx, -dy))

    def clear_beams(self, start: Point, end: Point, barriers: Iterable[Barrier]) -> list[Beam]:
        near, far = self._level(start), self._level(end)
        if near >= far or not (whole := self._beam(start, end)):
            return []
        beams = [whole]
        for barrier in barriers:
            if near < self._level((barrier.x, barrier.y)) < far:
                left, right = self._width(barrier)
                parts = ((_keeping(beam, left, _RIGHT), _keeping(beam, right, _LEFT)) for beam in beams)
                if not (beams := [part for pair in parts for part in pair if part]):
                    break
        return beams

    def crossing(self, beam: Beam, centre: Point) -> float:
        """Where a line in the middle of a beam crosses a hex's diagonal, from -1 on the left to 1."""
        left, right = _ends(centre, self._to_right)
        each = [(_side(it, left) + _side(it, right)) / (_side(it, left) - _side(it, right)) for it in beam]
        return sum(each) / len(each)


_HEADINGS = [*map(_Heading, range(6))]


def sees(barriers: Barriers, start: int, end: int) -> bool:
    """A line may touch no barrier. The two hexes themselves never block it."""
    centres = barriers.centre(start), barriers.centre(end)
    return start == end or any(it.clear_beams(*centres, barriers.between(start, end)) for it in _HEADINGS)


def view(barriers: Barriers, start: int, end: int) -> BeamView:
    centres, near = (barriers.centre(start), barriers.centre(end)), list(barriers.between(start, end))

    def beams_past(some: list[Barrier]) -> Iterator[tuple[_Heading, Beam]]:
        return ((heading, beam) for heading in _HEADINGS for beam in heading.clear_beams(*centres, some))

    if clears(centres, near):
        return BeamView()
    for heading, beam in beams_past(near):
        crossings = [heading.crossing(beam, centre) for centre in centres]
        first, last = (barriers.bearing((heading.right_corner + 3 * (it < 0)) % 6) for it in crossings)
        return BeamView((first, last), (round(100 * abs(crossings[0])), round(100 * abs(crossings[1]))))
    for barrier in near[::-1]:  # Only those that are needed are named, and the nearest for choice.
        if not any(beams_past(others := [it for it in near if it is not barrier])):
            near = others
    return BeamView(blockers=[barrier.what for barrier in near])
