"""Redraws a photo that was taken at a slant, so that four of its points land on four hexes."""

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from PIL import Image

from webapp.engine.display.art import HEX_RADIUS
from webapp.engine.model.errors import Refusal
from webapp.engine.model.terrain import Underlay
from webapp.formats.photos import LONGEST_EDGE, Photo, encoded
from webapp.formats.picture.shapes import Point, centre
from webapp.hexes.grid import Grid

_MARGIN = 3 * HEX_RADIUS
"""Kept round the centres of the outermost hexes."""
_MOST_PIXELS_A_UNIT = 3
_THINNEST = 0.02
"""Three points are as good as in line if their triangle's height is less than this share of its length."""


def straightened(
    data: bytes, lying: Underlay, grid: Grid, hexes: Sequence[int], tapped: Sequence[Point]
) -> tuple[Photo, Underlay]:
    """The new photo and where it lies. Those hexes' middles are seen at `tapped`, as the old one lies."""
    centres = [centre(grid, place) for place in hexes]
    if not all(_turns(centres)):
        raise Refusal("Three of those hexes are in line. Pick four that are near the board’s corners.")
    if _turns(tapped) != _turns(centres):
        raise Refusal("Those taps do not lie as the four hexes do. Tap each hex in the order that is asked.")
    xs, ys = zip(*(centre(grid, place) for place in range(grid.size)), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    scale = min(_MOST_PIXELS_A_UNIT, LONGEST_EDGE / max(width, height))
    old = Image.open(io.BytesIO(data)).convert("RGBA")
    coefficients = _perspective(
        [((x - left) * scale, (y - top) * scale) for x, y in centres],
        [_pixel(point, lying, old.size) for point in tapped],
    )
    size = round(width * scale), round(height * scale)
    new = old.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BICUBIC)
    return encoded(new), replace(
        lying, x=left + width / 2, y=top + height / 2, width=width, height=height, turn=0
    )


def _turns(points: Sequence[Point]) -> list[int]:
    """For each three: 1 if they go clockwise, -1 if not, and 0 if they are in line."""
    turns = []
    for a, b, c in combinations(points, 3):
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        least = _THINNEST * max(math.dist(a, b), math.dist(b, c), math.dist(a, c), HEX_RADIUS) ** 2
        turns.append((area > least) - (area < -least))
    return turns


def _pixel(point: Point, lying: Underlay, size: tuple[int, int]) -> Point:
    x, y, turn = point[0] - lying.x, point[1] - lying.y, math.radians(lying.turn)
    across, down = x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)
    return (across / lying.width + 0.5) * size[0], (down / lying.height + 0.5) * size[1]


def _perspective(starts: Sequence[Point], ends: Sequence[Point]) -> list[float]:
    """Pillow's eight coefficients, by Gauss-Jordan elimination of two equations for each pair of points."""
    rows: list[list[float]] = []
    for (x, y), (u, v) in zip(starts, ends, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
    for column in range(8):
        best = max(range(column, 8), key=lambda index: abs(rows[index][column]))
        rows[column], rows[best] = rows[best], rows[column]
        pivot = [it / rows[column][column] for it in rows[column]]
        rows = [[it - row[column] * by for it, by in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return [row[8] for row in rows]
