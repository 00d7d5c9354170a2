"""Follows every choice, to find all the ways in which some procedures can end."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from random import Random

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import FOR_PEOPLE, Question, Topic
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.runner import Pause, Runner

MOST_OUTCOMES = 2000
_MOST_KEPT = 1_200_000
"""Activations times hexes, as the steps of each hold its searches of the board."""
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
    search = _Search(ruleset, ("chance", "report", "damage", *FOR_PEOPLE), calls[1:], lambda _position: True)
    return search.follow(Bookmark(position, calls[0]), count_activation, interest)


def activation_outcomes(ruleset: AnyRuleset, start: Bookmark, actor: str | None) -> Iterator[Outcome]:
    """To the end of this actor's part in the turn. A line that comes to dice stops there."""

    def is_still_acting(position: AnyPosition) -> bool:
        return (following := ruleset.next_activation(position)) is not None and following.actor == actor

    return _Search(ruleset, ("report", "damage", *FOR_PEOPLE), (), is_still_acting).follow(start)


_Choices = tuple[Answer, ...]
"""The answers to an activation's first choices."""


@dataclass(eq=False)
class _Junction:
    """Between two activations, where lines can meet."""

    onward: Bookmark | None
    calls_begun: int
    noted: set[str] | None = None
    """Of each line that has passed. None where no other line is looked for."""


@dataclass
class _Leg:
    """One run of an activation, with each choice made."""

    steps: list[Step]
    position: AnyPosition
    awaits_dice: bool
    actor: str | None
    end: _Junction
    forks: list[list[_Choices]]
    """For each choice that was left to it, the ways that it did not take."""


@dataclass
class _Search:
    ruleset: AnyRuleset
    automatic: Sequence[Topic]
    later: Sequence[Call]
    goes_on: Callable[[AnyPosition], bool]
    has_forked: bool = False
    has_ended: bool = False
    ways: Counter[Answer | None] = field(default_factory=Counter)
    """How many other ways each actor has been seen to have."""
    shuffler: Random = field(default_factory=lambda: Random(0))
    junctions: dict[object, list[tuple[object, _Junction]]] = field(default_factory=dict)
    """A position cannot be hashed, but is quick to compare with the few that look like it."""

    def follow(
        self,
        start: Bookmark,
        count_activation: Callable[[], None] = lambda: None,
        interest: Interest = _ATTACKS,
    ) -> Iterator[Outcome]:
        # Lines that reach one position by different attacks share all that follows.
        run = lru_cache(_MOST_KEPT // max(start.start.board.grid.size, 300))(self._run)
        results: set[str] = set()
        stack: deque[tuple[_Junction, _Choices, tuple[Step, ...]]] = deque([(_Junction(start, 0), (), ())])
        while stack:
            junction, choices, before = stack.pop()
            leg = run(junction, choices)
            count_activation()
            steps, end, was_settled = (*before, *leg.steps), leg.end, interest.is_settled(before)
            for fork in () if was_settled else leg.forks:
                others = [(junction, way, before) for way in fork]
                if leg.actor is None:
                    # Most orders of acting come to the same thing, so they wait until all else is tried.
                    stack.extendleft(others)
                else:
                    stack.extend(reversed(others))
            if not was_settled and (seen := results if interest.is_settled(steps) else end.noted) is not None:
                if (noted := repr(interest.noted(steps))) in seen:
                    continue
                seen.add(noted)
            if end.onward:
                stack.append((end, (), steps))
            else:
                self.has_ended = True
                yield Outcome(steps, leg.position, leg.awaits_dice)

    def _run(self, start: _Junction, given: _Choices) -> _Leg:
        made: list[Answer] = []
        forks: list[list[_Choices]] = []

        def answer(question: Question) -> Reply | None:
            if question.topic in self.automatic:
                return Reply()
            if question.kind != "choice":
                return None
            first, *others = given[len(made) : len(made) + 1] or self._options(question)
            if others:
                forks.append([(*made, other) for other in others])
            made.append(first)
            return Reply(first)

        assert start.onward
        stretch = Runner(self.ruleset, answer).activate(start.onward)
        then, actor, steps = stretch.then, stretch.actor, stretch.steps
        position = then.position if isinstance(then, Pause) else then.start if then else steps[-1].position
        if isinstance(then, Bookmark) and self.goes_on(position):
            end = _Junction(then, start.calls_begun)
        elif start.calls_begun < len(self.later):
            end = _Junction(Bookmark(position, self.later[start.calls_begun]), start.calls_begun + 1)
        else:
            end = _Junction(None, start.calls_begun)
        self.has_forked |= bool(forks)
        self.ways[actor] += sum(map(len, forks))
        # Lines seldom meet while an enemy goes on with no choice, and looking takes time.
        is_midway = end.onward and actor and position.turn and actor not in position.turn.done
        if self.has_forked and (made or not is_midway):
            end = self._meet(end, position)
        return _Leg(steps, position, isinstance(then, Pause), actor, end, forks)

    def _options(self, question: Question) -> list[Answer]:
        values = [option.value for option in question.options[: 1 if question.is_follow_up else None]]
        if self.has_ended and all(value in self.ways for value in values):
            # Orders of acting that are much alike mostly end alike. The enemies with most ways go last,
            # since all who follow one must be run again for each of its ways.
            self.shuffler.shuffle(values)
            values.sort(key=self.ways.__getitem__)
        return values

    def _meet(self, junction: _Junction, position: AnyPosition) -> _Junction:
        """The first junction that was found in this position."""
        # The order in which enemies have acted makes no difference to what follows.
        turn = position.turn and altered(position.turn, done=sorted(position.turn.done))
        key = repr(turn), junction.calls_begun, junction.onward is None, *map(_OUTLINE, position.units)
        kind: type = type(position)
        alike, rest = self.junctions.setdefault(key, []), _all_but_turn(kind)(position)
        for other, met in alike:
            if other == rest:
                return met
        junction.noted = set()
        alike.append((rest, junction))
        return junction


@lru_cache(maxsize=8)
def _all_but_turn(kind: type) -> Callable[[AnyPosition], object]:
    return attrgetter(*(key.name for key in fields(kind) if key.name != "turn"))
