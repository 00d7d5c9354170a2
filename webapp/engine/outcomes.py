"""Follows every choice, to find all the ways in which some procedures can end."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.engine.calls import Call
from webapp.engine.documents import write_position
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.runner import Bookmark, Pause, Reply, Runner, answering
from webapp.engine.steps import Step

MOST_OUTCOMES = 2000


@dataclass(frozen=True)
class Outcome:
    steps: tuple[Step, ...]
    position: AnyPosition


def every_outcome(ruleset: AnyRuleset, position: AnyPosition, calls: Sequence[Call]) -> Iterator[Outcome]:
    """Depth first, so the first outcome is the one that the default answers give."""
    runner = Runner(ruleset, answering(("chance", "report", "damage")))
    seen: set[str] = set()
    stack: list[tuple[Bookmark, int, tuple[Step, ...]]] = [(Bookmark(position, calls[0]), 1, ())]
    while stack:
        bookmark, calls_begun, steps = stack.pop()
        stretch = runner.activate(bookmark)
        steps, then = (*steps, *stretch.steps), stretch.then
        if isinstance(then, Pause):
            replies = [Reply(option.value) for option in reversed(then.question.options)]
            stack += [(then.bookmark.answered(reply), calls_begun, steps) for reply in replies]
            continue
        position = then.start if then else steps[-1].position
        # Lines that meet again after an activation are followed once from there.
        if (key := _identity(position, steps, calls_begun)) in seen:
            continue
        seen.add(key)
        if then:
            stack.append((then, calls_begun, steps))
        elif calls_begun < len(calls):
            stack.append((Bookmark(position, calls[calls_begun]), calls_begun + 1, steps))
        else:
            yield Outcome(steps, position)


def _identity(position: AnyPosition, steps: Sequence[Step], calls_begun: int) -> str:
    """Routes are left out. Attacks are not, as one that does no damage leaves no trace in the position."""
    attacks = [(step.unit, sorted(step.facts["targets"])) for step in steps if step.kind == "attack"]
    return json.dumps([write_position(position), attacks, calls_begun])
