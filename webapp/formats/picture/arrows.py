"""The marks that are lines: routes with their costs, attacks and lines of sight."""

import math
from collections.abc import Sequence

from webapp.engine.display.art import HEX_RADIUS
from webapp.engine.display.marks import WrittenMark
from webapp.formats.picture.shapes import (
    HALO,
    HARM,
    NOTE,
    ROUTE,
    SIDE_COLOURS,
    WATCH,
    Point,
    centres,
    coordinates,
    label,
)
from webapp.hexes.grid import Grid

_TOKEN_CLEARANCE, _ATTACK_CLEARANCE = 29, 20
_ARROWHEAD = 14
_BOW, _ARC_POINTS = 26, 24
_LINES = {
    "player": (SIDE_COLOURS["player"], 5, "none"),
    "enemy": (ROUTE, 5, "none"),
    "flight": ("#6a3fc4", 5, "0.1 10"),
    "alternative": ("#0b7572", 4, "none"),
    "attack": (HARM, 5, "none"),
    "sight": (WATCH, 3, "none"),
    "blocked": (HARM, 3, "5 9"),
    "later": (ROUTE, 3.5, "5 9"),
    "note": (NOTE, 5, "none"),
}
"""Each tone's colour, width and dashes."""


def _shaft(points: Sequence[Point], tone: str) -> str:
    colour, width, dashes = _LINES.get(tone, _LINES["enemy"])
    line = f'fill="none" stroke-dasharray="{dashes}" d="M{"L".join(map(coordinates, points))}"'
    halo = f'<path {HALO} stroke-width="{width + 3}" {line}/>'
    return f'{halo}<path stroke="{colour}" stroke-width="{width}" {line}/>'


def _head_paint(tone: str) -> str:
    return f'fill="{_LINES.get(tone, _LINES["enemy"])[0]}" {HALO} stroke-width="2.5"'


def _arrow(points: Sequence[Point], tone: str, clearance: float = _TOKEN_CLEARANCE) -> str:
    """It stops short of the token at its end."""
    (x, y), base = points[-1], clearance + _ARROWHEAD
    last = max((index for index, point in enumerate(points) if math.dist(point, (x, y)) > base), default=0)
    angle = math.atan2(y - points[last][1], x - points[last][0])

    def short(back: float, aside: float = 0) -> Point:
        cos, sin = math.cos(angle), math.sin(angle)
        return x - back * cos - aside * sin, y - back * sin + aside * cos

    head = "L".join(map(coordinates, (short(clearance), short(base, 8), short(base, -8))))
    return _shaft([*points[: last + 1], short(base - 1)], tone) + f'<path {_head_paint(tone)} d="M{head}z"/>'


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _arc(points: Sequence[Point]) -> list[Point]:
    """A flight's line: through the same hexes, bowed to one side."""
    angle = math.atan2(points[-1][1] - points[0][1], points[-1][0] - points[0][0])
    bow, bowed = -_BOW if math.cos(angle) < 0 else _BOW, []
    for index in range(_ARC_POINTS + 1):
        along = index / _ARC_POINTS * (len(points) - 1)
        x, y = _between(points[math.floor(along)], points[math.ceil(along)], along % 1)
        lift = bow * math.sin(math.pi * index / _ARC_POINTS)
        bowed.append((x + lift * math.sin(angle), y - lift * math.cos(angle)))
    return bowed


def _course(grid: Grid, mark: WrittenMark) -> list[Point]:
    """An alternative runs beside the real route."""
    aside = 13 if mark["tone"] == "alternative" else 0
    return [(x - aside, y + aside) for x, y in centres(grid, mark["hexes"])]


def line(grid: Grid, mark: WrittenMark) -> str:
    tone = mark["tone"]
    return (
        ""
        if tone == "attack"
        else _arrow(_course(grid, mark), tone, 0 if tone == "later" else _TOKEN_CLEARANCE)
    )


def attack(grid: Grid, mark: WrittenMark) -> str:
    if mark["tone"] != "attack":
        return ""
    start, end = centres(grid, mark["hexes"])[:2]
    start = _between(start, end, _ATTACK_CLEARANCE / (math.dist(start, end) or 1))
    return _arrow([start, end], "attack", _ATTACK_CLEARANCE)


def route(grid: Grid, mark: WrittenMark) -> str:
    points = _course(grid, mark)
    return _arrow(_arc(points) if mark["tone"] == "flight" else points, mark["tone"])


def costs(grid: Grid, mark: WrittenMark) -> str:
    points, tone = _course(grid, mark), mark["tone"]
    points[-1] = _beside_token(points[-1], points[-2:][0], tone)
    colour = _LINES[tone][0] if tone in ("player", "flight", "alternative") else "#bc410c"
    return "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="10.5" fill="#fff" stroke="{colour}" stroke-width="2.2"/>'
        + label((x, y), str(cost), 13, colour)
        for (x, y), cost in zip(points[1:], mark["costs"][1:], strict=True)
    )


def _beside_token(end: Point, before: Point, tone: str) -> Point:
    """Where a route's last cost goes: on the token's edge, and clear of the arrowhead."""
    x, y = end
    if tone == "alternative":
        return x - 13, y + 4
    return (x + 29, y + 24) if before[0] > x and before[1] <= y else (x + 27, y - 28)


def ray(grid: Grid, mark: WrittenMark) -> str:
    bearings, spans = map(math.radians, mark["costs"][:2]), mark["costs"][2:] or (100, 100)
    ends = [
        (x + HEX_RADIUS * span / 100 * math.sin(bearing), y - HEX_RADIUS * span / 100 * math.cos(bearing))
        for (x, y), bearing, span in zip(centres(grid, mark["hexes"]), bearings, spans, strict=True)
    ]
    dots = (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" {_head_paint(mark["tone"])}/>' for x, y in ends)
    return _shaft(ends, mark["tone"]) + "".join(dots)
