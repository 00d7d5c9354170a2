"""What one person asked to see on the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.steps import write_rule
from webapp.engine.display.marks import Mark, write_marks
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition


@dataclass(frozen=True)
class ToolExplanation:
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
