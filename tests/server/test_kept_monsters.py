"""Bringing Gloomhaven's files in through the lobby, and the monsters that stay for later tables."""

import json
import shutil

import pytest

from tests.formats.gloomhaven_files import CELLAR, MOLES, deck, monster
from tests.server.site import Site
from tests.server.test_opening import opened, position_of, zipped
from webapp.server import kept_monsters
from webapp.server.store import FILE_NAME

SCENARIO = {"cellar.json": json.dumps(CELLAR)}
ANSWERS = {"edition": "jaws", "level": "3", "characters": "2", "name_1": " Ada ", "health_1": "12"}


def moles_health(site, files=SCENARIO, **answers):
    (mole,) = position_of(site, opened(site, files, **ANSWERS | answers)).enemies
    return mole.hp


def test_the_table_is_set_up_as_answered(site):
    files = SCENARIO | {"home.zip": zipped(MOLES)}
    assert (opened(site, files)["notes"], site.store.monsters.counts()) == ([], {})
    position = position_of(site, opened(site, files, **ANSWERS))
    assert [(it.name, it.hp) for it in position.units] == [("Ada", 12), ("Character 2", 10), ("Mole", 5)]
    assert position.options.edition == "jaws"


def test_monsters_are_kept_through_a_backup_until_replaced_or_forgotten(site, tmp_path):
    assert "Mole" in opened(site, SCENARIO)["notes"][0]
    assert opened(site, MOLES)["link"].endswith("?kept")
    (folder := tmp_path / "restored").mkdir()
    shutil.copy(site.folder / FILE_NAME, folder)
    restored = Site(folder)
    assert opened(restored, SCENARIO)["notes"] == []
    restored.store.close()
    opened(site, {"mole.json": json.dumps(monster(stats=[{"level": 3, "health": 40}]))})
    assert moles_health(site) == 40
    site.http.post("/monsters/forget", data={"edition": "home"})
    assert opened(site, SCENARIO)["more_files"]


def test_of_several_games_the_table_picks_one(site):
    others = monster(edition="fh", stats=[{"level": 3, "health": 40}]), deck(edition="fh")
    asked = opened(site, SCENARIO | {f"{index}.json": json.dumps(it) for index, it in enumerate(others)})
    assert asked["questions"][0]["default"] == "frosthaven"
    opened(site, MOLES | {"other.json": json.dumps(others[0])})
    assert (moles_health(site, monsters="fh"), moles_health(site, monsters="home")) == (40, 5)


def test_on_a_shared_server_only_the_owner_sees_adds_or_forgets_them(site):
    opened(site, MOLES)
    stranger = site.app.test_client()
    assert ("Kept monsters" in site.http.get("/").text, "Kept monsters" in stranger.get("/").text) == (
        True,
        False,
    )
    assert stranger.post("/monsters/forget", data={"edition": "home"}).status_code == 403
    site.http = stranger
    assert opened(site, {"newt.json": json.dumps(monster("newt"))})["faults"]
    assert site.store.monsters.counts() == {"home": {"monster": 1, "deck": 1}}


@pytest.mark.parametrize(
    ("files", "answers"),
    [(MOLES | {"newt.json": "{"}, {}), (MOLES | SCENARIO, ANSWERS | {"health_2": "0"})],
)
def test_a_fault_keeps_nothing(site, files, answers):
    assert (len(opened(site, files, **answers)["faults"]), site.store.monsters.counts()) == (1, {})


def test_past_the_limit_nothing_more_is_kept(site, monkeypatch):
    monkeypatch.setattr(kept_monsters, "MOST_KEPT_FILES", 2)
    assert [list(opened(site, MOLES)) for _ in range(2)] == [["link"]] * 2
    assert "at most 2" in opened(site, {"newt.json": json.dumps(monster("newt"))})["faults"][0]
