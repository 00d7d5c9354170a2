"""An enemy ship's activation, and the players' own sailing."""

import pytest

from tests.rulesets.voyage.seas import brig, duel, foe, sea
from tests.support import MemoryGame, play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner, answering


def doings(played):
    """Each move as where it ends, and each shot as its damage."""
    return [step.get("damage") or f"{step['to']} {step['facing']}" for step in played.of("move", "attack")]


def ends(scenario):
    outcomes = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")])
    return [scenario.position.pose_words(outcome.position.by_id["foe"].pose) for outcome in outcomes]


@pytest.mark.parametrize(
    ("rows", "engagement", "targets"), [(". . .", 2, ["brig"]), (". . .", 1, []), (". . P", 2, [])]
)
def test_v11_a_ship_spots_those_in_range_and_out_of_port(rows, engagement, targets):
    assert (
        play(duel(foe("A1"), brig("C1"), rows=rows, rolls="damage", engagement=engagement)).targets == targets
    )


def test_v12_the_target_is_the_one_that_takes_fewest_moves():
    played = play(duel(brig("B1", name="astern"), foe("C1"), brig("F1"), rolls="move damage"))
    assert played.targets == ["brig"]
    assert "Astern takes 3 moves" in played.only("spot")["reasons"][0]


@pytest.mark.parametrize(
    ("ships", "source"),
    [
        ([brig("F1")], "printed"),
        ([brig("E1"), brig("B1", name="astern")], "printed"),
        ([brig("F1"), brig("B1", name="astern")], "house"),
    ],
    ids=["the only ship", "already in the line of fire", "moves were compared"],
)
def test_v12_a_target_picked_by_counting_house_moves_is_not_called_printed(ships, source):
    assert play(duel(foe("C1"), *ships, rolls="move damage")).only("spot")["source"] == source


@pytest.mark.parametrize(("fate", "target"), [("7 2", "west"), ("2 7", "east"), ("4 4 0 1", "east")])
def test_v12_the_fate_die_settles_a_tie_in_board_order(fate, target):
    ships = brig("D1", name="east"), foe("C1"), brig("B1", name="west")
    played = play(duel(*ships, rolls=f"damage {fate}", pattern=["0", "3"]))
    assert (played.targets, played.position.rolls) == ([target], ())
    assert played.only("spot")["source"] == "house"


def test_v12_a_ship_that_no_position_can_hit_is_no_target():
    played = play(duel(brig("A1"), foe("C1"), rows=". L . . .", rolls="move", destination="E1"))
    assert doings(played) == ["D1 e"]
    assert "out-of-reach" in [rule["id"] for rule in played.only("spot")["rules"]]


def test_v13_each_turn_and_each_hex_is_a_move_and_a_step(snapshot):
    played = play(duel(foe("A1", "se"), rows=". S P . .", rolls="move move move", destination="E1"))
    steps = played.of("helm", "move")
    assert [step["kind"] for step in steps] == ["helm", "helm", "move"]
    assert [step["text"] for step in steps] == snapshot
    assert (played.only("move")["path"], played.only("move")["cost"]) == (["A1", "B1", "C1"], 3)


def test_v13_a_ship_that_only_turns_makes_a_move():
    move = play(duel(foe("A1", "ne"), rolls="move", destination="E1")).only("move")
    assert (move["path"], move["to"], move["facing"]) == (["A1"], "A1", "e")


@pytest.mark.parametrize(("rolls", "done"), [("move move", ["C1 e"]), ("move", [])])
def test_v13_ships_cross_ships_but_do_not_stop_on_one(rolls, done):
    assert doings(play(duel(foe("A1"), brig("B1"), rolls=rolls, engagement=0, destination="E1"))) == done


def test_v13_ships_sail_round_land():
    played = play(duel(foe("A1", "se"), rows=". L . / . . .", rolls="move " * 5, destination="C1"))
    assert played.only("move")["path"] == ["A1", "A2", "B2", "C1"]


def test_v13_the_players_settle_ties_between_headings_and_hexes():
    assert ends(duel(foe("A1", "w"), rolls="move", destination="E1")) == [
        "A1 facing south-west",
        "A1 facing north-west",
    ]
    island = duel(foe("A2"), rows=". . . . / . L . . / . . . .", rolls="move move", destination="D2")
    assert ends(island) == ["B1 facing north-east", "B3 facing south-east"]
    assert play(island, answers=["B3"]).at("foe") == "B3"


@pytest.mark.parametrize(
    ("rolls", "done"),
    [
        ("damage damage omen", [2]),
        ("omen omen omen", [1]),
        ("move move", [1]),
        ("move move move damage omen omen", [3, "B1 e"]),
    ],
)
def test_v14_pairs_add_damage_and_an_odd_move_is_left(rolls, done):
    assert doings(play(duel(foe("A1"), brig("C1"), rolls=rolls, destination="J1"))) == done


@pytest.mark.parametrize(
    ("at", "rolls", "done"),
    [
        ("D1", "omen omen move damage", ["B1 e", 2]),
        ("D1", "damage damage omen omen", ["B1 e", 2]),
        ("D1", "damage damage damage", ["B1 e", 1]),
        ("D1", "damage damage omen", ["B1 e"]),
        ("H1", "move omen omen damage damage damage", ["D1 e"]),
    ],
)
def test_v15_pairs_pay_for_the_approach_only_as_needed(at, rolls, done):
    assert doings(play(duel(foe("A1"), brig(at), rolls=rolls, engagement=9, destination="J1"))) == done


def test_v15_a_ship_keeps_its_target_though_the_way_to_a_shot_leads_out_of_range():
    scenario = duel(foe("B1"), brig("A1"), rolls="move move damage", engagement=1, pattern=["333"])
    assert doings(play(scenario)) == ["D1 e", 1]


def test_v15_a_shot_of_nothing_is_no_attack():
    played = play(duel(foe("A1"), brig("C1"), rolls="move omen", destination="J1"))
    assert (doings(played), played.units("hold")) == (["B1 e"], ["foe"])


@pytest.mark.parametrize(
    ("rows", "between", "walls", "targets"),
    [
        (". . .", [], [], ["brig"]),
        ("S P S", [], [], ["brig"]),
        (". L .", [], [], []),
        (". S .", [], [], []),
        (". P .", [brig("B1", name="cog")], [], []),
        (". . .", [], [["B1", "C1"]], []),
    ],
)
def test_v16_ships_land_and_storms_block_the_shot(rows, between, walls, targets):
    assert (
        play(duel(foe("A1"), *between, brig("C1"), rows=rows, walls=walls, rolls="damage")).targets == targets
    )


@pytest.mark.parametrize(("rows", "targets"), [(". L / . .", ["brig"]), (". L / S .", [])])
def test_v16_a_line_along_an_edge_needs_one_clear_side(rows, targets):
    assert play(duel(foe("A1"), brig("B2"), rows=rows, rolls="damage", pattern=["01"])).targets == targets


def test_v16_a_ship_does_not_block_its_own_shot_from_where_it_was():
    scenario = duel(foe("B1", "w"), brig("C1"), rolls="move damage", pattern=["33"])
    assert doings(play(scenario)) == ["A1 w", 1]


def test_v17_with_no_target_every_die_goes_toward_the_destination():
    assert doings(play(duel(foe("A1"), rolls="damage damage omen omen move", destination="J1"))) == ["D1 e"]


@pytest.mark.parametrize(("card", "why"), [({}, "no destination"), ({"destination": "C1"}, "No route")])
def test_v17_with_nowhere_to_go_it_stays(card, why):
    assert why in play(duel(foe("A1"), rows=". L .", rolls="move", **card)).only("wait")["reasons"][0]


def test_v18_a_ship_is_banished_at_its_destination():
    played = play(duel(foe("A1", hp=3), rolls="move move", destination="B1", voyage={"agenda": 2}))
    assert (played.units("remove"), played.position.units) == (["foe"], ())
    assert (played.position.voyage.agenda, played.position.voyage.deck) == (5, ("reaver",))


def test_v18_a_ship_whose_approach_ends_there_fires_first():
    played = play(duel(foe("A1"), brig("D1"), rolls="move damage", destination="B1"))
    assert [step["kind"] for step in played.of("attack", "remove")] == ["attack", "remove"]


def test_v18_a_held_destination_is_not_reached():
    played = play(duel(foe("A1"), brig("C1"), rows=". . P", rolls="move move move", destination="C1"))
    assert (played.at("foe"), played.position.voyage.agenda) == ("B1", 0)


def test_overruling_a_move_keeps_the_dice_and_the_moves_spent():
    table = MemoryGame(duel(foe("A1"), rolls="move move move", destination="J1"))
    table.run("enemy-turn")
    assert table.go(3).view.step["kind"] == "helm"
    table.run("place:foe:E1")
    position = table.go("last").position
    assert (position.hex_name(position.by_id["foe"].at), position.thrown) == ("G1", 0)


def test_a_target_that_is_put_in_port_mid_turn_is_given_up():
    table = MemoryGame(duel(foe("A1"), brig("C1"), rows=". P .", rolls="damage"))
    table.run("enemy-turn")
    assert table.go(2).view.step["kind"] == "spot"
    table.run("place:brig:B1")
    assert table.go("last").position.by_id["brig"].hp == 20


def test_an_edit_while_tapping_in_a_roll_keeps_the_dice_so_far():
    scenario = duel(foe("A1"), brig("C1"), rolls="", dice=2)
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(()))
    table.run("enemy-turn", runner)
    table.answer("omen", runner)
    table.run("face:brig:w", runner)
    table.go("next")
    assert table.answer("damage", runner).view.step["faces"] == ["omen", "damage"]


def test_a_player_sails_by_the_same_moves_and_is_never_stopped(snapshot):
    scenario = sea(brig("A1", facing="ne"))
    move = play(scenario, "move:brig:C1").only("move")
    assert (move["cost"], move["facing"]) == (3, "e")
    played = play(scenario, "move:brig:D1", "face:brig:nw")
    assert played.at("brig") == "D1"
    assert [*played.only("place")["reasons"], played.only("face")["text"]] == snapshot


def test_a_ship_is_repaired_up_to_its_full_health():
    assert play(sea(brig("A1", hp=3, max_hp=4)), "heal:brig:2").position.by_id["brig"].hp == 4
