"""Tables that play a user's own game."""

import io
import json
import tomllib

import pytest

from tests.own_game import held
from tests.server.stored.record import finish
from tests.support import document, load
from webapp.rulesets import game_text
from webapp.server.edits import UploadedEdit
from webapp.server.jobs import Job


@pytest.fixture
def key(site):
    return site.tables.start(load(held()))


def edit(site, key, change):
    def make(draft):
        change(draft.document)
        return draft.step("Changed the game.")

    table = site.tables.open(site.store.keys.find(key).table_id)
    command = UploadedEdit(id=f"edit-{table.version}", seen=table.version, maker=make)
    site.app.extensions["sockets"].apply(table, command, "Host", Job())


def hp_after_a_turn(seat):
    assert seat.send("run", procedure="enemy-turn")["ok"]
    finish(seat)
    return seat.scene["tokens"][0]["hp"]


def reopened(site, data, name="table.json"):
    return site.http.post("/tables", data={"file": (io.BytesIO(data), name)})


def test_a_change_to_the_game_is_one_step_that_can_be_undone(site, key):
    def change(document):
        game = document["game"]
        game["title"], game["stats"]["rage"], game["dice"] = "Riot", 2, {"d6": 6}
        game["terrain"]["m"]["name"], game["combat"]["damage"] = "bog", "attack + rage"
        game["traits"]["bully"]["rows"][0]["text"] = "It lashes out."

    def shown():
        ruleset, mud = seat.scene["ruleset"], seat.scene["board"]["legend"]["m"]["name"]
        return ruleset["title"], ruleset["rules"]["bully-1"][:9], mud, "chance" in seat.scene["automatic"]

    edit(site, key, change)
    site.restart()
    seat = site.sit(key)
    assert (shown(), hp_after_a_turn(seat)) == (("Riot", "It lashes", "bog", True), 4)
    seat.send("undo"), seat.send("undo")
    assert (shown(), hp_after_a_turn(seat)) == (("Brawl", "It hits <", "mud", False), 7)


def test_a_turn_follows_the_real_game_while_the_view_is_before_the_change(site, key):
    seat = site.sit(key)
    edit(site, key, lambda it: it["game"]["combat"].update(damage="6"))
    seat.listen()
    seat.send("go", to="start")
    assert hp_after_a_turn(seat) == 3


def test_the_rest_of_a_turn_is_worked_out_again_by_the_changed_game(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    edit(site, key, lambda it: it["game"].update(stats={"armour": 0, "rage": 8}, combat={"damage": "rage"}))
    seat.listen()
    finish(seat)
    assert seat.scene["step"]["board_changes"] == ["Hero: −8 health (1 left)", "Thug: D1 → B1"]


def test_the_order_of_traits_and_the_type_of_a_stat_survive_the_store(site, key):
    edit(site, key, lambda it: it["game"].update(stats={"armour": 0, "big": 0}))
    idle = {"rows": [{"do": "wait"}]}
    edit(site, key, lambda it: it["game"]["traits"].update(idle=idle))
    edit(site, key, lambda it: it["game"].update(traits=dict(reversed(it["game"]["traits"].items()))))
    edit(site, key, lambda it: it["game"]["stats"].update(big=0.0))
    site.restart()
    assert hp_after_a_turn(site.sit(key)) == 9
    stats = site.tables.open(site.store.keys.find(key).table_id).game.position.game.stats
    assert repr(stats["big"]) == "0.0"


def test_a_built_in_game_becomes_a_copy_and_back(site):
    units = {"id": "a", "side": "player", "at": "A1", "defence": 3}, {"id": "b", "side": "enemy", "at": "D1"}
    seat = site.sit(key := site.tables.start(load(document("armies", ". . . .", *units))))
    copy = tomllib.loads(game_text("armies")) | {"title": "Hosts"}
    edit(site, key, lambda it: it.update(ruleset="hosts.toml", game=copy))
    assert seat.listen()["ruleset"]["title"] == "Hosts"
    wounded = hp_after_a_turn(seat)
    assert seat.send("next-battle")["ok"]
    assert seat.scene["ruleset"]["title"] == "Hosts"
    assert reopened(site, site.http.get(f"/t/{key}/export").data).status_code == 303
    for _ in range(3):
        seat.send("undo")
    assert (seat.scene["ruleset"]["title"], hp_after_a_turn(seat)) == ("Armies", wounded)


def test_an_export_holds_its_game_and_a_faulty_game_in_one_is_refused(site, key):
    export = json.loads(site.http.get(f"/t/{key}/export").data)
    link = reopened(site, json.dumps(export).encode()).location
    assert hp_after_a_turn(site.sit(link.removeprefix("t/"))) == 7
    export["nodes"][0]["whole"]["game"]["combat"]["damage"] = "atack"
    assert "damaged at step 0" in reopened(site, json.dumps(export).encode()).text
