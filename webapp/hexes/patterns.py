"""Patterns of hexes that turn with a heading.

A pattern is a list of walks from an origin. Each digit is a step: 0 is ahead, and 1 to 5 go round clockwise.
"""

from collections.abc import Iterable

from webapp.hexes.grid import AXIAL_STEPS, Axial, Grid
from webapp.hexes.headings import axial_step, shifted, turned


def _total(steps: list[Axial]) -> Axial:
    return sum(q for q, _ in steps), sum(r for _, r in steps)


def upright_offsets(pattern: Iterable[str]) -> list[Axial]:
    """As a card prints it: on flat-topped hexes, facing the top."""
    return sorted({_total([AXIAL_STEPS[int(digit)] for digit in walk]) for walk in pattern})


def pattern_hexes(grid: Grid, pattern: Iterable[str], origin: int, heading: int) -> list[int]:
    """In board order. A walk may leave the grid and come back; one that ends outside it is left out."""
    offsets = (_total([axial_step(grid, turned(heading, int(digit))) for digit in walk]) for walk in pattern)
    return sorted({place for offset in offsets if (place := shifted(grid, origin, offset)) is not None})


def origins_covering(grid: Grid, pattern: Iterable[str], place: int, heading: int) -> list[int]:
    """The hexes from which the pattern, at this heading, holds `place`."""
    return pattern_hexes(grid, pattern, place, turned(heading, 3))
