"""Follows every choice, to find all the ways in which some procedures can end."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import FOR_PEOPLE
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.copying import altered
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.runner import Pause, Runner, answering

MOST_OUTCOMES = 2000
_OUTLINE = attrgetter("at", "hp")


@dataclass(frozen=True)
class Outcome:
    steps: tuple[Step, ...]
    position: AnyPosition
    awaits_dice: bool = False


@dataclass(frozen=True)
class Interest:
    """What is wanted of the steps, besides the position that they lead to."""

    noted: Callable[[Sequence[Step]], object]
    """Lines that differ in this are never merged."""
    is_settled: Callable[[Sequence[Step]], bool] = lambda _steps: False
    """Whether no later choice can change it. One line for each such result is then played to its end."""


def _attacks(steps: Sequence[Step]) -> object:
    """Routes are left out. Attacks are not, as one that does no damage leaves no trace in the position."""
    return [(step.unit, sorted(step.facts["targets"])) for step in steps if step.kind == "attack"]


_ATTACKS = Interest(_attacks)


def every_outcome(
    ruleset: AnyRuleset,
    position: AnyPosition,
    calls: Sequence[Call],
    count_activation: Callable[[], None] = lambda: None,
    interest: Interest = _ATTACKS,
) -> Iterator[Outcome]:
    """The first outcome is the one that the default answers give."""
    runner = Runner(ruleset, answering(("chance", "report", "damage", *FOR_PEOPLE)))
    return _follow(
        runner, Bookmark(position, calls[0]), calls[1:], lambda _position: True, count_activation, interest
    )


def activation_outcomes(ruleset: AnyRuleset, start: Bookmark, actor: str | None) -> Iterator[Outcome]:
    """To the end of this actor's part in the turn. A line that comes to dice stops there."""

    def is_still_acting(position: AnyPosition) -> bool:
        return (following := ruleset.next_activation(position)) is not None and following.actor == actor

    return _follow(Runner(ruleset, answering(("report", "damage", *FOR_PEOPLE))), start, (), is_still_acting)


class _Junctions:
    """Lines that meet again after an activation are followed once from there."""

    def __init__(self, first: AnyPosition) -> None:
        self._rest = attrgetter(*(key.name for key in fields(first) if key.name != "turn"))
        self.seen: dict[object, list[object]] = {}
        """A position cannot be hashed, but is quick to compare with the few that look like it."""

    def is_new(self, position: AnyPosition, *noted: object) -> bool:
        # The order in which enemies have acted makes no difference to what follows.
        turn = position.turn and altered(position.turn, done=sorted(position.turn.done))
        alike = self.seen.setdefault((repr((turn, noted)), *map(_OUTLINE, position.units)), [])
        if is_new := (rest := self._rest(position)) not in alike:
            alike.append(rest)
        return is_new


def _follow(
    runner: Runner,
    start: Bookmark,
    later: Sequence[Call],
    goes_on: Callable[[AnyPosition], bool],
    count_activation: Callable[[], None] = lambda: None,
    interest: Interest = _ATTACKS,
) -> Iterator[Outcome]:
    results: set[str] = set()
    junctions = _Junctions(start.start)
    stack: deque[tuple[Bookmark, int, tuple[Step, ...]]] = deque([(start, 0, ())])
    while stack:
        bookmark, calls_begun, steps = stack.pop()
        stretch = runner.activate(bookmark)
        count_activation()
        was_settled, steps, then = interest.is_settled(steps), (*steps, *stretch.steps), stretch.then
        is_settled = interest.is_settled(steps)
        if is_settled and not was_settled:
            if (result := repr(interest.noted(steps))) in results:
                continue
            results.add(result)
        if isinstance(then, Pause) and then.question.kind == "choice":
            options = then.question.options[: 1 if is_settled or then.question.is_follow_up else None]
            first, *others = [(then.bookmark.answered(Reply(it.value)), calls_begun, steps) for it in options]
            if then.actor is None:
                # Most orders of acting come to the same thing, so they wait until all else has been tried.
                stack.extendleft(others)
            else:
                stack.extend(reversed(others))
            stack.append(first)
            continue
        position = then.position if isinstance(then, Pause) else then.start if then else steps[-1].position
        has_forked = stack or junctions.seen
        if (
            has_forked
            and not is_settled
            and not junctions.is_new(position, interest.noted(steps), calls_begun)
        ):
            continue
        if isinstance(then, Bookmark) and goes_on(position):
            stack.append((then, calls_begun, steps))
        elif calls_begun < len(later):
            stack.append((Bookmark(position, later[calls_begun]), calls_begun + 1, steps))
        else:
            yield Outcome(steps, position, awaits_dice=isinstance(then, Pause))
