"""Any file that has no faults can be played. The worst that may come of it is a refusal."""

from collections import Counter

import pytest

from tests import invariants
from tests.gamefiles.playing import game_faults
from tests.gamefiles.random_games import random_battle_of, random_file
from tests.rulesets.meddling import meddled_positions
from tests.support import play
from webapp.engine.model.errors import Refusal


def outcome(seed, check):
    if game_faults(file := random_file(seed)):
        return "at fault"
    try:
        check(random_battle_of(file, seed))
    except Refusal as refusal:
        if not str(refusal).startswith(("The game’s formula", "That depends on")):
            raise
        return "refused"
    return "played"


def three_turns(scenario):
    for step in play(scenario, *["enemy-turn"] * 3).steps:
        assert "\N{OBJECT REPLACEMENT CHARACTER}" not in str(step)


def meddling(scenario):
    play(scenario)
    assert [*meddled_positions(scenario, scenario.position.seed, ["play-on"], moments=30)]


def test_random_games_play_three_turns():
    outcomes = Counter(outcome(seed, three_turns) for seed in range(150))
    assert outcomes["played"] > 60
    assert outcomes["at fault"]


@pytest.mark.parametrize("check", [*invariants.ALL, meddling])
def test_random_games_keep_the_invariants(check):
    assert Counter(outcome(seed, check) for seed in range(20))["played"] > 6


def test_every_unit_and_hex_of_random_games_gets_an_answer():
    met = set()

    def check(scenario):
        met.update(invariants.every_unit_and_hex_gets_an_answer(scenario))

    assert Counter(outcome(seed, check) for seed in range(20))["played"] > 6
    assert met == {"move", "attack", "deploy"}
