from dataclasses import replace

import gevent
import pytest

from tests.engine.dice_duel import duel
from tests.rulesets.squads.battles import battle, hero, orc
from tests.rulesets.voyage.seas import brig, foe, sea
from tests.support import MemoryGame, load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import write_position
from webapp.engine.turns.explaining import why_not
from webapp.engine.turns.runner import Runner, answering
from webapp.scenarios import samples
from webapp.study.forecast import TRIALS, forecast
from webapp.study.rerun import other_outcomes, why_not_at


def stored_answer(table, subject):
    return why_not_at(table.game.history, table.game.view, subject).text


@pytest.mark.parametrize("name", samples())
def test_a_stored_step_answers_as_it_did_when_it_was_played(name):
    scenario = samples()[name]
    steps = list(Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn")))
    table = MemoryGame(scenario)
    table.run("enemy-turn")
    assert steps
    for count, step in enumerate(steps, 1):
        table.go(count)
        for subject in [unit.id for unit in step.position.players[:2]] + ["hex:C3"]:
            assert stored_answer(table, subject) == why_not(scenario.ruleset, steps[:count], subject).text


def test_a_step_stored_without_a_field_that_is_written_now_is_not_called_corrected():
    table = MemoryGame(battle(hero("A1"), orc("H1")))
    table.run("enemy-turn")
    table.go("next")
    answer = stored_answer(table, "G1")
    del table.nodes[2].step["unit"]
    assert stored_answer(table, "G1") == answer


def test_a_pick_that_a_corrected_rule_now_makes_otherwise_says_so():
    table = MemoryGame(battle(hero("A1"), orc("H1")))
    table.run("enemy-turn")
    table.nodes[2] = replace(table.nodes[2], step=table.nodes[2].step | {"to": "F1"})
    table.go("next")
    assert stored_answer(table, "G1") == (
        "A rule has been corrected since this was played. Now: Orc moves H1 → E1 toward Hero."
    )


def test_a_step_stored_with_no_origin_is_found_again():
    table = MemoryGame(battle(hero("A1"), orc("H1")))
    table.run("enemy-turn")
    table.nodes[:] = [replace(node, origin=None) for node in table.nodes]
    table.go("next")
    assert stored_answer(table, "C1") == "C1 is 5 move points away; Orc has 3."


def test_every_way_to_settle_a_tie_is_shown_with_the_dice_as_they_fell():
    table, runner = MemoryGame(duel()), Runner(duel().ruleset, answering(("chance", "report")))
    table.run("enemy-turn", runner)
    game = table.go("last")
    assert game.view.step["question"]["kind"] == "choice"
    found = list(other_outcomes(game.history, game.view))
    assert [step.facts["targets"] for it in found for step in it.steps if step.kind == "attack"] == [
        ["ann"],
        ["bob"],
    ]


def test_the_ruler_gives_distance_cost_and_what_blocks_sight(site):
    seat = site.sit(site.tables.start(battle(hero("A1"), orc("F1"), rows=". f b . . .")))
    explanation = seat.query("ruler", "hero", "hex:E1")
    assert [explanation["text"], *explanation["lines"]] == [
        "Hero to E1: 4 hexes.",
        "Move: 6 move points for Hero.",
        "Sight: blocked by the building on C1.",
    ]
    assert {"kind": "outline", "tone": "blocker", "hexes": ["C1"]} in explanation["marks"]


@pytest.mark.parametrize(
    ("tool", "subjects", "hexes"),
    [
        ("reach", ["hero"], ["B1"]),
        ("sight", ["hero"], ["B1", "C1"]),
        ("threat", [], ["C1", "D1", "E1", "F1", "G1"]),
        ("wake", [], ["C1", "D1", "E1", "G1"]),
    ],
)
def test_an_overlay_shades_its_hexes(site, tool, subjects, hexes):
    scenario = battle(hero("A1"), orc("F1"), rows=". f b . . . .", trait="sentry")
    assert site.sit(site.tables.start(scenario)).query(tool, *subjects)["marks"][0]["hexes"] == hexes


def everything_a_watcher_can_ask(site, scenario):
    host = site.sit(key := site.tables.start(scenario))
    host.send("paint", symbol="f", hexes=[next(it for it in ("E3", "F3") if it != ambush(scenario))])
    host.send("what-if")
    watcher = site.sit(key := site.keys(key)["watcher"])
    queries = [(tool, "delver") for tool in ("reach", "sight", "threat", "wake", "why")] + [("threat",)]
    queries += [
        ("ruler", "delver", "lamplighter"),
        ("ruler", "delver", "E3"),
        ("why", "lurker"),
        ("why", "E3"),
    ]
    return [
        watcher.scene,
        watcher.ask("log"),
        watcher.ask("compare", lines=[0, 1]),
        [watcher.ask("query", tool=tool, subjects=subjects) for tool, *subjects in queries],
        [site.http.get(f"/t/{key}/{name}").text for name in ("step-1.svg", "turn-1.md", "replay-1.html")],
    ]


def ambush(scenario):
    return next((scenario.position.hex_name(unit.at) for unit in scenario.position.enemies), None)


def test_a_watcher_cannot_tell_what_is_on_a_hidden_tile(site):
    plain = write_position(samples()["the-salt-mine"].position)
    other = plain | {"units": [*plain["units"], {"id": "lurker", "side": "enemy", "at": "E3"}]}
    assert everything_a_watcher_can_ask(site, load(plain)) == everything_a_watcher_can_ask(site, load(other))


def test_a_roll_that_was_worked_out_and_dropped_cannot_be_looked_up(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=["chance", "choice", "report", "damage"])
    seat.send("run", procedure="enemy-turn")
    last = seat.scene["timeline"]["count"]
    seat.send("run", procedure="mark", arguments=["petrel", "rooted"])
    assert seat.ask("peek", node=last)["error"] == "That step has been undone or replaced."


def test_why_not_after_a_resize_in_the_middle_of_a_turn(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.step_until("Wolf 1 moves")
    seat.send("resize", layout="odd-q", columns=16, rows=11)
    seat.send("go", to="next")
    assert seat.query("why", "hex:P11")["text"].startswith("P11 has no part")


def test_a_newer_forecast_cancels_the_older(site, key):
    seat = site.sit(key)
    seat.ask("forecast", ticket=1, unit="ranger", at="A1")
    seat.ask("forecast", ticket=2, unit="ranger", at="H6")
    received = []
    with gevent.Timeout(30):
        while not received:
            gevent.idle()
            received += [event["args"][0] for event in seat.socket.get_received()]
    (reply,) = received
    assert reply["ticket"] == 2
    assert "Wolf 3 wakes, moves to I6 and attacks Ranger." in reply["explanation"]["lines"]
    assert seat.version == 0


@pytest.mark.parametrize("name", ["toll-bridge", "the-lantern-strait"])
def test_a_forecast_says_when_dice_matter_and_never_throws_the_real_ones(name, monkeypatch):
    monkeypatch.setattr("webapp.study.forecast._TRIALS_WITHIN", float("inf"))
    ruleset, position = samples()[name].ruleset, samples()[name].position
    plain, loaded = (forecast(ruleset, replace(position, rolls=rolls)) for rolls in ((), ("?",) * 9))
    assert plain == loaded
    assert plain.text.startswith("It depends on")
    assert f"from {TRIALS} tries, never with the real dice" in plain.text
    assert plain.lines
    assert all(" may " in line or " is likely to " in line for line in plain.lines)


def test_a_forecast_does_not_send_a_ship_to_the_hex_that_it_is_on(monkeypatch):
    monkeypatch.setattr("webapp.study.forecast._TRIALS_WITHIN", float("inf"))
    scenario = sea(brig("B1"), foe("A1", facing="se"))
    (line,) = forecast(scenario.ruleset, scenario.position).lines
    assert " turn" in line
    assert "move" not in line
