from hypothesis import strategies as st

from tests.support import LAYOUTS
from webapp.engine.model.terrain import STANDARD_TERRAIN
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


def random_board(rng, symbols, longest, least_open):
    """The keys of a map for `tests.support.document`, and the hexes that are not rock in a random order."""
    while True:
        grid = grid_of(rng.choice(LAYOUTS), rng.randint(2, longest), rng.randint(2, longest))
        terrain = rng.choices(symbols, k=grid.size)
        if len(spots := [grid.name(at) for at, symbol in enumerate(terrain) if symbol != "#"]) >= least_open:
            break
    sides = [(at, rng.choice(grid.neighbours[at])) for at in rng.sample(range(grid.size), rng.randint(0, 4))]
    keys = {
        "layout": grid.layout,
        "rows": " / ".join(" ".join(terrain[row :: grid.rows]) for row in range(grid.rows)),
        "walls": [[*map(grid.name, side)] for side in sides],
    }
    return keys, rng.sample(spots, len(spots))
