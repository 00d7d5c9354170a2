import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.support import lesson, play, why_not_on
from webapp.engine.decisions.why_not import Query


def answer(scenario, subject, kind):
    explanation = why_not_on(scenario, subject, kind, calls=["activate:ogre"])
    return explanation.rule and explanation.rule.id, explanation.text


@pytest.mark.parametrize(
    ("subject", "rule", "text"),
    [
        ("bo", "F8", "Anna takes 1 move point to attack; Bo takes 2 move points to attack."),
        ("cy", "F7", "Ogre can get to no free hex from which to hit Cy."),
        ("imp", "F8", "Imp is a monster, and monsters attack only characters."),
        ("D1", "F5", "Anna is 3 hexes from D1, and the range of Ogre is 1."),
        ("hex:G1", "F1", "Imp is already on G1."),
        ("H1", "F1", "H1 is obstacle terrain, where only a flier can end a move."),
    ],
)
def test_each_figure_and_hex_gets_the_first_test_that_it_failed(subject, rule, text):
    party = character("A1"), character("F1", "bo"), character("I1", "cy")
    scenario = dungeon(". . . . . . . o .", monster("C1"), monster("G1", "imp"), *party)
    assert answer(scenario, subject, "focus") == (rule, text)


def test_a_character_left_out_of_the_group_is_weighed_by_the_best_attack_that_would_include_it():
    units = monster("A1", range=2, targets=2, muddled=True), character("C1"), character("D1", "bo")
    assert answer(dungeon(". t . .", *units), "bo", "attack") == (
        "F11",
        "The best attack with Bo in it, from B1, is reached through 1 harmful hex; "
        "the best of all, from A1, is reached through no harmful hex.",
    )
    apart = monster("C1", targets=2), character("B1"), character("F1", "bo")
    assert answer(dungeon(field(6, 1), *apart), "bo", "group") == (
        "F10",
        "Ogre can get to no hex that hits both Bo and its focus, Anna.",
    )


def test_a_character_who_loses_on_rank_is_told_to_whom():
    party = character("B1"), character("C1", "cy"), character("D1", "bo")
    assert answer(dungeon(field(4, 1), monster("A1", move=0, range=3, targets=2), *party), "bo", "group") == (
        "F11",
        "The best attack with Bo in it, from A1, hits as many for the same cost, but Cy ranks above Bo: "
        "Cy is 2 hexes away; Bo is 3 hexes away.",
    )


def test_that_neither_route_is_harmful_goes_without_saying():
    scenario = dungeon(". . . . . . t", monster("C1"), character("A1"), character("F1", "bo"))
    assert (
        answer(scenario, "bo", "focus")[1]
        == "Anna takes 1 move point to attack; Bo takes 2 move points to attack."
    )


def test_a_move_that_falls_short_accounts_for_hexes_in_and_out_of_reach():
    scenario = dungeon(field(7, 1), monster("A1", move=2), character("G1"))
    assert answer(scenario, "B1", "move") == (
        "F13",
        "C1 leaves 3 move points to F1; B1 leaves 4 move points to F1.",
    )
    assert answer(scenario, "D1", "move") == ("F4", "By its best route D1 is 3 move points away; Ogre has 2.")


def test_an_open_tie_answers_too():
    scenario = dungeon(field(3, 3), monster("B1"), character("B3"))
    question = play(scenario).questions[0]

    def standing(name):
        asked = Query(name, at=scenario.position.board.grid.parse(name))
        return next(filter(None, (explainer(asked) for explainer in question.explainers))).standing

    assert [standing(name) for name in ("A2", "B2", "C3", "A1")] == ["tied", "tied", "lost", "barred"]


@pytest.mark.parametrize(
    ("name", "right", "guess", "explanation"),
    [
        (
            "route-before-proximity",
            "Knight",
            "thief",
            "Knight can be attacked through no harmful hex; Thief can be attacked through 1 harmful hex.",
        ),
        (
            "stepping-back-to-shoot",
            "E3",
            "D2",
            "E3 has no disadvantage on the focus; D2 is next to Knight, which gives disadvantage.",
        ),
        (
            "sight-from-the-corners",
            "E4",
            "F3",
            "F3 has no sight of Bard: no line between their corners clears the wall on D3.",
        ),
    ],
)
def test_a_lesson_has_its_answer_and_explains_the_tempting_guess(name, right, guess, explanation):
    words, mark = lesson(name)
    assert (words, mark(right).is_right, mark(guess).is_right) == (right, True, False)
    assert mark(guess).explanation.text == explanation
