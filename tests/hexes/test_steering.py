import random
from itertools import pairwise

import pytest

from tests.support import LAYOUTS
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.hexes.board import Board, wall_between
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, Steering, poses_on


def random_steering(rng, layout):
    bare = Board(layout, tuple("".join(rng.choices("....f#~", k=5)) for _ in range(5)), STANDARD_TERRAIN)
    walls = {wall_between(place, rng.choice(bare.links[place])) for place in rng.sample(range(25), 3)}
    return Steering(Board(layout, bare.rows, bare.legend, frozenset(walls)), flying=rng.random() < 0.3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_searching_backwards_agrees_with_searching_forwards(layout):
    rng = random.Random(layout)
    routed = 0
    for _ in range(60):
        steering = random_steering(rng, layout)
        start, goals = Pose(rng.randrange(25), rng.randrange(6)), poses_on(rng.randrange(25))
        spent, field = steering.reach(start, 999), steering.field(goals)
        fewest = min(spent.get(goal, NO_ROUTE) for goal in goals)
        assert field.left(start) == fewest
        course = field.course(start)
        assert len(course) - 1 == (0 if fewest == NO_ROUTE else fewest)
        assert all(after in steering.moves(before) for before, after in pairwise(course))
        if fewest != NO_ROUTE:
            on_the_way = {pose.at for pose, cost in spent.items() if cost + field.left(pose) == fewest}
            assert field.corridor(start) == on_the_way
            routed += 1
    assert 0 < routed < 60


def test_a_route_counts_turns_and_ignores_the_cost_of_terrain():
    steering = Steering(Board("odd-r", (".f.",), STANDARD_TERRAIN), flying=False)
    route = steering.route(steering.course(Pose(0, 0), Pose(2, 2)))
    assert (route.path, route.spent, route.also_via) == ((0, 1, 2), (1, 2, 4), ())


def test_a_thin_wall_stops_a_move():
    steering = Steering(Board("odd-r", ("..",), STANDARD_TERRAIN, frozenset({(0, 1)})), flying=False)
    assert {pose.at for pose in steering.reach(Pose(0, 1), 9)} == {0}
