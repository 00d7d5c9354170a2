"""Puts a doubt to the steps that could settle it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from webapp.engine.doubts import Doubt, Finding
from webapp.engine.fields import Json
from webapp.engine.marks import write_marks
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Step, write_rule
from webapp.engine.words import capitalised

HEX_PREFIX = "hex:"


def doubt_about(ruleset: AnyRuleset, positions: Sequence[AnyPosition], subject: str) -> Doubt:
    """`subject` is an id, a piece's name, a hex or any other word. The first position that has it is used."""
    for position in positions:
        for doubt in _pieces(ruleset, position):
            if subject == doubt.id:
                return doubt
    grid = positions[0].board.grid
    with suppress(ValueError):
        at = grid.parse(subject.removeprefix(HEX_PREFIX))
        return Doubt(grid.name(at), at=at)
    named = (
        doubt for doubt in _pieces(ruleset, positions[0]) if doubt.label.casefold() == subject.casefold()
    )
    return next(named, Doubt(subject))


def _pieces(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[Doubt]:
    display, parse = ruleset.display, position.board.grid.parse
    for piece in (*display.tokens(position), *display.markers(position)):
        yield Doubt(piece.label, piece.id, parse(piece.at))  # type: ignore[attr-defined]
    for group in display.turn_order(position, None):
        yield from (Doubt(entry.label, entry.subject) for entry in group.entries)


def finding_on(ruleset: AnyRuleset, steps: Iterable[Step], doubt: Doubt) -> Finding | None:
    """The steps are heard in order. A piece that none of them speaks of is asked about as its hex."""
    heard = []
    for step in steps:
        if finding := _why_not_there(ruleset, step.position, doubt) or _hear(step, doubt):
            return finding
        heard.append(step)
    if doubt.id is None:
        return None
    if doubt.at is None:
        is_own = bool(heard) and heard[0].unit == doubt.id
        return (
            Finding(f"{doubt.label} is the one that this step is about.", standing="picked")
            if is_own
            else None
        )
    return (
        finding_on(ruleset, heard, Doubt(heard[0].position.hex_name(doubt.at), at=doubt.at))
        if heard
        else None
    )


def _hear(step: Step, doubt: Doubt) -> Finding | None:
    return next(filter(None, (judge(doubt) for judge in step.judges)), None)


def _why_not_there(ruleset: AnyRuleset, position: AnyPosition, doubt: Doubt) -> Finding | None:
    if doubt.at is not None and doubt.at in ruleset.display.hidden_hexes(position):
        return Finding(
            f"{position.hex_name(doubt.at)} is still hidden, so it plays no part.", standing="unconcerned"
        )
    if doubt.at is not None and not position.board.exists(doubt.at):
        return Finding(f"{doubt.label} is off the board.", standing="unconcerned")
    return None


def unconcerned(doubt: Doubt) -> Finding:
    text = f"{capitalised(doubt.label)} has no part in this step."
    return Finding(text, standing="unconcerned")


def why_not(ruleset: AnyRuleset, steps: Sequence[Step], subject: str) -> Finding:
    """About the last of `steps`. Where it is silent, those that led to it in the same activation answer."""
    doubt = doubt_about(ruleset, [step.position for step in steps[:-4:-1]], subject)
    own = takewhile(lambda step: step.focus == steps[-1].focus, reversed(steps))
    return finding_on(ruleset, own, doubt) or unconcerned(doubt)


def write_finding(finding: Finding, position: AnyPosition) -> Json:
    return {
        "text": finding.text,
        "standing": finding.standing,
        "rule": finding.rule and write_rule(finding.rule),
        "marks": write_marks(finding.marks, position),
    }
