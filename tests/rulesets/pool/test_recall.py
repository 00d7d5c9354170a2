"""`run --all` reuses activations, and must write what it would have without."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.bench.boards import hex_name
from tests.bench.games import battle
from tests.rulesets.pool.encounters import random_encounter, random_stats
from tests.support import load
from webapp.engine.decisions.bookmarks import Bookmark, Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner

CONDITIONS = ("stunned", "rooted", "disarmed", "hidden")


def melee(seed):
    """On 14×11 hexes, with all that makes an enemy read more: falls, conditions, tiles and listed dice."""
    dice = Random(seed)
    data = battle("pool", 0.5, seed, enemies=6)
    data["units"].append({"id": "far", "side": "player", "at": data["pool"]["numbered"][0]})
    for unit in data["units"]:
        unit |= random_stats(dice) | {"conditions": dice.sample(CONDITIONS, dice.random() < 0.1)}
    if dice.random() < 0.3:  # No hex has a target, so it closes in.
        data["units"][-2]["range"] = [30, 30]
    if dice.random() < 0.3:
        strips = [[hex_name(c, row) for c in range(n, n + 3) for row in range(11)] for n in (0, 3, 6)]
        data["tiles"] = [{"id": f"t{n}", "hexes": hexes} for n, hexes in enumerate(strips)]
    return load(data | {"seed": seed} | dice.choice([{}, {}, {"rolls": [2, 0, 1]}, {"real_until": 3}]))


def written(scenario, procedures, only_to_write, most=40):
    calls = [*map(Call, procedures)]
    every = every_outcome(scenario.ruleset, scenario.position, calls, only_to_write=only_to_write)
    return [([*map(write_step, it.steps)], it.position) for it in islice(every, most)]


@pytest.mark.parametrize("seed", range(20))
def test_the_outcomes_and_their_order_are_the_same(seed):
    scenario, procedures = melee(seed), ["enemy-turn"] * (1 + (seed % 4 == 0))
    assert written(scenario, procedures, True) == written(scenario, procedures, False)


@pytest.mark.parametrize("seed", range(6))
def test_they_are_after_a_deployment_too(seed):
    scenario, procedures = random_encounter(seed), ["deploy", "enemy-turn"]
    assert written(scenario, procedures, True) == written(scenario, procedures, False)


@pytest.mark.parametrize("seed", range(30))
def test_no_unit_outside_its_zone_changes_what_an_enemy_does(seed):
    scenario = melee(seed)
    ruleset, runner = scenario.ruleset, Runner(scenario.ruleset)
    start = Bookmark(scenario.position, Call("enemy-turn"))
    while start:
        stretch, position = runner.activate(start), start.start
        if unit := position.acting:
            zone = ruleset.zone(position)
            inside = [it for it in position.units if it.at in zone]
            hurt = [replace(it, hp=it.hp + 2) for it in position.players if it.at not in zone]
            free = set(range(position.board.grid.size)) - zone - {it.at for it in hurt}
            for crowd in ([], [replace(unit, id=f"x{at}", at=at) for at in free]):
                other = runner.activate(Bookmark(replace(position, units=(*inside, *hurt, *crowd)), None))
                assert [*map(write_step, other.steps)] == [*map(write_step, stretch.steps)]
        start = stretch.then
