import io
import json

import pytest

from tests.server.stored.record import finish
from webapp.engine.model.dice import Dice
from webapp.scenarios import samples
from webapp.study.table_state import MOST_WHAT_IFS


def real_line(site, key):
    """Every node from the real game's tip back to its start, and where the game stands on them."""
    state = site.state(key)
    return [*state.history.back_from(state.saved.cursor.tip)], state.saved.cursor, state.saved.redo


@pytest.mark.parametrize("name", samples())
def test_a_what_if_leaves_the_real_line_untouched(site, name):
    seat = site.sit(key := site.tables.start(samples()[name]))
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="next")
    line, scene = real_line(site, key), seat.scene
    assert seat.send("what-if")["ok"]
    assert seat.send("run", procedure="remove", arguments=[seat.scene["tokens"][0]["id"]])["ok"]
    finish(seat)
    assert seat.send("run", procedure="enemy-turn")["ok"]
    while seat.scene["timeline"]["can_undo"]:
        seat.send("undo")
    assert (seat.scene["line"], real_line(site, key)) == (1, line)
    seat.send("switch", line=0)
    assert seat.scene == scene | {"what_ifs": [1]}


@pytest.mark.parametrize("rolls", [(), (6, 6)])
def test_a_what_if_repeats_the_dice_that_were_seen_and_no_others(rolls):
    def fall(dice, times):
        faces = []
        for _ in range(times):
            face, dice = dice.throw(range(10**9))
            faces.append(face)
        return faces, dice

    start = Dice(seed=7, thrown=0, rolls=rolls)
    real, _ = fall(start, 8)
    for seen in (1, 4):
        tried, _ = fall(start.repeating_until(fall(start, seen)[1]), 8)
        assert tried[:seen] == real[:seen]
        assert not set(tried[seen:]) & set(real)


def test_a_what_if_before_a_turn_keeps_its_luck_and_says_what_it_is(site):
    seat = site.sit(key := site.tables.start(samples()["dome-market"]))
    seat.send("run", procedure="enemy-turn")
    luck = seat.scene["step"]["text"]
    seat.send("what-if", node=0)
    seat.send("run", procedure="enemy-turn")
    assert (seat.scene["step"]["text"], seat.scene["is_what_if"]) == (luck, True)
    assert "(a what-if)" in site.http.get(f"/t/{key}/turn-{seat.scene['step']['node']}.md").text


def test_two_lines_are_compared_after_the_same_turn(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("what-if", node=seat.scene["timeline"]["before_turn"])
    seat.send("run", procedure="move", arguments=["knight", "D6"])
    seat.send("run", procedure="enemy-turn")
    reply = seat.ask("compare", lines=[0, 1])
    assert [side["when"] for side in reply["sides"]] == ["After the enemy turn"] * 2
    assert ["Knight", "on F4, 14 health", "on D6, 16 health"] in reply["differences"]
    assert ["Wolf 2", "on I3, awake", "on K2, asleep"] in reply["differences"]
    assert "Warden" not in [row[0] for row in reply["differences"]]


def test_a_comparison_stops_short_of_the_real_dice_to_come(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=["chance", "choice", "report", "damage"])
    seat.send("run", procedure="enemy-turn")
    seat.send("what-if")
    assert [side["when"] for side in seat.ask("compare", lines=[0, 1])["sides"]] == [
        "In the middle of the enemy turn",
        "After the enemy turn",
    ]


def test_a_what_if_cannot_correct_what_came_before_it(site, key):
    seat = site.sit(key)
    seat.send("what-if")
    seat.send("go", to="previous")
    reply = seat.send("run", procedure="move", arguments=["knight", "D6"], correcting=True)
    assert "before this what-if began" in reply["error"]


def test_what_ifs_are_limited_and_can_be_discarded(site, key):
    seat = site.sit(key)
    assert all(seat.send("what-if", node=0)["ok"] for _ in range(MOST_WHAT_IFS))
    assert "Discard one first" in seat.send("what-if")["error"]
    seat.send("discard", line=MOST_WHAT_IFS)
    assert (seat.scene["line"], len(seat.scene["what_ifs"])) == (0, MOST_WHAT_IFS - 1)
    assert seat.send("switch", line=MOST_WHAT_IFS)["error"] == f"There is no what-if {MOST_WHAT_IFS}."


def test_what_ifs_and_notes_outlast_a_restart_and_an_export(site, key):
    seat = site.sit(key)
    seat.send("what-if")
    seat.send("note", node=1, kind="note", hexes=["c4"], text="Try here")
    export = site.http.get(f"/t/{key}/export").data
    site.restart()
    link = site.http.post("/tables", data={"file": (io.BytesIO(export), "table.json")}).location
    assert site.sit(key).scene == site.sit(link.removeprefix("t/")).scene == seat.scene


@pytest.mark.parametrize(
    "damage",
    [
        {"line": 4},
        {"what_ifs": [{"number": 1, "fork": 9, "cursor": {}}]},
        {"notes": [{"id": "a", "node": 0, "who": "", "kind": "arrow", "hexes": ["A1"]}]},
        {"verdict": {"asked_at": 0, "shown_at": 7, "is_right": True, "text": ""}},
    ],
)
def test_an_export_with_damaged_extras_is_refused(site, key, damage):
    export = site.http.get(f"/t/{key}/export").json
    export["state"] |= damage
    reply = site.http.post("/tables", data={"file": (io.BytesIO(json.dumps(export).encode()), "table.json")})
    assert (reply.status_code, "damaged" in reply.text) == (400, True)


def test_a_what_if_of_a_what_if_is_compared_with_the_real_game_itself(site, key):
    seat = site.sit(key)
    for place in ("A1", "A2"):
        seat.send("what-if")
        seat.send("run", procedure="move", arguments=["ranger", place])
    assert seat.ask("compare", lines=[0, 2])["differences"] == [["Ranger", "on E3", "on A2"]]
    seat.send("switch", line=0)
    seat.send("run", procedure="move", arguments=["ranger", "A2"])
    assert seat.ask("compare", lines=[0, 2])["differences"] == []


def test_asking_for_real_dice_holds_in_every_line(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=["chance", "choice", "report", "damage"])
    seat.send("run", procedure="enemy-turn")
    seat.send("what-if")
    seat.send("automate", topics=["choice", "report", "damage"])
    seat.send("switch", line=0)
    seat.send("go", to="last")
    assert seat.scene["step"]["question"]["kind"] == "chance"
