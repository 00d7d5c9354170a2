"""Where Tiled draws a hex map's cells and objects. A pixel is a complex number: x + yj."""

import cmath
import math
import re
from collections.abc import Sequence

from webapp.formats.maps.imported_map import Cell
from webapp.formats.maps.tiled.model import TiledMap, TiledObject


class PixelGrid:
    """It works along the stagger axis and then across it, so both kinds of map are as if flat-topped."""

    def __init__(self, tiled: TiledMap) -> None:
        self._is_flat, self._shifted = tiled.staggeraxis == "x", tiled.staggerindex == "odd"
        sizes = (tiled.tilewidth, tiled.tileheight)
        length, breadth = sizes if self._is_flat else sizes[::-1]
        length -= length % 2 if _version(tiled) < (1, 10) else 0
        side = min(max(tiled.hexsidelength, 0), length)
        point = (length - side) // 2
        self._length, self._breadth, self._pitch = 2 * point + side, breadth - breadth % 2, point + side
        self.has_size = bool(self._pitch and self._breadth)

    def centre(self, cell: Cell) -> complex:
        line, place = cell if self._is_flat else cell[::-1]
        along, across = (
            line * self._pitch + self._length / 2,
            (place + 0.5) * self._breadth + self._shift(line),
        )
        return complex(along, across) if self._is_flat else complex(across, along)

    def cell_at(self, pixel: complex) -> Cell:
        along, across = (pixel.real, pixel.imag) if self._is_flat else (pixel.imag, pixel.real)
        last = math.floor(along / self._pitch)
        near = [(line, math.floor((across - self._shift(line)) / self._breadth)) for line in (last - 1, last)]
        cells = near if self._is_flat else [(place, line) for line, place in near]
        return min(cells, key=lambda cell: abs(self.centre(cell) - pixel))

    def moved(self, tiles: dict[Cell, int], offset: complex) -> dict[Cell, int]:
        """To the cells that they are drawn over. A tile that is half way stays."""
        if not (offset and self.has_size):
            return tiles
        offset -= offset / abs(offset) / 2
        shifts = {}
        for column, row in ((0, 0), (0, 1), (1, 0), (1, 1)):
            to_column, to_row = self.cell_at(self.centre((column, row)) + offset)
            shifts[column, row] = to_column - column, to_row - row
        return {
            (column + shift[0], row + shift[1]): tile
            for (column, row), tile in tiles.items()
            for shift in [shifts[column % 2, row % 2]]
        }

    def _shift(self, line: int) -> float:
        return self._breadth / 2 if line % 2 == self._shifted else 0


def _version(tiled: TiledMap) -> tuple[int, ...]:
    """Before 1.10, Tiled rounded a tile's length down to even. Snapshots of it have a date for a version."""
    found = re.match(r"([01])\.([0-9]+)", tiled.tiledversion) or re.match(r"(\d)\.?(\d*)", tiled.version)
    return (int(found[1]), int(found[2] or 0)) if found else (1, 10)


class Shape:
    """An object's outline, which is turned about the point that places it."""

    def __init__(self, placed: TiledObject, offset: complex, top_left: complex = 0) -> None:
        self._origin = complex(placed.x, placed.y) + offset
        self._turn = cmath.rect(1, math.radians(placed.rotation))
        self._size, self._is_ellipse = complex(placed.width, placed.height), placed.ellipse
        box = [top_left + corner for corner in (0, self._size.real, self._size, 1j * self._size.imag)]
        self._outline = [complex(point.x, point.y) for point in placed.polygon or placed.polyline] or box
        self.corners = [self._origin + corner * self._turn for corner in self._outline]
        self.middle = sum(self.corners) / len(self.corners)

    def holds(self, pixel: complex) -> bool:
        point = (pixel - self._origin) / self._turn
        if not (self._is_ellipse and self._size.real and self._size.imag):
            return _is_inside(point, self._outline)
        return math.hypot(point.real / self._size.real - 0.5, point.imag / self._size.imag - 0.5) <= 0.5


def _is_inside(point: complex, outline: Sequence[complex]) -> bool:
    """A ray from inside crosses an odd number of edges."""
    crossings = sum(
        point.real < one.real + (other - one).real * (point - one).imag / (other - one).imag
        for one, other in zip(outline, [*outline[1:], outline[0]], strict=True)
        if (one.imag > point.imag) != (other.imag > point.imag)
    )
    return crossings % 2 == 1
