"""A pick with its filters. It settles its own tie, and answers "why not?" for every candidate."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Self, TypeVar

from webapp.engine import (
    AnyPosition,
    Asking,
    Criterion,
    Explainer,
    Explanation,
    Mark,
    Option,
    Pick,
    Query,
    Question,
    Rationale,
    Reading,
    Rule,
    altered,
    pick_best,
)
from webapp.mechanics.filters import Filter, first_failure, passing
from webapp.mechanics.targets import Piece
from webapp.words import capitalised, listing

T = TypeVar("T")
AnyPiece = TypeVar("AnyPiece", bound=Piece)

Ties = Literal["board-order", "players", "die"]


def _silent(_about: object) -> None:
    return None


@dataclass
class Selection(Generic[T]):
    """It is an `Explainer`, and false if nothing passed."""

    pick: Pick[T]
    filters: Sequence[Filter[T]]
    subjects_of: Callable[[Query], Sequence[T]]
    """The things that a query is about, whether or not they passed."""
    option: Callable[[T], Option]
    why_out: Explainer = _silent
    """Asked before the filters, about whatever was no candidate."""
    settled_by: str = ""
    """Who or what settled its tie. The one that was taken then comes first among the winners."""
    tie_rule: Rule | None = None
    keeps_order: bool = False
    """Whether a tie is offered in its own order, and not in board order."""

    def __bool__(self) -> bool:
        return bool(self.pick.winners)

    @property
    def winner(self) -> T:
        return self.pick.winners[0]

    @property
    def winners(self) -> tuple[T, ...]:
        return self.pick.winners

    @property
    def candidates(self) -> Sequence[T]:
        """Those that passed the filters."""
        return self.pick.candidates

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(criterion.rule for criterion in self.pick.criteria)

    @property
    def is_open(self) -> bool:
        return len(self.pick.winners) > 1 and not self.settled_by

    @property
    def tie_reasons(self) -> tuple[str, ...]:
        """For a step, if the players or a die settled a tie."""
        return (self.standing_of([self.winner]).text,) if self.settled_by else ()

    def either(self, name: Callable[[T], str]) -> str:
        """The winner's name, or while a tie is open every winner's."""
        names = dict.fromkeys(map(name, self.winners if self.is_open else self.winners[:1]))
        return listing([*names], "or", most=4)

    @property
    def shown(self) -> Pick[T]:
        """For a step. After a tie no test decided, so the step does not say how the others lost."""
        return altered(self.pick, winners=(self.winner,), runners_up=()) if self.winners[1:] else self.pick

    def taking(self, chosen: T, rule: Rule | None = None, by: str = "the players") -> Self:
        others = list(self.winners)
        if chosen in others:
            others.remove(chosen)
        winners = (chosen, *others)
        return altered(self, pick=altered(self.pick, winners=winners), settled_by=by, tie_rule=rule)

    def settle(
        self,
        text: str,
        rules: Sequence[Rule],
        explainers: Sequence[Explainer] = (),
        marks: Sequence[Mark] = (),
        reading: Reading[Any] | None = None,
        ties: Ties = "players",
        distinct_answers: Callable[[], Sequence[str]] = tuple,
    ) -> Asking[Self]:
        """Asks about a tie. With no `explainers`, the selection alone answers while the question is open."""
        if not self.is_open:
            return self
        options = [*map(self.option, self.winners)]
        level = self._level()
        reason = f"Each {listing(level)}." if level else "Any of them will do."
        answer = yield Question(
            "chance" if ties == "die" else "choice",
            text,
            tuple(options if self.keeps_order else sorted(options, key=lambda option: option.at or 0)),
            marks=tuple(marks),
            reading=reading,
            explainers=tuple(explainers) or (self,),
            rationale=Rationale((*rules, *self.rules), (reason,)),
            distinct_answers=distinct_answers,
        )
        chosen = self.winners[[option.value for option in options].index(answer)]
        return self.taking(chosen, rules[0], "a die" if ties == "die" else "the players")

    def __call__(self, query: Query) -> Explanation | None:
        subjects = self.subjects_of(query)
        if own := [one for one in subjects if one in self.candidates]:
            return self.standing_of(own)
        return self.why_out(query) or (first_failure(subjects[0], self.filters) if subjects else None)

    def standing_of(self, candidates: Sequence[T]) -> Explanation:
        """How the best of some candidates fared."""
        pick = self.pick
        if (best := pick.among(candidates).winner) not in pick.winners:
            loss = pick.loss_of(best)
            return Explanation(pick.explain(loss), loss.criterion.rule, standing="lost")
        name, others = capitalised(pick.label(best)), [pick.label(it) for it in pick.winners if it != best]
        if not others:
            return Explanation(f"{name} is the one that was picked.", standing="picked")
        if self.is_open:
            text = f"{name} is as good as {listing(others, most=4)}: no test parts them."
            return Explanation(text, standing="tied")
        is_taken, taken, level = self.winner in candidates, pick.label(self.winner), self._level()
        rivals = [pick.label(one) for one in pick.winners[1:] if is_taken or one in candidates]
        each = f" (each {listing(level)})" if level else ""
        tie = capitalised(f"{listing([taken, *rivals], most=4)} tie{each}")
        text = f"{tie}. That is for {self.settled_by} to settle, and it went to {taken}."
        return Explanation(text, self.tie_rule, standing="picked" if is_taken else "tied")

    def _level(self) -> list[str]:
        """What the winners have in common."""
        said = (test.says(test.measure(self.winner)) for test in self.pick.criteria if test.says)
        return [*dict.fromkeys(said)]


def select_hex(
    position: AnyPosition,
    hexes: Collection[int],
    filters: Sequence[Filter[int]] = (),
    criteria: Sequence[Criterion[int]] = (),
    why_out: Callable[[int], Explanation | None] = _silent,
) -> Selection[int]:
    """Any other hex must fail `why_out` or the filters, so `hexes` can be a short list."""
    name = position.hex_name
    return Selection(
        pick_best(passing(sorted(hexes), filters), criteria, name),
        filters,
        lambda query: () if query.hex is None else (query.hex,),
        lambda at: Option(name(at), name(at), at),
        lambda query: None if query.hex is None else why_out(query.hex),
    )


def select_piece(
    pieces: Sequence[AnyPiece],
    filters: Sequence[Filter[Any]] = (),
    criteria: Sequence[Criterion[Any]] = (),
    why_out: Explainer = _silent,
    shortlist: Sequence[AnyPiece] | None = None,
) -> Selection[AnyPiece]:
    """Among units, places, or whatever else has an id and a label. A tie keeps their order.

    All that are not on the `shortlist` must fail a filter, which is found only if someone asks.
    """

    def subjects_of(query: Query) -> list[AnyPiece]:
        return [it for it in pieces if query.id in (it.id, *getattr(it, "stands_for", ()))]

    return Selection(
        pick_best(
            passing(pieces if shortlist is None else shortlist, filters), criteria, lambda it: it.label
        ),
        filters,
        subjects_of,
        lambda it: Option(it.id, capitalised(it.label), getattr(it, "at", None)),
        lambda query: None if query.id is None else why_out(query),
    )


def first_answer(*explainers: Explainer) -> Explainer:
    return lambda query: next(filter(None, (explainer(query) for explainer in explainers)), None)


def about(pieces: Sequence[AnyPiece], answer: Callable[[AnyPiece], Explanation | None]) -> Explainer:
    """It answers for these pieces alone."""
    return lambda query: next((answer(it) for it in pieces if it.id == query.id), None)


def as_picked(piece: Piece, text: str, rule: Rule | None = None) -> Explainer:
    """For the piece that a step is about."""
    return about([piece], lambda _: Explanation(text, rule, standing="picked"))
