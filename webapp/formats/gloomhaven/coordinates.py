"""Both programs count hexes in odd-r: pointy tops, with odd rows shifted right."""

from webapp.hexes.grid import Axial


def axial(x: int, y: int) -> Axial:
    return x - y // 2, y


def turned(point: Axial, turns: int) -> Axial:
    """Clockwise about the origin, by sixths of a circle."""
    q, r = point
    for _ in range(turns % 6):
        q, r = -r, q + r
    return q, r


def plus(one: Axial, other: Axial) -> Axial:
    return one[0] + other[0], one[1] + other[1]


def minus(one: Axial, other: Axial) -> Axial:
    return one[0] - other[0], one[1] - other[1]


def length(offset: Axial) -> int:
    return max(abs(offset[0]), abs(offset[1]), abs(sum(offset)))
