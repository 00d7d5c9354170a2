from hypothesis import strategies as st

from tests.support import LAYOUTS
from webapp.engine.terrain import STANDARD_TERRAIN
from webapp.hexes.board import Board, wall_between
from webapp.hexes.grid import grid_of


@st.composite
def boards(draw, layout=None, longest=5, symbols="....fr~#"):
    layout = layout or draw(st.sampled_from(LAYOUTS))
    columns, height = draw(st.integers(2, longest)), draw(st.integers(2, longest))
    row = st.lists(st.sampled_from(symbols), min_size=columns, max_size=columns).map("".join)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    neighbours = grid_of(layout, columns, height).neighbours
    sides = sorted({wall_between(place, near) for place, around in enumerate(neighbours) for near in around})
    return Board(
        layout, tuple(rows), STANDARD_TERRAIN, draw(st.frozensets(st.sampled_from(sides), max_size=4))
    )


def hexes_of(board):
    return st.integers(0, board.grid.size - 1)


def every_route(board, path, flying, budget, blocked=(), stops=(), spent=0):
    """Brute force: each route that visits no hex twice, with its cost."""
    yield path, spent
    if len(path) > 1 and path[-1] in stops:
        return
    for near in board.grid.neighbours[path[-1]]:
        terrain = board.terrain(near)
        total = spent + (1 if flying else terrain.cost)
        is_open = terrain.admits(flying) and near not in blocked and not board.has_wall(path[-1], near)
        if is_open and near not in path and total <= budget:
            yield from every_route(board, (*path, near), flying, budget, blocked, stops, total)
