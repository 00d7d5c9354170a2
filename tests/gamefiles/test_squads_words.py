"""Squads' traits, word for word, are a game file's."""

import tomllib
from dataclasses import replace
from importlib.resources import files

from tests.gamefiles.playing import game_faults
from tests.rulesets.squads.battles import base, battle, hero, orc, random_battle
from tests.support import load, play
from webapp.engine.definition.documents import write_position
from webapp.rulesets.squads.as_game import as_game, game_file
from webapp.rulesets.squads.model import Options
from webapp.scenarios import samples

TRAITS = tomllib.loads(files("webapp.rulesets.squads").joinpath("traits.toml").read_text("utf-8"))
ROUNDS = ["enemy-turn"] * 3


def as_a_game(scenario):
    document = as_game(scenario.position)
    document["game"]["traits"] |= TRAITS
    return load(document)


def results(scenario, calls=ROUNDS):
    played, fields = play(scenario, *calls), ("kind", "unit", "path", "targets", "damage", "at", "base")
    steps = played.of("move", "attack", "counter", "capture", "deploy", "remove")
    return [[step.get(key) for key in fields] for step in steps], {
        it.id: it.hp for it in played.position.units
    }


def without_the_differences(scenario):
    """Nobody sleeps, and no player unit can fall."""
    document = write_position(scenario.position)
    for entry in (*document["units"], *document["bases"]):
        entry["awake"] = True
    for unit in document["units"]:
        if unit["side"] == "player":
            unit |= {"hp": 50 + unit["hp"], "max_hp": 56}
    return load(document)


def test_the_copy_has_the_traits_as_they_are_written():
    file = game_file(Options(), {})
    assert {
        key: {k: it for k, it in trait.items() if k != "name"} for key, trait in file["traits"].items()
    } == TRAITS
    assert game_faults(file) == {}


def test_random_battles_come_out_the_same():
    kinds = set()
    for seed in range(120):
        scenario = without_the_differences(random_battle(seed))
        if seed % 4 == 0:
            options = Options(zone_of_control=False, counterattacks=False)
            scenario = replace(scenario, position=replace(scenario.position, options=options))
        expected = results(scenario)
        assert results(as_a_game(scenario)) == expected, seed
        kinds |= {step[0] for step in expected[0]}
    assert kinds == {"move", "attack", "counter", "capture", "deploy", "remove"}


def test_the_samples_first_turns_come_out_the_same():
    battles = [it for it in samples().values() if it.position.ruleset == "squads"]
    assert battles
    for scenario in battles:
        assert results(as_a_game(scenario), ROUNDS[:1]) == results(scenario, ROUNDS[:1])


def test_a_sleeper_is_tested_when_its_own_turn_comes_and_not_its_squads():
    units = hero("C1"), orc("A1", "near"), orc("F1", "far")
    scenario = battle(*units, trait="ambush", rows=". # . . . .")
    assert sorted(play(scenario).units("wake")) == ["far", "near"]
    assert play(as_a_game(scenario)).units("wake") == ["far"]


def test_a_base_passes_over_a_reserve_that_cannot_come_out():
    fort = base("C1", "walker", {"id": "bat", "flying": True}, trait="charge")
    scenario = battle(hero("A1"), bases=[fort], rows=". ~ . ~")
    assert (play(scenario).units("deploy"), play(as_a_game(scenario)).units("deploy")) == ([], ["bat"])


def test_the_order_within_a_squad_is_read_again_after_a_foe_falls():
    units = hero("A1", "weak", hp=1), hero("L1"), orc("B1", "first"), orc("C1", "left"), orc("I1", "right")
    scenario = battle(*units)
    assert play(scenario).units("move") == ["left", "right"]
    assert play(as_a_game(scenario)).units("move") == ["right", "left"]
