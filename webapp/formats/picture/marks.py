"""A step's marks, as the page draws them but standing still."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from webapp.engine.display.art import HEX_RADIUS, TOKEN_SHAPES
from webapp.engine.model.fields import Json
from webapp.formats.picture.pieces import figure
from webapp.formats.picture.shapes import (
    INK,
    SIDE_COLOURS,
    Point,
    centre,
    coordinates,
    hexagon,
    label,
    outer_sides,
    side_between,
    stamped,
)
from webapp.hexes.grid import Grid

_ROUTE, _HARM = "#dd5316", "#a3141c"
_COLOURS = {
    "reach": "#f08a3c",
    "threat": "#c0262d",
    "watch": "#7a4fd0",
    "sight": "#7a4fd0",
    "flight": "#6a3fc4",
    "option": "#14908c",
    "alternative": "#0b7572",
    "heal": "#1c7a45",
    "note": "#b0249c",
    "player": SIDE_COLOURS["player"],
    "mate": SIDE_COLOURS["enemy"],
    **dict.fromkeys(("enemy", "later", "target", "chosen"), _ROUTE),
    **dict.fromkeys(("attack", "harm", "blocker", "blocked"), _HARM),
}
Painter = Callable[[Grid, Sequence[int], str, Json], str]
"""Takes the mark's hexes, its colour, and the mark as a step stores it."""


def _area(grid: Grid, places: Sequence[int], colour: str, mark: Json) -> str:
    wash = f'<path fill="{colour}" opacity=".2" d="{stamped(grid, places, hexagon(grid))}"/>'
    return wash + _border(grid, places, colour, mark)


def _border(grid: Grid, places: Sequence[int], colour: str, _mark: Json) -> str:
    return f'<path stroke="{colour}" stroke-width="2.5" d="{"".join(outer_sides(grid, set(places)))}"/>'


def _outline(grid: Grid, places: Sequence[int], colour: str, _mark: Json) -> str:
    paint = f'fill="{colour}" fill-opacity=".15" stroke="{colour}" stroke-width="3.5"'
    return f'<path {paint} d="{stamped(grid, places, hexagon(grid, 0.92))}"/>'


def _wall(grid: Grid, places: Sequence[int], colour: str, _mark: Json) -> str:
    return f'<path stroke="{colour}" stroke-width="10" d="{side_between(grid, *places)}"/>'


def _arrow(grid: Grid, places: Sequence[int], colour: str, mark: Json) -> str:
    if len(places) < 2:
        return ""
    *points, (x, y) = (centre(grid, place) for place in places)
    angle = math.atan2(y - points[-1][1], x - points[-1][0])

    def short(back: float, aside: float = 0) -> str:
        cos, sin = math.cos(angle), math.sin(angle)
        return coordinates((x - back * cos - aside * sin, y - back * sin + aside * cos))

    dashes = ' stroke-dasharray="5 9"' if mark["tone"] in ("later", "flight", "blocked") else ""
    shaft = "L".join([*map(coordinates, points), short(35)])
    return (
        f'<path fill="none" stroke="{colour}" stroke-width="5"{dashes} d="M{shaft}"/>'
        f'<path fill="{colour}" stroke="#fff" d="M{short(22)}L{short(37, 9)}L{short(37, -9)}z"/>'
    )


def _ray(grid: Grid, places: Sequence[int], colour: str, mark: Json) -> str:
    ends = []
    for place, bearing in zip(places, map(math.radians, mark["costs"]), strict=True):
        x, y = centre(grid, place)
        ends.append(coordinates((x + HEX_RADIUS * math.sin(bearing), y - HEX_RADIUS * math.cos(bearing))))
    dashes = ' stroke-dasharray="5 9"' if mark["tone"] == "blocked" else ""
    return f'<path stroke="{colour}" stroke-width="3"{dashes} d="M{"L".join(ends)}"/>'


def _ghost(grid: Grid, places: Sequence[int], _colour: str, mark: Json) -> str:
    side = mark["tone"]
    return f'<g opacity=".42">{figure(centre(grid, places[0]), TOKEN_SHAPES[side], side, mark["text"])}</g>'


def _cross(grid: Grid, places: Sequence[int], _colour: str, _mark: Json) -> str:
    return f'<path stroke="{INK}" stroke-width="6" d="{stamped(grid, places, "m-15-15l30 30m0-30l-30 30")}"/>'


def _disc(point: Point, text: str, colour: str) -> str:
    (x, y), paint = point, f'fill="#fff" stroke="{colour}" stroke-width="2.2"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="10.5" {paint}/>{label(point, text, 13, colour)}'


def _costs(grid: Grid, places: Sequence[int], colour: str, mark: Json) -> str:
    points = [centre(grid, place) for place in places]
    (x, y), (from_x, from_y) = points[-1], points[-2:][0]
    points[-1] = x + 22, y + (20 if from_x > x and from_y <= y else -21)  # Clear of the token and the arrow.
    return "".join(
        [_disc(point, str(cost), colour) for point, cost in zip(points, mark["costs"], strict=True)][1:]
    )


def _badge(grid: Grid, places: Sequence[int], colour: str, mark: Json) -> str:
    (x, y), text = centre(grid, places[0]), mark.get("text", "")
    width = 16 + 7 * len(text)
    box = f'x="{x - width / 2:.1f}" y="{y - 45:.1f}" width="{width}" height="20" rx="10"'
    return f'<rect {box} fill="{colour}" stroke="#fff"/>{label((x, y - 35), text, 12, "#fff")}'


BELOW_TOKENS: Mapping[str, Painter] = {
    "area": _area,
    "border": _border,
    "outline": _outline,
    "wall": _wall,
    "line": _arrow,
    "path": _arrow,
    "ghost": _ghost,
}
ABOVE_TOKENS: Mapping[str, Painter] = {"ray": _ray, "cross": _cross, "path": _costs, "badge": _badge}


def draw_marks(grid: Grid, marks: Iterable[Json], painters: Mapping[str, Painter]) -> Iterator[str]:
    for kind, paint in painters.items():
        for mark in marks:
            if mark["kind"] == kind:
                yield paint(grid, [*map(grid.parse, mark["hexes"])], _COLOURS.get(mark["tone"], INK), mark)
