import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hexes.boards import boards, every_route, hexes_of
from tests.support import LAYOUTS
from webapp.hexes.ground import ground_for
from webapp.hexes.routes import tied_routes


@pytest.mark.parametrize("layout", LAYOUTS)
@given(data=st.data(), budget=st.integers(1, 5))
def test_tied_routes_match_brute_force(layout, data, budget):
    board = data.draw(boards(layout, longest=4, symbols="...ffr#"))
    start, bad = data.draw(hexes_of(board)), data.draw(st.frozensets(hexes_of(board)))
    routes = list(every_route(board, (start,), False, budget))
    costs = ground_for(board, False, budget).costs

    assert routes
    for end in range(board.grid.size):
        scores = {path: (len(bad.intersection(path[1:])), cost) for path, cost in routes if path[-1] == end}
        tied = tied_routes(board.links, costs, start, end, budget, bad.__contains__)
        assert (tied is None) == (not scores)
        if scores:
            best = {path for path, score in scores.items() if score == min(scores.values())}
            assert (tied.hexes, tied.route().path) == (set().union(*best), min(best))
            for via in tied.hexes:
                passing, left = {path for path in best if via in path}, tied.through(via)
                assert (left.hexes, left.route().path) == (set().union(*passing), min(passing))
