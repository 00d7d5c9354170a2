from dataclasses import replace

import pytest

from tests.engine.dice_duel import duel
from tests.support import play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import ActivationFailed, Runner


def rolls(played):
    return [int(step["text"][-2]) for step in played.of("roll")]


def test_chance_takes_the_listed_rolls_and_then_the_seed():
    assert rolls(play(duel(rolls=[6]))) == [6, rolls(play(duel()))[0]]


def test_seeded_dice_are_repeatable_and_show_every_face():
    thrown = [rolls(play(duel(seed=seed))) for seed in range(20)]
    assert thrown == [rolls(play(duel(seed=seed))) for seed in range(20)]
    assert {face for pair in thrown for face in pair} == {1, 2, 3, 4, 5, 6}


def test_running_on_from_a_position_equals_one_longer_run():
    first = play(duel(seed=4))
    second = play(replace(duel(), position=first.position))
    longer = play(duel(seed=4), "enemy-turn", "enemy-turn")
    assert (first.steps + second.steps, second.position) == (longer.steps, longer.position)


def test_a_choice_takes_its_first_option_and_a_report_its_suggestion():
    played = play(duel(rolls=[3, 1]))
    assert (played.targets[0], played.position.by_id["ann"].hp) == ("ann", 17)


def test_answers_are_taken_in_order():
    played = play(duel(rolls=[3, 1]), answers=["BOB", "0"])
    assert (played.targets, played.position.by_id["bob"].hp) == (["bob", "bob"], 19)


@pytest.mark.parametrize(
    ("keys", "answers", "cause"),
    [
        ({}, ["cat"], '"cat" is not an answer; use ann or bob'),
        ({}, ["ann", "-1"], "not a whole number"),
        ({"rolls": [7]}, [], "next entry in rolls does not fit"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(keys, answers, cause):
    with pytest.raises(Refusal, match=cause):
        play(duel(**keys), answers=answers)


def test_a_failed_activation_names_its_unit_and_can_be_skipped():
    scenario = duel(second="Gremlin")
    with pytest.raises(ActivationFailed, match="Gremlin") as failure:
        play(scenario)
    steps = Runner(scenario.ruleset, skipped=[failure.value.actor]).run(scenario.position, Call("enemy-turn"))
    assert [step.kind for step in steps] == ["roll", "attack", "wait", "end"]


def test_every_outcome_follows_each_choice_once():
    scenario = duel()
    outcomes = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")] * 2)
    victims = [
        [s.facts["targets"][0] for s in o.steps if s.kind == "attack" and s.unit == "orc"] for o in outcomes
    ]
    assert victims == [["ann", "ann"], ["ann", "bob"], ["bob", "ann"], ["bob", "bob"]]
