"""Grids that draw their own stagger: laid like bricks, or with every other line indented."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import gcd

from webapp.formats.maps.entries import Row
from webapp.formats.maps.imported_map import Cell, layout_of
from webapp.formats.syntax import Unreadable
from webapp.hexes.board import NO_HEX
from webapp.hexes.grid import Layout

Texts = Mapping[Cell, str]


def closed_up(texts: Texts) -> tuple[dict[Cell, str], Cell]:
    """From (0, 0), without blank lines that come between all the others. Also the step that there was."""
    (left, across), (top, down) = (_start_and_step(set(along)) for along in zip(*texts, strict=True))
    return {((x - left) // across, (y - top) // down): text for (x, y), text in texts.items()}, (across, down)


def _start_and_step(lines: Collection[int]) -> tuple[int, int]:
    """One gap is a gap, and not a pattern."""
    first = min(lines)
    step = gcd(*(line - first for line in lines))
    return first, step if len(lines) > 2 and max(lines) - first == step * (len(lines) - 1) else 1


def is_bricks(cells: Collection[Cell]) -> bool:
    """They lie on one colour of a chessboard, and too many or too close to do so by chance."""
    if len(cells) < 4 or len({(x + y) % 2 for x, y in cells}) > 1:
        return False
    has_corners = all(any((x + dx, y + dy) in cells for dx in (-1, 1) for dy in (-1, 1)) for x, y in cells)
    has_sides = any((x + 2, y) in cells or (x, y + 2) in cells for x, y in cells)
    return has_sides and (has_corners or len(cells) >= 12)


def stray_brick(cells: Collection[Cell]) -> Cell | None:
    """The first of a few that are out of line with the rest."""
    few, most = sorted(([it for it in cells if sum(it) % 2 == colour] for colour in (0, 1)), key=len)
    return few[0] if few and len(most) >= 8 * len(few) and is_bricks(set(most)) else None


def from_bricks(texts: Texts, is_flat: bool) -> tuple[dict[Cell, str], Layout]:
    """A hex is two cells tall if its top is flat, and otherwise two wide."""
    hexes = {(x, y // 2) if is_flat else (x // 2, y): text for (x, y), text in texts.items()}
    return hexes, _brick_layout(texts, is_flat)


def brick_layouts(texts: Texts) -> tuple[Layout, ...]:
    return _brick_layout(texts, True), _brick_layout(texts, False)


def _brick_layout(texts: Texts, is_flat: bool) -> Layout:
    return layout_of(is_flat, is_odd=sum(min(texts)) % 2 == 0)


def indented_bricks(rows: Sequence[Row]) -> dict[Cell, str] | None:
    """If each line is set in or out by one step from the last, which is half a hex."""
    indents = sorted({row[0].start for row in rows})
    steps = [indents.index(row[0].start) for row in rows]
    is_right_aligned = len({row[0].start + len(row[0].text) for row in rows}) == 1
    if is_right_aligned or {abs(one - other) for one, other in pairwise(steps)} != {1}:
        return None
    ends = [(step + 2 * len(row), row) for step, row in zip(steps, rows, strict=True)]
    if uneven := [row for (one, _), (other, row) in pairwise(ends) if abs(one - other) != 1]:
        cause = f"row {uneven[0][0].row} does not end half a hex from the row above it"
        raise Unreadable(cause, advice=f'write "{NO_HEX}" where there is no hex')
    return {
        (step + 2 * index, y): entry.text
        for y, (step, row) in enumerate(zip(steps, rows, strict=True))
        for index, entry in enumerate(row)
    }
