"""The ways through some procedures, as a graph that is worked out one activation at a time."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from operator import attrgetter
from random import Random

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import Question, Topic
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition, Unit
from webapp.engine.turns.runner import Answerer, Pause, Runner, Stretch

Choices = tuple[Answer, ...]
"""The answers to an activation's first choices."""
_AUTOMATIC = Reply()


@dataclass(eq=False, slots=True)
class Junction:
    """Between two activations, where lines can meet."""

    onward: Bookmark | None
    calls_begun: int
    noted: set[Hashable] | None = None
    """Of each line that has passed. None where no other line is looked for."""


@dataclass(slots=True)
class Leg:
    """From one junction to the next, with each choice made."""

    steps: Sequence[Step]
    position: AnyPosition
    end: Junction
    ties: Sequence[Choices]
    """The ways that its actor did not take. The last is to be tried first."""
    orders: Sequence[Choices]
    """The ways not taken at a choice that is nobody's own, such as who acts next."""
    awaits_dice: bool = False


class UnitNumbers:
    """Gives equal units one number. Some cannot be hashed, and the rest only slowly."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        """By `id()`, which stays a unit's own for as long as it is held here."""
        self._held: list[Unit] = []
        self._last: tuple[Sequence[Unit], tuple[int, ...]] = (), ()
        """An activation often leaves the very same units."""
        self._alike: dict[object, list[Unit]] = {}

    def of(self, units: Sequence[Unit]) -> tuple[int, ...]:
        if units is not self._last[0]:
            try:
                self._last = units, tuple(map(self._numbers.__getitem__, map(id, units)))
            except KeyError:
                self._last = units, tuple([self._numbers.get(id(it)) or self._add(it) for it in units])
        return self._last[1]

    def within(self, zone: Container[int], position: AnyPosition) -> tuple[int, ...]:
        return self.of([unit for unit in position.units if unit.at in zone])

    def _add(self, unit: Unit) -> int:
        alike = self._alike.setdefault((unit.id, unit.at, unit.hp), [])
        for first in alike:
            if first == unit:
                break
        else:
            alike.append(first := unit)
        self._held.append(unit)
        return self._numbers.setdefault(id(unit), id(first))


def settled_part(position: AnyPosition) -> object:
    """All but what most activations change: the units, the turn and how many dice have been thrown."""
    kind: type = type(position)
    return _getter(kind)(position)


def _progress(position: AnyPosition) -> object:
    """The turn, less who is done."""
    return position.turn and vars(position.turn) | {"done": None}


@lru_cache(maxsize=8)
def _getter(kind: type) -> Callable[[AnyPosition], object]:
    return attrgetter(*(key.name for key in fields(kind) if key.name not in ("units", "turn", "thrown")))


@dataclass
class Legs:
    ruleset: AnyRuleset
    automatic: Sequence[Topic]
    later: Sequence[Call] = ()
    goes_on: Callable[[AnyPosition], bool] = lambda _position: True
    skips_alike: bool = False
    """Whether only positions and attacks are wanted, so that a question's `distinct_answers` will do."""
    has_ended: bool = False
    """Whether the default line has been played."""
    has_forked: bool = False
    ways: defaultdict[Answer | None, int] = field(default_factory=lambda: defaultdict(int))
    """How many other ways each actor has been seen to have."""
    numbers: UnitNumbers = field(default_factory=UnitNumbers)
    junctions: dict[object, list[tuple[AnyPosition, Junction]]] = field(default_factory=dict)
    """A position cannot be hashed, but is quick to compare with the few that look like it."""

    def run(self, start: Junction, given: Choices) -> Leg:
        made: list[Answer] = []
        forks: list[list[Choices]] = []

        def answer(question: Question) -> Reply | None:
            if question.topic in self.automatic:
                return _AUTOMATIC
            if question.kind != "choice":
                return None
            first, *others = given[len(made) : len(made) + 1] or self.in_order(self._to_follow(question))
            if others:
                forks.append([(*made, other) for other in others])
            made.append(first)
            return Reply(first)

        assert start.onward
        stretch = self.activate(start.onward, answer)
        then, actor, steps = stretch.then, stretch.actor, stretch.steps
        position = then.position if isinstance(then, Pause) else then.start if then else steps[-1].position
        if isinstance(then, Bookmark) and self.goes_on(position):
            end = Junction(then, start.calls_begun)
        elif start.calls_begun < len(self.later):
            end = Junction(Bookmark(position, self.later[start.calls_begun]), start.calls_begun + 1)
        else:
            end = Junction(None, start.calls_begun)
        ways = [way for fork in forks for way in (reversed(fork) if actor else fork)] if forks else ()
        self.has_forked |= bool(ways)
        self.ways[actor] += len(ways)
        # Lines seldom meet while an enemy goes on with no choice, and looking takes time.
        is_midway = end.onward and actor and position.turn and actor not in position.turn.done
        if self.has_forked and (made or not is_midway):
            end = self.meet(end, position)
        ties, orders = (ways, ()) if actor else ((), ways)
        return Leg(steps, position, end, ties, orders, isinstance(then, Pause))

    def _to_follow(self, question: Question) -> Sequence[Answer]:
        options = question.options[: 1 if question.is_follow_up else None]
        fewer = (self.skips_alike and question.distinct_answers()) or question.whole_answers()
        return fewer or [option.value for option in options]

    def activate(self, start: Bookmark, answer: Answerer) -> Stretch:
        return Runner(self.ruleset, answer).activate(start)

    @cached_property
    def shuffler(self) -> Random:
        return Random(0)

    def in_order(self, options: Iterable[Answer]) -> list[Answer]:
        values = list(options)
        if self.has_ended and all(map(self.ways.__contains__, values)):
            # Orders of acting that are much alike mostly end alike. The enemies with most ways go last,
            # since all who follow one must be run again for each of its ways.
            self.shuffler.shuffle(values)
            values.sort(key=self.ways.__getitem__)
        return values

    def meet(self, junction: Junction, position: AnyPosition) -> Junction:
        """The first junction that was found in this position."""
        # The order in which enemies have acted makes no difference to what follows.
        done = position.turn and frozenset(position.turn.done)
        stage = done, position.thrown, junction.calls_begun, junction.onward is None
        key = stage, self.numbers.of(position.units)
        for other, met in (alike := self.junctions.setdefault(key, [])):
            if _progress(other) == _progress(position) and settled_part(other) == settled_part(position):
                return met
        junction.noted = set()
        alike.append((position, junction))
        return junction
