"""Patterns that may be turned and mirrored freely."""

from collections.abc import Iterable

from webapp.hexes.grid import AXIAL_STEPS, Axial, Grid

Shape = frozenset[Axial]


def span_of(offset: Axial) -> int:
    q, r = offset
    return max(abs(q), abs(r), abs(q + r))


def orientations(offsets: Iterable[Axial]) -> list[Shape]:
    """Each different way to turn and mirror a shape about its origin."""
    shape, found = frozenset(offsets), []
    for _ in range(6):
        found += [shape, frozenset([(r, q) for q, r in shape])]
        shape = frozenset([(-r, q + r) for q, r in shape])
    return list(dict.fromkeys(found))


def layings_over_origin(offsets: Iterable[Axial]) -> list[Shape]:
    """Each different way to lay a shape, anywhere, so that it covers the origin."""
    moved = (
        frozenset([(q - pin_q, r - pin_r) for q, r in shape])
        for shape in orientations(offsets)
        for pin_q, pin_r in sorted(shape)
    )
    return list(dict.fromkeys(moved))


def laid_from(grid: Grid, shape: Iterable[Axial], origin: int) -> int:
    """The bits of its hexes. What hangs over the edge is left out."""
    (origin_q, origin_r), find = grid.axials[origin], grid.by_axial.get
    return sum([1 << at for q, r in shape if (at := find((origin_q + q, origin_r + r))) is not None])


def walk_to(offset: Axial) -> str:
    """A shortest walk, as a pattern writes one."""
    q, r = offset
    if offset == (0, 0):
        return ""
    rests = [(q - dq, r - dr) for dq, dr in AXIAL_STEPS]
    rest = min(rests, key=span_of)
    return f"{rests.index(rest)}{walk_to(rest)}"
