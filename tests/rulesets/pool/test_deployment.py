import pytest

from tests.rulesets.pool.encounters import (
    BEARS,
    RATS,
    THUG,
    adventurer,
    chip,
    clash,
    crypt,
    delve,
    deployed,
    dungeon,
    encounter,
    enemy,
    unspent,
)
from tests.support import MemoryGame, play
from webapp.engine.model.errors import Refusal
from webapp.rulesets.pool.bags import in_bags

BEASTS = {"type": "beast"}
RAT = {**RATS, "count": 1}


def test_e1_the_pool_is_xp_times_adventurers():
    assert play(clash(4, adventurers=3), "deploy").only("pool")["total"] == 12
    assert play(clash(4), "xp:7", "adventurers:2", "deploy").only("pool")["total"] == 14


def test_e2_each_enemy_is_of_the_highest_level_that_can_be_paid_for():
    played = play(clash(36), "deploy")
    assert (deployed(played), unspent(played)) == ([20, 10, 5, 1], [0])


def test_e3_what_is_left_when_the_hexes_are_full_is_lost():
    assert unspent(play(clash(48), "deploy")) == [2]


def test_e4_a_defeated_chip_stays_out_until_the_battle_ends():
    scenario, won = clash(5, chips=[RAT]), ("deploy", "wound:wolf:5")
    assert deployed(play(scenario, *won, "deploy"), "name") == ["Wolf"]
    assert deployed(play(scenario, *won, "end-battle", "deploy"), "name") == ["Wolf", "Wolf"]


def test_e4_a_shuffled_bag_is_a_chance_weighted_by_what_is_in_it():
    played = play(clash(2, chips=[THUG, RATS], shuffle=True, rolls=["Rat", "Thug"]), "deploy")
    offered = [{option.value: option.weight for option in asked.options} for asked in played.questions]
    assert offered == [{"Rat": 9, "Thug": 1}, {"Rat": 8, "Thug": 1}]
    assert played.units("deploy") == ["rat-1", "thug"]


def test_e4_chips_that_share_a_face_can_be_told_apart():
    chips = [RAT, RAT, chip("Rat beast", "Boar beast")]
    (asked,) = play(clash(1, chips=chips, shuffle=True), "deploy").questions
    assert [option.value for option in asked.options] == ["Rat/Boar", "Rat/Wolf #1", "Rat/Wolf #2"]


@pytest.mark.parametrize("require", [BEASTS, {"name": "rat"}, {"type": ["undead", "Beast"]}])
def test_e5_a_chip_that_does_not_match_is_set_aside_and_goes_back_afterwards(require):
    played = play(clash(3, chips=[THUG, RAT], require=require), "deploy")
    assert [step["name"] for step in played.of("set-aside", "deploy")] == ["Thug", "Rat"]
    assert (unspent(played), in_bags(played.position)) == ([2], [1, 0])


def test_e5_a_tile_or_special_group_may_have_its_own_requirement():
    special = [{"hexes": ["G1"], "ep": 1, "require": {"name": "Thug"}}, {"hexes": ["H1"], "ep": 1}]
    scenario = dungeon(1, chips=[{**THUG, "count": 2}, RATS], require=BEASTS, special=special)
    assert deployed(play(scenario, "deploy"), "name") == ["Rat", "Thug", "Rat"]
    scenario = delve(1, crypt(require={"type": "outlaw"}), chips=[RATS, THUG])
    assert deployed(play(scenario, "reveal:crypt"), "name") == ["Thug"]


def test_e6_a_level_that_no_chip_supplies_drops_to_the_next():
    played = play(clash(10, chips=[RATS]), "deploy")
    assert (deployed(played), deployed(played, "source")) == ([5, 5], ["house", "printed"])


def test_e6_a_chip_set_aside_at_one_level_can_match_at_another():
    played = play(clash(5, chips=[chip("Rat beast", "Captain outlaw")], require=BEASTS), "deploy")
    assert [step["name"] for step in played.of("set-aside", "deploy")] == ["Captain", "Rat"]


def test_e6_ordinary_draws_fill_a_shortfall_only_after_every_match():
    chips = [THUG, chip("Rat beast", "Captain outlaw")]
    played = play(clash(6, chips=chips, require=BEASTS, fill_shortfall=True), "deploy")
    assert (deployed(played, "name"), unspent(played)) == (["Rat", "Captain"], [0])


def test_e7_a_clash_fills_the_numbered_hexes_in_order_until_the_ep_is_spent():
    assert deployed(play(clash(7), "deploy"), "at") == ["E1", "C1", "F1"]


def test_e8_each_tile_has_a_fresh_ep_and_its_caps_from_left_to_right():
    vault = crypt([1, 10], id="vault", hexes=["F1", "G1", "H1"], entry="F1")
    played = play(delve(12, crypt([10, 5, 5]), vault), "reveal:crypt", "reveal:vault")
    assert [step["total"] for step in played.of("pool")] == [12, 12]
    assert deployed(played) == [10, 1, 1, 1, 10]


def test_e8_deploy_fills_each_revealed_tile_once(snapshot):
    vault = crypt(id="vault", hexes=["F1", "G1"], entry="F1")
    played = play(delve(5, crypt(revealed=True), vault), "deploy", "deploy")
    assert deployed(played, "at") == ["E1"]
    assert played.steps[-1]["text"] == snapshot


def test_e9_the_farthest_hex_from_the_entry_is_first_and_the_players_settle_ties():
    scenario = delve(2, crypt(hexes=["B1", "C1", "D1", "E1", "F1"], entry="D1"))
    assert deployed(play(scenario, "reveal:crypt"), "at") == ["B1", "F1"]
    assert deployed(play(scenario, "reveal:crypt", answers=["F1"]), "at") == ["F1", "B1"]


@pytest.mark.parametrize(
    ("xp", "tile"),
    [(20, crypt(enemy_hexes=["C1"])), (20, crypt([5])), (5, crypt())],
    ids=["hexes", "caps", "ep"],
)
def test_e9_a_tile_ends_when_hexes_caps_or_ep_run_out(xp, tile, snapshot):
    played = play(delve(xp, tile), "reveal:crypt")
    assert (deployed(played), unspent(played)) == ([5], [xp - 5])
    assert played.only("unspent")["text"] == snapshot


def test_e10_objectives_are_free_and_first_and_special_hexes_last():
    named = {"objectives": [{"id": "warden", "at": "H1", "level": 20}]}
    played = play(dungeon(6, special=[{"mark": "A", "hexes": ["F1"], "ep": 11}], **named), "deploy")
    assert deployed(played, "at") == ["H1", "C1", "D1", "F1"]
    assert (deployed(played), unspent(played)) == ([20, 5, 1, 10], [0, 1])


def test_e10_an_objective_deploys_once_a_battle_and_beside_its_hex_if_that_is_taken():
    scenario = dungeon(0, enemy("J1"), objectives=[{"name": "Warden", "at": "J1"}])
    played = play(scenario, "deploy", "wound:warden:9", "deploy", "end-battle", "deploy")
    assert deployed(played, "at") == ["I1", "J1"]


def test_e11_an_occupied_numbered_hex_is_skipped():
    played = play(clash(2, adventurer("E1", "scout")), "deploy")
    assert (deployed(played, "at"), deployed(played, "source")) == (["C1", "F1"], ["house", "printed"])


def test_e11_a_special_group_with_no_ep_spends_what_the_numbered_hexes_left():
    special = [{"mark": "A", "hexes": ["F1"], "ep": 12}, {"mark": "star", "hexes": ["G1"]}]
    played = play(dungeon(37, special=special), "deploy")
    assert (deployed(played), unspent(played)) == ([20, 10, 10, 5], [2, 2])


@pytest.mark.parametrize(
    ("scenario", "lost"),
    [
        pytest.param(clash(0), 0, id="no ep"),
        pytest.param(clash(9, chips=[]), 9, id="empty bags"),
        pytest.param(clash(9, chips=[BEARS]), 9, id="too dear"),
        pytest.param(clash(9, require={"type": "dragon"}), 9, id="none of the type"),
        pytest.param(clash(9, numbered=[]), 9, id="no numbered hexes"),
    ],
)
def test_a_deployment_that_can_place_nothing_says_why(scenario, lost, snapshot):
    played = play(scenario, "deploy")
    assert (deployed(played), unspent(played)) == ([], [lost])
    assert played.only("unspent")["text"] == snapshot


def test_moving_a_piece_in_mid_deployment_changes_the_rest():
    table = MemoryGame(clash(7))
    table.run("deploy")
    table.go("next")
    table.run("place:wolf-1:J1")
    steps = [node.step for node in table.run("place:hero:C1").chapter]
    assert [step["at"] for step in steps if step["kind"] == "deploy"] == ["E1", "F1", "D1"]
    with pytest.raises(Refusal, match="A deployment is under way"):
        table.run("xp:3")


def test_ending_the_battle_clears_the_enemies_and_refills_the_bags():
    played = play(clash(16), "deploy", "wound:bear-1:5", "end-battle")
    assert ([unit.id for unit in played.position.units], in_bags(played.position)) == (["hero"], [9, 9])


def test_ids_are_made_where_they_are_left_out():
    rats = [{"side": "enemy", "name": "Rat", "at": at} for at in ("B1", "C1")]
    scenario = encounter({"side": "player", "at": "A1"}, *rats, pool={"xp": 1, "numbered": ["D1"]})
    units = play(scenario, "deploy").position.units
    assert [unit.id for unit in units] == ["adventurer", "rat", "rat-2", "rat-3"]
    assert [unit.label for unit in units] == ["Adventurer", "Rat 1", "Rat 2", "Rat 3"]
