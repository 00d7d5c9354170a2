"""What one person asked to see on the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.fields import Json
from webapp.engine.marks import Mark, write_marks
from webapp.engine.position import AnyPosition
from webapp.engine.rules import Rule
from webapp.engine.steps import write_rule


@dataclass(frozen=True)
class Insight:
    text: str
    lines: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    rule: Rule | None = None

    def write(self, position: AnyPosition) -> Json:
        return {
            "text": self.text,
            "lines": list(self.lines),
            "marks": write_marks(self.marks, position),
            "rule": self.rule and write_rule(self.rule),
        }
