from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hexes.boards import boards, every_route, hexes_of
from tests.support import LAYOUTS
from webapp.hexes.ground import ground_for
from webapp.hexes.search import NO_ROUTE, Field


@pytest.mark.parametrize("layout", LAYOUTS)
@given(data=st.data(), flying=st.booleans(), budget=st.integers(0, 5))
def test_reach_and_routes_match_brute_force(layout, data, flying, budget):
    board = data.draw(boards(layout))
    start = data.draw(hexes_of(board))
    blocked, stops = (data.draw(st.frozensets(hexes_of(board), max_size=3)) for _ in range(2))
    routes = list(every_route(board, (start,), flying, budget, blocked, stops))

    reach = ground_for(board, flying, budget).reach(start, budget, blocked, stops)

    assert set(reach.spent) == {path[-1] for path, _ in routes}
    assert start in reach.spent
    for end in reach.spent:
        cost, first = min((cost, path) for path, cost in routes if path[-1] == end)
        corridor = {place for path, spent in routes if (path[-1], spent) == (end, cost) for place in path}
        route = reach.route(end)
        assert (route.cost, route.path, route.also_via) == (cost, first, tuple(sorted(corridor - set(first))))


@pytest.mark.parametrize("layout", LAYOUTS)
@given(data=st.data(), flying=st.booleans(), wide=st.sampled_from([None, 0, 0.5, 2]))
def test_fields_match_brute_force(layout, data, flying, wide):
    """With `wide`, the board counts as large, and a search is finished once it covers that share of it."""
    board = data.draw(boards(layout, longest=3))
    goals, blocked = (data.draw(st.frozensets(hexes_of(board), max_size=3)) for _ in range(2))
    ground = ground_for(board, flying, 9)
    with patch("webapp.hexes.floods.SMALL_BOARD", 99 if wide is None else 0):
        field = Field(board.links, ground.costs_without(blocked), goals)

    for start in data.draw(st.permutations(range(board.grid.size))):
        routes = [
            (cost, path)
            for path, cost in every_route(board, (start,), flying, 99, blocked)
            if path[-1] in goals
        ]
        with patch("webapp.hexes.floods._WIDE", wide):
            assert (field.left(start), field.onward(start)) == min(routes, default=(NO_ROUTE, (start,)))
        is_connected = start in goals or bool(ground.areas_of(board.links[start]) & ground.areas_of(goals))
        assert is_connected == (ground.field(goals).left(start) != NO_ROUTE)


@pytest.mark.parametrize("dearest", [32_767, 32_768, 99_000])
def test_a_finished_field_holds_costs_of_any_size(dearest):
    costs = [1] * (3000 + (dearest - 3000) % 99) + [99] * ((dearest - 3000) // 99)
    corridor = [[near for near in (at - 1, at + 1) if 0 <= near < len(costs)] for at in range(len(costs))]
    assert Field(corridor, costs, {0}).left(len(costs) - 1) == dearest - costs[-1]
