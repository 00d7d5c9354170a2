"""Keeping up with a real board: conditions, corrections, single activations and the table's own dice."""

from dataclasses import replace

import pytest

from tests.rulesets.meddling import meddled_positions, reloaded
from tests.rulesets.pool.encounters import (
    RATS,
    THUG,
    adventurer,
    chip,
    clash,
    crypt,
    delve,
    dungeon,
    encounter,
    enemy,
    random_encounter,
)
from tests.support import MemoryGame, play
from webapp.engine.history.campaign import next_battle
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner, answering
from webapp.rulesets.pool.bags import in_bags, on_board
from webapp.server.scene import selection_of

PACK = enemy("C1", "alpha", level=5), enemy("F1", "beta"), enemy("I1", "gamma")


def kinds(played):
    return [step["kind"] for step in played.steps]


def following_battle(scenario, *calls):
    return next_battle(scenario.ruleset, scenario.position, play(scenario, *calls).position).position


def test_a_rooted_enemy_stays_but_still_attacks(snapshot):
    wait = play(encounter(adventurer("A1"), enemy("D1", conditions=["rooted"]))).only("wait")
    assert wait["reasons"] == snapshot
    assert play(encounter(adventurer("A1"), enemy("B1", conditions=["rooted"]))).targets == ["hero"]


def test_a_disarmed_enemy_moves_as_ever_and_rolls_nothing(snapshot):
    played = play(encounter(adventurer("A1"), enemy("D1", conditions=["disarmed"])))
    assert (played.at("wolf"), played.targets, played.questions) == ("B1", [], [])
    assert played.only("note")["text"] == snapshot(name="after moving")
    played = play(encounter(adventurer("A1"), enemy("B1", conditions=["disarmed"])))
    assert played.only("wait")["reasons"] == snapshot(name="in range")


def test_a_hidden_adventurer_is_neither_attacked_nor_approached(snapshot):
    hero = adventurer("A1", conditions=["hidden"])
    played = play(encounter(hero, adventurer("J1", "mage"), enemy("B1")))
    assert (played.at("wolf"), played.targets) == ("D1", [])
    assert played.only("move")["reasons"] == snapshot(name="with another")
    assert play(encounter(hero, enemy("B1"))).only("wait")["text"] == snapshot(name="alone")


def test_a_stunned_enemy_is_skipped_without_asking_when(snapshot):
    played = play(encounter(adventurer("A1"), enemy("F1"), enemy("H1", "rat", conditions=["stunned"])))
    assert (kinds(played), played.questions) == (["wait", "order", "move", "end"], [])
    assert played.units("wait") == ["rat"]
    assert played.only("wait")["text"] == snapshot


@pytest.mark.parametrize(
    ("unit", "conditions", "hexes"),
    [("hero", [], ["A1 B1 C1"]), ("wolf", [], ["D1 E1 F1 G1 H1"]), ("wolf", ["rooted"], ["F1"])],
)
def test_a_picked_unit_shows_its_reach_once(unit, conditions, hexes):
    game = MemoryGame(encounter(adventurer("A1"), enemy("F1", conditions=conditions))).game
    shown = [mark for mark in selection_of(game, unit)["marks"] if mark["tone"] == "reach"]
    assert [" ".join(mark["hexes"]) for mark in shown] == hexes


def test_an_illegal_move_is_made_and_noted():
    played = play(encounter(adventurer("A1"), enemy("F1")), "move:hero:C1", "move:wolf:A1")
    assert ["reasons" in step for step in played.steps] == [False, True]
    assert (played.at("hero"), played.at("wolf")) == ("C1", "A1")


def test_a_dragged_enemy_attacks_from_where_it_is_put():
    table = MemoryGame(encounter(adventurer("A1"), enemy("H1")))
    table.run("enemy-turn")
    table.go("next")
    assert [node.step["kind"] for node in table.run("move:wolf:B1").chapter][2:] == ["place", "attack", "end"]


@pytest.mark.parametrize(("count", "entry"), [(2, 1), (1, None)])
def test_a_copy_takes_a_chip_only_if_the_bag_has_one(count, entry):
    scenario = clash(5, chips=[{**RATS, "count": count}])
    original = play(scenario, "deploy").only("deploy")["unit"]
    battle = play(scenario, "deploy", f"add:{original}:J1").position
    assert (battle.by_id["wolf-2"].chip, in_bags(battle)) == (entry, [0])
    assert [unit.label for unit in battle.enemies] == ["Wolf 1", "Wolf 2"]
    assert reloaded(battle) == battle
    battle = play(replace(scenario, position=battle), "remove:wolf-2", f"wound:{original}:9").position
    assert (battle.chips[0].defeated, in_bags(battle)) == (count, [0])


def test_the_next_battle_keeps_the_dials_and_refills_the_bags():
    calls = "deploy", "wound:bear-1:9", "xp:7", "adventurers:3", "add:hero:B1", "remove:hero"
    battle = following_battle(clash(10), *calls)
    assert (battle.pool.xp, battle.pool.adventurers, in_bags(battle), battle.enemies) == (7, 3, [9, 9], [])
    assert reloaded(battle) == battle


def test_an_ally_that_the_encounter_names_is_not_carried_over():
    battle = following_battle(
        dungeon(0, objectives=[{"id": "guide", "side": "player", "at": "H1"}]), "deploy"
    )
    assert list(reloaded(battle).by_id) == ["hero"]


def test_the_next_delve_needs_a_row_for_the_party():
    with pytest.raises(Refusal, match="no row for a party of 2"):
        following_battle(delve(5, crypt()), "reveal:crypt", "adventurers:2")


@pytest.mark.parametrize(
    ("calls", "order", "round_"),
    [
        ("activate:gamma", "gamma", 1),
        ("activate-squad:gamma", "beta gamma", 1),
        ("activate:gamma enemy-turn", "gamma alpha beta", 2),
        ("skip:alpha enemy-turn", "beta gamma", 2),
        ("skip-squad:beta activate:alpha", "alpha", 2),
        ("activate:gamma end-battle", "gamma", 1),
    ],
)
def test_enemies_can_be_activated_or_skipped_a_few_at_a_time(calls, order, round_):
    played = play(encounter(adventurer("A1"), *PACK), *calls.split())
    assert (played.units("order"), played.position.round) == (order.split(), round_)
    assert set(played.position.acted) <= set(played.position.by_id)


def test_a_newcomer_acts_though_it_has_the_id_of_one_that_did():
    played = play(clash(6), "deploy", "activate:wolf-1", "remove:wolf-1")
    forgotten = replace(clash(6), position=replace(played.position, fallen=()))
    assert "wolf-1" in play(forgotten, "deploy", "enemy-turn").units("order")


def test_skipping_another_enemy_does_not_restart_the_one_acting():
    table = MemoryGame(encounter(adventurer("A1"), enemy("H1", level=5), enemy("J1", "rat")))
    table.run("enemy-turn")
    table.go("next")
    assert [node.step["kind"] for node in table.run("skip:rat").chapter] == ["order", "move", "skip", "end"]


def test_a_table_can_report_the_roll_from_its_own_dice():
    scenario = encounter(adventurer("A1", defence=1), enemy("B1"), rolls=[2])
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(("chance",)))
    table.run("enemy-turn", runner)
    question = table.go("last").view.step["question"]
    assert (question["topic"], question["suggestion"]) == ("damage", 2)
    game = table.answer(5, runner)
    assert (game.view.step["damage"], game.position.by_id["hero"].hp) == (5, 16)


@pytest.mark.parametrize("edit", ["wound:hero:1", "add:captain-1:J1"])
def test_an_edit_while_the_hex_is_being_picked_keeps_the_drawn_chip(edit):
    tile = crypt([5], entry="C1", enemy_hexes=["B1", "D1"])
    captain = enemy("H1", "captain-1", chip=2)
    scenario = delve(5, tile, chips=[RATS, {**THUG, "count": 2}], units=[captain])
    shuffled = replace(scenario.position, pool=replace(scenario.position.pool, shuffle=True))
    table, runner = MemoryGame(replace(scenario, position=shuffled)), Runner(scenario.ruleset, answering(()))
    table.run("reveal:crypt", runner)
    table.go("last")
    table.answer("Captain", runner)
    table.go("last")
    table.run(edit, runner)
    assert table.go("last").view.step["question"]["kind"] == "choice"
    game = table.answer("D1", runner)
    assert (game.view.step["name"], in_bags(game.position)) == ("Captain", [9, 0])


def test_e5_chips_stay_aside_until_a_dungeons_last_group_is_filled():
    chips = [THUG, chip("Rat beast", "Wolf beast", 3)]
    played = play(
        dungeon(2, chips=chips, require={"type": "beast"}, special=[{"hexes": ["H1"], "ep": 1}]), "deploy"
    )
    assert (len(played.of("deploy")), len(played.of("set-aside"))) == (3, 1)
    assert in_bags(played.position) == [1, 0]


@pytest.mark.parametrize("seed", range(20))
def test_random_corrections_neither_make_nor_lose_a_chip(seed):
    scenario = random_encounter(seed)
    counts, seen = [entry.count for entry in scenario.position.chips], 0
    before = scenario.position
    for battle in meddled_positions(scenario, seed, ["deploy", "deploy", "reveal:E1"]):
        assert [entry.count for entry in battle.chips] == counts
        assert min(in_bags(battle)) >= 0
        # Only a new battle puts back a chip that has been on the board.
        assert out_of_the_bags(battle) >= out_of_the_bags(before) or not out_of_the_bags(battle)
        before, seen = battle, seen + 1
    assert seen > 30


def out_of_the_bags(battle):
    return on_board(battle).total() + sum(entry.defeated for entry in battle.chips)
