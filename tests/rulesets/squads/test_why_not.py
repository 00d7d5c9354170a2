import re

import pytest
from hypothesis import given, settings

from tests import invariants
from tests.rulesets.squads.battles import base, battle, battles, hero, orc, random_battle
from tests.support import lesson, why_not_on
from webapp.scenarios import lessons

WIDE = ". . . . . . . . . . . . / . . . . . . . . . . . ."


def test_a_farther_foe_gets_both_numbers():
    scenario = battle(hero("A1", "knight"), hero("L1", "ranger"), orc("H1"))
    assert (
        why_not_on(scenario, "knight", "move").text
        == "Ranger is 3 move points away; Knight is 6 move points away."
    )
    assert why_not_on(scenario, "ranger", "move").standing == "picked"


def test_a_foe_too_far_to_have_been_measured_is_measured_when_asked_about():
    heroes = [hero(at, f"hero-{at}") for at in ("A1", "I1", "I2", "H1", "H2", "G1")]
    assert (
        "Hero A1 is 10 move points away"
        in why_not_on(battle(*heroes, orc("L1"), rows=WIDE), "hero-A1", "check").text
    )


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("C1", "C1 is 5 move points away; Orc has 3."),
        ("F1", "E1 leaves 3 move points to go; F1 leaves 4 move points to go."),
        ("A1", "Hero is already on A1."),
        ("I1", "Only fliers can enter the deep water on I1."),
        ("J1", "Orc has no route to J1: terrain, walls or foes close every way."),
        ("K1", "Nothing moves into the rock on K1."),
        ("L1", "L1 is off the board."),
        ("E1", "E1 is the one that was picked."),
    ],
)
def test_every_kind_of_hex_gets_its_first_failed_test(subject, answer):
    assert (
        why_not_on(battle(hero("A1"), orc("H1"), rows=". . . . . . . . ~ . # -"), subject, "move").text
        == answer
    )


def test_a_zone_of_control_is_named():
    scenario = battle(hero("C2"), orc("F1", move=5), rows=". . . . . . / # # . # # #")
    assert why_not_on(scenario, "B1", "move").text == (
        "B1 is only 4 move points away, but coming next to Hero on D1 would end the move."
    )


def test_a_sleeper_says_what_it_cannot_see():
    scenario = battle(hero("A1"), hero("J1", "scout"), orc("C1"), trait="sentry", rows=". b . . . . . . . .")
    assert (
        why_not_on(scenario, "hero", "sleep").text
        == "Orc cannot see Hero: the line is blocked by the building on B1."
    )
    assert why_not_on(scenario, "scout", "sleep").text == "Scout is 7 hexes from Orc, which sees 3."
    assert why_not_on(scenario, "F1", "sleep").text == "Orc can see F1, 3 hexes away."


def test_the_order_in_a_squad_and_a_deployment_answer_too():
    scenario = battle(hero("A1"), orc("E1"), orc("G1", "ogre"), bases=[base("K1", "imp", trait="charge")])
    assert (
        why_not_on(scenario, "ogre", "squad").text == "Orc is 4 hexes from a foe; Ogre is 6 hexes from a foe."
    )
    assert why_not_on(scenario, "L1", "deploy").text == "J1 is 9 hexes from Hero; L1 is 11 hexes from Hero."
    assert (
        why_not_on(scenario, "H1", "deploy").text
        == "H1 is 3 hexes from Fort; a reserve comes out 1 hex from it."
    )


def _cost(position, unit, start, end):
    """By relaxing every link until nothing changes, which shares no code with the search."""
    board, foes = position.board, {foe.at for foe in position.foes_of(unit)}
    best = {start: 0}
    for _ in range(board.grid.size):
        for here, spent in list(best.items()):
            for near in board.links[here]:
                if board.terrain(near).admits(unit.flying) and near not in foes:
                    cost = spent + (1 if unit.flying else board.terrain(near).cost)
                    best[near] = min(cost, best.get(near, cost))
    return best.get(end)


def _claims(step, text):
    """What sort each number in an answer is, the number, and what it should be."""
    before, parse = step.position, step.position.board.grid.parse
    at = {piece.label: piece.at for piece in (*before.units, *before.bases)}
    unit = before.by_id.get(step.unit)
    for name, cost in re.findall(r"(?<!Hero )([A-Z]\d+) (?:costs|is(?: only)?) (\d+) move point", text):
        yield "cost", int(cost), _cost(before, unit, unit.at, parse(name))
    for one, far, other in re.findall(r"^([\w ]+) is (\d+) hex(?:es)? from ([A-Z][\w ]+),", text):
        yield "range", int(far), before.distance(*(at[it] if it in at else parse(it) for it in (one, other)))
    for name, far in re.findall(r"(Orc \w+) is (\d+) hex(?:es)? from a foe", text):
        yield "order", int(far), min(before.distance(at[name], foe.at) for foe in before.players)
    for name in re.findall(r"no route to ([A-Z]\d+)", text):
        yield "no route", None, _cost(before, unit, unit.at, parse(name))


def test_the_numbers_in_every_answer_are_true():
    checked = set()
    for seed in range(15):
        for steps, _, explanation in invariants.explanations(random_battle(seed)):
            step = steps[-1]
            is_second_pass = any(one.kind == "move" and one.unit == step.unit for one in steps)
            # Only these steps hold the position in which the pick was made.
            if step.kind in ("check", "sleep", "squad") and not is_second_pass:
                for sort, said, true in _claims(step, explanation.text):
                    assert said == true, (seed, explanation.text)
                    checked.add(sort)
    assert checked == {"cost", "range", "order", "no route"}


@settings(max_examples=15)
@given(battles())
def test_every_unit_and_hex_gets_an_answer(scenario):
    invariants.every_unit_and_hex_gets_an_answer(scenario)


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "why"),
    [
        ("the-second-pass", "Knight", "scout", "Scout is 2 hexes from Hound, and the range of Hound is 1."),
        ("waking-a-squad", "Wolf 2", "boar", "Boar is in Sounder, not Pack, and no squad wakes another."),
        (
            "a-base-with-no-trait",
            "It stays inside",
            "C2",
            "Keep has no trait, so it deploys on no hex at all.",
        ),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, why):
    worked_out, mark = lesson(name)
    assert (worked_out, mark(wrong).is_right, mark(wrong).explanation.text) == (answer, False, why)


@pytest.mark.parametrize("name", lessons())
def test_each_lesson_fits_a_phone_and_says_nothing_twice(name):
    position, (_, mark) = lessons()[name].position, lesson(name)
    assert max(len(position.lesson.question), len(position.lesson.moral)) <= 160
    for guess in position.lesson.choices or position.by_id:
        result = mark(guess)
        said = [result.solution.steps[result.solution.index].text, position.lesson.moral]
        said += [result.explanation.text] if result.explanation else []
        sentences = [sentence.rstrip(".") for text in said for sentence in text.split(". ")]
        assert len(sentences) == len(set(sentences))


@pytest.mark.parametrize(
    ("name", "part", "words"),
    [
        ("waking-a-squad", "question", "The two wolves are one squad"),
        ("stepping-back-to-shoot", "question", "focus is Knight"),
        ("the-second-pass", "moral", "Getting next to Scout takes 4 move points"),
    ],
)
def test_a_lesson_says_what_the_board_does_not_show(name, part, words):
    assert words in getattr(lessons()[name].position.lesson, part)
