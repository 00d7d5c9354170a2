import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.support import lesson, outcome, while_asked, why_not_on

ROW = monster("C1"), monster("G1", "imp"), character("A1"), character("F1", "bo"), character("I1", "cy")
CORRIDOR = dungeon(". . . . . . . o .", *ROW)
FAR = dungeon(field(7, 1), monster("A1", move=2), character("G1"))
TWO_TRAPS = dungeon("- . - / t t - / - . - / - . -", monster("B1"), character("B4"))


def answer(scenario, subject, kind):
    return why_not_on(scenario, subject, kind, calls=["activate:ogre"])


def check(explanation, standing, rule, *words):
    assert outcome(explanation) == (standing, rule)
    assert [it for it in words if it not in explanation.text] == [], explanation.text


@pytest.mark.parametrize(
    ("subject", "standing", "rule", "words"),
    [
        ("bo", "lost", "F8", "Bo takes 2"),
        ("cy", "barred", "F7", "Cy"),
        ("imp", "barred", "F8", "Imp"),
        ("D1", "barred", "F5", "3 hexes from D1"),
        ("hex:G1", "barred", "F1", "Imp"),
        ("H1", "barred", "F1", "obstacle"),
    ],
)
def test_each_figure_and_hex_gets_the_first_test_that_it_failed(subject, standing, rule, words):
    check(answer(CORRIDOR, subject, "focus"), standing, rule, words)


def test_a_character_left_out_of_the_group_is_weighed_by_the_best_attack_that_would_include_it(snapshot):
    units = monster("A1", range=2, targets=2, muddled=True), character("C1"), character("D1", "bo")
    check(through_a_trap := answer(dungeon(". t . .", *units), "bo", "attack"), "lost", "F11", "from B1")
    apart = monster("C1", targets=2), character("B1"), character("F1", "bo")
    check(too_far := answer(dungeon(field(6, 1), *apart), "bo", "group"), "barred", "F10", "Anna")
    assert [through_a_trap.text, too_far.text] == snapshot


def test_a_character_who_loses_on_rank_is_told_to_whom(snapshot):
    party = character("B1"), character("C1", "cy"), character("D1", "bo")
    explanation = answer(
        dungeon(field(4, 1), monster("A1", move=0, range=3, targets=2), *party), "bo", "group"
    )
    check(explanation, "lost", "F11", "Cy is 2", "Bo is 3")
    assert explanation.text == snapshot


def test_that_neither_route_is_harmful_goes_without_saying():
    scenario = dungeon(". . . . . . t", monster("C1"), character("A1"), character("F1", "bo"))
    check(explanation := answer(scenario, "bo", "focus"), "lost", "F8", "Bo takes 2")
    assert "harm" not in explanation.text


def test_a_move_that_falls_short_accounts_for_hexes_in_and_out_of_reach():
    check(answer(FAR, "B1", "move"), "lost", "F13", "C1 leaves 3", "B1 leaves 4")
    check(answer(FAR, "D1", "move"), "barred", "F4", "D1 is 3", "has 2")


def test_an_open_tie_answers_too():
    scenario = dungeon(field(3, 3), monster("B1"), character("B3"))
    standings = [while_asked(scenario, name).standing for name in ("A2", "B2", "C3", "A1")]
    assert standings == ["tied", "tied", "lost", "barred"]


def test_a_tie_between_traps_answers_for_each_hex():
    assert [while_asked(TWO_TRAPS, name).standing for name in ("A2", "B2", "B3")] == [
        "tied",
        "tied",
        "barred",
    ]


def test_a_settled_tie_says_which_way_it_went():
    scenario = dungeon(field(3, 1), monster("B1"), character("A1"), character("C1", "bo"))
    check(answer(scenario, "anna", "focus"), "picked", "F14", "went to Anna")
    check(answer(scenario, "bo", "focus"), "tied", "F14", "went to Anna")


@pytest.mark.parametrize(
    ("name", "right", "guess", "rule"),
    [
        ("route-before-proximity", "Knight", "thief", "F4"),
        ("stepping-back-to-shoot", "E3", "D2", "F9"),
        ("sight-from-the-corners", "E4", "F3", "F6"),
    ],
)
def test_a_lesson_has_its_answer_and_explains_the_tempting_guess(name, right, guess, rule, snapshot):
    words, grade = lesson(name)
    assert (words, grade(right).is_right, grade(guess).is_right) == (right, True, False)
    assert grade(guess).explanation.rule.id == rule
    assert grade(guess).explanation.text == snapshot
