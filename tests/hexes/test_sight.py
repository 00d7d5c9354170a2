import math
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hexes.boards import boards, hexes_of
from tests.support import LAYOUTS, document, load
from webapp.hexes.grid import grid_of
from webapp.hexes.sight import crossed_hexes, hexes_in_sight, is_in_sight


@pytest.mark.parametrize(
    ("rows", "walls", "start", "end", "is_clear"),
    [
        (". # .", [], "A1", "C1", False),
        (". b .", [], "A1", "C1", False),
        ("b f - ~ b", [], "A1", "E1", True),
        (". . .", [["B1", "C1"]], "A1", "C1", False),
        (". # . / . . .", [], "A1", "B2", True),
        (". # . / # . .", [], "A1", "B2", False),
        (". # . / . . .", [["A2", "B2"]], "A1", "B2", False),
        (". . # . / . . . .", [], "A1", "D2", False),
        (". . . . / . # . .", [], "A1", "D2", False),
    ],
)
def test_sight(rows, walls, start, end, is_clear):
    board = load(document("squads", rows, walls=walls)).position.board
    assert is_in_sight(board, board.grid.parse(start), board.grid.parse(end)) == is_clear


@given(st.data())
def test_sight_is_mutual(data):
    board = data.draw(boards(longest=7))
    one, other = data.draw(hexes_of(board)), data.draw(hexes_of(board))
    assert is_in_sight(board, one, other) == is_in_sight(board, other, one)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("nudge", [-1, 1])
def test_a_line_crosses_the_hexes_that_a_ruler_would(layout, nudge):
    grid = grid_of(layout, 9, 9)
    start = grid.parse("C3")
    for end in set(grid.within(grid.parse("E5"), 3)) - {start}:
        origin, goal = complex(*grid.centre(start)), complex(*grid.centre(end))
        aside = 0.02j * nudge * (goal - origin) / abs(goal - origin)
        points = [origin + aside + (goal - origin) * share / 600 for share in range(601)]
        centres = {place: grid.centre(place) for place in grid.within(start, grid.distance(start, end))}
        under = [
            min((math.dist(xy, (p.real, p.imag)), place) for place, xy in centres.items())[1] for p in points
        ]
        assert list(crossed_hexes(grid, start, end, nudge)) == [place for place, _ in groupby(under)]


@settings(max_examples=150)
@given(st.data())
def test_casting_shadows_finds_the_hexes_that_a_line_to_each_would(data):
    board = data.draw(boards(longest=12, symbols=data.draw(st.sampled_from([".", ".........#", "....b-#"]))))
    start, radius = data.draw(hexes_of(board)), data.draw(st.sampled_from([0, 3, 9999]))
    around = board.grid.within(start, radius)
    assert hexes_in_sight(board, start, radius) == {at for at in around if is_in_sight(board, start, at)}
