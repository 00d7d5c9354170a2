import pytest

from tests import invariants
from tests.gamefiles.playing import random_game_of
from tests.rulesets.meddling import meddled_positions
from tests.support import load, play
from webapp.engine.definition.documents import write_position
from webapp.rulesets import game_names, game_text
from webapp.scenarios import samples

OURS = {"arena": "the-midsummer-games", "mechs": "the-flooded-quarter", "omens": "the-witchs-hollow"}


@pytest.mark.parametrize("name", OURS)
def test_a_game_is_under_80_lines(name):
    assert len(game_text(name).splitlines()) < 80


@pytest.mark.parametrize("invariant", invariants.ALL)
@pytest.mark.parametrize("name", game_names())
def test_random_positions(name, invariant):
    for seed in range(6):
        invariant(random_game_of(name, seed))


@pytest.mark.parametrize("name", game_names())
def test_every_unit_and_hex_gets_an_answer(name):
    assert invariants.kinds_answered(random_game_of(name, seed) for seed in range(6)) >= {"move", "attack"}


@pytest.mark.parametrize("name", OURS.values())
def test_every_unit_and_hex_of_a_sample_gets_an_answer(name):
    assert invariants.every_unit_and_hex_gets_an_answer(samples()[name]) >= {"move", "attack"}


@pytest.mark.parametrize("name", game_names())
def test_a_table_that_meddles_breaks_nothing(name):
    positions = []
    for seed in range(4):
        scenario = random_game_of(name, seed)
        hero, orc = scenario.position.players[0].id, scenario.position.enemies[0].id
        own = [f"attack:{hero}:{orc}", f"cast:{hero}:{orc}", f"sleep:{orc}", "play-on", "reshuffle:beast"]
        positions += meddled_positions(scenario, seed, own, moments=50)
    assert any(position.turn for position in positions)


def test_the_champion_takes_the_dais_and_earns_glory_from_it():
    played = play(samples()[OURS["arena"]])
    assert (played.at("champion"), played.position.by_id["champion"].glory) == ("E5", 1)


@pytest.mark.parametrize(("hp", "roll", "is_closer"), [(12, 4, True), (6, 3, True), (6, 4, False)])
def test_a_mechs_move_goes_by_its_damage_and_its_roll(hp, roll, is_closer):
    document = write_position(samples()[OURS["mechs"]].position) | {"rolls": [roll]}
    document["units"][2]["hp"] = hp
    played = play(load(document), "activate:mauler")
    assert (played.at("mauler") < "H") == is_closer


def test_the_witch_summons_a_wisp_when_she_draws_that():
    document = write_position(samples()[OURS["omens"]].position) | {"rolls": ["summon"]}
    assert play(load(document), "activate:witch").only("deploy")["name"] == "Wisp"
