"""A position as a standalone SVG."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape

from webapp.engine.art import HEX_RADIUS, TOKEN_SHAPES, Glyph
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.hexes.board import Board
from webapp.hexes.grid import Grid

_SIDE_COLOURS = {"player": "#2563b8", "enemy": "#bb3a27", "neutral": "#80693f", "asleep": "#6d7480"}
_MOST_DECORATED = 3000
"""On a larger board the glyphs would be specks."""


def draw_position(ruleset: AnyRuleset, position: AnyPosition) -> str:
    board = ruleset.visible_board(position)
    xs, ys = zip(*(_centre(board.grid, place) for place in range(board.grid.size)), strict=True)
    margin = HEX_RADIUS + 4
    box = (min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(f"{n:.0f}" for n in box)}"'
            ' stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif" font-weight="bold"'
            ' font-size="15" text-anchor="middle">',
            f"<title>{escape(position.title)}</title>",
            *_terrain(board, ruleset.glyphs),
            _walls(board),
            *_pieces(ruleset, position),
            "</svg>\n",
        ]
    )


def _centre(grid: Grid, place: int) -> tuple[float, float]:
    x, y = grid.centre(place)
    return x * HEX_RADIUS, y * HEX_RADIUS


def _move_to(grid: Grid, place: int) -> str:
    return "M{:.1f} {:.1f}".format(*_centre(grid, place))


def _hexagon(grid: Grid) -> str:
    half, width = HEX_RADIUS / 2, HEX_RADIUS * math.sqrt(3) / 2
    strokes = [
        (-HEX_RADIUS, 0),
        (half, -width),
        (HEX_RADIUS, 0),
        (half, width),
        (-half, width),
        (-HEX_RADIUS, 0),
    ]
    return (
        "m"
        + " ".join(f"{x:.1f} {y:.1f}" if grid.is_flat_topped else f"{y:.1f} {x:.1f}" for x, y in strokes)
        + "z"
    )


def _terrain(board: Board, glyphs: Mapping[str, Glyph]) -> Iterator[str]:
    starts = defaultdict(list)
    for place in filter(board.exists, range(board.grid.size)):
        starts[board.terrain(place)].append(_move_to(board.grid, place))
    hexagon = _hexagon(board.grid)
    for terrain, moves in starts.items():
        yield f'<path fill="{terrain.colour}" stroke="#0003" d="{hexagon.join([*moves, ""])}"/>'
        if terrain.glyph and board.grid.size <= _MOST_DECORATED:
            glyph = glyphs[terrain.glyph]
            paint = 'fill="#000"' if glyph["filled"] else 'fill="none" stroke="#000" stroke-width="2.4"'
            yield f'<path {paint} opacity=".28" d="{glyph["path"].join([*moves, ""])}"/>'


def _walls(board: Board) -> str:
    strokes = []
    for wall in sorted(board.walls):
        (x1, y1), (x2, y2) = (_centre(board.grid, place) for place in wall)
        dx, dy = (y2 - y1) / math.sqrt(3), (x1 - x2) / math.sqrt(3)
        strokes.append(f"M{(x1 + x2 - dx) / 2:.1f} {(y1 + y2 - dy) / 2:.1f}l{dx:.1f} {dy:.1f}")
    return f'<path stroke="#3d3129" stroke-width="7" d="{"".join(strokes)}"/>'


def _pieces(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[str]:
    grid, glyphs = position.board.grid, ruleset.glyphs

    def piece(at: str, path: str, colour: str, text: str, heading: int = 0) -> str:
        x, y = _centre(grid, grid.parse(at))
        paint = f'fill="{_SIDE_COLOURS[colour]}" stroke="#fff" stroke-width="2.5"'
        return (
            f'<g transform="translate({x:.1f} {y:.1f})">'
            f'<path transform="rotate({heading})" {paint} d="M0 0{path}"/>'
            f'<text y="5" fill="#fff">{escape(text)}</text></g>'
        )

    for marker in ruleset.display.markers(position):
        yield piece(marker.at, glyphs[marker.glyph]["path"], marker.side, marker.text)
    for token in ruleset.display.tokens(position):
        shape = glyphs[token.shape]["path"] if token.shape else TOKEN_SHAPES[token.side]
        yield piece(token.at, shape, "asleep" if token.asleep else token.side, token.initials, token.heading)
