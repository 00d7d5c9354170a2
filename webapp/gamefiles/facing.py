"""Which way a unit faces, in a game whose sight has an `arc`."""

import math

from webapp.hexes.grid import Grid
from webapp.hexes.headings import HEADINGS, degrees, direction_names, parse_heading


def degrees_off(grid: Grid, start: int, end: int, heading: int) -> float:
    """How far the line from one hex to another is from a heading. Rounded, so that equal angles tie."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    bearing = math.degrees(math.atan2(x1 - x0, y0 - y1))
    return round(abs((bearing - degrees(grid, heading) + 180) % 360 - 180), 6)


def headings_toward(grid: Grid, start: int, end: int) -> list[int]:
    """One, or two for a line that runs between them."""
    return [it for it in HEADINGS if degrees_off(grid, start, end, it) <= 30]


def facing_toward(grid: Grid, start: int, end: int) -> str:
    return direction_names(grid)[headings_toward(grid, start, end)[0]]


def is_within_arc(grid: Grid, start: int, end: int, facing: str, arc: int) -> bool:
    return start == end or 2 * degrees_off(grid, start, end, parse_heading(grid, facing)) <= arc
