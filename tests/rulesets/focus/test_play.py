from dataclasses import replace

import pytest

from tests.rulesets.focus.dungeons import character, dungeon, dungeon_file, field, monster
from tests.support import MemoryGame, faults, play
from webapp.engine.errors import Refusal
from webapp.server.scene import details_of
from webapp.study.recall import other_outcomes, why_not_at


def guards():
    pair = [monster(at, f"guard-{at}") | {"name": "Guard"} for at in ("A1", "B1")]
    elite = monster("C1", "captain", elite=True, move=4) | {"name": "Guard"}
    return dungeon(field(6, 1), *pair, elite, monster("D1"), character("F1"))


def test_a_card_is_set_for_a_whole_kind_and_elites_keep_their_edge():
    calls = ["move:1", "initiative:40", "range:3", "targets:all", "jumping:on"]
    units = play(guards(), *(f"card:guard-A1:{call}" for call in calls)).position.enemies
    assert [unit.move for unit in units] == [1, 1, 2, 3]
    cards = [(unit.initiative, unit.is_ranged, unit.targets, unit.jumping) for unit in units]
    assert cards == [(40, True, "all", True)] * 3 + [(0, False, 1, False)]


def test_a_characters_initiative_is_its_own():
    scenario = dungeon(
        field(2, 1), character("A1") | {"name": "Twin"}, character("B1", "bo") | {"name": "Twin"}
    )
    assert [unit.initiative for unit in play(scenario, "card:bo:initiative:7").position.units] == [0, 7]


def test_an_area_is_drawn_and_rubbed_out_hex_by_hex():
    drawn = ["area:captain:centre", "area:captain:02", "area:captain:33"]
    assert play(guards(), *drawn).position.by_id["guard-A1"].area == ("", "1", "33")
    assert play(guards(), *drawn, "area:captain:1").position.by_id["guard-A1"].area == ("", "33")
    assert play(guards(), *drawn, "area:captain:none").position.by_id["guard-A1"].area == ()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("card:ogre:rnage:2", 'did you mean "range"'),
        ("card:ogre:range:0", "at least 1"),
        ("card:ogre:move:far", "not a whole number"),
        ("card:ogre:flying:maybe", "use on or off"),
        ("area:ogre:07", "digits from 0 to 5"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(guards(), call)


def test_a_files_faults_name_their_keys():
    targets, area = faults(dungeon_file(". .", monster("A1", targets="many", area=["6"])))
    assert 'targets: should be a whole number from 0 to 9999, or "all"' in targets
    assert "digits from 0 to 5" in area


def test_an_activation_steps_through_the_focus_the_group_the_hex_and_the_move():
    units = monster("A1", range=2, area=["", "0"]), character("E1"), character("F1", "bo")
    played = play(dungeon(field(6, 1), *units))
    assert [step["kind"] for step in played.steps] == ["focus", "group", "hex", "move", "attack", "end"]
    badges = [mark["text"] for mark in played.only("focus")["marks"] if mark["kind"] == "badge"]
    assert badges == ["1", "2"]
    drawn = [(mark["kind"], mark["hexes"]) for mark in played.only("hex")["marks"]]
    assert ("area", ["E1", "F1"]) in drawn
    assert [hexes for kind, hexes in drawn if kind == "ray"] == [["C1", "E1"], ["C1", "F1"]]


def stepped_to(scenario, kind):
    table = MemoryGame(scenario)
    game = table.run("enemy-turn")
    while game.view.step["kind"] != kind:
        game = table.go("next")
    return game


def test_the_chart_keeps_the_numbers_that_decided_after_the_move():
    scenario = dungeon(". t . . . .", monster("A1"), character("D1", initiative=30), character("F1", "bo"))
    for kind in ("focus", "attack"):
        chart = details_of(stepped_to(scenario, kind), "ogre")["trait"]["widgets"][0]
        assert (chart["rows"], chart["lit"]) == ([["Anna", "2!", "3", "30"], ["Bo", "–", "5", "0"]], 0)


def overruled(kind, *calls):
    scenario = dungeon(field(8, 1), monster("D1"), character("A1"), character("H1", "bo"))
    return play(replace(scenario, position=stepped_to(scenario, kind).position), *calls, "enemy-turn")


def test_it_finds_a_new_focus_if_its_focus_is_taken_away():
    played = overruled("hex", "remove:anna")
    assert (played.at("ogre"), played.targets) == ("G1", ["bo"])


def test_overruled_after_its_move_it_attacks_from_there_and_does_not_move_again():
    assert overruled("move", "move:ogre:G1").targets == ["bo"]
    played = overruled("move", "move:ogre:E1")
    assert (played.at("ogre"), played.targets) == ("E1", [])


def test_the_ruler_counts_round_walls_and_names_what_blocks_sight():
    scenario = dungeon(". . . / . # . / . r .", monster("A2"), character("C2"))
    position, survey = scenario.position, scenario.ruleset.survey
    ogre, anna = position.units
    assert survey.distance(position, ogre.at, anna.at) == 3
    assert survey.route(position, ogre, ogre.at, anna.at).cost == 3
    line = survey.sight(position, ogre.at, anna.at)
    assert (line.blocked_by, [mark.tone for mark in line.marks]) == ("the wall on B2", ["blocker", "blocked"])


def test_a_character_may_cross_a_trap_that_a_monster_would_go_round():
    for mover, reaches in ((character, True), (monster, False)):
        scenario = dungeon(". t . / . . -", mover("A1", move=2))
        position = scenario.position
        assert (
            position.board.grid.parse("C1") in scenario.ruleset.pieces.reach(position, *position.units)
        ) == reaches


def test_a_table_lists_each_outcome_once_whichever_focus_led_to_it():
    game = stepped_to(
        dungeon(field(3, 1), monster("B1", targets=2), character("A1"), character("C1", "bo")), "hex"
    )
    assert len(list(other_outcomes(game.history, game.view, lambda: None))) == 1


def test_a_stored_attack_can_be_questioned_after_the_move_that_sprang_a_trap():
    game = stepped_to(
        dungeon(". . . t . .", monster("C1"), character("F1"), character("A1", "bo", conditions=["hidden"])),
        "attack",
    )
    assert (
        why_not_at(game.history, game.view, "D1").text
        == "Anna is 2 hexes from D1, and the range of Ogre is 1."
    )
    assert why_not_at(game.history, game.view, "bo").text == "Bo is hidden and cannot be targeted."
