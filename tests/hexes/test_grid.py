import math

import pytest

from tests.support import LAYOUTS
from webapp.hexes.areas import span_of
from webapp.hexes.grid import grid_of


@pytest.mark.parametrize(
    ("layout", "around_b2"),
    [
        ("odd-q", "A2 A3 B1 B3 C2 C3"),
        ("even-q", "A1 A2 B1 B3 C1 C2"),
        ("odd-r", "A2 B1 B3 C1 C2 C3"),
        ("even-r", "A1 A2 A3 B1 B3 C2"),
    ],
)
def test_neighbours_follow_the_layout_and_come_in_board_order(layout, around_b2):
    grid = grid_of(layout, 4, 4)
    assert [grid.name(near) for near in grid.neighbours[grid.parse("B2")]] == around_b2.split()


def test_names_run_as_in_a_spreadsheet():
    grid = grid_of("odd-q", 60, 12)
    assert [grid.name(12 * column + 11) for column in (0, 25, 26, 52)] == ["A12", "Z12", "AA12", "BA12"]
    assert all(grid.parse(grid.name(place).lower()) == place for place in range(grid.size))


@pytest.mark.parametrize(
    ("name", "cause"), [("D1", "off the board"), ("A0", "off the board"), ("1A", "not a hex")]
)
def test_a_bad_name_says_why(name, cause):
    with pytest.raises(ValueError, match=cause):
        grid_of("odd-q", 3, 3).parse(name)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_distance_counts_rings_of_neighbours(layout):
    grid = grid_of(layout, 7, 6)
    for start in range(grid.size):
        near = {start}
        for radius in range(9):
            assert grid.within(start, radius) == sorted(near)
            near |= {beyond for place in near for beyond in grid.neighbours[place]}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbours_are_drawn_touching(layout):
    grid = grid_of(layout, 4, 4)
    gaps = {
        round(math.dist(grid.centre(a), grid.centre(b)), 6) for a in range(16) for b in grid.neighbours[a]
    }
    assert gaps == {round(math.sqrt(3), 6)}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("columns", "rows"), [(1, 1), (1, 9), (9, 1), (2, 11), (11, 2), (3, 3), (6, 7), (7, 6)]
)
def test_distance_and_neighbours_are_those_of_the_axial_coordinates(layout, columns, rows):
    grid = grid_of(layout, columns, rows)
    for start, (q, r) in enumerate(grid.axials):
        spans = [span_of((q - other_q, r - other_r)) for other_q, other_r in grid.axials]
        assert grid.neighbours[start] == tuple(end for end, span in enumerate(spans) if span == 1)
        assert grid.distances(start, range(grid.size)) == spans
        assert [grid.distance(end, start) for end in range(grid.size)] == spans
