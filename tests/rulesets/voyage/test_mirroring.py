"""Keeping up with a real board: conditions, corrections, single activations and the table's own dice."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.rulesets.meddling import meddled_positions, reloaded
from tests.rulesets.voyage.seas import brig, drowned, duel, foe, random_sea, reaver, sea
from tests.support import MemoryGame, play
from webapp.engine.history.campaign import next_battle
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import details_of, selection_of


def reasons(played):
    return [reason for step in played.steps for reason in step.get("reasons", ())]


def buttons(widgets):
    for widget in widgets:
        yield from [*widget.get("actions", ()), *widget.get("beside", ())]
        yield from buttons(widget.get("widgets", ()))


def test_a_rooted_ship_neither_sails_nor_turns(snapshot):
    rooted = foe("A1", "ne", conditions=["rooted"])
    played = play(duel(rooted, brig("B1"), rolls="move move damage", destination="J1"))
    assert played.of("helm", "move", "attack") == []
    assert played.only("wait")["reasons"] == snapshot


def test_a_rooted_ship_fires_at_what_is_in_its_pattern():
    played = play(duel(foe("A1", conditions=["rooted"]), brig("B1"), rolls="move damage", destination="J1"))
    assert (played.targets, played.at("foe")) == (["brig"], "A1")


def test_a_rooted_ship_breaks_no_tie_between_ships_that_it_cannot_hit():
    ships = foe("D1", "ne", conditions=["rooted"]), brig("C1"), brig("E1", name="cog")
    assert len(play(duel(*ships, rolls="move", pattern=["0", "3"])).questions) == 1


def test_an_edit_between_two_fate_rolls_keeps_the_first():
    scenario = duel(foe("B1"), brig("A1"), brig("C1", name="cog"), rolls="", pattern=["0", "3"])
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(()))
    table.run("enemy-turn", runner)
    table.answer(2, runner)
    table.run("wound:brig:1", runner)
    assert table.go("last").view.step["text"].endswith("for Cog?")
    assert "targets Cog" in table.answer(3, runner).view.step["text"]


def test_a_disarmed_ship_sails_for_its_destination(snapshot):
    played = play(
        duel(foe("B1", conditions=["disarmed"]), brig("A1"), rolls="move damage damage", destination="J1")
    )
    assert (played.targets, played.at("foe")) == ([], "D1")
    assert played.only("spot")["reasons"] == snapshot


def test_a_hidden_ship_is_no_target_from_the_sea_or_from_its_own_deck(snapshot):
    played = play(sea(foe("A1"), brig("B1", "d", conditions=["hidden"])))
    assert played.targets == []
    assert [played.of("wait")[0]["text"], *reasons(played)] == snapshot


@pytest.mark.parametrize("condition", ["stunned", "disarmed"])
@pytest.mark.parametrize("enemy", ["foe", "d"])
def test_an_enemy_that_can_do_nothing_asks_nothing(enemy, condition):
    scenario = sea(foe("A1"), brig("B1")) if enemy == "foe" else sea(brig("B1", "d"))
    played = play(scenario, f"mark:{enemy}:{condition}", "enemy-turn")
    wait = played.only("wait")
    assert (wait["unit"], played.questions, played.targets) == (enemy, [], [])
    assert f"is {condition} and" in " ".join([wait["text"], *wait.get("reasons", ())])


def test_nobody_is_asked_when_a_stunned_ship_goes():
    played = play(duel(foe("A1"), foe("E1", name="hulk", conditions=["stunned"]), rolls="", dice=0))
    assert (played.units("wait"), played.questions) == (["hulk", "foe"], [])


def test_a_disarmed_enemy_on_deck_uses_its_abilities_for_no_damage(snapshot):
    card = drowned(abilities=[{"faces": ["omen"], "damage": 2}])
    played = play(sea(brig("A1", "d"), cards=[card], rolls="omen damage"), "mark:d:disarmed", "enemy-turn")
    assert played.only("ability")["reasons"] == snapshot
    assert played.position.by_id["brig"].hp == 20


def test_an_enemy_on_deck_can_be_marked_healed_and_removed():
    scenario = sea(brig("A1", "d"))
    calls = "mark:d:stunned", "mark-as:d:netted:cannot-attack", "unmark:d:stunned", "wound:d:1", "heal:d:5"
    position = play(scenario, *calls).position
    assert [condition.name for condition in position.all_enemies["d"].conditions] == ["netted"]
    assert (position.all_enemies["d"].hp, list(position.by_id), reloaded(position)) == (2, ["brig"], position)
    played = play(scenario, "remove:d")
    assert (played.position.all_enemies, played.position.voyage.discards, played.questions) == (
        {},
        ("drowned",),
        [],
    )


def test_an_enemy_on_deck_is_offered_the_conditions_that_matter_to_it():
    game = MemoryGame(sea(brig("A1", "d"))).run("mark-as:d:wet:reminder")
    offered = [button["label"] for button in buttons(details_of(game, "d")["unit"]["widgets"])]
    assert offered[:6] == ["+1 trauma", "−1 trauma", "Stunned", "Disarmed", "Wet", "Remove from the ship"]


@pytest.mark.parametrize(
    ("ship", "conditions", "hexes"),
    [("brig", [], "G1 H1 I1"), ("foe", [], "B1 C1 D1 E1"), ("foe", ["rooted"], "")],
)
def test_a_picked_ship_shows_its_reach_once(ship, conditions, hexes):
    game = MemoryGame(sea(foe("A1", conditions=conditions), brig("F1", facing="e"))).game
    shown = [mark for mark in selection_of(game, ship)["marks"] if mark["tone"] == "reach"]
    assert " ".join(name for mark in shown for name in mark["hexes"]) == hexes


def test_a_rooted_ship_can_still_be_moved_and_turned_by_hand_with_a_note(snapshot):
    played = play(sea(brig("A1", facing="e", conditions=["rooted"])), "move:brig:B1", "face:brig:w")
    assert played.at("brig") == "B1"
    assert reasons(played) == snapshot


def test_a_dragged_enemy_sails_on_with_the_dice_that_it_has_left():
    table = MemoryGame(duel(foe("A1"), rolls="move move move", destination="J1"))
    table.run("enemy-turn")
    table.go(3)
    assert "beyond its 3 moves" in table.run("move:foe:G1").view.step["reasons"][0]
    position = table.go("last").position
    assert position.hex_name(position.by_id["foe"].at) == "I1"


@pytest.mark.parametrize("call", ["wound:brig:20", "remove:brig"])
def test_a_players_ship_takes_the_enemies_on_its_deck_with_it(call):
    played = play(sea(brig("A1", "d")), "wound:brig:1", call)
    assert (played.units("remove"), played.position.voyage.discards) == (["brig", "d"], ("drowned",))


@pytest.mark.parametrize("count", [1, 2])
def test_a_copy_takes_a_card_only_if_one_is_to_spare(count):
    scenario = sea(foe("A1"), cards=[reaver(count=count)])
    position = play(scenario, "add:foe:E1").position
    assert (position.by_id["foe-2"].extra, position.voyage.deck) == (count == 1, ())
    assert reloaded(position) == position
    position = play(replace(scenario, position=position), "remove:foe-2", "wound:foe:9").position
    assert position.voyage.deck == ("reaver",) * count


def test_the_next_battle_restores_a_ships_heading_and_the_enemies_on_its_deck():
    scenario = sea(brig("A1", "d"))
    last = play(scenario, "remove:d", "spawn-on-deck:brig", "face:brig:w").position
    position = next_battle(scenario.ruleset, scenario.position, last).position
    assert (position.units, position.voyage.deck) == (scenario.position.units, ("reaver",))


def test_a_copy_of_a_players_ship_has_an_empty_deck():
    assert play(sea(brig("A1", "d")), "add:brig:C1").position.by_id["brig-2"].on_deck == ()


def test_the_next_battle_keeps_the_deck_mode_and_puts_drawn_cards_back():
    scenario = sea(brig("A1"), voyage={"spawns": ["J1"]})
    last = play(scenario, "spawn-on-deck:brig", "spawn-ship", "ship-deck:mixed", "wound:brig:3").position
    position = next_battle(scenario.ruleset, scenario.position, last).position
    assert (position.voyage.ship_deck, position.voyage.deck) == ("mixed", ("drowned", "reaver"))
    assert (position.all_enemies, position.by_id["brig"].hp, reloaded(position)) == ({}, 17, position)
    assert play(replace(scenario, position=position), "spawn-on-deck:brig").units("deploy") == ["drowned-2"]


@pytest.mark.parametrize(
    ("calls", "order", "round_"),
    [
        ("activate:e", "e", 1),
        ("activate:hulk", "hulk", 1),
        ("activate-squad:e", "d e", 1),
        ("activate:hulk enemy-turn", "hulk d e foe", 2),
        ("skip:d skip:foe enemy-turn", "e hulk", 2),
        ("skip-squad:d activate-squad:hulk", "foe hulk", 2),
    ],
)
def test_enemies_can_be_activated_or_skipped_a_few_at_a_time(calls, order, round_):
    played = play(sea(brig("A1", "d", "e"), foe("H1"), foe("J1", name="hulk")), *calls.split())
    assert (played.units("roll"), played.position.round) == (order.split(), round_)


@pytest.mark.parametrize(("reported", "kind"), [(4, "attack"), (0, "hold")])
def test_a_table_can_report_a_shots_damage(reported, kind):
    scenario = duel(foe("A1"), brig("B1"), rolls="damage")
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(("chance", "report")))
    table.run("enemy-turn", runner)
    question = table.go("last").view.step["question"]
    assert (question["topic"], question["suggestion"]) == ("damage", 1)
    game = table.answer(reported, runner)
    assert (game.view.step["kind"], game.position.by_id["brig"].hp) == (kind, 20 - reported)


@pytest.mark.parametrize("seed", range(20))
def test_random_corrections_leave_every_card_in_exactly_one_place(seed):
    scenario, seen = random_sea(seed), 0
    calls = ["spawn-ship", "spawn-on-deck:cog", "ship-deck:mixed", "ship-deck:separate", "next-act"]
    for position in meddled_positions(scenario, seed, calls):
        voyage = position.voyage
        held = [ship.card for ship in position.enemies if not ship.extra]
        held += [boarder.card for ship in position.players for boarder in ship.on_deck]
        found = Counter([*held, *voyage.deck, *voyage.discards])
        for card in scenario.position.cards:
            is_due = (card.act or 1) <= voyage.act
            assert found[card.id] == card.count if is_due else found[card.id] <= card.count
        assert position.cards == scenario.position.cards
        seen += 1
    assert seen > 30
