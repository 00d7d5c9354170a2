"""A what-if repeats what chance gave in the real game, however that was settled."""

from dataclasses import replace
from random import Random

import pytest

from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame
from webapp.engine.decisions.questions import Option, chance
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import Procedure
from webapp.engine.model.dice import Dice
from webapp.engine.turns.runner import Runner, answering
from webapp.scenarios import samples

OPENINGS = {"dome-market": [], "wolves-at-the-mill": ["deploy"], "the-lantern-strait": []}
BUT_DICE = ["choice", "route", "report", "damage"]


def play(seat, procedures, chooser):
    """The steps' sentences, and how many dice were asked for. Some of those are left to the app."""
    asked, said = 0, []
    for procedure in procedures:
        assert seat.send("run", procedure=procedure)["ok"]
        while True:
            step = seat.scene["step"]
            said += [] if step["question"] else [step["text"]]
            if seat.scene["timeline"]["can_start_turn"]:
                break
            if step["question"]:
                asked += 1
                values = [option["value"] for option in step["question"]["options"]]
                assert seat.send("answer", value=chooser.choice([None, *values]))["ok"]
            else:
                seat.send("go", to="next")
    return said, asked


@pytest.mark.parametrize("name", OPENINGS)
@pytest.mark.parametrize(("real", "tried"), [([], []), ([], ["chance"]), (["chance"], [])])
def test_the_same_turns_go_the_same_way_and_ask_for_no_dice(site, name, real, tried):
    seat = site.sit(key := site.tables.start(samples()[name]))
    procedures = [*OPENINGS[name], *["enemy-turn"] * 3]
    seat.send("automate", topics=BUT_DICE + real)
    said, asked = play(seat, procedures, Random(1))
    assert real or asked
    site.restart()
    seat = site.sit(key)
    seat.send("automate", topics=BUT_DICE + tried)
    seat.send("what-if", node=0)
    assert play(seat, procedures, Random(2)) == (said, 0)


def what_if_from_the_start(table, runner):
    head = table.game.cursor.head
    return table.do(table.go("start").what_if(runner, head))


@pytest.mark.parametrize("rolls", [[], [6, 6]])
def test_a_die_that_the_real_game_has_yet_to_show_is_asked_for(rolls):
    table, asks = MemoryGame(duel(rolls=rolls)), Runner(RULESET, answering(BUT_DICE))
    first = table.run("enemy-turn").view.step["text"]
    what_if_from_the_start(table, asks)
    texts = [node.step["text"] for node in table.run("enemy-turn", asks).chapter]
    assert (texts[0], texts[2:]) == (first, ["Roll a die."])


def test_a_die_that_was_typed_in_before_the_open_question_is_kept():
    def roll_two(position):
        faces = []
        for which in ("First?", "Second?"):
            faces.append((yield from chance(which, [Option(face, str(face)) for face in range(1, 7)])))
        yield Step("roll", str(faces), position)
        return position

    ruleset = replace(RULESET, procedures={"two": Procedure((), roll_two, is_stepped=True)})
    table, asks = MemoryGame(replace(duel(), ruleset=ruleset)), Runner(ruleset, answering(()))
    table.run("two", asks)
    table.answer(5, asks)
    what_if_from_the_start(table, asks)
    assert table.run("two", asks).view.step["text"] == "Second?"
    assert table.answer(2, asks).view.step["text"] == "[5, 2]"


def test_a_result_that_does_not_fit_waits_for_a_question_that_it_does():
    dice, fallen = Dice(seed=1, thrown=0, rolls=()).repeating(["omen", 7, "move", 3]), []
    for faces in (range(10), ["card"], ["move", "omen"], range(10), ["move", "omen"]):
        face, dice = dice.throw(faces)
        fallen.append(face)
    assert fallen == [7, "card", "omen", 3, "move"]


def test_steps_stored_without_their_results_repeat_the_dice_that_the_app_threw():
    table, asks = MemoryGame(duel(seed=5, rolls=[2])), Runner(RULESET, answering(BUT_DICE))
    table.run("enemy-turn")
    said = [node.step["text"] for node in table.go("last").chapter]
    table.nodes[:] = [replace(node, rolled=None) for node in table.nodes]
    what_if_from_the_start(table, asks)
    assert [node.step["text"] for node in table.run("enemy-turn", asks).chapter] == said
