"""Patterns of hexes that turn with a heading.

A pattern is a list of walks from an origin. Each digit is a step: 0 is ahead, and 1 to 5 go round clockwise.
"""

from collections.abc import Iterable
from functools import lru_cache

from webapp.hexes.grid import AXIAL_STEPS, Axial, Grid
from webapp.hexes.headings import axial_step, turned


def _total(steps: list[Axial]) -> Axial:
    return sum([q for q, _ in steps]), sum([r for _, r in steps])


def upright_offsets(pattern: Iterable[str]) -> list[Axial]:
    """As a card prints it: on flat-topped hexes, facing the top."""
    return sorted(set(_offsets(tuple(pattern), AXIAL_STEPS[0])))


@lru_cache(maxsize=256)
def _offsets(pattern: tuple[str, ...], ahead: Axial) -> list[Axial]:
    first = AXIAL_STEPS.index(ahead)
    return [_total([AXIAL_STEPS[turned(first, int(digit))] for digit in walk]) for walk in pattern]


def pattern_hexes(grid: Grid, pattern: Iterable[str], origin: int, heading: int) -> list[int]:
    """In board order. A walk may leave the grid and come back; one that ends outside it is left out."""
    (q, r), offsets = grid.axials[origin], _offsets(tuple(pattern), axial_step(grid, heading))
    return sorted({at for dq, dr in offsets if (at := grid.by_axial.get((q + dq, r + dr))) is not None})


def origins_covering(grid: Grid, pattern: Iterable[str], place: int, heading: int) -> list[int]:
    """The hexes from which the pattern, at this heading, holds `place`."""
    return pattern_hexes(grid, pattern, place, turned(heading, 3))
