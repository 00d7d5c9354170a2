"""Sight the slow way."""

from functools import cache, reduce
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
    """Every line between two corners, against every side of every wall."""
    sides = list(_sides(board, (start, end)))
    lines = product(corners(board.grid, start), corners(board.grid, end))
    return any(not any(_touch(*line, *side) for side in sides) for line in lines)


def _can_be_parted(lefts, rights):
    """Whether a line has them strictly on its two sides: if the steps between them fit a half-plane."""
    steps, origin = {(one[0] - other[0], one[1] - other[1]) for one, other in product(lefts, rights)}, (0, 0)
    first = reduce(lambda best, it: it if _turn(origin, best, it) < 0 else best, steps)
    return all(_turn(origin, first, it) >= 0 and not _lies_on(first, it, origin) for it in steps)


@cache
def sees_from_any_point(board, start, end):
    """Every chain of neighbours, on the board or off it, whose shared sides one line could cross."""
    grid, (end_q, end_r) = board.grid, board.grid.axials[end]

    def distance(q, r):
        return max(abs(q - end_q), abs(r - end_r), abs(q + r - end_q - end_r))

    ends = [(3 * q, 3 * r) for q, r in (grid.axials[start], grid.axials[end])]
    widest = 2 * max(_turn(*ends, corner) for corner in corners(grid, start))

    def is_closed(here, there):
        if abs(_turn(*ends, (3 * there[0], 3 * there[1]))) > widest:  # No line between the two touches it.
            return True
        one, other = grid.by_axial.get(here), grid.by_axial.get(there)
        is_wall = other not in (None, end) and board.terrain(other).blocks_sight
        return is_wall or (None not in (one, other) and board.has_wall(one, other))

    def goes_on(chain, lefts, rights):
        q, r = chain[-1]
        for left, right in zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True):
            there = q + (left[0] + right[0]) // 3, r + (left[1] + right[1]) // 3
            if there in chain or distance(*there) > distance(q, r) or is_closed((q, r), there):
                continue
            sides = (
                lefts | {(3 * q + left[0], 3 * r + left[1])},
                rights | {(3 * q + right[0], 3 * r + right[1])},
            )
            if _can_be_parted(*sides) and (distance(*there) == 0 or goes_on([*chain, there], *sides)):
                return True
        return False

    return start == end or goes_on([grid.axials[start]], set(), set())
