import pytest

from tests.rulesets.squads.battles import base, battle, hero, orc
from tests.support import play


def fired(played):
    return next(row for row in played.of("check")[0]["rows"] if row["state"] == "fired")


def stops(played):
    return [step["to"] for step in played.of("move")]


def test_charge_captures_the_cheapest_base_before_all_else():
    bases = [base("A1", side="player"), base("F1", name="mill", side="neutral")]
    played = play(battle(hero("L1"), orc("D1", captures=True), bases=bases))
    assert (played.at("orc"), played.only("capture")["base"]) == ("F1", "mill")


def test_charge_backs_off_to_its_longest_range_and_shoots():
    played = play(battle(hero("A1"), orc("B1", range=3)))
    assert (played.at("orc"), played.targets, played.of("counter")) == ("D1", ["hero"], [])


def test_charge_prefers_a_target_that_cannot_strike_back():
    assert play(battle(hero("A1"), hero("C1", "archer", range=[2, 3]), orc("B1"))).targets == ["archer"]


def test_ambush_charges_once_awake():
    assert play(battle(hero("A1"), orc("D1"), trait="ambush")).targets == ["hero"]


def test_sentry_never_moves():
    assert play(battle(hero("A1"), orc("C1"), trait="sentry")).units("wait") == ["orc"]


def test_guard_chases_only_near_its_post_and_goes_back():
    scenario = battle(hero("C1"), orc("F1"), trait="guard")
    assert stops(play(scenario, "enemy-turn", "place:hero:B1", "enemy-turn", "enemy-turn")) == ["D1", "F1"]


@pytest.mark.parametrize(
    ("rows", "waypoints", "expected"),
    [
        (". . . . .", ["D1", "B1"], ["D1", "B1", "D1"]),
        (". . . . .", ["A1", "C1"], ["C1", "A1", "C1"]),
        (". . . # .", ["D1", "A1"], ["C1", "A1", "C1"]),
        (". . # . .", ["E1", "A1"], ["B1", "A1"]),
    ],
)
def test_patrol_loops_and_gives_up_on_what_it_cannot_reach(rows, waypoints, expected):
    scenario = battle(orc("A1"), rows=rows, trait="patrol", squad={"waypoints": waypoints})
    assert stops(play(scenario, *["enemy-turn"] * 3)) == expected


def test_raid_attacks_only_a_foe_that_blocks_its_way():
    town = [base("H1", side="player")]
    assert play(battle(hero("B1", "behind"), hero("D1"), orc("C1"), trait="raid", bases=town)).targets == [
        "hero"
    ]
    played = play(battle(hero("B1"), orc("C1"), trait="raid", bases=town))
    assert (played.at("orc"), played.targets) == ("F1", [])


def test_predator_wakes_only_for_prey_and_hunts_it():
    scenario = battle(hero("D1", "knight", defence=2), hero("L1", "mage"), orc("E1"), trait="predator")
    assert play(scenario).of("wake") == []
    assert play(scenario, "place:mage:H1", "enemy-turn").targets == ["mage"]


def test_predator_stops_to_finish_off_other_foes():
    units = hero("D1", "knight", defence=2, hp=1), hero("H1", "mage"), orc("E1")
    assert play(battle(*units, trait="predator")).units("remove") == ["knight"]


def test_swarm_goes_by_the_share_of_health_lost():
    units = hero("A1", "big", hp=14, max_hp=20), hero("F1", "small", hp=2, max_hp=4), orc("B1")
    assert play(battle(*units, trait="swarm")).targets == ["small"]


def test_withdraw_goes_home_at_half_health_heals_and_sets_out_again():
    scenario = battle(hero("A1"), orc("F1", hp=3, max_hp=6), trait="withdraw", bases=[base("H1")])
    played = play(scenario, "enemy-turn", "enemy-turn")
    assert (stops(played), played.position.by_id["orc"].hp) == (["H1", "E1"], 6)


@pytest.mark.parametrize(("start", "end"), [("H1", "F1"), ("D1", "F1"), ("F1", "F1")])
def test_standoff_keeps_just_outside_the_threat_area(start, end):
    assert play(battle(hero("A1"), orc(start), trait="standoff")).at("orc") == end


def test_flee_leaves_the_threat_area_before_it_seeks_distance():
    units = hero("A1", "slow", move=0), hero("L1", move=3, range=3), orc("F1")
    assert play(battle(*units, trait="flee")).at("orc") == "E1"


def test_advance_picks_the_nearest_by_route_not_by_distance(snapshot):
    played = play(battle(hero("B1", "near"), hero("J1", "far"), orc("E1"), rows=". . f # . . . . . ."))
    check = played.of("check")[0]
    assert (check["picks"][0]["winner"], played.at("orc")) == ("Far", "H1")
    assert [fired(played)["note"], *check["reasons"]] == snapshot


def test_advance_queues_behind_a_friend_that_holds_the_only_goal_hex():
    played = play(battle(hero("A1"), orc("F1"), orc("B1", "front", hp=9)))
    assert played.at("orc") == "C1"


def test_advance_avoids_hexes_that_cost_more_than_its_move():
    assert play(battle(hero("D1"), orc("A1", move=1), rows=". f . . / . . . .")).at("orc") == "A2"


def test_advance_steps_back_to_its_least_range():
    played = play(battle(hero("A1"), orc("B1", range=[2, 3])))
    assert (played.at("orc"), played.targets) == ("C1", ["hero"])


def test_a_flier_pays_one_a_hex_and_crosses_water():
    step = play(battle(hero("A1"), orc("E1", flying=True), rows=". f ~ r .")).only("move")
    assert (step["path"], step["cost"], step["flew"]) == (["E1", "D1", "C1", "B1"], 3, True)


def test_a_move_lists_the_hexes_of_equally_good_routes():
    step = play(battle(orc("A1"), rows=". . / . .", trait="patrol", squad={"waypoints": ["B2"]})).only("move")
    assert (step["path"], step["also_via"]) == (["A1", "A2", "B2"], ["B1"])


def test_a_scenarios_trait_replaces_a_built_in_one_of_its_name():
    assert play(battle(hero("A1"), orc("B1"), traits={"charge": {"rows": []}})).units("wait") == ["orc"]
