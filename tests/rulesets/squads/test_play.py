import pytest
from hypothesis import given

from tests import invariants
from tests.rulesets.squads.battles import base, battle, battles, hero, orc
from tests.support import MemoryGame, play
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.rulesets.squads.traits import built_in_traits
from webapp.scenarios import samples


@pytest.mark.parametrize("invariant", invariants.ALL)
@given(scenario=battles())
def test_on_random_battles(invariant, scenario):
    invariant(scenario)


def test_the_samples_show_every_trait_and_a_base():
    battles = [sample.position for sample in samples().values() if sample.position.ruleset == "squads"]
    assert {band.trait for battle in battles for band in battle.teams.values()} >= set(built_in_traits())
    assert len(built_in_traits()) == 11
    assert any(base.can_deploy for battle in battles for base in battle.bases)


def test_an_overruled_move_is_followed_by_the_second_pass():
    table = MemoryGame(battle(hero("A1"), orc("H1")))
    table.run("enemy-turn")
    table.go("next")
    kinds = [node.step["kind"] for node in table.run("place:orc:B1").chapter]
    assert kinds == ["check", "move", "place", "attack", "counter", "end"]


def test_a_players_move_beyond_the_rules_is_noted_and_made(snapshot):
    played = play(battle(hero("A1")), "move:hero:H1")
    assert played.at("hero") == "H1"
    assert played.only("place")["reasons"] == snapshot


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("attack:hero:orc", r"Orc\D+3 hexes.*range of Hero is 1"),
        ("attack:orc:hero", "Orc is an enemy"),
        ("attack:hero:hero", "same side"),
        ("attack:hero:ork", 'did you mean "orc"'),
        ("attack:hero", "write attack:UNIT:TARGET"),
        ("place:hero:D1", "Orc is already on D1"),
        ("move:hero:E1", "E1 is rock"),
        ("place:hero:F1", "F1 is off the board"),
        ("enemy-trun", 'did you mean "enemy-turn"'),
    ],
)
def test_a_call_that_cannot_be_made_says_why(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(battle(hero("A1"), orc("D1"), rows=". . . . #"), call)


@pytest.mark.parametrize(("trait", "zone"), [("sentry", "B1 C1"), ("ambush", "B1 C1 I1 J1 K1")])
def test_a_sleeper_shows_its_squadmates_and_the_hexes_that_would_wake_it(trait, zone):
    scenario = battle(orc("A1"), orc("L1", "mate"), rows=". . b . . . . . . . . .", trait=trait)
    details = scenario.ruleset.display.details(scenario.position, "orc", None)
    drawn = {mark.tone: [scenario.position.hex_name(place) for place in mark.hexes] for mark in details.marks}
    assert drawn == {"mate": ["L1"], "watch": zone.split()}


def test_namesakes_are_numbered():
    named = [orc(at, at) | {"name": name} for at, name in [("A1", "Wolf"), ("B1", "Wolf"), ("C1", "Wolf 1")]]
    assert [unit.label for unit in battle(*named).position.units] == ["Wolf 2", "Wolf 3", "Wolf 1"]


def test_waking_a_unit_by_hand_wakes_its_squad():
    assert play(battle(orc("A1"), orc("L1", "mate"), trait="ambush"), "wake:orc").units("wake") == [
        "orc",
        "mate",
    ]


def test_a_hidden_attacker_is_not_struck_back_and_a_hidden_enemy_cannot_be_attacked():
    scenario = battle(hero("A1"), orc("B1", conditions=["hidden"]))
    assert (play(scenario).targets, play(scenario).of("counter")) == (["hero"], [])
    with pytest.raises(Refusal, match="cannot be targeted"):
        play(scenario, "attack:hero:orc")


def test_a_target_that_survives_the_reported_damage_strikes_back():
    scenario = battle(hero("A1", hp=2), orc("B1"))
    steps = Runner(scenario.ruleset, lambda _: Reply(1)).run(scenario.position, Call("enemy-turn"))
    assert [step.kind for step in steps] == ["check", "attack", "counter", "end"]


def test_a_very_long_range_threatens_as_a_short_one_does():
    scenario = battle(hero("A1", move=1, range=9), orc("J1"), trait="standoff", rows=". " * 16)
    assert play(scenario).at("orc") == "L1"


def test_distances_are_badged_before_the_move_and_not_once_they_are_stale():
    played = play(battle(hero("A1"), orc("H1")))
    check, move = (
        [mark["text"] for mark in played.only(kind)["marks"] if mark["kind"] == "badge"]
        for kind in ("check", "move")
    )
    assert (check, move) == (["6 away"], [])


@pytest.mark.parametrize("column", "NUV")
def test_a_wake_zone_holds_just_the_hexes_that_wake_the_sleeper_however_far_it_sees(column):
    scenario = battle(hero(f"{column}1"), orc("A1"), trait="ambush", squad={"sight": 20}, rows=". " * 26)
    zone = scenario.ruleset.geometry.wake_zone(scenario.position, "orc")
    assert len(zone) == 20
    assert (scenario.position.by_id["hero"].at in zone) == bool(play(scenario).of("wake")) == (column != "V")


def test_a_sleeping_bases_own_hex_is_in_its_wake_zone():
    scenario = battle(hero("A1"), bases=[base("A1", "cub", trait="ambush")])
    assert play(scenario).units("wake") == ["fort"]
    assert 0 in scenario.ruleset.geometry.wake_zone(scenario.position, "fort")


def test_the_threat_on_a_step_is_whole_as_far_as_it_says_that_it_goes():
    heroes = hero("A1", move=2), hero("L1", "far", move=0)
    marks = play(battle(*heroes, orc("D1", move=2), trait="flee")).only("move")["marks"]
    (threat,) = (mark for mark in marks if mark["tone"] == "threat")
    assert threat["hexes"] == ["B1", "C1", "D1"]
    assert "within 2 hexes" in threat["text"]


def test_a_unit_that_has_just_deployed_is_listed_after_those_that_act():
    scenario = battle(hero("A1"), bases=[base("F1", "cub", "pup", trait="charge")])
    steps = Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn"))
    deployed = next(step for step in steps if step.kind == "deploy")
    assert [*scenario.ruleset.participants(deployed.position)] == ["fort", "cub"]
