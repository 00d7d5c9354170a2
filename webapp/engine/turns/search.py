"""Walks every line through the legs, depth first, so that each outcome shares most of the last."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.decisions.steps import Step
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.legs import Choices, Junction, Legs

_MOST_KEPT = 1_200_000
"""Activations times hexes, as the steps of each hold its searches of the board."""


@dataclass(frozen=True)
class Outcome:
    steps: tuple[Step, ...]
    position: AnyPosition
    awaits_dice: bool = False


@dataclass(frozen=True)
class Interest:
    """What is wanted of the steps, besides the position that they lead to."""

    noted: Callable[[Sequence[Step]], Hashable]
    """Lines that differ in this are never merged."""
    is_settled: Callable[[Sequence[Step]], bool] = lambda _steps: False
    """Whether no later choice can change it. One line for each such result is then played to its end."""


def _attacks(steps: Sequence[Step]) -> Hashable:
    """Routes are left out. Attacks are not, as one that does no damage leaves no trace in the position."""
    return tuple([(step.unit, *sorted(step.facts["targets"])) for step in steps if step.kind == "attack"])


ATTACKS = Interest(_attacks)


def search(
    legs: Legs,
    start: Bookmark,
    count_activation: Callable[[], None] = lambda: None,
    interest: Interest = ATTACKS,
    given: Choices = (),
) -> Iterator[Outcome]:
    """The first outcome is the one that the default answers give, after those that are given."""
    # Lines that reach one position by different attacks share all that follows.
    run = lru_cache(_MOST_KEPT // max(start.start.board.grid.size, 300))(legs.run)
    results: set[Hashable] = set()
    stack: deque[tuple[Junction, Choices, tuple[Step, ...]]] = deque([(Junction(start, 0), given, ())])
    while stack:
        junction, choices, before = stack.pop()
        leg = run(junction, choices)
        count_activation()
        steps, end = (*before, *leg.steps), leg.end
        if not interest.is_settled(before):
            for way in leg.ties:
                stack.append((junction, way, before))
            for way in leg.orders:  # Most come to the same thing, so they wait until all else is tried.
                stack.appendleft((junction, way, before))
            if (seen := results if interest.is_settled(steps) else end.noted) is not None:
                if (noted := interest.noted(steps)) in seen:
                    continue
                seen.add(noted)
        if end.onward:
            stack.append((end, (), steps))
        else:
            legs.has_ended = True
            yield Outcome(steps, leg.position, leg.awaits_dice)
