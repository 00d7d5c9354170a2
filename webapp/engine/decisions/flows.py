"""Changing each step and question of a procedure as it comes."""

from collections.abc import Callable
from typing import Any

from webapp.engine.decisions.questions import Question
from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import P

Event = Step | Question


def only(step: Step) -> Flow[Any]:
    """A procedure of one step."""
    yield step
    return step.position


def amended(flow: Flow[P], amend: Callable[[Event], Event]) -> Flow[P]:
    answer: Answer | None = None
    while True:
        try:
            event = next(flow) if answer is None else flow.send(answer)
        except StopIteration as stop:
            position: P = stop.value
            return position
        answer = yield amend(event)


def citing(flow: Flow[P], *rules: Rule) -> Flow[P]:
    """With more rules that decided it. A unit's removal only follows from an earlier step."""

    def cite(event: Event) -> Event:
        if isinstance(event, Question):
            return altered(event, rationale=altered(event.rationale, rules=(*event.rationale.rules, *rules)))
        return event if event.kind == "remove" else altered(event, rules=(*event.rules, *rules))

    return amended(flow, cite) if rules else flow
