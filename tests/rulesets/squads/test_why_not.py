import re

import pytest

from tests import invariants
from tests.rulesets.squads.battles import base, battle, hero, orc, random_battle
from tests.support import lesson, outcome, why_not_on
from webapp.scenarios import lessons

WIDE = ". . . . . . . . . . . . / . . . . . . . . . . . ."


def test_a_farther_foe_gets_both_numbers(snapshot):
    scenario = battle(hero("A1", "knight"), hero("L1", "ranger"), orc("H1"))
    farther, nearer = (why_not_on(scenario, subject, "move") for subject in ("knight", "ranger"))
    assert (outcome(farther), nearer.standing) == (("lost", "advance"), "picked")
    assert farther.text == snapshot


def test_a_foe_too_far_to_have_been_measured_is_measured_when_asked_about():
    heroes = [hero(at, f"hero-{at}") for at in ("A1", "I1", "I2", "H1", "H2", "G1")]
    answer = why_not_on(battle(*heroes, orc("L1"), rows=WIDE), "hero-A1", "check")
    assert outcome(answer) == ("lost", "advance")
    assert re.search(r"Hero A1\D+10 move", answer.text)


@pytest.mark.parametrize(
    ("subject", "standing", "rule"),
    [
        ("C1", "barred", "S17"),
        ("F1", "lost", "advance"),
        ("A1", "barred", "S17"),
        ("I1", "barred", "S17"),
        ("J1", "barred", "S17"),
        ("K1", "barred", "S17"),
        ("L1", "unconcerned", None),
        ("E1", "picked", None),
    ],
)
def test_every_kind_of_hex_gets_its_first_failed_test(subject, standing, rule, snapshot):
    answer = why_not_on(battle(hero("A1"), orc("H1"), rows=". . . . . . . . ~ . # -"), subject, "move")
    assert outcome(answer) == (standing, rule)
    assert answer.text == snapshot


def test_a_zone_of_control_is_named(snapshot):
    answer = why_not_on(battle(hero("C2"), orc("F1", move=5), rows=". . . . . . / # # . # # #"), "B1", "move")
    assert outcome(answer) == ("barred", "S17")
    assert answer.text == snapshot


def test_a_sleeper_says_what_it_cannot_see(snapshot):
    scenario = battle(hero("A1"), hero("J1", "scout"), orc("C1"), trait="sentry", rows=". b . . . . . . . .")
    answers = [why_not_on(scenario, subject, "sleep") for subject in ("hero", "scout", "F1")]
    assert [*map(outcome, answers)] == [("barred", "S18"), ("barred", "S18"), ("picked", "S18")]
    assert [it.text for it in answers] == snapshot


def test_the_order_in_a_squad_and_a_deployment_answer_too(snapshot):
    scenario = battle(hero("A1"), orc("E1"), orc("G1", "ogre"), bases=[base("K1", "imp", trait="charge")])
    answers = [why_not_on(scenario, *one) for one in [("ogre", "squad"), ("L1", "deploy"), ("H1", "deploy")]]
    assert [*map(outcome, answers)] == [("lost", "S16"), ("lost", "S16"), ("barred", "S12")]
    assert [it.text for it in answers] == snapshot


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


def test_every_unit_and_hex_gets_an_answer():
    assert invariants.kinds_answered(map(random_battle, range(15, 30))) == {"move", "attack", "deploy"}


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "rule"),
    [
        ("the-second-pass", "Knight", "scout", "S18"),
        ("waking-a-squad", "Wolf 2", "boar", "S9"),
        ("a-base-with-no-trait", "It stays inside", "C2", "S15"),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, rule, snapshot):
    worked_out, grade = lesson(name)
    assert (worked_out, grade(wrong).is_right) == (answer, False)
    assert outcome(grade(wrong).explanation) == ("barred", rule)
    assert grade(wrong).explanation.text == snapshot


@pytest.mark.parametrize("name", lessons())
def test_each_lesson_fits_a_phone_and_says_nothing_twice(name):
    position, (_, grade) = lessons()[name].position, lesson(name)
    assert max(len(position.lesson.question), len(position.lesson.moral)) <= 160
    checked = 0
    for guess in position.lesson.choices or position.by_id:
        result = grade(guess)
        said = [result.solution.steps[result.solution.index].text, position.lesson.moral]
        said += [result.explanation.text] if result.explanation else []
        sentences = [sentence.rstrip(".") for text in said for sentence in text.split(". ")]
        assert len(sentences) == len(set(sentences))
        checked += 1
    assert checked


@pytest.mark.parametrize(
    ("name", "part"),
    [("waking-a-squad", "question"), ("stepping-back-to-shoot", "question"), ("the-second-pass", "moral")],
)
def test_a_lesson_says_what_the_board_does_not_show(name, part, snapshot):
    """Which units are one squad, who is the focus, and what a move costs."""
    assert getattr(lessons()[name].position.lesson, part) == snapshot
