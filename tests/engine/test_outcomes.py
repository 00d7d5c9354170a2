import json
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from tests.bench.games import battle
from tests.support import load
from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import FOR_PEOPLE
from webapp.engine.decisions.steps import write_step
from webapp.engine.definition.documents import write_position
from webapp.engine.turns.outcomes import MOST_OUTCOMES, every_outcome
from webapp.engine.turns.runner import Pause, Runner, answering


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


def every_line(ruleset, bookmark, steps=()):
    """With no merging, no reuse and no order of its own."""
    stretch = Runner(ruleset, answering(("chance", "report", "damage", *FOR_PEOPLE))).activate(bookmark)
    steps, then = (*steps, *stretch.steps), stretch.then
    if then is None:
        yield steps
    elif isinstance(then, Pause):
        for option in then.question.options[: 1 if then.question.is_follow_up else None]:
            yield from every_line(ruleset, then.bookmark.answered(Reply(option.value)), steps)
    else:
        yield from every_line(ruleset, then, steps)


def ending(steps, position):
    attacks = [(step.unit, sorted(step.facts["targets"])) for step in steps if step.kind == "attack"]
    return json.dumps([attacks, write_position(position, but=["board"])])


def as_written(steps, position):
    return json.dumps([*map(write_step, steps)]), ending(steps, position)


def crowded(ruleset, seed):
    """So small that enemies get in one another's way, and units fall or arrive."""
    rng = Random(seed)
    data = battle(ruleset, rng.choice([0.2, 0.3, 0.5]), seed, enemies=3 + (ruleset == "voyage"))
    data["seed"] = seed
    for unit in data["units"]:
        if unit["side"] == "player":
            unit["hp"] = rng.choice([1, 3, 9])
        elif rng.random() < 0.1:
            unit["conditions"] = [rng.choice(["stunned", "rooted", "disarmed"])]
    if ruleset == "voyage":
        ship = data["cards"][0]
        ship |= {"pattern": rng.choice([["1", "5"], ["0", "00", "000"], ["1", "11", "12"]])}
        ship |= {"engagement": rng.choice([1, 4, 6]), "dice": rng.choice([2, 3, 5])}
        if rng.random() < 0.2:
            data["cards"].append({"id": "rat", "kind": "on-deck", "act": 1, "health": 1, "dice": 1})
            data["units"][0]["on_deck"] = [{"id": "rat", "card": "rat"}]
    return load(data)


@pytest.mark.parametrize(
    ("ruleset", "seed"), [*(("pool", n) for n in range(8)), *(("voyage", n) for n in range(24))]
)
def test_the_search_finds_each_ending_of_a_naive_one_once_by_a_line_that_can_be_played(ruleset, seed):
    scenario, turn = crowded(ruleset, seed), Call("enemy-turn")
    lines = every_line(scenario.ruleset, Bookmark(scenario.position, turn))
    naive = [as_written(steps, steps[-1].position) for steps in lines]
    for only_to_write in (False, True):
        every = every_outcome(scenario.ruleset, scenario.position, [turn], only_to_write=only_to_write)
        found = [as_written(it.steps, it.position) for it in every]
        assert found[0] == naive[0]
        assert set(found) <= set(naive)
        assert sorted(end for _, end in found) == sorted({end for _, end in naive})


@pytest.mark.parametrize("seed", range(20))
def test_nothing_outside_a_ships_zone_changes_its_turn(seed):
    scenario = crowded("voyage", seed)
    ruleset, sea = scenario.ruleset, scenario.position
    for ship in sea.enemies:
        zone, call = sea.zone_of(ship.id), Call("activate", (ship.id,))
        empty = [at for at in range(sea.board.grid.size) if at not in zone and at not in sea.by_hex]
        hurt = [it if it.at in zone else replace(it, hp=it.hp + 1) for it in sea.units]
        packed = replace(sea, units=(*hurt, *(replace(ship, id=f"x{at}", at=at) for at in empty)))
        one, other = (
            [[*map(write_step, steps[:-1])] for steps in every_line(ruleset, Bookmark(start, call))]
            for start in (sea, packed)
        )
        assert one == other


@pytest.mark.parametrize(("ruleset", "boards", "most"), [("pool", 900, 2000), ("voyage", 2000, 3500)])
def test_a_crowd_reaches_the_cap_with_many_boards_in_few_activations(ruleset, boards, most, monkeypatch):
    scenario, activate, runs = load(battle(ruleset, 1)), Runner.activate, count()
    monkeypatch.setattr(Runner, "activate", lambda *given: (next(runs), activate(*given))[1])
    every = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")], only_to_write=True)
    ends = [repr(it.position.units) for it in islice(every, MOST_OUTCOMES)]
    assert len(ends) == MOST_OUTCOMES
    assert len(set(ends)) >= boards
    assert next(runs) < most
