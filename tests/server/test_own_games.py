"""Tables that play a user's own game."""

import csv
import io
import json
import tomllib

import pytest

from tests.own_game import GAME, SCENARIO, held
from tests.server.stored.record import finish
from tests.support import document, load
from webapp.editor.draft import Draft
from webapp.rulesets import game_names, game_text
from webapp.scenarios import samples
from webapp.server.edits import UploadedEdit
from webapp.server.watched_file import WatchedFile


@pytest.fixture
def key(site):
    return site.tables.start(load(held()))


def edit(site, key, change):
    game = site.state(key).game
    change(document := Draft(game.ruleset, game.position).document)
    table = site.tables.open(site.store.keys.find(key).table_id)
    command = UploadedEdit(
        id=f"edit-{table.version}", seen=table.version, maker=rewrite, arguments=(document,)
    )
    site.app.extensions["sockets"].apply(table, command, "Host")


def rewrite(draft, document):
    draft.document = document
    return draft.step("Changed the game.")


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
    stats = site.state(key).game.position.game.stats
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


def test_an_export_holds_its_game_in_order_and_a_faulty_game_in_one_is_refused(site):
    traits = tomllib.loads(GAME)["traits"] | {"asleep": {"rows": [{"do": "wait"}]}}
    key = site.tables.start(load(held(traits=traits)))
    export = json.loads(site.http.get(f"/t/{key}/export").data)
    link = reopened(site, json.dumps(export, sort_keys=True).encode()).location
    assert hp_after_a_turn(site.sit(link.removeprefix("t/"))) == 7
    start = export["nodes"][0]["whole"]
    start["game"] = start["game"].replace("target.armour", "target.armor")
    assert "damaged at step 0" in reopened(site, json.dumps(export).encode()).text


def upload(site, route, **files):
    uploads = [(io.BytesIO(text.encode()), f"{name}.toml") for name, text in files.items()]
    return site.http.post(route, data={"file": uploads})


def seat_at(site, response):
    assert response.status_code == 303, response.text
    return site.sit(response.location.removeprefix("t/").removesuffix("#edit"))


def test_the_lobby_starts_a_blank_board_of_a_game_file(site):
    response = upload(site, "/tables", brawl=GAME)
    assert response.location.endswith("#edit")
    seat = seat_at(site, response)
    assert seat.send("paint", symbol="m", hexes=["A1"])["ok"]
    assert (seat.scene["title"], seat.scene["board"]["rows"][0][0]) == ("My Brawl board", "m")
    assert "brawl.toml · played" in site.http.get("/").text


@pytest.mark.parametrize("files", [{"yard": SCENARIO, "brawl": GAME}, {"brawl (1)": GAME, "yard": SCENARIO}])
def test_the_lobby_opens_a_scenario_with_its_game_file(site, files):
    assert hp_after_a_turn(seat_at(site, upload(site, "/tables", **files))) == 7


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"yard": SCENARIO}, "choose both files together"),
        ({"yard": SCENARIO, "brawl": GAME.replace("advance", "advnce")}, "brawl.toml, line 16"),
        ({"yard": SCENARIO, "brawl": GAME + "["}, "brawl.toml, line"),
        ({"yard": SCENARIO + "[", "brawl": GAME}, "yard.toml, line"),
        ({"yard": SCENARIO, "other": SCENARIO}, "more than one scenario"),
        ({"brawl": GAME, "other": GAME}, "more than one game file"),
        ({"yard": SCENARIO, "one": GAME, "other": GAME}, "more than one game file"),
    ],
)
def test_the_lobby_says_what_is_wrong_and_opens_no_file_itself(site, tmp_path, monkeypatch, files, told):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "brawl.toml").write_text(GAME)
    response = upload(site, "/tables", **files)
    assert (response.status_code, told in response.text) == (400, True)


@pytest.mark.parametrize("name", game_names())
def test_a_built_in_game_has_a_blank_board_and_downloads_as_its_own_text(site, name):
    assert f'name="ruleset" value="{name}"' in site.http.get("/").text
    form = {"ruleset": name, "layout": "odd-q", "columns": "5", "rows": "4"}
    link = site.http.post("/boards", data=form).location.removesuffix("#edit")
    assert site.http.get(f"/{link}/game-0.toml").text == game_text(name)
    assert upload(site, f"/{link}/game", mine=game_text(name)).json["ok"]
    assert site.http.get(f"/{link}/rules-1").status_code == 200


def test_a_downloaded_scenario_opens_alone_and_its_replay_has_the_rules(site, key):
    saved = site.http.get(f"/t/{key}/position-0.toml").data
    assert hp_after_a_turn(seat_at(site, reopened(site, saved, "yard.toml"))) == 7
    replay = site.http.get(f"/t/{key}/replay-0.html").text
    assert "Rulebook, page 4" in replay
    assert "<b>whoever" not in replay


def test_an_uploaded_game_replaces_the_tables_as_an_edit(site, key):
    seat, text = site.sit(key), site.http.get(f"/t/{key}/game-0.toml").text
    assert text == GAME
    harder = text.replace("armour = 0", "armour = 2").replace("target.armour", "target.armour + armour")
    assert upload(site, f"/t/{key}/game", harder=harder + "\n[victory]\nlimit = 1\n").json["ok"]
    assert seat.listen()["step"]["text"] == "The game is now Brawl, from harder.toml."
    assert hp_after_a_turn(seat) == 9 - (3 - 1 + 2)
    assert seat.scene["panels"][0]["title"] == "The players have lost"
    seat.send("undo"), seat.send("undo")
    assert hp_after_a_turn(seat) == 7


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (GAME.replace("\nm = ", "\nn = "), 'unknown terrain symbol "m" at E1'),
        (GAME.replace("armour", "plate"), "Hero has armour 1, a stat that this game lacks."),
        (GAME.replace("advance", "advnce"), "new.toml, line 16"),
        (SCENARIO, "this is a scenario"),
    ],
)
def test_a_game_that_the_position_does_not_fit_is_refused(site, key, text, told):
    assert told in upload(site, f"/t/{key}/game", new=text).json["faults"][0]
    assert site.sit(key).version == 0


def test_only_a_host_gets_or_changes_the_game_and_only_of_a_game_file(site, key):
    player, squads = site.keys(key)["player"], site.tables.start(samples()["the-ford"])
    assert site.http.get(f"/t/{player}/game-0.toml").status_code == 403
    assert upload(site, f"/t/{player}/game", brawl=GAME).status_code == 403
    assert "not a game file" in upload(site, f"/t/{squads}/game", brawl=GAME).json["faults"][0]
    assert site.http.get(f"/t/{squads}/game-0.toml").status_code == 400


def test_anyone_at_the_table_can_read_its_rules_as_text(site, key):
    watcher = site.keys(key)["watcher"]
    assert site.sit(watcher).scene["ruleset"]["manual_page"] is None
    page = site.http.get(f"/t/{watcher}/rules-0").text
    assert '<tr id="rule-bully-1">' in page
    assert "It hits &lt;b&gt;whoever&lt;/b&gt; is near." in page
    assert "<li>Attack" in page


def test_a_roster_has_the_games_own_stats(site, key):
    roster = site.http.get(f"/t/{key}/roster-units.csv").text
    rows = [*csv.DictReader(io.StringIO(roster.lstrip("\ufeff")))]
    assert [row["armour"] for row in rows] == ["1", "0"]
    file = io.BytesIO(b"ID,Side,At,HP,Armour\nhero,player,A1,9,2\n"), "units.csv"
    assert site.http.post(f"/t/{key}/roster-units.csv", data={"file": file}).json["ok"]
    assert hp_after_a_turn(site.sit(key)) == 8


def test_saving_the_game_file_offers_a_reload(site, key, tmp_path):
    (tmp_path / "brawl.toml").write_text(GAME)
    (scenario := tmp_path / "yard.toml").write_text(SCENARIO)
    watched = site.tables.watched[site.store.keys.find(key).table_id] = WatchedFile(scenario, site.workers)
    watched.find_game()
    assert not watched.look()
    (tmp_path / "brawl.toml").write_text(GAME.replace("advance", "advnce"))
    assert (watched.look(), watched.changed.name) == (True, "brawl.toml")
    assert "brawl.toml, line 16" in site.http.post(f"/t/{key}/reload").json["faults"][0]
    scenario.write_text(SCENARIO.replace("brawl", "riot"))
    assert watched.look()
    (tmp_path / "riot.toml").write_text(
        GAME.replace("attack -", "attack + rage -").replace("[stats]", "[stats]\nrage = 3")
    )
    assert (watched.look(), watched.changed.name) == (True, "riot.toml")
    assert site.http.post(f"/t/{key}/reload").json["ok"]
    assert hp_after_a_turn(site.sit(key)) == 4


def test_the_next_battle_does_without_a_stat_that_only_the_fallen_had(site):
    start = held()
    start["units"][0]["armour"] = 0
    start["units"].append({"id": "tank", "side": "enemy", "at": "E1", "move": 0, "armour": 3})
    seat = site.sit(key := site.tables.start(load(start)))
    hp_after_a_turn(seat)
    assert seat.send("run", procedure="remove", arguments=["tank"])["ok"]
    plain = GAME.replace("armour = 0", "").replace(" - target.armour", "")
    assert upload(site, f"/t/{key}/game", plain=plain).json == {"ok": True}
    seat.listen()
    assert seat.send("next-battle")["ok"]
    assert (seat.at("tank"), hp_after_a_turn(seat)) == ("E1", 3)


def test_a_table_of_squads_carries_on_as_a_game_file(site):
    seat = site.sit(key := site.tables.start(samples()["night-raid"]))
    start = [(it["id"], it["at"]) for it in seat.scene["tokens"]]
    hp_after_a_turn(seat)
    moves, played = seat.scene["step"]["board_changes"], seat.scene["step"]["node"]
    seat.send("what-if"), seat.send("switch", line=0)
    assert seat.send("copy-game")["ok"]
    assert seat.scene["step"]["board_changes"] == moves
    assert seat.ask("query", tool="why", subjects=[start[0][0]], node=played - 1)["ok"]
    game, *reserves = seat.ask("compare", lines=[0, 1])["differences"]
    assert game == ["The game", "My Squads", "Squads (built in)"]
    assert [row[1:] for row in reserves] == [["awake", "asleep"]] * 2  # The copy wakes those in a base.
    hp_after_a_turn(seat)
    assert seat.send("next-battle")["ok"]
    assert [(it["id"], it["at"]) for it in seat.scene["tokens"]] == start
    assert seat.scene["ruleset"]["title"] == "My Squads"
    assert site.http.get(f"/t/{key}/replay-0.html").status_code == 200
    assert reopened(site, site.http.get(f"/t/{key}/export").data).status_code == 303


@pytest.mark.parametrize(
    "name", {it.position.ruleset: name for name, it in reversed(samples().items())}.values()
)
def test_a_new_game_compares_with_the_old_one_and_its_next_battle_has_nothing_of_it(site, name):
    seat = site.sit(site.tables.start(samples()[name]))
    seat.send("run", procedure="enemy-turn")
    finish(seat)
    seat.send("what-if"), seat.send("switch", line=0)
    assert seat.send("run", procedure="remove", arguments=[seat.scene["tokens"][-1]["id"]])["ok"]
    assert seat.send("new-game")["ok"]
    assert seat.scene["step"]["board_changes"] == []
    for lines in ([0, 1], [1, 0]):
        assert seat.ask("compare", lines=lines)["differences"][0][0] == "The game"
    start = [(it["id"], it["at"]) for it in seat.scene["tokens"]]
    hp_after_a_turn(seat)
    assert seat.send("next-battle")["ok"]
    assert [(it["id"], it["at"]) for it in seat.scene["tokens"]] == start
