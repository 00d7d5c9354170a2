"""With nobody to attack, each monster's turn is one wait."""

import pytest

from tests import invariants
from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.rulesets.focus.rounds import hero, kind, round_of
from tests.support import play, while_asked
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.rounds import turn_order


def horde(*monsters, **keys):
    """Each is an id and its keys."""
    units = [monster(f"{'ABCDEFGH'[n]}1", name) | own for n, (name, own) in enumerate(monsters)]
    return dungeon(field(8, 1), *units, **keys)


def tied(**keys):
    elite = {"initiative": 30, "elite": True}
    level = {"initiative": 30}
    return horde(("guard-1", level), ("archer-1", level), ("guard-2", elite), ("archer-2", elite), **keys)


def test_r4_the_lowest_initiative_acts_first_with_no_question():
    played = play(horde(("ogre", {"initiative": 20}), ("rat", {"initiative": 10})))
    assert (played.units("wait"), played.questions) == (["rat", "ogre"], [])


@pytest.mark.parametrize(("first", "second"), [("guard", "archer"), ("archer", "guard")])
def test_r4_the_players_choose_between_tied_types_and_each_acts_all_together(first, second):
    played = play(tied(), answers=[first])
    assert played.units("wait") == [f"{first}-2", f"{first}-1", f"{second}-2", f"{second}-1"]
    assert (len(played.questions), played.only("order")["first"]) == (1, first)
    assert {step["source"] for step in played.of("order", "wait")} == {"printed"}


def test_r4_a_tie_is_settled_afresh_each_round_and_a_card_can_break_it():
    assert len(play(tied(), "enemy-turn", "enemy-turn").questions) == 2
    played = play(tied(), "card:archer-1:initiative:29", "enemy-turn")
    assert (played.units("wait")[0], played.questions) == ("archer-2", [])


def test_r4_the_turn_order_shows_a_tie():
    scenario = horde(("imp", {}), ("rat", {}), ("ogre", {"initiative": 5}))
    groups = turn_order(scenario.ruleset, scenario.position, None)
    assert ["tied" in group.note for group in groups] == [True, True, False]


def test_r4_one_type_activated_alone_is_no_tie():
    played = play(tied(), "activate-squad:archer-1")
    assert (played.units("wait"), played.questions) == (["archer-2", "archer-1"], [])


def test_r4_an_open_tie_says_why_a_monster_is_not_in_it():
    scenario = horde(("imp", {}), ("rat", {}), ("ogre", {"initiative": 5}))
    assert [while_asked(scenario, one).standing for one in ("rat", "ogre")] == ["tied", "lost"]


def test_r4_each_order_of_tied_types_is_an_outcome():
    scenario = dungeon(". . . . .", monster("A1", "imp"), character("C1", hp=1), monster("E1", "rat"))
    found = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")])
    assert [[step.unit for step in one.steps if step.kind == "attack"] for one in found] == [["imp"], ["rat"]]


@pytest.mark.parametrize("invariant", invariants.ALL)
def test_r4_a_turn_with_a_tie_keeps_every_rulesets_promises(invariant):
    invariant(tied())


def test_r5_elites_then_normals_by_rising_standee_number():
    scenario = horde(
        ("a", {"name": "Guard 10"}),
        ("b", {"name": "Guard 5"}),
        ("c", {"name": "Guard", "number": 2}),
        ("d", {"name": "Guard 9", "elite": True}),
        ("e", {"name": "Guard", "number": 7, "elite": True}),
    )
    (group,) = turn_order(scenario.ruleset, scenario.position, None)
    assert play(scenario).units("wait") == [entry.subject for entry in group.entries] == [*"edcba"]


def test_a_tie_that_was_stored_open_with_no_type_on_the_turn_is_still_about_the_same_monster():
    party = character("A1"), character("C1", "bo")
    units = monster("B1", "guard-5"), monster("E1", "guard-2"), monster("F1", "imp"), *party
    played = play(dungeon(field(6, 1), *units, turn={"done": []}), answers=["bo"])
    first = played.steps[0]
    assert (first["unit"], first["target"], first["source"]) == ("guard-5", "bo", "house")
    assert played.units("focus") + played.units("wait") == ["guard-5", "guard-2", "imp"]


@pytest.mark.parametrize("kinds", [[], [kind()]])
def test_those_who_take_a_turn_are_those_in_the_turn_order(kinds):
    units = hero(), hero("B1", "bo"), hero("C1", "wolf", owner="bo"), monster("E1"), monster("F1", "imp")
    scenario = round_of(field(8, 1), kinds, *units)
    ruleset, position = scenario.ruleset, scenario.position
    assert sorted(ruleset.actors(position)) == sorted(ruleset.participants(position))
    assert ("anna" in ruleset.actors(position)) == bool(kinds)
