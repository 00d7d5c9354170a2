"""Changing each step and question of a procedure as it comes."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine.fields import Answer
from webapp.engine.questions import Question
from webapp.engine.rules import Rule
from webapp.engine.steps import Flow, P, Step

Event = Step | Question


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
            return replace(event, grounds=replace(event.grounds, rules=(*event.grounds.rules, *rules)))
        return event if event.kind == "remove" else replace(event, rules=(*event.rules, *rules))

    return amended(flow, cite) if rules else flow
