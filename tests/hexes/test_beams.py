import math
from dataclasses import replace
from random import Random

import pytest

from tests.hexes.plain_sight import sees_from_any_point
from tests.hexes.test_corners import scattered
from tests.support import LAYOUTS
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.hexes import beams
from webapp.hexes.barriers import barriers_on
from webapp.hexes.board import Board, wall_between
from webapp.hexes.grid import grid_of


@pytest.mark.parametrize(
    ("ends", "walls", "is_parted", "is_seen"),
    [
        ("B2 B3", "A3 C3", False, True),
        ("B2 B3", "", True, True),
        ("B2 B3", "A3", True, True),
        ("B2 B3", "A3 C3", True, False),
        ("B2 B4", "B3", False, False),
        ("A2 C2", "B1", False, True),
        ("A2 C2", "B1 B2", False, False),
        ("A1 C1", "B1", False, True),
    ],
)
def test_any_gap_will_do_but_grazing_blocks(ends, walls, is_parted, is_seen):
    start, end = map(grid_of("odd-q", 3, 4).parse, ends.split())
    rows = tuple("".join(".#"[f"{column}{row}" in walls] for column in "ABC") for row in "1234")
    board = Board("odd-q", rows, STANDARD_TERRAIN, frozenset([wall_between(start, end)] * is_parted))
    assert beams.sees(barriers_on(board), start, end) == is_seen


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("side", "walls", "has_thin_walls"), [(5, 5, True), (9, 9, True), (9, 20, False), (11, 18, True)]
)
def test_sight_is_what_trying_every_chain_of_hexes_finds(layout, side, walls, has_thin_walls):
    rng = Random(side)
    board, free = scattered(rng, layout, side, walls)
    board = board if has_thin_walls else replace(board, walls=frozenset())
    barriers, seen = barriers_on(board), set()
    for start, end in (rng.sample(free, 2) for _ in range(50)):
        seen.add(is_seen := sees_from_any_point(board, start, end))
        assert beams.sees(barriers, start, end) == beams.sees(barriers, end, start) == is_seen, (start, end)
        assert bool(beams.view(barriers, start, end).blockers) != is_seen
    assert seen == {True, False}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_line_that_is_drawn_runs_from_edge_to_edge_and_enters_no_wall(layout):
    rng, clear = Random(1), 0
    board, free = scattered(rng, layout, 8, 8)
    grid = board.grid

    def point(place, degrees, span):
        x, y = grid.centre(place)
        return x + span / 100 * math.sin(math.radians(degrees)), y - span / 100 * math.cos(
            math.radians(degrees)
        )

    for ends in (rng.sample(free, 2) for _ in range(80)):
        bearings, spans, blockers = beams.view(barriers_on(board), *ends)
        if not blockers:
            (x1, y1), (x2, y2) = map(point, ends, bearings, spans)
            along = [(x1 + (x2 - x1) * n / 40, y1 + (y2 - y1) * n / 40) for n in range(41)]
            walls = [grid.centre(place) for place in barriers_on(board).opaque.difference(ends)]
            assert min(math.dist(one, wall) for one in along for wall in walls) > 0.85, ends
            assert 87 <= min(spans) <= max(spans) <= 100
            clear += 1
    assert clear > 20


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("has_thin_walls", [False, True])
def test_a_field_of_view_is_the_hexes_in_sight_or_with_thin_walls_a_few_more(layout, has_thin_walls):
    rng = Random(1)
    board, _ = scattered(rng, layout, 14, 30)
    board = board if has_thin_walls else replace(board, walls=frozenset())
    barriers, grid = barriers_on(board), board.grid
    for start in (0, min(barriers.opaque), *rng.sample(range(grid.size), 4)):
        near = grid.within(start, 10)
        seen = {end for end in near if beams.sees(barriers, start, end)}
        found = beams.field_of_view(barriers, start, 10).intersection(near)
        assert seen <= found if has_thin_walls else seen == found
        assert all(seen.intersection(grid.within(at, 1)) for at in found)
