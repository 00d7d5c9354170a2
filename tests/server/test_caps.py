"""Where work is cut short, the answer is still right or says that it is partial."""

from dataclasses import replace

import pytest

from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame, document, load
from webapp.engine.doubts import Doubt, Finding
from webapp.engine.ruleset import Procedure
from webapp.engine.steps import Step
from webapp.study import marking, overlays
from webapp.study.marking import answer_in_words, mark_guess, solve
from webapp.study.recall import why_not_at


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
    return [mark_guess(scenario.ruleset, scenario.position, solutions, it).is_right for it in guesses]


@pytest.mark.parametrize(("many", "asked"), [(9, 0), (20, 0), (20, 3)])
def test_ties_after_the_answer_hide_no_legal_guess(many, asked):
    scenario = ties(many, unit=f"m{asked}")
    assert marks(scenario, f"north{asked}", f"south{asked}", "north8") == [True, True, False]


def test_a_guess_that_could_not_be_checked_is_not_marked_wrong(monkeypatch):
    scenario = ties(6, unit="m5")
    assert marks(scenario, "south5", "south0") == [True, False]
    monkeypatch.setattr(marking, "_MOST_WORK", 1000)
    assert marks(scenario, "south5", "south0") == [True, None]
    solutions = solve(scenario.ruleset, scenario.position)
    assert "perhaps others" in answer_in_words(scenario.ruleset, scenario.position, solutions)


@pytest.mark.parametrize(("rows", "seen", "is_partial"), [(1, 39, False), (16, 168, True)])
def test_sight_is_shown_for_the_whole_board_or_says_that_it_is_not(rows, seen, is_partial):
    scenario = load(document("squads", " / ".join([" ".join("." * 40)] * rows)))
    insight = overlays.sight(scenario.ruleset, scenario.position, Doubt("A1", at=0))
    assert (len(insight.marks[0].hexes), "not checked" in insight.text) == (seen, is_partial)


def test_why_not_hears_every_earlier_step_of_a_long_activation():
    def ramble(position):
        yield Step("note", "First.", position, judges=(lambda doubt: Finding("Heard."),))
        for _ in range(30):
            yield Step("note", "More.", position)
        return position

    ruleset = replace(RULESET, procedures={"ramble": Procedure((), ramble)})
    game = MemoryGame(replace(duel(), ruleset=ruleset)).run("ramble")
    assert why_not_at(game.history, game.view, "ann").text == "Heard."
