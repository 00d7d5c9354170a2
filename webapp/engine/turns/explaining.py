"""Puts "why not?" to the steps that could answer it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from webapp.engine.decisions.steps import Step, write_rule
from webapp.engine.decisions.why_not import Explanation, Query
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.marks import write_marks
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.words import capitalised

HEX_PREFIX = "hex:"


def query_about(ruleset: AnyRuleset, positions: Sequence[AnyPosition], subject: str) -> Query:
    """`subject` is an id, a piece's name, a hex or any other word. The first position that has it is used."""
    for position in positions:
        for query in _pieces(ruleset, position):
            if subject == query.id:
                return query
    grid = positions[0].board.grid
    with suppress(ValueError):
        at = grid.parse(subject.removeprefix(HEX_PREFIX))
        return Query(grid.name(at), at=at)
    named = (
        query for query in _pieces(ruleset, positions[0]) if query.label.casefold() == subject.casefold()
    )
    return next(named, Query(subject))


def _pieces(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[Query]:
    display, parse = ruleset.display, position.board.grid.parse
    for piece in (*display.tokens(position), *display.markers(position)):
        yield Query(piece.label, piece.id, parse(piece.at))  # type: ignore[attr-defined]
    yield from (Query(label, key) for key, label in ruleset.participants(position).items())


def explanation_of(ruleset: AnyRuleset, steps: Iterable[Step], query: Query) -> Explanation | None:
    """The steps are asked in order. A piece that none of them speaks of is asked about as its hex."""
    silent = []
    for step in steps:
        if explanation := _why_not_there(ruleset, step.position, query) or _ask(step, query):
            return explanation
        silent.append(step)
    if query.id is None:
        return None
    if query.at is None:
        is_own = bool(silent) and silent[0].unit == query.id
        return (
            Explanation(f"{query.label} is the one that this step is about.", standing="picked")
            if is_own
            else None
        )
    return (
        explanation_of(ruleset, silent, Query(silent[0].position.hex_name(query.at), at=query.at))
        if silent
        else None
    )


def _ask(step: Step, query: Query) -> Explanation | None:
    return next(filter(None, (explainer(query) for explainer in step.explainers)), None)


def _why_not_there(ruleset: AnyRuleset, position: AnyPosition, query: Query) -> Explanation | None:
    if query.at is not None and query.at in ruleset.display.hidden_hexes(position):
        return Explanation(
            f"{position.hex_name(query.at)} is still hidden, so it plays no part.", standing="unconcerned"
        )
    if query.at is not None and not position.board.exists(query.at):
        return Explanation(f"{query.label} is off the board.", standing="unconcerned")
    return None


def unconcerned(query: Query) -> Explanation:
    text = f"{capitalised(query.label)} has no part in this step."
    return Explanation(text, standing="unconcerned")


def why_not(ruleset: AnyRuleset, steps: Sequence[Step], subject: str) -> Explanation:
    """About the last of `steps`. Where it is silent, those that led to it in the same activation answer."""
    query = query_about(ruleset, [step.position for step in steps[:-4:-1]], subject)
    own = takewhile(lambda step: step.focus == steps[-1].focus, reversed(steps))
    return explanation_of(ruleset, own, query) or unconcerned(query)


def write_explanation(explanation: Explanation, position: AnyPosition) -> Json:
    return {
        "text": explanation.text,
        "standing": explanation.standing,
        "rule": explanation.rule and write_rule(explanation.rule),
        "marks": write_marks(explanation.marks, position),
    }
