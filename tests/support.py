"""Tiny positions, and ways to play them."""

import json
from dataclasses import dataclass

import pytest

from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.decisions.steps import write_step
from webapp.engine.history.game import Game
from webapp.engine.history.tree import Cursor, History, root_node
from webapp.engine.turns.explaining import query_about, why_not
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import read_scenario
from webapp.rulesets import ruleset_for
from webapp.scenarios import lessons
from webapp.study.grading import answer_in_words, grade_guess, solve

LAYOUTS = ("odd-q", "even-q", "odd-r", "even-r")


def document(ruleset, rows, *units, layout="odd-r", walls=(), **keys):
    """`rows` is a map, with " / " between its rows."""
    board = {"layout": layout, "map": rows.replace(" / ", "\n"), "walls": list(walls)}
    return {"format": 1, "ruleset": ruleset, "board": board, "units": list(units), **keys}


def load(data):
    return read_scenario(json.dumps(data).encode(), "test.json")


def faults(data):
    with pytest.raises(BadFile) as caught:
        load(data)
    return [message.removeprefix("test.json: ") for message in caught.value.messages]


@dataclass
class Played:
    steps: list
    position: object
    questions: list

    def of(self, *kinds):
        return [step for step in self.steps if step["kind"] in kinds]

    def only(self, kind):
        (step,) = self.of(kind)
        return step

    def units(self, kind):
        return [step["unit"] for step in self.of(kind)]

    def at(self, unit):
        return self.position.hex_name(self.position.by_id[unit].at)

    @property
    def targets(self):
        return [target for step in self.of("attack") for target in step["targets"]]


def play(scenario, *calls, answers=()):
    """`answers` go to the choices and reports in order, routes aside. The rest answer themselves."""
    played, waiting = Played([], scenario.position, []), list(answers)

    def answer(question):
        played.questions += [question] if question.topic != "damage" else []
        return Reply(waiting.pop(0) if waiting and question.topic in ("choice", "report") else None)

    for call in calls or ["enemy-turn"]:
        steps = list(Runner(scenario.ruleset, answer).run(played.position, Call.parse(call)))
        played.steps += map(write_step, steps)
        played.position = steps[-1].position
    assert not waiting, "an answer was never asked for"
    return played


class MemoryGame:
    """A game whose nodes are kept in a list."""

    def __init__(self, scenario):
        self.ruleset = scenario.ruleset
        self.nodes = [root_node(scenario.position)]
        self._open(Cursor())

    def ruleset_for(self, position):
        """A test's own ruleset has no name that could be looked up."""
        keys = position if isinstance(position, dict) else vars(position)
        return ruleset_for(position) if keys.get("game") else self.ruleset

    def _open(self, cursor, undone=()):
        self.game = Game(History(self.ruleset_for, self.nodes.__getitem__), cursor, len(self.nodes), undone)

    def do(self, change):
        """Reopens the game each time, as a restarted server would."""
        self.nodes += change.nodes
        self._open(change.cursor, change.redo)
        return self.game

    def go(self, to):
        return self.do(self.game.go(to))

    def run(self, call, runner=None, correcting=False):
        return self.do(self.game.run(runner or Runner(self.ruleset), Call.parse(call), correcting))

    def answer(self, value, runner):
        return self.do(self.game.answer(runner, Reply(value)))


def lesson(name):
    """A built-in lesson's answer in words, and a function that grades a guess."""
    scenario = lessons()[name]
    solutions = solve(scenario.ruleset, scenario.position)
    answer = answer_in_words(scenario.ruleset, scenario.position, solutions)
    return answer, lambda guess: grade_guess(scenario.ruleset, scenario.position, solutions, guess)


def why_not_on(scenario, subject, kind, nth=1, calls=("enemy-turn",)):
    """Asks "why not?" on the nth step of a kind."""
    steps = next(every_outcome(scenario.ruleset, scenario.position, [*map(Call.parse, calls)])).steps
    index = [index for index, step in enumerate(steps) if step.kind == kind][nth - 1]
    return why_not(scenario.ruleset, steps[: index + 1], subject)


def outcome(explanation):
    return explanation.standing, explanation.rule and explanation.rule.id


def while_asked(scenario, subject, call="enemy-turn", nth=1):
    question = [one for one in play(scenario, call).questions if one.kind == "choice"][nth - 1]
    asked = query_about(scenario.ruleset, [scenario.position], subject)
    return next(filter(None, (explainer(asked) for explainer in question.explainers)))
