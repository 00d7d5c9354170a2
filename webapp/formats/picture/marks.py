"""A step's marks, as static/board/marks.js draws them but standing still."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from webapp.engine.display.art import TOKEN_SHAPES
from webapp.engine.display.marks import WrittenMark
from webapp.formats.picture import arrows
from webapp.formats.picture.shapes import (
    HALO,
    HARM,
    INK,
    NOTE,
    ROUTE,
    SIDE_COLOURS,
    WATCH,
    centres,
    coordinates,
    hexagon,
    label,
    outer_sides,
    side_between,
    stamped,
)
from webapp.hexes.grid import Grid

Layers = Sequence[Mapping[str, Callable[[Grid, WrittenMark], str]]]
"""From the ground up, each with a painter for some kinds of mark."""

_AREAS = {"reach": "#f08a3c", "threat": "#c0262d", "watch": WATCH, "option": "#14908c"}
_BORDERS = {"plain": ' stroke-dasharray="9 6" stroke-opacity=".7"', "reach": ' stroke-dasharray="2 6"'}
_PLAIN_OUTLINE = f'fill="none" stroke="{INK}" stroke-width="3"'
_OUTLINES = {
    "mate": f'fill="none" stroke="{SIDE_COLOURS["enemy"]}" stroke-width="3" stroke-dasharray="7 6"',
    "target": f'fill="{ROUTE}" fill-opacity=".19" stroke="{ROUTE}" stroke-width="3"',
    "place": f'{_PLAIN_OUTLINE} stroke-dasharray="0.1 7"',
    "blocker": f'fill="{HARM}" fill-opacity=".25" stroke="{HARM}" stroke-width="4"',
    "note": f'fill="none" stroke="{NOTE}" stroke-width="4"',
}
_BADGES = {"chosen": "#c8460f", "harm": HARM, "heal": "#1c7a45"}


def _hexagons(grid: Grid, names: Sequence[str], size: float = 1) -> str:
    return stamped(grid, map(grid.parse, names), hexagon(grid, size))


def _area(grid: Grid, mark: WrittenMark) -> str:
    colour = _AREAS.get(mark["tone"], INK)
    return f'<path fill="{colour}" fill-opacity=".17" d="{_hexagons(grid, mark["hexes"])}"/>' + _edge(
        grid, mark
    )


def _border(grid: Grid, mark: WrittenMark) -> str:
    return _edge(grid, mark, _BORDERS.get(mark["tone"], ""))


def _edge(grid: Grid, mark: WrittenMark, dashes: str = "") -> str:
    sides = "".join(outer_sides(grid, set(map(grid.parse, mark["hexes"]))))
    return f'<path stroke="{_AREAS.get(mark["tone"], INK)}" stroke-width="2.5"{dashes} d="{sides}"/>'


def _options(grid: Grid, mark: WrittenMark) -> str:
    paint = 'fill="#ffd84d" fill-opacity=".4" stroke="#d99a00" stroke-width="3.5"'
    names = mark["hexes"] if mark["tone"] == "option" else ()
    return "".join(f'<path {paint} d="{_hexagons(grid, [name], 0.9)}"/>' for name in names)


def _outline(grid: Grid, mark: WrittenMark) -> str:
    paint = _OUTLINES.get(mark["tone"], _PLAIN_OUTLINE)
    return "" if mark["tone"] == "option" else f'<path {paint} d="{_hexagons(grid, mark["hexes"], 0.92)}"/>'


def _wall(grid: Grid, mark: WrittenMark) -> str:
    side = side_between(grid, *map(grid.parse, mark["hexes"]))
    return f'<path stroke="#d81f2a" stroke-width="10" d="{side}"/>'


def _numbers(grid: Grid, mark: WrittenMark) -> str:
    numbers = zip(centres(grid, mark["hexes"]), mark["costs"], strict=True)
    return f'<g {HALO} stroke-width="3">{"".join(label(at, str(it), 16, INK) for at, it in numbers)}</g>'


def _ghost(grid: Grid, mark: WrittenMark) -> str:
    at, side = centres(grid, mark["hexes"])[0], mark["tone"]
    paint = f'fill="{SIDE_COLOURS[side]}" stroke="#fff" stroke-width="2.5"'
    body = f'<path transform="scale(.8)" {paint} d="M0 0{TOKEN_SHAPES[side]}"/>'
    letters = label((0, 0), mark.get("text", ""), 15, "#fff")
    return f'<g opacity=".42" transform="translate({coordinates(at)})">{body}{letters}</g>'


def _cross(grid: Grid, mark: WrittenMark) -> str:
    strokes = stamped(grid, map(grid.parse, mark["hexes"]), "m-15-15l30 30m0-30l-30 30")
    return f'<path stroke="{INK}" stroke-width="6" d="{strokes}"/>'


def _badge(grid: Grid, mark: WrittenMark) -> str:
    (x, y), text = centres(grid, mark["hexes"])[0], mark.get("text", "")
    width = 16 + 7 * len(text)
    box = f'x="{x - width / 2:.1f}" y="{y - 45:.1f}" width="{width}" height="20" rx="10"'
    paint = f'fill="{_BADGES.get(mark["tone"], INK)}" stroke="#fff" stroke-width="1.2"'
    return f"<rect {box} {paint}/>{label((x, y - 35), text, 12, '#fff')}"


ON_THE_GROUND: Layers = ({"area": _area, "border": _border}, {"outline": _options})
BELOW_TOKENS: Layers = (
    {"outline": _outline, "wall": _wall, "numbers": _numbers},
    {"line": arrows.line, "path": arrows.route},
    {"ghost": _ghost},
)
ABOVE_TOKENS: Layers = (
    {"line": arrows.attack, "ray": arrows.ray, "cross": _cross, "path": arrows.costs},
    {"badge": _badge},
)


def draw_marks(grid: Grid, marks: Sequence[WrittenMark], layers: Layers) -> Iterator[str]:
    for painters in layers:
        yield from (painters[mark["kind"]](grid, mark) for mark in marks if mark["kind"] in painters)
