import math
from random import Random

import pytest

from tests.hexes.plain_sight import sees
from tests.support import LAYOUTS
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.hexes.board import Board, wall_between
from webapp.hexes.corners import corner_sight_on
from webapp.hexes.grid import grid_of


def scattered(rng, layout, side, walls):
    grid = grid_of(layout, side, side)
    blockers = {place: rng.choice("###b") for place in rng.sample(range(grid.size), walls)}
    rows = ["".join(blockers.get(column * side + row, ".") for column in range(side)) for row in range(side)]
    thin = {wall_between(at, rng.choice(grid.neighbours[at])) for at in rng.sample(range(grid.size), walls)}
    board = Board(layout, tuple(rows), STANDARD_TERRAIN, frozenset(thin))
    return board, [place for place in range(grid.size) if blockers.get(place) != "#"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("side", "walls"), [(6, 4), (10, 8), (30, 25)])
def test_sight_is_what_trying_every_line_against_every_wall_finds(layout, side, walls):
    rng = Random(side)
    board, free = scattered(rng, layout, side, walls)
    sight, seen = corner_sight_on(board), set()
    for start, end in (rng.sample(free, 2) for _ in range(120)):
        seen.add(is_seen := sees(board, start, end))
        assert sight.is_clear[start, end] == sight.is_clear[end, start] == is_seen, (start, end)
        assert bool(sight.view(start, end).blockers) != is_seen
    assert seen == {True, False}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_bearings_name_the_nearest_corners_as_they_are_drawn(layout):
    board = Board(layout, ("....",) * 4, STANDARD_TERRAIN)

    def corner(place, degrees):
        x, y = board.grid.centre(place)
        return x + math.sin(math.radians(degrees)), y - math.cos(math.radians(degrees))

    every = range(30 * board.grid.is_flat_topped, 360, 60)
    for end in range(1, board.grid.size):
        first, last = corner_sight_on(board).view(0, end).bearings
        shortest = min(math.dist(corner(0, one), corner(end, other)) for one in every for other in every)
        assert math.dist(corner(0, first), corner(end, last)) == pytest.approx(shortest, abs=1e-9)
