import io
import json

import pytest

from tests.support import lesson
from webapp.engine.definition.documents import write_position
from webapp.scenarios import lessons


def begin(site, name):
    return site.sit(site.http.post(f"/lessons/{name}").location.rpartition("/")[2])


@pytest.mark.parametrize("name", lessons())
def test_a_lesson_asks_and_then_plays_its_answer(site, name):
    seat = begin(site, name)
    assert (seat.scene["lesson"]["is_asking"], seat.scene["lesson"]["verdict"]) == (True, None)
    assert seat.send("guess", value=None)["ok"]
    assert seat.scene["lesson"]["verdict"]["text"] == f"The answer: {lesson(name)[0]}."
    assert seat.scene["lesson"]["verdict"]["moral"]


def test_a_wrong_guess_is_explained_and_can_be_tried_again(site):
    seat = begin(site, "the-second-pass")
    seat.send("guess", value="scout")
    verdict = seat.scene["lesson"]["verdict"]
    assert (verdict["is_right"], seat.scene["step"]["kind"]) == (False, "attack")
    assert verdict["why_not"]["text"].startswith("Scout is 2 hexes from Hound")
    assert seat.send("guess", value="knight")["error"] == "No lesson is waiting for a guess."
    seat.send("ask-again")
    assert (seat.at("hound"), seat.scene["lesson"]["verdict"]) == ("F3", None)
    seat.send("guess", value="knight")
    assert seat.scene["lesson"]["verdict"]["is_right"] is True


def test_a_browser_comes_back_to_its_lesson_and_the_lobby_marks_it_done(site):
    link = site.http.post("/lessons/the-second-pass").location
    site.http.get(link.removeprefix(".."))
    assert ">done<" not in site.http.get("/").text
    site.sit(link.removeprefix("../t/")).send("guess", value="")
    assert site.http.post("/lessons/the-second-pass").location == link
    assert site.sit(link.removeprefix("../t/")).scene["lesson"]["is_asking"]
    lobby = site.http.get("/").text
    assert (lobby.count(">done<"), "Carry on" in lobby) == (1, False)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"run": ["enemy-trun"]}, "enemy-turn"),
        ({"answer": "target"}, "targets"),
        ({"unit": "dog"}, "no unit in play"),
    ],
)
def test_a_lesson_that_has_no_answer_is_refused_at_the_door(site, mistake, cause):
    document = write_position(lessons()["the-second-pass"].position)
    document["lesson"] |= mistake
    reply = site.http.post(
        "/tables", data={"file": (io.BytesIO(json.dumps(document).encode()), "lesson.json")}
    )
    assert (reply.status_code, cause in reply.text) == (400, True)
