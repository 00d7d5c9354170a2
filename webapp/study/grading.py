"""Works out a lesson's answer, and marks a guess against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import Step, write_step
from webapp.engine.decisions.why_not import Explanation, Query
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import Refusal, suggest
from webapp.engine.model.lesson import Lesson
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.explaining import explanation_of, query_about
from webapp.engine.turns.outcomes import Interest, every_outcome
from webapp.words import listing

NOTHING = ""
"""The guess that there is no such step."""
_MOST_WORK = 100_000
"""Activations times units, as each activation takes longer in a larger battle."""


@dataclass(frozen=True)
class Solution:
    steps: Sequence[Step]
    index: int
    """Of the step that shows the answer."""
    answers: Sequence[str]


@dataclass(frozen=True)
class Solutions:
    found: Sequence[Solution]
    """One for each answer that the players could bring about by settling the ties."""
    is_partial: bool


class _CutShort(Exception):
    pass


@dataclass(frozen=True)
class Result:
    is_right: bool | None
    """None with no guess, or if it cannot be told."""
    text: str
    explanation: Explanation | None
    """Why not the guess."""
    solution: Solution


def solve(ruleset: AnyRuleset, position: AnyPosition) -> Solutions:
    if (lesson := position.lesson) is None:
        raise Refusal("This table has no lesson.")
    found: dict[tuple[str, ...], Solution] = {}
    activations = count(1)

    def spend() -> None:
        if next(activations) * max(len(position.units), 10) > _MOST_WORK and found:
            raise _CutShort

    calls = [Call.parse(call) for call in lesson.run]
    try:
        for outcome in every_outcome(ruleset, position, calls, spend, _interest(lesson)):
            solution = _solution(lesson, outcome.steps)
            found.setdefault(tuple(solution.answers), solution)
    except _CutShort:
        return Solutions([*found.values()], is_partial=True)
    return Solutions([*found.values()], is_partial=False)


def _asked_about(lesson: Lesson, steps: Sequence[Step]) -> list[int]:
    return [
        i for i, step in enumerate(steps) if step.kind == lesson.step and lesson.unit in (None, step.unit)
    ]


def _interest(lesson: Lesson) -> Interest:
    def is_settled(steps: Sequence[Step]) -> bool:
        return lesson.answer != "count" and len(_asked_about(lesson, steps)) >= lesson.nth

    def noted(steps: Sequence[Step]) -> tuple[str, ...] | int:
        return (*_solution(lesson, steps).answers,) if is_settled(steps) else len(_asked_about(lesson, steps))

    return Interest(noted, is_settled)


def _solution(lesson: Lesson, steps: Sequence[Step]) -> Solution:
    own = [index for index, step in enumerate(steps) if lesson.unit in (None, step.unit, step.focus)]
    found = _asked_about(lesson, steps)
    if not own and lesson.unit not in steps[-1].position.by_id:
        raise Refusal(f'The lesson asks about "{lesson.unit}", which is no unit in play')
    telling = [index for index in own if steps[index].explainers] or own or [len(steps) - 1]
    if lesson.answer == "count":
        return Solution(steps, (found or telling)[-1], [str(len(found))])
    if len(found) < lesson.nth:
        return Solution(steps, telling[-1], [NOTHING])
    written = write_step(steps[index := found[lesson.nth - 1]])
    if lesson.answer not in written:
        cause = f'a "{lesson.step}" step has no "{lesson.answer}"{suggest(lesson.answer, written)}'
        raise Refusal(f"The lesson has no answer: {cause}")
    value = written[lesson.answer]
    return Solution(steps, index, [str(one) for one in (value if isinstance(value, list) else [value])])


def answer_in_words(ruleset: AnyRuleset, position: AnyPosition, solutions: Solutions) -> str:
    assert position.lesson is not None
    nothing = position.lesson.nothing or "Nothing"
    names = (
        listing([_read(ruleset, position, solution, answer).label or nothing for answer in solution.answers])
        for solution in solutions.found
    )
    answer = listing(list(dict.fromkeys(names)), "or", most=6)
    return (
        f"{answer}, and perhaps others: there are too many ties to try them all"
        if solutions.is_partial
        else answer
    )


def _read(ruleset: AnyRuleset, position: AnyPosition, solution: Solution, word: str) -> Query:
    return query_about(ruleset, [position, solution.steps[solution.index].position], word)


def grade_guess(
    ruleset: AnyRuleset, position: AnyPosition, solutions: Solutions, guess: str | None
) -> Result:
    """With None, the answer is just shown."""
    answer = answer_in_words(ruleset, position, solutions)
    if guess is None:
        return Result(None, f"The answer: {answer}.", None, solutions.found[0])
    for solution in solutions.found:
        query = _read(ruleset, position, solution, guess)
        if any(_is_same(query, _read(ruleset, position, solution, one)) for one in solution.answers):
            return Result(True, f"Right: {answer}.", None, solution)
    solution = solutions.found[0]
    if solutions.is_partial:
        return Result(None, f"Your guess may be right. The answer: {answer}.", None, solution)
    query = _read(ruleset, position, solution, guess)
    if position.lesson and not position.lesson.asks_for_a_piece and query.at is not None:
        query = Query(position.hex_name(query.at), at=query.at)
    explanation = explanation_of(ruleset, _by_relevance(solution), query) if guess != NOTHING else None
    return Result(False, f"Not quite. The answer: {answer}.", explanation, solution)


def _is_same(guess: Query, answer: Query) -> bool:
    """A tap on a piece is a tap on its hex too."""
    if answer.id is None and answer.at is not None:
        return guess.at == answer.at
    return guess.id == answer.id and guess.label.casefold() == answer.label.casefold()


def _by_relevance(solution: Solution) -> list[Step]:
    """The step with the answer and the others of its activation, and then all the rest, the nearest first."""
    steps, index = solution.steps, solution.index
    order = sorted(range(len(steps)), key=lambda i: (steps[i].focus != steps[index].focus, abs(i - index), i))
    return [steps[i] for i in order]
