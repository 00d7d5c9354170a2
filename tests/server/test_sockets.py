import json
import sqlite3
from functools import partial
from pathlib import Path

import gevent
import pytest

from tests.engine import dice_duel
from webapp.scenarios import samples
from webapp.server import messages, table_work


@pytest.fixture
def duelling(site, monkeypatch):
    monkeypatch.setattr(table_work, "ruleset_for", lambda _: dice_duel.RULESET)
    return lambda **keys: site.tables.start(dice_duel.duel(**keys))


def test_patches_keep_a_watcher_equal_to_a_newcomer(site, key):
    player, watcher = site.sit(key), site.sit(key)
    player.send("run", procedure="enemy-turn")
    assert player.scene["timeline"]["has_next"]
    while player.scene["timeline"]["has_next"]:
        assert player.send("go", to="next")["ok"]
        assert watcher.listen() == site.sit(key).scene


def test_everyone_sees_who_is_at_this_table(site, key):
    host, anna = site.sit(key), site.sit(site.keys(key)["player"], name="Anna")
    site.sit(site.tables.start(samples()["the-ford"]))
    watcher = site.sit(site.keys(key)["watcher"])
    assert watcher.people == ["Host", "Anna", "Watcher 1"]
    anna.socket.disconnect()
    watcher.ask("rename", name=" TV ")
    host.listen()
    assert host.people == ["Host", "TV"]


def test_two_people_pressing_next_take_one_step(site, key):
    first = site.sit(key)
    first.send("run", procedure="enemy-turn")
    second = site.sit(key)
    assert first.send("go", to="next")["ok"]
    assert second.send("go", to="next")["code"] == "stale"
    assert second.scene["timeline"]["number"] == 2


def test_a_command_sent_twice_applies_once_even_across_a_restart(site, key):
    command = {"id": "once", "seen": 0, "procedure": "enemy-turn"}
    assert site.sit(key).send("run", **command) == {"ok": True, "version": 1}
    site.restart()
    assert site.sit(key).send("run", **command) == {"ok": True, "version": 1}


def test_a_restart_finds_the_table_as_it_was_even_looking_back_mid_turn(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to=7)
    seat.send("go", to="previous")
    site.restart()
    assert site.sit(key).scene == seat.scene


def test_a_step_worked_out_ahead_is_used_only_if_it_is_the_next_command(site, key, monkeypatch):
    monkeypatch.setattr(gevent, "spawn_later", lambda _seconds, work, *arguments: work(*arguments))
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    for to, number in [("next", 2), ("next", 3), (6, 6), ("next", 7), ("previous", 6), ("next", 7)]:
        assert seat.send("go", to=to)["ok"]
        assert seat.scene["timeline"]["number"] == number
        assert site.state(key).game.view.id == seat.scene["step"]["node"]
    with monkeypatch.context() as broken:
        broken.setattr(site.workers, "stream", None)
        assert seat.send("go", to="next", id="sent twice") == seat.send("go", to="next", id="sent twice")
    assert seat.scene["timeline"]["number"] == 8
    site.restart()
    assert site.sit(key).scene == seat.scene


def test_no_step_is_worked_out_ahead_while_another_table_plays(site, key, monkeypatch):
    due = []
    monkeypatch.setattr(gevent, "spawn_later", lambda _seconds, *call: due.append(partial(*call)))
    seat, other = site.sit(key), site.sit(site.tables.start(samples()["the-ford"]))
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="next")
    other.send("run", procedure="enemy-turn")
    (work_ahead,), jobs = due, []
    monkeypatch.setattr(site.workers, "stream", lambda *given, **_: jobs.append(given))
    work_ahead()
    assert jobs == []


def test_a_failed_save_is_told_to_the_sender_and_not_broadcast(site, key, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    player, watcher = site.sit(key), site.sit(key)
    with monkeypatch.context() as broken:
        broken.setattr(site.store, "save", disk_full)
        assert "disk is full" in player.send("run", procedure="enemy-turn")["error"]
    assert watcher.socket.get_received() == []
    assert player.send("run", procedure="enemy-turn") == {"ok": True, "version": 1}


@pytest.mark.parametrize(
    "message", [[], [None], ["go"], [{}], [{"do": "go", "id": "a", "seen": 0, "to": 1.5}], [1, 2]]
)
@pytest.mark.parametrize("event", ["command", "inspect"])
def test_a_malformed_message_gets_a_refusal(site, key, event, message):
    assert "could not read" in site.sit(key).socket.emit(event, *message, callback=True)["error"]


@pytest.mark.parametrize("auth", [None, {"table": "nowhere"}, {"table": 1}])
def test_there_is_no_joining_without_a_tables_key(site, auth):
    assert not site.app.extensions["socketio"].test_client(site.app, auth=auth).is_connected()


def test_details_are_fetched_and_keep_the_rows_that_the_unit_read(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="last")
    details = seat.socket.emit("inspect", {"subject": "wolf-2"}, callback=True)["details"]
    (rules,) = (widget for widget in details["trait"]["widgets"] if widget["kind"] == "rules")
    assert [row["state"] for row in rules["rows"]] == ["passed", "passed", "passed", "fired"]
    assert seat.socket.emit("inspect", {"subject": "nobody"}, callback=True)["details"] is None


def test_anyone_can_answer_a_question_that_has_survived_a_restart(site, duelling):
    key = duelling(rolls=[3])
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="next")
    site.restart()
    other = site.sit(key)
    assert [option["at"] for option in other.scene["step"]["question"]["options"]] == ["A1", "C1"]
    assert not other.send("answer", value="cat")["ok"]
    other.send("answer", value="bob")
    other.send("answer", value=None)
    assert other.scene["step"]["text"] == "Orc hits Bob for 3."


def test_setting_a_topic_to_answer_itself_settles_the_open_question_and_lasts(site, duelling):
    key = duelling(rolls=[3])
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="next")
    seat.send("automate", topics=["choice", "report"])
    assert seat.scene["step"]["text"] == "Orc hits Ann for 3."
    site.restart()
    assert site.sit(key).scene["automatic"] == {"chance": False, "choice": True, "report": True}


def test_a_browser_is_not_sent_the_dice(site, duelling):
    assert "987654" not in json.dumps(site.sit(duelling(seed=987654, rolls=[987654])).scene)


def test_a_failed_turn_changes_nothing_and_offers_to_skip_the_unit(site, duelling):
    seat = site.sit(duelling(second="Gremlin"))
    seat.send("automate", topics=["chance", "choice", "report"])
    before = seat.scene
    reply = seat.send("run", procedure="enemy-turn")
    assert (reply["skip"], seat.scene) == ({"id": "imp", "label": "Gremlin"}, before)
    assert seat.send("run", procedure="enemy-turn", skip=["imp"])["ok"]


def test_the_log_says_who_did_what_and_marks_a_ruling(site, key):
    anna, bo = site.sit(key, name="Anna"), site.sit(key, name="Bo")
    anna.send("run", procedure="wound", arguments=["seer", "1"])
    anna.send("run", procedure="enemy-turn")
    anna.send("go", to=6)
    bo.listen()
    bo.send("run", procedure="place", arguments=["wolf-1", "H3"])
    bo.send("undo")
    site.restart()
    site.sit(key, name="Cy").send("redo")
    assert [(it["who"], it["text"], it["is_ruling"]) for it in site.sit(key).ask("log")["entries"]] == [
        ("Cy", "Redid: Wolf 1 is moved G4 → H3.", False),
        ("Bo", "Undid: Wolf 1 is moved G4 → H3.", False),
        ("Bo", "Wolf 1 is moved G4 → H3.", True),
        ("Anna", "Began the enemies’ turn in round 1.", False),
        ("Anna", "Seer takes 1 damage, leaving 7 of 8 health.", False),
    ]


def test_an_unknown_oversized_or_too_rapid_message_is_refused_and_disturbs_nobody(site, key, monkeypatch):
    monkeypatch.setattr(messages.time, "monotonic", lambda: 0)
    noisy, other = site.sit(key), site.sit(key)
    assert "no such message" in noisy.ask("shout")["error"]
    assert "too long" in noisy.send("run", procedure="x" * 20_000)["error"]
    codes = [noisy.ask("beat").get("code") for _ in range(messages.LONGEST_BURST)]
    assert codes == [None] * (messages.LONGEST_BURST - 2) + ["too-fast"] * 2
    assert other.send("run", procedure="enemy-turn")["ok"]
    monkeypatch.setattr(messages.time, "monotonic", lambda: 1)
    assert noisy.ask("beat")["ok"]


def test_everyone_is_told_what_was_undone_until_the_table_moves_on(site, key):
    anna, bo = site.sit(key), site.sit(key)
    anna.send("run", procedure="wound", arguments=["seer", "1"])
    anna.send("run", procedure="enemy-turn")
    told = []
    for do, fields in [("undo", {}), ("go", {"to": "previous"}), ("undo", {}), ("redo", {}), ("redo", {})]:
        anna.send(do, **fields)
        told.append(bo.listen()["step"]["undone"])
    turn, wound = "Began the enemies’ turn in round 1.", "Seer takes 1 damage, leaving 7 of 8 health."
    assert told == [turn, "", wound, turn, ""]


def test_undoing_a_command_that_only_asked_names_its_question(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=[])
    seat.send("run", procedure="spawn-ship")
    seat.send("undo")
    assert seat.scene["step"]["undone"] == "Whatever led to “Draw from the ship deck. Which card is it?”"


def test_a_worker_keeps_only_the_latest_tables_and_reads_the_rest_again(site, key, monkeypatch):
    monkeypatch.setattr(table_work, "MOST_TABLES_CACHED", 1)
    seats = site.sit(key), site.sit(site.tables.start(samples()["the-ford"]))
    for do, fields in [("run", {"procedure": "enemy-turn"}), ("go", {"to": "last"})]:
        assert all(seat.send(do, **fields)["ok"] for seat in seats)
    assert (len(table_work._cached), seats[0].scene) == (1, seats[1].scene)


def test_steps_that_could_not_be_saved_are_not_taken_for_those_that_another_worker_made(
    site, key, monkeypatch
):
    seat, save = site.sit(key), site.store.save
    monkeypatch.setattr(site.store, "save", lambda *_: Path("/nowhere").read_text())
    assert not seat.send("run", procedure="place", arguments=["seer", "A3"])["ok"]
    monkeypatch.setattr(site.store, "save", save)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(table_work, "_cached", {})
        assert seat.send("run", procedure="place", arguments=["seer", "A4"])["ok"]
    assert seat.ask("peek")["scene"]["tokens"] == seat.scene["tokens"]
