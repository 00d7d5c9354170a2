from itertools import count, islice

import pytest

from tests.bench.games import battle
from tests.support import load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome


def outcomes(ruleset, enemies, spend=lambda: None):
    scenario = load(battle(ruleset, 1, enemies=enemies))
    return every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")], spend)


@pytest.mark.parametrize(("ruleset", "number"), [("pool", 16), ("voyage", 18), ("focus", 16)])
def test_every_order_of_acting_is_followed_and_those_that_end_alike_count_once(ruleset, number):
    assert len(list(outcomes(ruleset, 3))) == number


def test_orders_of_acting_are_tried_last_so_that_a_crowd_soon_gives_outcomes():
    activations = count()

    def spend():
        assert next(activations) < 3000  # Over 10,000 if they are tried as they come.

    assert len(list(islice(outcomes("voyage", 10, spend), 20))) == 20
