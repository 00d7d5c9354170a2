"""Runs procedures with no one to ask."""

from collections.abc import Sequence

import click

from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.decisions.questions import FOR_PEOPLE, Question
from webapp.engine.decisions.steps import Step
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.outcomes import Outcome
from webapp.engine.turns.runner import Runner
from webapp.formats.scenario import Scenario


def run_unattended(scenario: Scenario, calls: Sequence[Call], given: Sequence[str]) -> Outcome:
    answers = list(given)

    def answer(question: Question) -> Reply:
        if question.topic in ("chance", "damage", *FOR_PEOPLE) or not answers:
            return Reply()
        # Routes tie so often that nobody should have to answer each one to reach the question they mean.
        if question.topic == "route" and answers[0].upper() not in (
            str(o.value).upper() for o in question.options
        ):
            return Reply()
        return Reply(answers.pop(0))

    runner, position = Runner(scenario.ruleset, answer), scenario.position
    steps: list[Step] = []
    for call in calls:
        try:
            steps += [event for event in runner.run(position, call) if isinstance(event, Step)]
        except Refusal as refusal:
            raise Refusal(f"{call}: {refusal}") from None
        position = steps[-1].position
    if answers:
        click.echo(f"No question was left for --answer {', '.join(answers)}.", err=True)
    return Outcome(tuple(steps), position)
