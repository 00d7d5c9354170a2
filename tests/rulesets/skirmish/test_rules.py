import pytest

from tests.rulesets.skirmish.skirmishes import asked, foe, hero, skirmish, skirmish_file, taken
from tests.support import faults, play
from webapp.engine.model.errors import Refusal

FOREST_ROAD = ". f f . . / . . . - -"


def story(played, *kinds):
    return [(step["kind"], step["unit"], step.get("to", step.get("at"))) for step in played.of(*kinds)]


def test_k1_foes_act_row_by_row_from_the_top_and_left_to_right():
    units = (
        foe("A1", "black", "adventure"),
        foe("F1", "left"),
        foe("B1", "gray", "special"),
        foe("C1", "right"),
    )
    assert play(skirmish(*units)).units("goal") == ["left", "right", "gray", "black"]


@pytest.mark.parametrize(("luck", "goals"), [*enumerate(["ASV", "AVS", "SAV", "SVA", "VAS", "VSA"], 1)])
def test_k2_the_luck_gives_each_row_a_goal(luck, goals):
    played = play(
        skirmish(foe("A1", "a"), foe("B1", "b", "special"), foe("C1", "c", "adventure"), rolls=[luck])
    )
    assert played.steps[0]["luck"] == luck
    assert [step["goal"] for step in played.of("goal")] == [
        {"A": "attack", "S": "special", "V": "adventure"}[letter] for letter in goals
    ]


def test_k2_a_scenario_may_give_its_own_strip():
    assert (
        play(skirmish(foe("A1"), skirmish={"strip": [["special"] * 3] * 6})).only("goal")["goal"] == "special"
    )


@pytest.mark.parametrize(
    ("strip", "cause"),
    [
        ([["attack"] * 3] * 5, "this has 5"),
        ([["attack"] * 3] * 5 + [["attack"]], "Luck 6 is not a list of three"),
        ("ASV", "six lists"),
        ([["attack"] * 3] * 5 + [["attack", "attack", "atack"]], 'did you mean "attack"'),
    ],
)
def test_k2_any_other_strip_is_refused(strip, cause):
    (fault,) = faults(skirmish_file(skirmish={"strip": strip}))
    assert cause in fault


def test_k3_it_takes_the_first_option_that_is_possible_this_turn():
    played = play(skirmish(hero("A1", "weak", hp=1), hero("L1"), foe("H1")))
    assert (taken(played), played.targets) == ("attack-2", ["hero"])


def test_k4_distance_neither_picks_nor_breaks_a_tie():
    assert play(skirmish(hero("A1"), hero("F1", "weak", hp=9), foe("B1"))).targets == ["weak"]
    assert asked(play(skirmish(hero("A1"), hero("F1", "far"), foe("B1")))) == [["hero", "far"]]


@pytest.mark.parametrize("word", ["distance", "nearest", "farthest"])
def test_k4_distance_is_refused_as_a_criterion(word):
    (fault,) = faults(skirmish_file(skirmish={"targets": ["fewest-hp", word]}))
    assert "distance never picks a target" in fault


def test_k5_the_players_settle_a_tie_and_a_scenario_may_give_other_criteria():
    units = hero("A1"), hero("C1", "rich", gold=1), foe("B1")
    assert play(skirmish(*units), answers=["rich"]).targets == ["rich"]
    assert asked(played := play(skirmish(*units, skirmish={"targets": ["most-loot"]}))) == []
    assert played.targets == ["rich"]


def test_k6_unleashing_comes_before_any_goal_and_is_all_that_it_does():
    played = play(skirmish(hero("A1"), foe("L1", range=20, minions=[{"id": "pup"}, {"id": "cub"}])))
    assert (played.units("deploy"), played.targets) == (["pup"], [])


@pytest.mark.parametrize("rows", [". D . .", "~ . # ."])
def test_k6_it_needs_an_empty_neighbour_and_to_be_outside_a_dome(rows):
    assert play(skirmish(foe("B1", minions=[{"id": "pup"}]), rows=rows)).of("deploy") == []


def test_k7_a_minion_attacks_and_heads_for_the_nearest_in_move_points_even_in_a_dome():
    units = (
        hero("A1", "weak", hp=1),
        hero("K1"),
        foe("L1", "owner", "adventure", move=0),
        foe("E1", owner="owner", move=2),
    )
    played = play(skirmish(*units, rows=". f f f . . . . . . D ."))
    assert (played.of("goal")[1]["goal"], played.at("foe")) == ("attack", "G1")


def test_k8_the_players_place_a_minion_and_it_acts_right_after_its_owner():
    played = play(skirmish(foe("C1", minions=[{"id": "pup"}]), foe("H1", "next")), answers=["D1"])
    assert (played.at("pup"), played.units("goal")) == ("D1", ["foe", "pup", "next"])


def test_k8_a_minion_whose_owner_falls_takes_its_place_and_stays_a_minion():
    units = foe("A1", "owner", "special"), foe("C1", "next", "special"), foe("E1", "pup", owner="owner")
    played = play(skirmish(*units), "wound:owner:9", "enemy-turn")
    assert [(step["unit"], step["goal"]) for step in played.of("goal")] == [
        ("pup", "attack"),
        ("next", "special"),
    ]


def test_k9_the_ally_moves_off_if_it_can_still_achieve_its_goal():
    played = play(skirmish(hero("D1"), foe("A1", move=2), foe("C1", "ally"), rows=". . . . / - - . -"))
    assert story(played, "move", "push-back") == [("move", "foe", "C1"), ("move", "ally", "C2")]


def test_k9_otherwise_the_newcomer_is_pushed_back_when_the_allys_turn_comes():
    played = play(skirmish(hero("D1"), foe("A1", move=2), foe("L1", "between", move=0), foe("C1", "ally")))
    assert story(played, "goal", "push-back")[2:] == [("goal", "ally", None), ("push-back", "foe", "B1")]
    assert played.units("attack") == ["ally"]


def test_k9_nobody_stacks_on_an_ally_that_has_acted_or_already_shares_its_hex():
    assert play(skirmish(hero("D1"), foe("C1", "ally"), foe("A1"))).at("foe") == "B1"
    played = play(skirmish(hero("A1"), foe("C1"), foe("E1", "third"), foe("B1", "ally")))
    assert [step["to"] for step in played.of("move")] == ["B1", "C1"]


def test_k10_an_ally_that_shoots_stays():
    played = play(
        skirmish(hero("D1"), foe("A1", move=2), foe("C1", "ally", range=2), rows=". . . . / - - . -")
    )
    assert (played.at("ally"), played.at("foe")) == ("C1", "B1")


def test_k10_on_a_go_toward_option_the_ally_moves_to_a_hex_no_farther_off():
    played = play(skirmish(hero("A1"), foe("H1", move=2), foe("F1", "ally", move=1)))
    assert (played.at("foe"), played.at("ally")) == ("F1", "E1")


def test_k10_a_newcomer_loots_only_if_it_keeps_the_hex():
    def looters(ally_move):
        units = hero("L1"), foe("A1", goal="special"), foe("C1", "ally", "adventure", move=ally_move)
        return play(skirmish(*units, loot=[{"at": "C1", "gold": 1}])).units("loot")

    assert (looters(ally_move=1), looters(ally_move=0)) == (["foe"], [])


def test_k10_with_the_entry_hex_taken_it_goes_further_back_then_to_the_nearest_free_hex():
    units = hero("A1"), foe("C1", "blocker", move=0), foe("D1"), foe("B1", "ally")
    assert play(skirmish(*units)).only("push-back")["to"] == "D1"
    units = hero("A1"), foe("C1"), foe("E1", "follower"), foe("B1", "ally")
    assert play(skirmish(*units)).only("push-back")["to"] == "D1"


def test_k11_a_flier_walks_if_it_can_and_says_why_if_it_cannot(snapshot):
    def move(points):
        return play(skirmish(hero("D1"), foe("A1", flying=True, move=points), rows=". ~ . . / . . - -")).only(
            "move"
        )

    assert (move(3)["flew"], move(3)["cost"]) == (False, 3)
    assert (move(2)["flew"], move(2)["to"], move(2)["cost"]) == (True, "C1", 2)
    assert move(2)["reasons"] == snapshot


def test_k12_a_flight_crosses_units_water_and_obstacles_but_ends_on_firm_ground():
    units = hero("B1", "wall"), hero("F1", "weak", hp=1), foe("A1", flying=True, move=4)
    assert play(skirmish(*units, rows=". . ~ o . .")).only("move")["path"] == ["A1", "B1", "C1", "D1", "E1"]
    assert play(skirmish(hero("E1"), foe("A1", flying=True), rows=". . ~ ~ .")).at("foe") == "B1"


def test_k13_least_path_is_the_cheapest_and_its_ties_are_the_players():
    assert play(skirmish(hero("E1"), foe("A1", move=5), rows=FOREST_ROAD)).only("move")["cost"] == 4
    played = play(skirmish(hero("D1"), foe("A1"), rows=". f . . / . . - -"))
    assert asked(played, "route") == [["C1", "A2", "B1", "B2"]]
    assert (played.only("move")["path"], played.only("move")["also_via"]) == (
        ["A1", "A2", "B2", "C1"],
        ["B1"],
    )


def test_k14_best_path_keeps_to_cover_and_each_move_can_be_compared_with_the_other_route(snapshot):
    move = play(skirmish(hero("E1"), foe("A1", move=5), rows=FOREST_ROAD), "route:best", "enemy-turn").only(
        "move"
    )
    assert move["path"] == ["A1", "B1", "C1", "D1"]
    (other,) = (mark for mark in move["aside"]["marks"] if mark["kind"] == "path")
    assert (other["hexes"], other["costs"][-1], move["cost"]) == (["A1", "A2", "B2", "C2", "D1"], 4, 5)
    assert move["aside"]["text"] == snapshot


def test_k14_a_campaign_always_uses_least_path():
    scenario = skirmish(
        hero("E1"), foe("A1", move=5), rows=FOREST_ROAD, skirmish={"route": "best", "campaign": True}
    )
    assert play(scenario).only("move")["cost"] == 4
    with pytest.raises(Refusal, match="campaign"):
        play(scenario, "route:best")


@pytest.mark.parametrize(
    ("rows", "move", "via"),
    [
        (". f - / . . .", 3, "B1"),
        (". f - / . . .", 2, "A2"),
        (". f - / b . .", 3, "A2"),
        (". . - / r . .", 3, "B1"),
    ],
)
def test_k15_fewest_exposed_within_its_move_then_best_cover_then_cheapest(rows, move, via):
    played = play(skirmish(hero("C2"), foe("A1", move=move), rows=rows, skirmish={"route": "best"}))
    assert (played.only("move")["path"], asked(played, "route")) == (["A1", via, "B2"], [])


def test_k16_heroes_block_and_have_no_zone_of_control():
    assert play(skirmish(hero("B1"), hero("D1", "weak", hp=1), foe("A1"))).targets == ["hero"]
    units = hero("B2"), hero("F1", "weak", hp=1), foe("A1", move=4)
    assert play(skirmish(*units, rows=". . . . . . / - . - - - -")).targets == ["weak"]


def test_k16_a_dome_stops_movement_and_sight_and_hides_its_occupant():
    assert (
        play(skirmish(hero("A1"), foe("C1", range=3, flying=True), rows=". D .")).of("attack", "move") == []
    )
    assert play(skirmish(hero("A1"), foe("B1", range=3), rows="D . .")).targets == []


def test_k16_a_foe_in_a_dome_must_leave_it():
    played = play(skirmish(hero("A1"), foe("B1", range=3), rows=". D ."))
    assert (played.at("foe"), played.targets) == ("C1", [])
    assert play(skirmish(foe("A1"), rows="D . .")).at("foe") == "B1"


def test_k17_melee_comes_after_all_have_acted_and_a_foe_that_shot_stays_out():
    played = play(skirmish(hero("C1"), foe("A1"), foe("D1", "archer", range=2), foe("L1", "late")))
    assert [(s["kind"], s["unit"]) for s in played.of("move", "attack")] == [
        ("move", "foe"),
        ("attack", "archer"),
        ("move", "late"),
        ("attack", "foe"),
    ]


def test_k17_a_foe_attacks_whom_it_engaged_though_another_has_become_weaker():
    units = hero("A1", hp=5), hero("C1", "other", hp=6), foe("B1"), foe("E1", "archer", range=2)
    assert play(skirmish(*units)).targets == ["other", "hero"]


def test_k18_damage_is_reported_and_suggests_the_foes_attack():
    scenario = skirmish(hero("A1", defence=2), foe("B1", attack=4))
    assert play(scenario).position.by_id["hero"].hp == 16
    assert play(scenario, answers=[0]).position.by_id["hero"].hp == 20
    assert play(scenario, answers=[25]).units("remove") == ["hero"]


@pytest.mark.parametrize(
    ("before", "after"), [((5, 1, 5), (4, 3, 4)), ((0, 2, 2), (1, 2, 1)), ((0, 0, 5), (2, 1, 2))]
)
def test_k19_the_rows_are_evened_out_and_the_acting_order_is_kept(before, after):
    rows = [row for row, size in zip(("white", "gray", "black"), before, strict=True) for _ in range(size)]
    scenario = skirmish(
        *(foe(f"{'ABCDEFGHIJK'[i]}1", f"f{i}") | {"row": row} for i, row in reversed([*enumerate(rows)]))
    )
    played = play(scenario, "balance-rows", "enemy-turn")
    seated = [unit.row for unit in played.position.units]
    assert tuple(map(seated.count, ("white", "gray", "black"))) == after
    assert played.units("goal") == play(scenario).units("goal")
