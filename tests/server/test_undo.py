import pytest

from tests.server.stored.record import finish
from webapp.scenarios import lessons, samples

MOVE = {"procedure": "move", "arguments": ["knight", "D6"]}
HOST_COMMANDS = [("next-battle", {}), ("paint", {"symbol": "f", "hexes": ["A1"]})]


def overruled_and_undone(seat):
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to=6)
    assert seat.send("run", **MOVE)["ok"]
    seat.send("go", to="next")
    scene = seat.scene
    seat.send("undo")
    return scene


@pytest.mark.parametrize("in_a_what_if", [False, True])
def test_stepping_on_after_an_undo_leaves_nothing_to_redo(site, key, in_a_what_if):
    seat = site.sit(key)
    if in_a_what_if:
        seat.send("what-if")
    overruled_and_undone(seat)
    seat.send("go", to="last")
    scene = seat.scene
    assert (scene["timeline"]["can_redo"], seat.send("redo")["ok"]) == (False, False)
    seat.send("undo")
    seat.send("redo")
    assert seat.scene == scene


def test_looking_back_keeps_what_there_is_to_redo(site, key):
    seat = site.sit(key)
    scene = overruled_and_undone(seat)
    for to in ("previous", "next"):
        seat.send("go", to=to)
    for do in ("undo", "redo", "redo"):
        assert seat.send(do)["ok"]
    assert seat.scene == scene


@pytest.mark.parametrize("name", samples())
@pytest.mark.parametrize(("do", "fields"), HOST_COMMANDS)
def test_a_player_cannot_undo_redo_or_replace_what_only_a_host_may_do(site, name, do, fields):
    host = site.sit(key := site.tables.start(samples()[name]))
    mark = {"procedure": "mark", "arguments": [host.scene["tokens"][0]["id"], "rooted"]}
    assert host.send(do, **fields)["ok"]
    player = site.sit(site.keys(key)["player"])
    assert player.send("run", **mark)["ok"]
    assert player.send("undo")["ok"]
    assert player.send("undo")["code"] == "forbidden"
    player.send("go", to="previous")
    assert player.send("run", **mark, correcting=True)["code"] == "forbidden"
    host.listen()
    assert host.send("undo")["ok"]
    player.listen()
    assert player.send("redo")["code"] == "forbidden"
    assert host.send("redo")["ok"]


def test_a_player_corrects_what_came_after_the_hosts_edit(site, key):
    site.sit(key).send("next-battle")
    player = site.sit(site.keys(key)["player"])
    player.send("run", procedure="enemy-turn")
    finish(player)
    player.send("go", to="first")
    assert player.send("run", **MOVE, correcting=True)["ok"]


def test_a_players_undo_that_is_sent_twice_is_not_taken_for_one_of_the_hosts_edit(site, key):
    site.sit(key).send("next-battle")
    player = site.sit(site.keys(key)["player"])
    player.send("run", **MOVE)
    command = {"id": "twice", "seen": player.version, "do": "undo"}
    assert [player.ask("command", **command)["ok"] for _ in range(2)] == [True, True]


def test_asking_a_lesson_again_does_not_drop_the_hosts_edit(site):
    host = site.sit(key := site.tables.start(lessons()["the-second-pass"]))
    host.send("guess", value=None)
    assert host.send("paint", symbol="f", hexes=["A1"])["ok"]
    assert site.sit(site.keys(key)["player"]).send("ask-again")["code"] == "forbidden"
    assert host.send("ask-again")["ok"]
