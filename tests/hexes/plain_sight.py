"""Corner-to-corner sight the slow way: every line against every side of every wall."""

from functools import cache
from itertools import product

# In tripled axial coordinates, going round.
CORNERS = [(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)]


def corners(grid, place):
    q, r = grid.axials[place]
    return [(3 * q + dq, 3 * r + dr) for dq, dr in CORNERS]


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _lies_on(a, b, c):
    return _turn(a, b, c) == 0 and min(a, b) <= c <= max(a, b)


def _touch(a, b, c, d):
    crosses = _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
    return crosses or _lies_on(a, b, c) or _lies_on(a, b, d) or _lies_on(c, d, a) or _lies_on(c, d, b)


def _sides(board, ends):
    grid = board.grid
    for one, other in board.walls:
        yield tuple(set(corners(grid, one)) & set(corners(grid, other)))
    for place in range(grid.size):
        if board.terrain(place).blocks_sight and place not in ends:
            ring = corners(grid, place)
            yield from zip(ring, ring[1:] + ring[:1], strict=True)


@cache
def sees(board, start, end):
    sides = list(_sides(board, (start, end)))
    lines = product(corners(board.grid, start), corners(board.grid, end))
    return any(not any(_touch(*line, *side) for side in sides) for line in lines)
