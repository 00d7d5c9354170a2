"""The lobby's Open a file."""

import base64
import io
import json
import zipfile

import pytest

from tests.formats.test_sheets import WORKBOOKS
from tests.rulesets.squads.battles import battle_file, hero
from tests.server.test_own_games import GAME, SCENARIO

BATTLE = battle_file(hero("A1"))
TILED = json.dumps(
    {"orientation": "hexagonal", "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]}
)
ROSTER = "Name,HP\nImp,3"


def opened(site, files, **answers):
    uploads = [(io.BytesIO(it.encode() if isinstance(it, str) else it), name) for name, it in files.items()]
    return site.http.post(
        "/tables", data={"file": uploads, **answers}, headers={"Accept": "application/json"}
    ).json


def key_in(reply):
    return reply["link"].removeprefix("t/").partition("#")[0]


def position_of(site, reply):
    return site.state(key_in(reply)).game.position


def waiting(site, reply):
    assert reply["link"].endswith("#import")
    return site.http.post(f"/t/{key_in(reply)}/waiting-files").json


def zipped(files):
    with zipfile.ZipFile(written := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return written.getvalue()


@pytest.mark.parametrize("name", ["mine.json", "mine.txt", "mine"])
@pytest.mark.parametrize(
    "more", [{"notes": '{"hexplain_table": 3, "orientation": 1}'}, {"$schema": "./a.json"}, {"format": "1"}]
)
def test_a_scenario_is_known_by_what_it_holds(site, name, more):
    assert list(position_of(site, opened(site, {name: json.dumps(BATTLE | more)})).by_id) == ["hero"]


def test_a_game_file_may_name_its_schema_and_quote_its_version(site):
    game = '"$schema" = "game.schema.json"\n' + GAME.replace("game = 1", 'game = "1"')
    assert position_of(site, opened(site, {"brawl.toml": game})).game.title == "Brawl"


@pytest.mark.parametrize("pack", [dict, lambda files: {"all.zip": zipped(files)}])
def test_a_folder_or_a_zip_opens_its_scenario_with_the_game_that_it_names(site, pack):
    files = {"yard.toml": SCENARIO, "brawl.toml": GAME, "old.toml": GAME.replace("Brawl", "Old")}
    files |= {"notes.txt": "Bring dice", "art.png": "\0", "._yard.toml": "\0", "list.json": "[]"}
    reply = opened(site, pack({f"night/{name}": text for name, text in files.items()}))
    assert (position_of(site, reply).game.title, "#" in reply["link"]) == ("Brawl", False)


def test_of_several_scenarios_the_user_picks_one(site):
    files = {f"{title}.json": json.dumps(BATTLE | {"title": title}) for title in ("One", "Two")}
    (question,) = opened(site, files)["questions"]
    reply = opened(site, files, **{question["name"]: question["options"][1][0]})
    assert position_of(site, reply).title == "Two"


def test_a_workbook_asks_for_the_rules_and_waits_for_the_editor(site):
    files = {"raiders.ods": (WORKBOOKS / "raiders.ods").read_bytes()}
    (question,) = opened(site, files)["questions"]
    assert "Carry on" not in site.http.get("/").text
    assert "focus/jaws" in dict(question["options"])
    reply = opened(site, files, ruleset="focus/jaws")
    assert position_of(site, reply).edition.name == "Jaws of the Lion"
    assert position_of(site, reply).title == "Raiders"
    handed = waiting(site, reply)
    assert [it["sheet"] for it in handed["parts"] if it["is_map"]] == ["Map"]
    assert [it["sheet"] for it in handed["parts"] if it["is_roster"]] == ["Monsters", "Draft"]
    assert base64.b64decode(handed["files"]["raiders.ods"]) == files["raiders.ods"]
    assert waiting(site, reply) == {}


def test_a_map_and_a_roster_go_into_the_game_that_comes_with_them(site):
    files = {"brawl.toml": GAME, "a/marsh.json": TILED, "a/tiles.tsx": "<tileset/>", "ours.csv": ROSTER}
    reply = opened(site, files)
    assert position_of(site, reply).game.title == "Brawl"
    assert [(it["paths"], it["is_roster"]) for it in waiting(site, reply)["parts"]] == [
        (["a/marsh.json", "a/tiles.tsx"], False),
        (["ours.csv"], True),
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"rules.pdf": "%PDF"}, "cannot start a table from rules.pdf"),
        ({"a.xlsx": ROSTER}, "a.xlsx: this is not a workbook"),
        ({"a.zip": "PK"}, "not a zip"),
        ({"a.zip": zipped({"a.toml": " " * 51_000_000})}, "50 MB"),
        ({"a.zip": zipped({"a.toml": " " * 6_000_000})}, "5 MB"),
        ({"a.json": "{}"}, "format: is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_opened_is_refused_before_any_question(site, files, cause):
    assert cause in opened(site, files)["faults"][0]
    assert "Carry on" not in site.http.get("/").text
