"""The cell that an object lies in, as Tiled draws a hex map."""

import math
from statistics import fmean

from webapp.formats.maps.tiled_files import TiledMap, TiledObject
from webapp.formats.maps.tiled_layers import Cell

Pixel = tuple[float, float]


def middle_of(placed: TiledObject) -> Pixel:
    """An object is placed, and turned, by its top left corner; a tile object by its bottom left."""
    if placed.outline:
        across, down = fmean(point.x for point in placed.outline), fmean(point.y for point in placed.outline)
    else:
        across, down = placed.width / 2, placed.height / (-2 if placed.gid else 2)
    turned = complex(across, down) * complex(
        math.cos(angle := math.radians(placed.rotation)), math.sin(angle)
    )
    return placed.x + turned.real, placed.y + turned.imag


def cell_at(tiled: TiledMap, x: float, y: float) -> Cell | None:
    """None if the map does not give the size of its tiles."""
    width, height = tiled.tilewidth & ~1, tiled.tileheight & ~1  # Tiled rounds both down to even.
    if not (width and height):
        return None
    if tiled.staggeraxis == "x":
        return _nearest(tiled, (x, y), width, height)
    row, column = _nearest(tiled, (y, x), height, width)
    return column, row


def _nearest(tiled: TiledMap, pixel: Pixel, length: int, breadth: int) -> Cell:
    """Along the stagger axis and then across it, so both kinds of map are worked as if flat-topped."""
    side = min(max(tiled.hexsidelength, 0), length)
    pitch = (length - side) // 2 + side
    shifted = tiled.staggerindex == "odd"

    def in_line(line: int) -> tuple[float, Cell]:
        across = pixel[1] - (breadth / 2 if line % 2 == shifted else 0)
        place = math.floor(across / breadth)
        gap = math.hypot(pixel[0] - line * pitch - length / 2, across - (place + 0.5) * breadth)
        return gap, (line, place)

    last = math.floor(pixel[0] / pitch)
    return min(in_line(last - 1), in_line(last))[1]
