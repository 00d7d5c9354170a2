"""Centre-to-centre lines of sight, in whole numbers so that no rounding decides one."""

from collections.abc import Container, Iterator
from itertools import pairwise

from webapp.hexes.board import Board, Wall, wall_between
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
    return not obstructions(board, start, end, blockers)


def obstructions(
    board: Board, start: int, end: int, blockers: Container[int | None] = ()
) -> list[int | Wall]:
    """The first hex or thin wall in the way of each of the two lines. Empty if either is clear."""
    found: list[int | Wall] = []
    for nudge in (-1, 1):
        if (
            first := _first_in_the_way(board, crossed_hexes(board.grid, start, end, nudge), end, blockers)
        ) is None:
            return []
        found += [] if first in found else [first]
    return found


def _first_in_the_way(
    board: Board, line: Iterator[int | None], end: int, blockers: Container[int | None]
) -> int | Wall | None:
    for here, there in pairwise(line):
        if there is None:
            continue
        if here is not None and board.has_wall(here, there):
            return wall_between(here, there)
        if there != end and (there in blockers or board.terrain(there).blocks_sight):
            return there
    return None
