"""Where things go in a picture, as SVG path data."""

import math
from collections.abc import Collection, Iterable, Iterator
from html import escape

from PIL import ImageColor

from webapp.engine.display.art import HEX_RADIUS
from webapp.hexes.grid import AXIAL_STEPS, Grid
from webapp.words import printable

Point = tuple[float, float]
INK, ROUTE, HARM, WATCH, NOTE = "#1d222b", "#dd5316", "#a3141c", "#7a4fd0", "#b0249c"
HALO = 'stroke="#fff" stroke-opacity=".73" paint-order="stroke"'
SIDE_COLOURS = {"player": "#2563b8", "enemy": "#bb3a27", "neutral": "#80693f", "asleep": "#676e7b"}


def centre(grid: Grid, place: int) -> Point:
    x, y = grid.centre(place)
    return x * HEX_RADIUS, y * HEX_RADIUS


def centres(grid: Grid, names: Iterable[str]) -> list[Point]:
    return [centre(grid, grid.parse(name)) for name in names]


def coordinates(point: Point) -> str:
    return "{:.1f} {:.1f}".format(*point)


def stamped(grid: Grid, places: Iterable[int], shape: str) -> str:
    return "".join(f"M{coordinates(centre(grid, place))}{shape}" for place in places)


def hexagon(grid: Grid, size: float = 1) -> str:
    side = HEX_RADIUS * size
    half, width = side / 2, side * math.sqrt(3) / 2
    strokes = [(-side, 0), (half, -width), (side, 0), (half, width), (-half, width), (-side, 0)]
    return "m" + " ".join(coordinates((x, y) if grid.is_flat_topped else (y, x)) for x, y in strokes) + "z"


def side_between(grid: Grid, one: int, other: int) -> str:
    return _side(centre(grid, one), centre(grid, other))


def outer_sides(grid: Grid, places: Collection[int]) -> Iterator[str]:
    for place in places:
        (x, y), (q, r) = centre(grid, place), grid.axials[place]
        for dq, dr in AXIAL_STEPS:
            if grid.by_axial.get((q + dq, r + dr)) not in places:
                across, down = grid.offset_of(dq, dr)
                yield _side((x, y), (x + across * HEX_RADIUS, y + down * HEX_RADIUS))


def _side(one: Point, other: Point) -> str:
    (x1, y1), (x2, y2) = one, other
    dx, dy = (y2 - y1) / math.sqrt(3), (x1 - x2) / math.sqrt(3)
    return f"M{coordinates(((x1 + x2 - dx) / 2, (y1 + y2 - dy) / 2))}l{coordinates((dx, dy))}"


def lightness(colour: str) -> float:
    """From 0 to 1."""
    try:
        return ImageColor.getcolor(colour, "L") / 255  # type: ignore[operator]
    except ValueError:  # It is drawn black.
        return 0


def as_text(text: str) -> str:
    """XML has no way to write some characters."""
    return escape(printable(text))


def label(point: Point, text: str, size: float, colour: str) -> str:
    """Centred on the point."""
    x, y = point[0], point[1] + 0.35 * size
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}">{as_text(text)}</text>'
