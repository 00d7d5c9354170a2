"""Centre-to-centre lines of sight, in whole numbers so that no rounding decides one."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from webapp.hexes.board import Board, Wall, wall_between
from webapp.hexes.grid import AXIAL_STEPS, Axial, Grid

# Corner i lies between sides i - 1 and i. Axial coordinates are tripled to keep corners whole.
_CORNERS = [
    (AXIAL_STEPS[side - 1][0] + dq, AXIAL_STEPS[side - 1][1] + dr)
    for side, (dq, dr) in enumerate(AXIAL_STEPS)
]


def crossed_hexes(grid: Grid, start: int, end: int, nudge: int) -> Iterator[int | None]:
    """Every hex that the line crosses when nudged left (-1) or right (1); None where it leaves the grid."""
    (q, r), (end_q, end_r), hex_at = grid.axials[start], grid.axials[end], grid.by_axial.get
    return (hex_at((q + dq, r + dr)) for dq, dr in _crossed_offsets(end_q - q, end_r - r, nudge))


@lru_cache(maxsize=2048)
def _crossed_offsets(end_q: int, end_r: int, nudge: int) -> list[Axial]:
    q, r, found = 0, 0, [(0, 0)]

    def is_right_of_line(corner: int) -> bool:
        corner_q, corner_r = _CORNERS[corner % 6]
        return (end_q * (3 * r + corner_r) - end_r * (3 * q + corner_q) or -nudge) > 0

    while (q, r) != (end_q, end_r):
        way_out = next(side for side in range(6) if is_right_of_line(side + 1) and not is_right_of_line(side))
        q, r = q + AXIAL_STEPS[way_out][0], r + AXIAL_STEPS[way_out][1]
        found.append((q, r))
    return found


def even_steps(grid: Grid, start: int, end: int, nudge: int) -> list[int | None]:
    """The hexes landed on in as many even steps as the distance.

    Those on a border all go to one side of the line, which `nudge` picks.
    """
    (q, r), (end_q, end_r), steps = grid.axials[start], grid.axials[end], grid.distance(start, end)
    along_q, along_r, hex_at = end_q - q, end_r - r, grid.by_axial.get
    # One cube coordinate is whole at each step, so the other two round opposite ways on a border.
    q_bias = steps - (nudge < 0)
    r_bias = steps - ((nudge < 0) == (abs(along_q) == steps))
    return [
        hex_at(
            (
                q + (2 * step * along_q + q_bias) // (2 * steps),
                r + (2 * step * along_r + r_bias) // (2 * steps),
            )
        )
        for step in range(1, steps + 1)
    ]


def is_in_sight(board: Board, start: int, end: int, blockers: Container[int | None] = ()) -> bool:
    """`blockers` are hexes that block it whatever their terrain."""
    return end in board.links[start] or not obstructions(board, start, end, blockers)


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


Arc = tuple[float, float]
"""Bearings within one sixth of the circle, from 0 to 1. Equal ratios of whole numbers are equal floats."""

# In a sixth's own axes, and tripled like `_CORNERS`: a hex's corners, and the ends of three of its sides.
_BODY = ((1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1))
_INNER_SIDES, _SIDE_ALONG_THE_RING = (_BODY[2:4], _BODY[3:5]), _BODY[1:3]


def hexes_in_sight(board: Board, start: int, radius: int) -> set[int]:
    """All for which `is_in_sight` holds. It casts shadows, as a line to each hex would be slow."""
    return {start}.union(*(_seen_in_sixth(board, start, radius, side) for side in range(6)))


def _seen_in_sixth(board: Board, start: int, radius: int, side: int) -> Iterator[int]:
    (q, r), hex_at = board.grid.axials[start], board.grid.by_axial.get
    (out_q, out_r), (on_q, on_r) = AXIAL_STEPS[side], AXIAL_STEPS[(side + 2) % 6]
    opaque = {symbol for symbol, terrain in board.legend.items() if terrain.blocks_sight}
    lit: list[Arc] = [(0, 1)]
    inner: dict[int, int] = {0: start}
    for far in range(1, radius + 1):
        q, r = q + out_q, r + out_r
        found = ((nth, hex_at((q + nth * on_q, r + nth * on_r))) for nth in range(far + 1))
        ring = {nth: at for nth, at in found if at is not None}
        if not (ring and lit):
            return
        for nth, at in ring.items() if board.walls else ():
            for back, ends in enumerate(_INNER_SIDES):
                if nth - back in inner and board.has_wall(inner[nth - back], at):
                    lit = _shaded(lit, far, nth, ends)
        # A line along the very edge of a shadow is clear when nudged away from it.
        for low, high in lit:
            near = range(int(low * far), int(high * far) + 2)
            yield from (ring[nth] for nth in near if nth in ring and low <= nth / far <= high)
        for nth, at in ring.items():
            if board.symbols[at] in opaque:
                lit = _shaded(lit, far, nth, _BODY)
            elif board.walls and nth + 1 in ring and board.has_wall(at, ring[nth + 1]):
                lit = _shaded(lit, far, nth, _SIDE_ALONG_THE_RING)
        inner = ring


def _shaded(lit: list[Arc], far: int, nth: int, corners: Iterable[tuple[int, int]]) -> list[Arc]:
    """What is still lit behind these corners of the nth hex of a ring."""
    bearings = [(3 * nth + across) / (3 * far + out + across) for out, across in corners]
    first, last = min(bearings), max(bearings)
    if first == last:
        return lit
    parts = (part for low, high in lit for part in ((low, min(high, first)), (max(low, last), high)))
    return [(low, high) for low, high in parts if low < high]
