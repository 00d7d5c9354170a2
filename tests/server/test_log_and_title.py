import pytest

from tests.server.test_lobby import key_of, upload
from webapp.formats.scenario import read_scenario


def struck(seat):
    return [entry["is_replaced"] for entry in reversed(seat.ask("log")["entries"])]


def place(seat, at, **fields):
    assert seat.send("run", procedure="place", arguments=["ranger", at], **fields)["ok"]


def test_a_correction_marks_what_it_replaced_and_undoing_it_brings_that_back(site, key):
    seat = site.sit(key)
    place(seat, "A1")
    for _ in range(2):
        seat.send("run", procedure="enemy-turn")
        seat.send("go", to="last")
    for to in ("first", "previous", "first"):
        seat.send("go", to=to)
    assert struck(seat) == [False] * 3
    place(seat, "A2", correcting=True)
    assert struck(seat) == [False, False, True, False]
    seat = site.sit(key_of(upload(site, site.http.get(f"/t/{key}/export").data)))
    seat.send("undo")
    assert struck(seat) == [False, False, False, True, False]
    seat.send("redo")
    assert struck(seat) == [False, False, True, False, False, False]


def test_a_what_if_marks_only_its_own_entries(site, key):
    seat = site.sit(key)
    place(seat, "A1")
    seat.send("what-if", node=0)
    place(seat, "A2")
    seat.send("undo")
    seat.send("switch", line=0)
    assert struck(seat) == [False, False, True, False]


@pytest.mark.parametrize("title", ["Friday", "Crew 👩‍🚀"])
def test_a_rename_reaches_open_pages_and_downloads_and_outlasts_play(site, key, title):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    assert site.http.post(f"/t/{key}/rename", data={"title": title}).status_code == 303
    assert seat.listen()["title"] == title
    assert seat.send("undo")["ok"]
    site.restart()
    assert seat.scene["title"] == site.sit(key).scene["title"] == title
    assert read_scenario(site.http.get(f"/t/{key}/position-0.toml").data, "saved").position.title == title
