"""Walks every line through the legs. A caller may stop early, so the outcomes that cost least come first."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.decisions.steps import Step
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.legs import Choices, Junction, Leg, Legs

_MOST_KEPT = 1_200_000
"""Activations times hexes, as the steps of each hold its searches of the board."""
_LEADERS = 5
"""So many attackers are first tried in every order. Their 120 lines meet in a few positions, and each
activation after that serves all the lines that met. With more, the orders cost more than they save."""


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


ATTACKS = Interest(_attacks)

_Line = tuple[Step, ...]
_Fork = tuple[Junction, Choices]


class Search:
    def __init__(
        self,
        legs: Legs,
        start: Bookmark,
        count_activation: Callable[[], None] = lambda: None,
        interest: Interest = ATTACKS,
    ) -> None:
        self._legs, self._start = legs, start
        self._count_activation, self._interest = count_activation, interest
        self._run = lru_cache(_MOST_KEPT // max(start.start.board.grid.size, 300))(legs.run)
        self._waiting: dict[_Fork, list[_Line]] = {}
        self._leading: deque[_Fork] = deque()
        """The leaders' orders. They are tried before all else, and breadth first, so lines go on together."""
        self._queue: list[tuple[bool, int, int, _Fork]] = []
        self._clock = count(1)
        self._attackers: list[Answer | None] = []
        self._results: set[str] = set()

    def outcomes(self, given: Choices = ()) -> Iterator[Outcome]:
        """The first is the one that the default answers give, after those that are given."""
        (default,) = self._walk(Junction(self._start, 0), given, [()])
        yield default
        if self._interest is ATTACKS:
            self._attackers = [*dict.fromkeys(step.unit for step in default.steps if step.kind == "attack")]
        self._legs.leaders = leaders = self._attackers[:_LEADERS]
        earliest = {way: (junction, way) for junction, way in reversed(self._waiting) if way[-1] in leaders}
        self._leading += earliest.values()
        while self._leading or self._queue:
            fork = self._leading.popleft() if self._leading else heappop(self._queue)[-1]
            if lines := self._waiting.pop(fork, None):
                yield from self._walk(*fork, lines)

    def _put_off(self, fork: _Fork, lines: list[_Line], is_order: bool) -> None:
        """Whatever most lines wait for comes first.

        Of equals, the latest tie has least left to play, and the earliest order is least like those played.
        Only an attacker's place in the order is sure to make a difference, so other orders come last.
        """
        self._waiting[fork] = lines = self._waiting.get(fork, []) + lines
        (_, choices), now = fork, next(self._clock)
        if is_order and (not choices or choices[-1] in (self._legs.leaders or ())):
            self._leading.append(fork)
        else:
            is_doubtful = is_order and choices[-1] not in self._attackers
            heappush(self._queue, (is_doubtful, -len(lines), now if is_order else -now, fork))

    def _walk(self, junction: Junction, choices: Choices, lines: list[_Line]) -> list[Outcome]:
        """To the end, or until the lines must wait or each has met one that is like it."""
        while True:
            leg = self._run(junction, choices)
            self._count_activation()
            if unsettled := [line for line in lines if not self._interest.is_settled(line)]:
                for way in leg.ties:
                    self._put_off((junction, way), unsettled, is_order=False)
                for way in leg.orders:
                    self._put_off((junction, way), unsettled, is_order=True)
            junction, choices, lines = leg.end, (), self._along(leg, lines)
            if not (lines and junction.onward):
                return [Outcome(line, leg.position, leg.awaits_dice) for line in lines]
            if self._leading:
                # They wait for others to join them. Past the leaders, only the largest parties may be needed.
                done = leg.position.turn.done if leg.position.turn else ()
                is_leading = any(it not in done for it in self._legs.leaders or ())
                self._put_off((junction, ()), lines, is_order=is_leading)
                return []

    def _along(self, leg: Leg, lines: list[_Line]) -> list[_Line]:
        """The lines with this leg added, but for those like one that has been there."""
        is_settled, onward = self._interest.is_settled, []
        for before in lines:
            line = (*before, *leg.steps)
            seen = None if is_settled(before) else self._results if is_settled(line) else leg.end.noted
            if seen is not None:
                if (noted := repr(self._interest.noted(line))) in seen:
                    continue
                seen.add(noted)
            onward.append(line)
        return onward
