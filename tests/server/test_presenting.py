import pytest


def test_a_watcher_looks_around_alone_but_not_ahead(site, key):
    host, watcher = site.sit(key), site.sit(site.keys(key)["watcher"])
    host.send("run", procedure="enemy-turn")
    host.step_until("Wolf 1 moves")
    earlier = watcher.ask("peek", to="previous")["scene"]
    assert earlier["step"]["text"].startswith("Wolf 1 follows row")
    assert (
        "Knight is 2 move points away" in watcher.query("why", "ranger", node=earlier["step"]["node"])["text"]
    )
    assert host.listen()["step"]["text"].startswith("Wolf 1 moves")
    ahead = host.scene["step"]["node"] + 1
    assert watcher.ask("peek", node=ahead)["error"] == "The table has not come to that step yet."
    assert watcher.ask("peek", node=999)["error"] == "This table has no such step."


def test_everyone_hears_what_the_presenter_points_at_until_they_stop_or_leave(site, key):
    ana, ben = site.sit(key, name="Ana"), site.sit(key, name="Ben")
    ana.ask("present", pointing={"selected": "knight"})
    late = site.sit(site.keys(key)["watcher"])
    assert (late.presenter["name"], late.presenter["selected"]) == ("Ana", "knight")
    assert late.ask("present", pointing={})["code"] == "forbidden"
    ben.ask("present", pointing={"query": {"tool": "why", "subjects": ["ranger"]}})
    ana.ask("present", pointing=None)
    late.listen()
    assert (late.presenter["name"], late.presenter["query"]["subjects"]) == ("Ben", ["ranger"])
    ben.socket.disconnect()
    late.listen()
    assert late.presenter is None


def test_notes_stay_with_their_step(site, key):
    seat = site.sit(key, name="Ana")
    for place in ("A1", "B2"):
        seat.send("note", node=0, kind="ping", hexes=[place])
    seat.send("note", node=0, kind="note", text="Agreed")
    seat.send("run", procedure="enemy-turn")
    assert seat.scene["notes"] == []
    seat.send("go", to="previous")
    assert [(note["hexes"], note["text"]) for note in seat.scene["notes"]] == [(["B2"], ""), ([], "Agreed")]
    seat.send("erase", note=seat.scene["notes"][0]["id"])
    assert [note["who"] for note in seat.scene["notes"]] == ["Ana"]


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ({"kind": "arrow", "hexes": ["A1", "a1"]}, "an arrow joins two"),
        ({"kind": "ping", "hexes": ["Z99"]}, "Z99 is off the board"),
        ({"kind": "note", "text": "  "}, "Write something"),
    ],
)
def test_a_bad_note_says_why(site, key, note, cause):
    assert cause in site.sit(key).send("note", node=0, **note)["error"]
