"""The six ways to face. A heading is a number from 0 to 5, clockwise from the layout's first direction."""

from webapp.hexes.grid import AXIAL_STEPS, Axial, Grid

HEADINGS = range(6)

_FLAT_TOPPED = ("n", "ne", "se", "s", "sw", "nw")
_POINTY_TOPPED = ("ne", "e", "se", "sw", "w", "nw")
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def direction_names(grid: Grid) -> tuple[str, ...]:
    return _FLAT_TOPPED if grid.is_flat_topped else _POINTY_TOPPED


def parse_heading(grid: Grid, name: str) -> int:
    names = direction_names(grid)
    if (word := name.strip().lower()) not in names:
        raise ValueError(
            f'"{name}" is no direction on this board; use {", ".join(names[:-1])} or {names[-1]}'
        )
    return names.index(word)


def compass_word(grid: Grid, heading: int) -> str:
    return "-".join(_COMPASS[letter] for letter in direction_names(grid)[heading])


def degrees(grid: Grid, heading: int) -> int:
    """Clockwise from the top of the board."""
    return 60 * heading + (0 if grid.is_flat_topped else 30)


def turned(heading: int, sixths: int) -> int:
    return (heading + sixths) % 6


def axial_step(grid: Grid, heading: int) -> Axial:
    return AXIAL_STEPS[turned(heading, 0 if grid.is_flat_topped else 1)]


def shifted(grid: Grid, place: int, offset: Axial) -> int | None:
    """None beyond the edge of the grid."""
    q, r = grid.axials[place]
    return grid.by_axial.get((q + offset[0], r + offset[1]))


def hex_ahead(grid: Grid, place: int, heading: int) -> int | None:
    return shifted(grid, place, axial_step(grid, heading))
