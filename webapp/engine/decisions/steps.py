"""A step: one thing that happened, the position after it, and why."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.decisions.picks import Pick
from webapp.engine.decisions.questions import Question
from webapp.engine.decisions.rows import Reading
from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.why_not import Explainer
from webapp.engine.decisions.written_steps import WrittenPick, WrittenRule
from webapp.engine.display.marks import Mark, write_marks
from webapp.engine.model.fields import Answer, Json
from webapp.engine.model.position import AnyPosition, P


@dataclass
class Aside:
    """Something that a player can ask to see beside a step."""

    label: str
    text: str
    marks: tuple[Mark, ...]


@dataclass
class Step:
    kind: str
    text: str
    position: AnyPosition
    unit: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The fields that programs read for this kind of step. `written_steps.py` has their types."""
    rules: tuple[Rule, ...] = ()
    """What decided it, the main rule first. The picks' rules are added."""
    reasons: tuple[str, ...] = ()
    picks: tuple[Pick[Any], ...] = ()
    reading: Reading[Any] | None = None
    marks: tuple[Mark, ...] = ()
    aside: Aside | None = None
    to_do: str = ""
    """What the table must hear of it, because no piece shows it."""
    focus: str | None = None
    """Whose panels go with the step. By default, whoever's activation it is."""
    explainers: tuple[Explainer, ...] = ()
    """They answer "why not?". The first that has something to say is shown."""
    origin: Bookmark | None = None
    """On the first step that a run of an activation gave: how to run it again."""
    rolled: tuple[Answer, ...] = ()
    """What chance gave since the step before. The runner notes it."""

    @property
    def deciding_rules(self) -> list[Rule]:
        by_id = {rule.id: rule for rule in self.rules}
        for pick in self.picks:
            for criterion in pick.criteria:
                by_id[criterion.rule.id] = criterion.rule
        return [*by_id.values()]


Flow = Generator[Step | Question, Answer, P]
"""One activation. It returns the position that it leaves behind."""


def write_step(step: Step) -> Json:
    """A `WrittenStep` and its facts."""
    rules = step.deciding_rules
    picks = [_write_pick(pick) for pick in step.picks if pick.runners_up]
    optional = {
        "source": rules and ("printed" if all(rule.is_printed for rule in rules) else "house"),
        "rules": [*map(write_rule, rules)],
        "reasons": [*step.reasons, *[pick["runners_up"][0]["why"] for pick in picks]],
        "picks": picks,
        "rows": step.reading and _write_reading(step.reading),
        "marks": write_marks(step.marks, step.position),
        "aside": step.aside and {**vars(step.aside), "marks": write_marks(step.aside.marks, step.position)},
        "to_do": step.to_do,
        "focus": step.focus,
    }
    subject = {"unit": step.unit} if step.unit else {}
    given = {key: value for key, value in optional.items() if value}
    return {"kind": step.kind, "text": step.text, **subject, **step.facts, **given}


def write_rule(rule: Rule) -> WrittenRule:
    return {"id": rule.id, "title": rule.title, "printed": rule.is_printed}


def credit(step: Json) -> str | None:
    """For a written step: its first house default, or its main rule if all are printed."""
    if step.get("ruling"):
        return "ruling: the turn goes on from here"
    if "source" not in step:
        return None
    is_printed = step["source"] == "printed"
    rule = next(rule for rule in step["rules"] if rule["printed"] == is_printed)
    return f"{'printed rule' if is_printed else 'house default'}: {rule['title']}"


def _write_pick(pick: Pick[Any]) -> WrittenPick:
    return {
        "criteria": [criterion.name for criterion in pick.criteria],
        "winner": pick.label(pick.winner),
        "runners_up": [
            {"name": pick.label(loss.candidate), "lost_on": loss.criterion.name, "why": pick.explain(loss)}
            for loss in pick.runners_up
        ],
    }


def _write_reading(reading: Reading[Any]) -> list[Json]:
    verdicts = [("passed", unfit.note) for unfit in reading.passed_over]
    verdicts += [("fired", reading.fit.note)] if reading.fit else []
    verdicts += [("unread", "")] * (len(reading.labels) - len(verdicts))
    return [
        {"label": label, "state": state, "note": note}
        for label, (state, note) in zip(reading.labels, verdicts, strict=True)
    ]
