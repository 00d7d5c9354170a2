from itertools import islice

import pytest

from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish
from tests.support import MemoryGame, outcome, play, why_not_on
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import scene_of


def cited(step):
    return [rule["id"] for rule in step["rules"]]


def outlined(step):
    return [mark["hexes"] for mark in step["marks"] if (mark["kind"], mark["tone"]) == ("outline", "target")]


def open_attempt():
    table = MemoryGame(skirmish(foe("A1", goal="adventure"), adventures=[{"at": "B1"}]))
    runner = Runner(table.ruleset, answering(("chance",)))
    table.run("enemy-turn", runner)
    table.go("last")
    return table


def test_an_aura_names_and_outlines_only_those_that_it_covers(snapshot):
    healer = foe("F1", goal="special", aura={"radius": 1, "helpful": True})
    move = play(skirmish(foe("J1", "near"), foe("A1", "far"), healer)).only("move")
    assert outlined(move) == [["J1"]]
    assert move["reasons"] == snapshot


def test_a_foe_that_stops_a_trade_names_the_traders_beside_it():
    units = hero("A1", "anna", gold=1), hero("B1", "bruno"), foe("E1", goal="special")
    move = play(skirmish(*units)).only("move")
    (reason,) = move["reasons"]
    assert (move["to"], "Bruno" in reason, "Anna" in reason) == ("C1", True, False)


def test_a_foe_with_no_route_says_that_it_goes_by_distance(snapshot):
    cut_off, with_a_route = (
        play(skirmish(hero("A1"), foe("F1", move=1), rows=rows)).only("move")
        for rows in (". . ~ . . .", ". . . . . .")
    )
    assert (cut_off["to"], with_a_route["to"]) == ("E1", "E1")
    assert {"cut off": cut_off["reasons"], "with a route": with_a_route["reasons"]} == snapshot


def test_an_owner_and_its_minion_say_why_the_rows_goal_does_not_bind_them(snapshot):
    owner, minion = play(skirmish(hero("A1"), foe("L1", goal="special", minions=[{"id": "pup"}]))).of("goal")
    assert (owner["goal"], minion["goal"]) == ("special", "attack")
    assert "K6" in cited(owner)
    assert "K7" in cited(minion)
    assert [owner["text"], minion["text"]] == snapshot


def test_k4_is_cited_for_a_pick_among_targets_unless_a_minion_goes_by_route():
    heroes = hero("A1"), hero("B1", "other")
    owner, minion = play(skirmish(*heroes, foe("L1"), foe("K1", "pup", owner="foe"))).of("goal")
    assert "K4" in cited(owner)
    assert "K4" not in cited(minion)
    assert "K4" not in cited(play(skirmish(hero("A1"), foe("L1"))).only("goal"))


def test_the_reason_for_no_attempt_speaks_only_of_free_adventures(snapshot):
    adventures = [{"at": "A1"}, {"at": "B1"}, {"at": "K1", "pay": 1}]
    rows = play(skirmish(foe("L1", goal="adventure"), adventures=adventures)).only("goal")["rows"]
    assert rows[1]["state"] == "passed"
    assert rows[1]["note"] == snapshot


@pytest.mark.parametrize("start", ["D1", "L1"])
def test_why_not_names_the_ally_that_holds_the_hex_beside_a_hero(start, snapshot):
    scenario = skirmish(hero("A1"), foe("B1", "guard"), foe(start))
    answer = why_not_on(scenario, "hero", "goal", nth=2)
    assert outcome(answer) == ("picked", "attack-5")
    assert "Guard" in answer.text
    assert answer.text == snapshot


def test_the_panels_stay_on_a_foe_while_the_table_reports_its_attempt():
    scene = scene_of(open_attempt().game, ())
    assert scene["step"]["text"].endswith("Does it pass?")
    assert scene["focus"]["unit"]["title"] == "Foe"


def test_skipping_a_foe_whose_attempt_is_open_still_ends_the_turn():
    table = open_attempt()
    runner = Runner(table.ruleset, skipped=["foe"])
    steps = list(islice(runner.run(table.game.position, Call("enemy-turn")), 20))
    assert steps[-1].kind == "end"


def test_a_foe_stunned_on_an_adventure_still_makes_its_attempt():
    table = open_attempt()
    table.run("mark:foe:stunned")
    game = table.go("last")
    assert game.position.adventures[0].captured
    assert game.position.turn is None
