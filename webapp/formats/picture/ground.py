"""Terrain, thin walls and the names of hexes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from webapp.engine.display.art import Glyph
from webapp.formats.picture.shapes import centre, hexagon, label, lightness, side_between, stamped
from webapp.hexes.board import Board

_MOST_DECORATED = 3000
"""With more hexes, glyphs and names would be specks."""


def _ink_on(colour: str) -> str:
    return "#241d1099" if lightness(colour) > 0.47 else "#ffffffd9"


def draw_ground(
    board: Board, places: Collection[int], glyphs: Mapping[str, Glyph], named: Collection[int]
) -> Iterator[str]:
    grid, is_decorated = board.grid, len(places) <= _MOST_DECORATED
    by_terrain = defaultdict(list)
    for place in places:
        by_terrain[board.terrain(place)].append(place)
    for terrain, own in by_terrain.items():
        yield f'<path fill="{terrain.colour}" stroke="#0003" d="{stamped(grid, own, hexagon(grid))}"/>'
        if terrain.glyph and is_decorated:
            glyph = glyphs[terrain.glyph]
            paint = 'fill="#000"' if glyph["filled"] else 'fill="none" stroke="#000" stroke-width="2.4"'
            yield f'<path {paint} opacity=".28" d="{stamped(grid, own, glyph["path"])}"/>'
    inks = {terrain: _ink_on(terrain.colour) for terrain in by_terrain}
    for place in named if is_decorated else ():
        x, y = centre(grid, place)
        yield label((x, y - 25), grid.name(place), 9, inks[board.terrain(place)])
    walls = "".join(side_between(grid, *wall) for wall in sorted(board.walls))
    yield f'<path stroke="#3d3129" stroke-width="7" d="{walls}"/>'
