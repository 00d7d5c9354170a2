"""Centre-to-centre lines of sight, in whole numbers so that no rounding decides one."""

from collections.abc import Container, Iterator
from itertools import pairwise

from webapp.hexes.board import Board
from webapp.hexes.grid import AXIAL_STEPS, Grid

# Corner i lies between sides i - 1 and i. Axial coordinates are tripled to keep corners whole.
_CORNERS = [
    (AXIAL_STEPS[side - 1][0] + dq, AXIAL_STEPS[side - 1][1] + dr)
    for side, (dq, dr) in enumerate(AXIAL_STEPS)
]


def crossed_hexes(grid: Grid, start: int, end: int, nudge: int) -> Iterator[int | None]:
    """Every hex that the line crosses when nudged left (-1) or right (1); None where it leaves the grid."""
    (start_q, start_r), (end_q, end_r) = grid.axials[start], grid.axials[end]
    q, r = start_q, start_r

    def is_right_of_line(corner: int) -> bool:
        corner_q, corner_r = _CORNERS[corner % 6]
        along_q, along_r = 3 * (q - start_q) + corner_q, 3 * (r - start_r) + corner_r
        return ((end_q - start_q) * along_r - (end_r - start_r) * along_q or -nudge) > 0

    yield start
    while (q, r) != (end_q, end_r):
        way_out = next(side for side in range(6) if is_right_of_line(side + 1) and not is_right_of_line(side))
        q, r = q + AXIAL_STEPS[way_out][0], r + AXIAL_STEPS[way_out][1]
        yield grid.by_axial.get((q, r))


def is_in_sight(board: Board, start: int, end: int, blockers: Container[int | None] = ()) -> bool:
    """`blockers` are hexes that block it whatever their terrain."""
    lines = (list(crossed_hexes(board.grid, start, end, nudge)) for nudge in (-1, 1))
    return any(_is_clear(board, line) and not any(p in blockers for p in line[1:-1]) for line in lines)


def _is_clear(board: Board, line: list[int | None]) -> bool:
    if any(place is not None and board.terrain(place).blocks_sight for place in line[1:-1]):
        return False
    return not any(a is not None and b is not None and board.has_wall(a, b) for a, b in pairwise(line))
