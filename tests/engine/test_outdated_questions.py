"""A game that was stored at an open question, and is opened under rules that have changed since."""

from dataclasses import replace

import pytest

from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame
from webapp.engine.decisions.questions import Option, choose, report
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import Activation, Procedure
from webapp.engine.turns.runner import Runner, answering


def tie(*names):
    return lambda: choose("Who?", [Option(name, name) for name in names])


def number(text):
    return lambda: report(text, 1)


def asking(*questions):
    """Rules under which the orc's turn, and the procedure `poke`, ask these and tell the answers."""

    def poke(position):
        answers = []
        for question in questions:
            answers.append(str((yield from question())))
        yield Step("told", " ".join(answers), position)
        return position

    def act(position):
        return (yield from poke(position)).with_done("orc")

    return replace(
        RULESET,
        procedures={"poke": Procedure((), poke)},
        next_activation=lambda it: None if it.turn.done else Activation(act(it), "orc", "Orc"),
    )


def play(table, ruleset, *answers):
    table.ruleset = ruleset
    table._open(table.game.cursor)
    for answer in answers:
        table.go("last")
        table.answer(answer, Runner(ruleset, answering(())))
    return [node.step for node in table.game.chapter]


CHANGES = {
    "the option is gone": ([tie("a", "b", "c")], [], [tie("a", "b")], "c", ["b"], "b"),
    "it is no tie now": ([tie("a", "b")], [], [tie("a")], "b", [], "a"),
    "an earlier answer is refused": (
        [tie("a", "b", "c"), number("Blow?")],
        ["c"],
        [tie("a", "b"), number("Blow?")],
        3,
        ["a", 4],
        "a 4",
    ),
    "another number is asked first": (
        [number("Blow?")],
        [],
        [number("Trap?"), number("Blow?")],
        5,
        [1, 6],
        "1 6",
    ),
}


@pytest.mark.parametrize("call", ["enemy-turn", "poke"])
@pytest.mark.parametrize(("old", "given", "new", "unused", "answers", "told"), CHANGES.values(), ids=CHANGES)
def test_a_question_that_has_changed_is_asked_afresh(call, old, given, new, unused, answers, told):
    table = MemoryGame(replace(duel(), ruleset=(before := asking(*old))))
    table.run(call, Runner(before, answering(())))
    play(table, before, *given)
    steps = play(table, asking(*new), unused, *answers)
    assert [step["kind"] for step in steps].count("outdated") == 1
    assert [step["text"] for step in steps if step["kind"] == "told"] == [told]
