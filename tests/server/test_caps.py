"""Where work is cut short, the answer is still right or says that it is partial."""

import json
import re
from dataclasses import replace
from itertools import accumulate

import pytest

from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame, document, load
from webapp.engine.decisions.steps import Step
from webapp.engine.decisions.why_not import Explanation, Query
from webapp.engine.definition.ruleset import Procedure
from webapp.engine.history import patches
from webapp.scenarios import samples
from webapp.server import replay
from webapp.study import grading, overlays
from webapp.study.grading import answer_in_words, grade_guess, solve
from webapp.study.rerun import why_not_at


def ties(many, **lesson):
    """Each monster stands between two characters that tie as its focus."""
    units = []
    for n in range(many):
        units += [
            {"id": f"m{n}", "side": "enemy", "at": f"B{4 * n + 2}", "initiative": n + 1, "move": 0},
            {"id": f"north{n}", "side": "player", "at": f"B{4 * n + 1}", "initiative": 5},
            {"id": f"south{n}", "side": "player", "at": f"B{4 * n + 3}", "initiative": 5},
        ]
    lesson = {"question": "Whom?", "step": "attack", "answer": "targets"} | lesson
    return load(document("focus", " / ".join([". . ."] * 4 * many), *units, layout="odd-q", lesson=lesson))


def marks(scenario, *guesses):
    solutions = solve(scenario.ruleset, scenario.position)
    return [grade_guess(scenario.ruleset, scenario.position, solutions, it).is_right for it in guesses]


@pytest.mark.parametrize(("many", "asked"), [(9, 0), (20, 0), (20, 3)])
def test_ties_after_the_answer_hide_no_legal_guess(many, asked):
    scenario = ties(many, unit=f"m{asked}")
    assert marks(scenario, f"north{asked}", f"south{asked}", "north8") == [True, True, False]


def test_a_guess_that_could_not_be_checked_is_not_marked_wrong(monkeypatch):
    scenario = ties(6, unit="m5")
    assert marks(scenario, "south5", "south0") == [True, False]
    monkeypatch.setattr(grading, "_MOST_WORK", 1000)
    assert marks(scenario, "south5", "south0") == [True, None]
    solutions = solve(scenario.ruleset, scenario.position)
    assert "perhaps others" in answer_in_words(scenario.ruleset, scenario.position, solutions)


@pytest.mark.parametrize(("rows", "seen", "is_partial"), [(1, 39, False), (16, 168, True)])
def test_sight_is_shown_for_the_whole_board_or_says_that_it_is_not(rows, seen, is_partial):
    scenario = load(document("squads", " / ".join([" ".join("." * 40)] * rows)))
    explanation = overlays.sight(scenario.ruleset, scenario.position, Query("A1", at=0))
    assert (len(explanation.marks[0].hexes), "not checked" in explanation.text) == (seen, is_partial)


def test_why_not_asks_every_earlier_step_of_a_long_activation():
    def ramble(position):
        yield Step("note", "First.", position, explainers=(lambda query: Explanation("Heard."),))
        for _ in range(30):
            yield Step("note", "More.", position)
        return position

    ruleset = replace(RULESET, procedures={"ramble": Procedure((), ramble)})
    game = MemoryGame(replace(duel(), ruleset=ruleset)).run("ramble")
    assert why_not_at(game.history, game.view, "ann").text == "Heard."


def recorded(site, view):
    """The replay of The ford's first turn, from a step: what it says is left out, and its frames."""
    seat = site.sit(key := site.tables.start(samples()["the-ford"]))
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="last")
    page = site.http.get(f"/t/{key}/replay-{view}.html").text
    recording = json.loads(re.search(r'id="page-data".*?>(.*?)</script>', page)[1])["recording"]
    frames = list(accumulate(recording["frames"], patches.apply, initial={}))[1:]
    assert frames[recording["opens_at"]]["scene"]["step"]["node"] == view
    return recording["left_out"], frames, seat.scene["timeline"]["count"]


def has_every_panel(frame):
    return all("trait" in details for details in frame["details"].values())


def test_a_short_replay_leaves_nothing_out(site):
    left_out, frames, steps = recorded(site, 3)
    assert (left_out, len(frames), all(map(has_every_panel, frames))) == ("", steps + 1, True)


def test_a_replay_says_which_steps_it_leaves_out(site, monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS", 5)
    left_out, frames, steps = recorded(site, 3)
    assert [frame["scene"]["step"]["node"] for frame in frames] == [3, 4, 5, 6, 7]
    assert f"first 3 steps and last {steps - 7} steps" in left_out
    assert not frames[0]["scene"]["timeline"]["has_previous"]
    assert not frames[-1]["scene"]["timeline"]["has_next"]


def test_a_replay_keeps_panels_from_the_step_in_view_and_says_where(site, monkeypatch):
    monkeypatch.setattr(replay, "MOST_PANELS", 30)  # The ford has about a dozen pieces.
    left_out, frames, _ = recorded(site, 3)
    assert [index for index, frame in enumerate(frames) if has_every_panel(frame)] == [3, 4, 5]
    assert "from step 3 of round 1 to step 5 of round 1" in left_out
    focus = frames[6]["scene"]["focus"]
    assert frames[6]["details"][focus["subject"]] == focus
