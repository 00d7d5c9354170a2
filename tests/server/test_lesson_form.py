import tomllib

import pytest

from webapp.formats.scenario import read_scenario
from webapp.scenarios import samples
from webapp.study.grading import solve

WORDS = {"title": "The <first> wolf", "question": 'Whom does "it" bite?\r\nThink.', "moral": "The nearest."}
MOST_STEPS = 40


def route(key, seat):
    return f"/t/{key}/lesson-{seat.scene['step']['node']}"


def topics(site, key, seat):
    return {it["key"]: it for it in site.http.post(f"{route(key, seat)}/topics").json["topics"]}


@pytest.fixture
def seat(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.step_until("strikes back")
    return seat


def test_an_activation_offers_its_attack_and_its_move(site, key, seat):
    offered = [(it["question"], it["answer"]) for it in topics(site, key, seat).values()]
    assert offered[:2] == [("Whom does Wolf 1 attack?", "Knight"), ("Where does Wolf 1 move to?", "G4")]


def test_the_lesson_is_a_table_of_its_own_that_asks_before_the_move(site, key, seat):
    before = site.state(key).saved
    made = site.http.post(f"{route(key, seat)}/table", data=WORDS | {"topic": "attack.targets"})
    learner = site.sit(made.location.rpartition("/")[2])
    assert (learner.scene["lesson"]["question"], learner.at("wolf-1")) == (
        'Whom does "it" bite?\nThink.',
        "I3",
    )
    learner.send("guess", value="ranger")
    verdict = learner.scene["lesson"]["verdict"]
    assert (verdict["text"], verdict["moral"]) == ("Not quite. The answer: Knight.", "The nearest.")
    assert "Ranger" in verdict["why_not"]["text"]
    learner.send("ask-again")
    learner.send("guess", value="knight")
    assert learner.scene["lesson"]["verdict"]["is_right"] is True
    assert site.state(key).saved == before


def test_the_file_gives_away_no_dice_of_the_game(site, key, seat):
    file = site.http.post(f"{route(key, seat)}/file", data=WORDS | {"topic": "move.to"})
    assert "The_first_wolf.toml" in file.headers["Content-Disposition"]
    assert tomllib.loads(file.text)["seed"] != site.state(key).game.position.seed


@pytest.mark.parametrize("name", samples())
def test_each_move_attack_and_deployment_of_a_sample_makes_a_file_with_that_answer(site, name):
    seat, made = site.sit(key := site.tables.start(samples()[name])), 0
    for _ in range(MOST_STEPS):
        step = site.state(key).game.view.step
        if field := {"move": "to", "attack": "targets", "deploy": "at"}.get(step["kind"]):
            file = site.http.post(
                f"{route(key, seat)}/file", data=WORDS | {"topic": f"{step['kind']}.{field}"}
            )
            assert file.status_code == 200, step["text"]
            scenario = read_scenario(file.data, "lesson.toml")
            answers = [sorted(it.answers) for it in solve(scenario.ruleset, scenario.position).found]
            assert sorted(step[field] if field == "targets" else [step[field]]) in answers
            made += 1
        if made == 4:
            break
        press(seat)
    assert made


def press(seat):
    match (primary := seat.scene["primary"])["does"]:
        case "play":
            reply = seat.send("go", to="next")
        case "answer":
            reply = seat.send("answer", value=None)
        case "run":
            reply = seat.send(
                "run", procedure=primary["action"]["procedure"], arguments=primary["action"]["arguments"]
            )
        case _:
            reply = seat.send("run", procedure="enemy-turn")
    assert reply["ok"], reply


def test_the_start_of_a_game_offers_nothing(site, key):
    assert topics(site, key, site.sit(key)) == {}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"title": " "}, "needs a title"),
        ({"title": "x" * 81}, "needs a title"),
        ({"question": "\n"}, "a question"),
        ({"moral": "\x00"}, "plain text"),
        ({"topic": "deploy.at"}, "cannot be asked"),
    ],
)
def test_a_faulty_form_is_refused(site, key, seat, mistake, cause):
    reply = site.http.post(f"{route(key, seat)}/table", data=WORDS | {"topic": "move.to"} | mistake)
    assert (reply.status_code, cause in reply.text) == (400, True)


def test_a_step_still_to_come_is_not_told(site, key, seat):
    reply = site.http.post(f"/t/{key}/lesson-{seat.scene['step']['node'] + 1}/topics")
    assert reply.json == {"ok": False, "faults": ["The table has not come to that step yet."]}


def test_a_host_downloads_but_only_the_owner_starts_a_table(site, key, seat):
    guest, form = site.app.test_client(), WORDS | {"topic": "move.to"}

    def statuses(own):
        ends = ("topics", "file", "table")
        return [guest.post(f"{route(own, seat)}/{end}", data=form).status_code for end in ends]

    assert statuses(site.keys(key)["player"]) == [403, 403, 403]
    assert statuses(key) == [200, 200, 403]
