from itertools import count, islice

import pytest

from tests.bench.games import battle
from tests.support import load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner


def outcomes(ruleset, enemies, spend=lambda: None):
    scenario = load(battle(ruleset, 1, enemies=enemies))
    return every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")], spend)


@pytest.mark.parametrize(("ruleset", "number"), [("pool", 16), ("voyage", 18), ("focus", 16)])
def test_every_order_of_acting_is_followed_and_those_that_end_alike_count_once(ruleset, number):
    assert len(list(outcomes(ruleset, 3))) == number


@pytest.mark.parametrize(("ruleset", "number", "most"), [("voyage", 20, 700), ("pool", 200, 1500)])
def test_a_crowd_soon_gives_outcomes(ruleset, number, most):
    activations = count()

    def spend():
        assert next(activations) < most

    assert len(list(islice(outcomes(ruleset, 10, spend), number))) == number


@pytest.mark.parametrize("ruleset", ["pool", "voyage"])
def test_the_first_outcome_is_the_default_one_though_its_enemies_act_twice(ruleset):
    scenario, turn = load(battle(ruleset, 1, enemies=5)), Call("enemy-turn")
    steps = [*Runner(scenario.ruleset).run(scenario.position, turn)]
    steps += Runner(scenario.ruleset).run(steps[-1].position, turn)
    first = next(every_outcome(scenario.ruleset, scenario.position, [turn, turn]))
    assert [*map(write_step, first.steps)] == [*map(write_step, steps)]
    assert first.position == steps[-1].position


def test_outcomes_come_in_the_same_order_each_time():
    one, other = ([it.position for it in islice(outcomes("pool", 4), 30)] for _ in range(2))
    assert one == other
