import pytest

from tests.rulesets.focus.dungeons import character, dungeon, monster
from tests.rulesets.focus.rounds import ATTACK, MOVE, ROW, conditions, duel, hp
from tests.support import play
from webapp.engine import Refusal


def test_r25_a_heal_ends_poison_and_restores_nothing():
    played = play(duel({"heal": 3}, guard={"hp": 3, "conditions": ["poisoned"]}))
    assert (hp(played, "guard"), conditions(played, "guard")) == (3, set())


def test_r26_a_wound_strikes_as_each_turn_starts_even_when_stunned():
    hurt = {"conditions": ["wounded", "stunned"]}
    played = play(duel(guard=hurt, anna=hurt, draws=()), "enemy-turn", "enemy-turn")
    assert (hp(played, "guard"), hp(played), conditions(played)) == (4, 18, {"wounded"})


def test_r26_a_wound_can_end_the_turn_before_it_begins_and_a_heal_ends_it():
    assert not play(duel(ATTACK, guard={"hp": 1, "conditions": ["wounded"]})).targets
    played = play(duel(anna={"hp": 5, "max_hp": 9, "conditions": ["wounded"]}), "cure:anna:2")
    assert (hp(played), conditions(played)) == (7, set())


@pytest.mark.parametrize(
    ("name", "moves", "attacks"), [("rooted", 0, 0), ("disarmed", 1, 0), ("stunned", 0, 0), ("muddled", 1, 1)]
)
def test_r27_a_condition_holds_for_one_whole_turn(name, moves, attacks):
    played = play(duel(MOVE, ATTACK, at="C1", guard={"conditions": [name]}))
    assert (len(played.of("move")), len(played.targets), conditions(played, "guard")) == (
        moves,
        attacks,
        set(),
    )


def test_r27_one_gained_in_its_own_turn_lasts_through_the_next():
    played = play(duel({"conditions": ["strengthened"]}, guard={"conditions": ["strengthened"]}))
    assert conditions(played, "guard") == {"strengthened"}
    assert conditions(play(duel(), "play", "mark:anna:hidden", "play")) == {"hidden"}
    assert conditions(play(duel(draws=()), "play", "mark:anna:hidden", "play", "enemy-turn")) == set()


@pytest.mark.parametrize(("initiative", "left"), [(10, {"stunned"}), (50, set())])
def test_r27_a_characters_ends_with_its_own_turn(initiative, left):
    assert (
        conditions(play(duel({"attack": 0, "conditions": ["stunned"]}, anna={"initiative": initiative})))
        == left
    )


def test_in_a_bare_position_no_condition_ends():
    scenario = dungeon(ROW, character("A1"), monster("B1", conditions=["stunned"]))
    assert conditions(play(scenario, "enemy-turn", "enemy-turn"), "ogre") == {"stunned"}


def test_r32_regenerate_comes_before_a_wound_and_ends_on_damage():
    scenario = duel(guard={"hp": 3, "conditions": ["regenerating", "wounded"]})
    assert (hp(played := play(scenario), "guard"), conditions(played, "guard")) == (4, {"regenerating"})
    assert conditions(play(scenario, "attack:anna:guard:1"), "guard") == {"wounded"}


@pytest.mark.parametrize(("has", "left"), [(["warded"], 18), (["brittle"], 10), (["warded", "brittle"], 15)])
def test_r33_ward_and_brittle_change_one_damage_after_shield(has, left):
    played = play(duel({"attack": 6}, anna={"conditions": has, "defence": 1}))
    assert (hp(played), conditions(played)) == (left, set())


def test_r33_no_damage_uses_neither_up():
    assert conditions(play(duel(ATTACK, anna={"conditions": ["warded"]}, draws=["miss"]))) == {"warded"}


def test_r34_bane_strikes_as_the_next_turn_ends_unless_healed():
    scenario = duel(anna={"conditions": ["baned"]})
    assert (hp(played := play(scenario)), conditions(played)) == (10, set())
    assert hp(play(scenario, "play", "cure:anna:1", "play")) == 20


def test_an_immune_monster_gains_nothing():
    scenario = duel({"conditions": ["muddled"], "on": "self"}, stats={"immune": ["muddled"]})
    assert conditions(play(scenario), "guard") == set()
    with pytest.raises(Refusal, match="immune"):
        play(scenario, "mark:guard:muddled")
