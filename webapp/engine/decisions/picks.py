"""The one function that picks among candidates. What it returns is both the decision and its explanation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Generic, TypeVar

from webapp.engine.decisions.rules import Rule
from webapp.words import capitalised, listing

T = TypeVar("T")

MOST_RUNNERS_UP = 3


@dataclass(unsafe_hash=True)
class Criterion(Generic[T]):
    name: str
    rule: Rule
    measure: Callable[[T], Any]
    """The least wins."""
    says: Callable[[Any], str] | None
    """A measure in words that follow a name: "is 5 hexes away". None for a mere tie-break."""
    floors: Callable[[Sequence[T]], Iterable[tuple[Any, int]]] | None = None
    """A quick lower bound on each slow measure with its candidate's index, the least first.

    It spares measuring the hopeless.
    """

    def rank(self, candidates: Sequence[T]) -> list[tuple[Any, T]]:
        if self.floors is None:
            return sorted(zip(map(self.measure, candidates), candidates, strict=True), key=itemgetter(0))
        # All of a small party get their numbers. In a crowd one runner-up will do, until someone asks.
        enough = len(candidates) if len(candidates) <= 1 + MOST_RUNNERS_UP else 2
        measures: dict[int, Any] = {}
        for floor, index in self.floors(candidates):
            if len(measures) >= enough and floor > min(measures.values()):
                break
            measures[index] = self.measure(candidates[index])
        return [(measures[i], candidates[i]) for i in sorted(measures, key=lambda i: (measures[i], i))]


@dataclass(unsafe_hash=True)
class Loss(Generic[T]):
    """The first test that a candidate failed, with its own measure and the winner's."""

    candidate: T
    criterion: Criterion[T]
    measure: Any
    best: Any
    level_on: tuple[tuple[Criterion[T], Any], ...]
    """The tests before that one, with the measure that both had."""


@dataclass(unsafe_hash=True)
class Pick(Generic[T]):
    winners: tuple[T, ...]
    """More than one if the criteria leave a tie."""
    runners_up: tuple[Loss[T], ...]
    """The closest first."""
    criteria: tuple[Criterion[T], ...]
    """Those that were needed."""
    label: Callable[[T], str]
    candidates: Sequence[T]

    @property
    def winner(self) -> T:
        return self.winners[0]

    def among(self, some: Iterable[T]) -> "Pick[T]":
        return pick_best(some, self.criteria, self.label)

    def loss_of(self, loser: T) -> Loss[T]:
        """For any candidate that lost, even one too hopeless to have been measured at the time."""
        return self.among([self.winner, loser]).runners_up[0]

    def explain(self, loss: Loss[T]) -> str:
        winner, loser, says = self.label(self.winner), self.label(loss.candidate), loss.criterion.says
        level = [*dict.fromkeys(test.says(best) for test, best in loss.level_on if test.says)]
        tie = f"{winner} and {loser} tie" + (f" (each {listing(level)})" if level else "")
        if says is None:
            return f"{capitalised(tie)}, so {loss.criterion.name} picks {winner}."
        contrast = f"{winner} {says(loss.best)}; {loser} {says(loss.measure)}."
        return capitalised(f"{tie}, but {contrast}" if level else contrast)


def pick_best(
    candidates: Iterable[T], criteria: Sequence[Criterion[T]], label: Callable[[T], str]
) -> Pick[T]:
    left = everyone = list(candidates)
    losses: list[Loss[T]] = []
    applied: tuple[tuple[Criterion[T], Any], ...] = ()
    for criterion in criteria:
        if len(left) <= 1:
            break
        ranked = criterion.rank(left)
        best = ranked[0][0]
        left = [candidate for measure, candidate in ranked if measure == best]
        if closest := ranked[len(left) : len(left) + MOST_RUNNERS_UP]:
            losses[:0] = [Loss(one, criterion, measure, best, applied) for measure, one in closest]
        applied += ((criterion, best),)
    needed = tuple(criteria[: len(applied)])
    return Pick(tuple(left), tuple(losses[:MOST_RUNNERS_UP]), needed, label, everyone)
