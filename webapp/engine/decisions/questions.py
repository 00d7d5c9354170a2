"""What a procedure asks: a choice, a chance or a report."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from webapp.engine.decisions.rows import Reading
from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.why_not import Explainer
from webapp.engine.display.marks import Mark
from webapp.engine.display.widgets import Face
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Answer, parse_count
from webapp.words import listing

QuestionKind = Literal["choice", "chance", "report"]
Topic = Literal["chance", "choice", "route", "report", "damage", "table", "secret"]
"""What a table can set to answer itself: a kind, choices of route, or damage that the rules work out.

The last two are for people at a table: what only they can say, and what the others must not hear.
"""
FOR_PEOPLE: tuple[Topic, ...] = ("table", "secret")


@dataclass(unsafe_hash=True)
class Option:
    value: Answer
    label: str
    at: int | None = None
    """The hex that stands for this option on the board."""
    weight: int = 1
    """For a chance: how many faces, cards or chips give this result."""
    face: Face | None = None
    """The side of a die that shows it."""


@dataclass(unsafe_hash=True)
class Rationale:
    """Why something is asked, shown as a step's rules and reasons are."""

    rules: tuple[Rule, ...] = ()
    """The main rule first."""
    reasons: tuple[str, ...] = ()


_NO_RATIONALE = Rationale()


@dataclass(unsafe_hash=True)
class Question:
    kind: QuestionKind
    text: str
    options: tuple[Option, ...] = ()
    """With none, the answer is a whole number."""
    suggestion: Answer | None = None
    about: Topic | None = None
    marks: tuple[Mark, ...] = ()
    reading: Reading[Any] | None = None
    """The rows that led to the question."""
    explainers: tuple[Explainer, ...] = ()
    """They answer "why not?" while it is open."""
    rationale: Rationale = _NO_RATIONALE
    is_follow_up: bool = False
    """It narrows the last answer and can lead to no new outcome, so listing outcomes takes its default."""
    whole_answers: Callable[[], Sequence[Answer]] = tuple
    """For one of several picks whose order makes no difference: answers that each make all that are left.

    If it gives any, listing outcomes follows those, and so spares every order of the same picks.
    """
    distinct_answers: Callable[[], Sequence[Answer]] = tuple
    """Where answers can end alike: some that, between them, lead to every position and attack that any does.

    If it gives any, `run --all` follows only those. The default comes first.
    """

    @property
    def topic(self) -> Topic:
        return self.about or self.kind

    @property
    def default(self) -> Answer:
        return self.options[0].value if self.suggestion is None else self.suggestion

    def parse(self, given: Answer) -> Answer:
        word = str(given).strip()
        if not self.options:
            try:
                return parse_count(word)
            except ValueError as error:
                raise Refusal(f"{self.text} {error}.") from None
        if given in self.whole_answers():
            return given
        values = {str(option.value): option.value for option in self.options}
        if word in values:
            return values[word]
        if (value := {key.casefold(): it for key, it in values.items()}.get(word.casefold())) is not None:
            return value
        allowed = listing([str(option.value) for option in self.options], "or")
        raise Refusal(f'{self.text} "{word}" is not an answer; use {allowed}.')


T = TypeVar("T")
Asking = Generator[Question, Answer, T]
"""Part of a procedure that may ask questions, and returns what their answers come to."""


def choose(
    text: str,
    options: Sequence[Option],
    marks: Sequence[Mark] = (),
    reading: Reading[Any] | None = None,
    explainers: Sequence[Explainer] = (),
    rationale: Rationale = _NO_RATIONALE,
) -> Asking[Answer]:
    """A tie or choice that is the players'. List the options in board order: the first is the default."""
    if len(options) == 1:
        return options[0].value
    return (
        yield Question(
            "choice",
            text,
            tuple(options),
            marks=tuple(marks),
            reading=reading,
            explainers=tuple(explainers),
            rationale=rationale,
        )
    )


def chance(
    text: str,
    options: Sequence[Option],
    rules: Sequence[Rule] = (),
    explainers: Sequence[Explainer] = (),
    marks: Sequence[Mark] = (),
    reading: Reading[Any] | None = None,
) -> Asking[Answer]:
    """A die or a draw, which the app makes from the seed or the table types in."""
    rationale = Rationale(tuple(rules))
    return (
        yield Question(
            "chance", text, tuple(options), None, None, tuple(marks), reading, tuple(explainers), rationale
        )
    )


def report(
    text: str,
    suggestion: Answer,
    options: Sequence[Option] = (),
    marks: Sequence[Mark] = (),
    rules: Sequence[Rule] = (),
    explainers: Sequence[Explainer] = (),
    about: Topic | None = None,
) -> Asking[Answer]:
    """Something resolved on the real table."""
    rationale = Rationale(tuple(rules))
    return (
        yield Question(
            "report",
            text,
            tuple(options),
            suggestion,
            about,
            tuple(marks),
            None,
            tuple(explainers),
            rationale,
        )
    )
