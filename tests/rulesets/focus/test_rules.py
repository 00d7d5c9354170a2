"""Rows of pointy-topped hexes, so that a single row is a corridor."""

import pytest

from tests import invariants
from tests.rulesets.focus.dungeons import character, dungeon, endings, field, monster, outcomes
from tests.support import play


def test_f1_a_walker_crosses_a_monster_but_does_not_end_on_it():
    imp = monster("B1", "imp")
    assert endings(". . . .", monster("A1", move=2), imp, character("D1")) == {"C1 anna"}
    assert endings(". . . .", monster("A1", move=1), imp, character("D1")) == {"A1"}


def test_f1_obstacles_walls_and_characters_stop_a_walker():
    assert endings(". o . .", monster("A1"), character("D1")) == {"A1"}
    assert endings(". . . .", monster("A1"), character("D1"), walls=[["A1", "B1"]]) == {"A1"}
    assert endings(". . . .", monster("A1", targets=2, range=2), character("B1", "bo"), character("D1")) == {
        "A1 bo"
    }


def test_f1_only_a_flier_ends_on_an_obstacle():
    assert endings(". . o .", monster("A1", flying=True), character("D1")) == {"C1 anna"}
    assert endings(". . o .", monster("A1", jumping=True), character("D1")) == {"A1"}


def test_f2_a_flier_ignores_harm_ice_and_difficult_ground():
    played = play(dungeon(". i r t .", monster("A1", flying=True), character("E1")))
    move = played.only("move")
    assert (move["to"], move["cost"], move["flew"], played.of("harm")) == ("D1", 3, True, [])


def test_f2_only_the_last_hex_of_a_jump_counts():
    over = play(dungeon(". t r r .", monster("A1", move=4, jumping=True), character("E1")))
    assert (over.only("move")["cost"], over.of("harm")) == (4, [])
    assert play(dungeon(". t z .", monster("A1", jumping=True), character("D1"))).only("harm")["at"] == "C1"


def test_f2_a_teleport_crosses_a_wall_but_not_a_thin_one():
    units = monster("A1", teleporting=True), character("E1")
    assert endings(". # . r .", *units) == {"D1 anna"}
    assert endings(". . . r .", *units, walls=[["B1", "C1"]]) == {"A1"}


@pytest.mark.parametrize(("flying", "harms"), [(False, 1), (True, 0)])
def test_f2_a_teleport_can_land_in_harm_unless_it_flies(flying, harms):
    played = play(dungeon(". . t .", monster("A1", teleporting=True, flying=flying), character("D1")))
    assert len(played.of("harm")) == harms


def test_f3_a_whole_slide_costs_one_even_onto_difficult_ground():
    move = play(dungeon(". i i r .", monster("A1", move=1), character("E1"))).only("move")
    assert (move["path"], move["cost"]) == (["A1", "B1", "C1", "D1"], 1)


def test_f3_a_slide_stops_before_a_unit_and_its_last_hex_can_harm():
    assert endings(". i i i .", monster("A1", move=1), character("D1")) == {"C1 anna"}
    assert play(dungeon(". i z .", monster("A1", move=1), character("D1"))).only("harm")["at"] == "C1"


def test_f4_a_hex_whose_harmless_route_is_too_long_is_out_of_reach():
    assert endings(". t . . / . . - -", monster("A1", move=2), character("D1")) == {"B2"}


def test_f5_range_goes_round_walls_and_through_obstacles():
    units = monster("A2", move=0, range=3), character("D2")
    assert endings(". . . . / . o o . / . . . .", *units) == {"A2 anna"}
    assert endings(". . . . / . # . . / . . . .", *units) == {"A2"}


def test_f6_one_clear_line_between_corners_is_enough():
    units = monster("A2", move=0, range=9), character("E2")
    assert endings(". . . . . / . . . . . / . . # . .", *units) == {"A2 anna"}
    # The line along the tips of the row touches the wall's tip.
    assert endings(". . . . . / . . # . . / . . . . .", *units) == {"A2"}


def test_f6_a_corner_that_touches_a_wall_is_of_no_use():
    units = monster("B2", move=0, range=2), character("D2")
    assert endings("# # # # # / . . . . . / . . . . .", *units) == {"B2 anna"}
    assert endings("# # # # # / . . . . . / # # # # #", *units) == {"B2"}


def test_f6_the_edge_of_a_map_tile_is_a_wall():
    rows, anna = ". . . . . / . . - . . / . . . . .", character("E2")
    assert endings(rows, monster("A2", move=0, range=9), anna) == {"A2"}
    assert endings(". - . .", monster("A1", teleporting=True), character("D1")) == {"C1 anna"}


@pytest.mark.parametrize("wall", "#-")
def test_f6_neighbours_see_each_other_in_a_passage_unless_a_thin_wall_parts_them(wall):
    rows = "# # # # # / . . . . . / # # # # #".replace("#", wall)
    assert endings(rows, monster("A2"), character("D2")) == {"C2 anna"}
    assert endings(rows, monster("C2", range=3), character("D2")) == {"C2 anna"}
    assert endings(rows, monster("C2", range=3), character("D2"), walls=[["C2", "D2"]]) == {"C2"}
    scenario = dungeon(rows, monster("C2"), character("D2"))
    places = [unit.at for unit in scenario.position.units]
    assert scenario.ruleset.geometry.sight(scenario.position, *places).blocked_by == ""


def test_f7_with_no_attack_it_moves_as_if_for_melee():
    assert endings(field(5, 1), monster("A1", range=4, area=["", "0"], targets=0), character("E1")) == {"D1"}


def test_r28_a_disarmed_monster_moves_as_if_for_melee_and_does_not_attack():
    ogre = monster("A1", range=4, area=["", "0"], conditions=["disarmed"])
    assert endings(field(5, 1), ogre, character("E1")) == {"D1"}


def test_r31_a_hidden_character_is_no_target_but_stops_a_walker():
    party = character("B1", "bo", conditions=["hidden"]), character("D1")
    assert endings(". . . .", monster("A1"), *party) == {"A1"}
    assert endings(". . . .", monster("A1", jumping=True, targets="all"), *party) == {"C1 anna"}


def focus_of(rows, *units):
    return play(dungeon(rows, *units), "activate:ogre").only("focus")["target"]


def test_f8_route_then_proximity_then_initiative():
    assert (
        focus_of(". . r . . . .", monster("D1"), character("A1"), character("G1", "bo", initiative=9)) == "bo"
    )
    near = character("E1", "bo", initiative=9)
    assert focus_of(field(5, 1), monster("D1", range=3), character("A1"), near) == "bo"
    assert focus_of(field(3, 1), monster("B1"), character("A1", initiative=9), character("C1", "bo")) == "bo"


def test_f8_with_no_focus_it_stays():
    played = play(dungeon(". . o .", monster("A1"), character("D1")))
    assert (played.at("ogre"), played.of("focus"), played.only("wait")["rules"][0]["id"]) == ("A1", [], "F8")


def test_f9_it_steps_back_to_shoot_unless_it_is_muddled():
    assert endings(field(3, 1), monster("B1", range=2), character("C1")) == {"A1 anna"}
    assert endings(field(3, 1), monster("B1", range=2, muddled=True), character("C1")) == {"B1 anna"}


@pytest.mark.parametrize("side", ["D1", "D3"])
def test_f10_a_melee_area_turns_and_mirrors(side):
    party = character("C2"), character(side, "bo")
    assert endings(field(5, 3), monster("B2", move=0, area=["0", "01"]), *party) == {"B2 anna bo"}


def test_f10_a_ranged_area_needs_only_one_hex_in_range():
    units = monster("A1", move=0, range=2, area=["", "0", "00"]), character("D1"), character("E1", "bo")
    assert endings(field(5, 1), *units) == {"A1 anna bo"}


def test_f10_further_targets_join_an_area():
    party = character("A1"), character("D1", "bo"), character("E1", "cy")
    assert endings(field(5, 1), monster("C1", move=0, area=["0", "00"], targets=2), *party) == {
        "C1 anna bo",
        "C1 bo cy",
    }
    assert endings(field(5, 1), monster("C1", move=0, range=2, targets="all"), *party) == {"C1 anna bo cy"}


def test_f11_more_targets_are_worth_a_longer_move_but_not_a_trap():
    units = monster("A1", range=2, targets=2, muddled=True), character("C1"), character("D1", "bo")
    assert endings(". . . .", *units) == {"B1 anna bo"}
    assert endings(". t . .", *units) == {"A1 anna"}


def test_f11_further_targets_go_by_proximity_and_then_initiative():
    ogre = monster("D1", move=0, range=3, targets=2)
    party = character("C1"), character("A1", "bo"), character("B1", "cy", initiative=9)
    assert endings(field(6, 1), ogre, *party) == {"D1 anna cy"}
    assert endings(field(6, 1), ogre, *party, character("F1", "di", initiative=5)) == {"D1 anna di"}


def test_f12_it_goes_further_to_shed_disadvantage_on_another_target():
    # C1 and C2 are cheaper and clear of Anna, the focus, but next to Bo.
    rows, party = ". . . . / o o . o / o o . o", (character("A1"), character("D1", "bo"))
    assert endings(rows, monster("B1", range=4, targets=2), *party) == {"C3 anna bo"}


def test_f13_it_crosses_a_trap_that_it_cannot_avoid_to_get_closer():
    assert endings(". t . . . .", monster("A1", move=2), character("F1")) == {"C1"}


def test_f13_it_stays_if_no_hex_in_reach_is_closer():
    played = play(dungeon(". . r . .", monster("B1", move=1), character("E1")))
    assert (played.at("ogre"), played.units("wait")) == ("B1", ["ogre"])


def test_f14_the_players_settle_the_focus_the_hex_and_the_targets():
    assert endings(field(3, 1), monster("B1"), character("A1"), character("C1", "bo")) == {"B1 anna", "B1 bo"}
    scenario = dungeon(field(3, 3), monster("B1"), character("B3"))
    assert [play(scenario, answers=[at]).at("ogre") for at in ("A2", "B2")] == ["A2", "B2"]
    party = character("D1"), character("A1", "bo"), character("E1", "cy")
    played = play(dungeon(field(5, 1), monster("C1", move=0, range=2, targets=2), *party), answers=["cy"])
    assert played.targets == ["anna", "cy"]


def test_f14_the_players_choose_which_trap_it_springs():
    scenario = dungeon("- . - / t t - / - . - / - . -", monster("B1"), character("B4"))
    assert [outcome.position.board.rows[1] for outcome in outcomes(scenario)] == [".t-", "t.-"]


def test_f14_the_players_choose_between_hazards_that_lead_to_different_traps():
    scenario = dungeon("- . - / z z - / t - t / . . - / - . -", monster("B1", move=9), character("B5"))
    assert {outcome.position.board.rows[2] for outcome in outcomes(scenario)} == {".-t", "t-."}


def test_f15_a_trap_is_removed_a_hazard_stays_and_damage_is_reported():
    scenario = dungeon(". t z .", monster("A1", attack=4), character("D1", defence=2))
    assert [question.suggestion for question in play(scenario).questions] == [1, 1, 2]
    position = play(scenario, answers=[3, 2, 7]).position
    assert (position.board.rows, [unit.hp for unit in position.units]) == (("..z.",), [15, 13])


def test_f15_a_monster_that_falls_to_a_trap_does_no_more():
    played = play(dungeon(". t t .", monster("A1", hp=1), character("D1")))
    assert (played.units("remove"), played.targets, played.position.board.rows) == (["ogre"], [], ("..t.",))


@pytest.mark.parametrize(("attack", "defence", "suggestion"), [(11, 3, 8), (2, 5, 0), (4, 0, 4)])
def test_f15_defence_comes_off_the_suggestion(attack, defence, suggestion):
    played = play(dungeon(". .", monster("A1", attack=attack), character("B1", hp=9, defence=defence)))
    assert (played.only("attack")["damage"], played.position.by_id["anna"].hp) == (suggestion, 9 - suggestion)


@pytest.mark.parametrize(
    ("hp", "path", "ground"),
    [(1, "A1 B1", "...z.t."), (2, "A1 B1 C1 D1", "...z.t."), (3, "A1 B1 C1 D1 E1 F1", "...z...")],
)
def test_f15_a_monster_falls_on_the_hex_where_it_reaches_0(hp, path, ground):
    played = play(dungeon(". t . z . t .", monster("A1", hp=hp, move=5), character("G1")))
    move, fall, last = played.only("move"), played.only("remove"), path.split()[-1]
    assert (move["path"], move["to"], move["cost"]) == (path.split(), last, len(path.split()) - 1)
    assert (len(played.questions), played.position.board.rows) == (hp, (ground,))
    assert {*(mark["hexes"][0] for mark in fall["marks"])} == {last}


@pytest.mark.parametrize("invariant", [*invariants.ALL, invariants.every_unit_and_hex_gets_an_answer])
def test_f15_it_can_fall_while_passing_through_another_monster(invariant):
    imp = monster("C1", "imp", initiative=9, move=0)
    scenario = dungeon(". . z . .", monster("A1", hp=1), imp, character("E1"))
    played = play(scenario)
    assert (played.only("move")["to"], played.units("remove"), played.at("imp")) == ("C1", ["ogre"], "C1")
    invariant(scenario)


def test_f15_each_target_takes_its_own_damage():
    units = monster("B1", targets=2), character("A1"), character("C1", "bo", initiative=9)
    played = play(dungeon(field(3, 1), *units), answers=[1, 20])
    assert [(step["targets"], step["damage"]) for step in played.of("attack")] == [
        (["anna"], 1),
        (["bo"], 20),
    ]
    assert played.units("remove") == ["bo"]
