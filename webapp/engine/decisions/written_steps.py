"""A step as it is stored, exported and printed by `run --json`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from webapp.engine.decisions.questions import QuestionKind, Topic
from webapp.engine.display.json_shapes import shaped_like
from webapp.engine.display.marks import WrittenMark
from webapp.engine.display.widgets import Face, RuleRow
from webapp.engine.model.fields import Answer, Json


class WrittenRule(TypedDict):
    id: str
    title: str
    printed: bool


class RunnerUp(TypedDict):
    name: str
    lost_on: str
    why: str


class WrittenPick(TypedDict):
    criteria: list[str]
    winner: str
    runners_up: list[RunnerUp]


class WrittenAside(TypedDict):
    label: str
    text: str
    marks: list[WrittenMark]


class WrittenOption(TypedDict):
    value: Answer
    label: str
    at: str | None
    face: NotRequired[Annotated[Json, shaped_like(Face)]]


class WrittenQuestion(TypedDict):
    kind: QuestionKind
    topic: Topic
    options: list[WrittenOption]
    suggestion: Answer | None


class WrittenStep(TypedDict):
    """What a step of any kind may have. Its facts are written beside these."""

    kind: str
    text: str
    unit: NotRequired[str]
    source: NotRequired[Literal["printed", "house"]]
    rules: NotRequired[list[WrittenRule]]
    reasons: NotRequired[list[str]]
    picks: NotRequired[list[WrittenPick]]
    rows: NotRequired[list[RuleRow]]
    marks: NotRequired[list[WrittenMark]]
    aside: NotRequired[WrittenAside]
    to_do: NotRequired[str]
    focus: NotRequired[str]
    ruling: NotRequired[bool]


class MoveFacts(TypedDict):
    path: list[str]
    to: str
    cost: int
    flew: bool
    also_via: list[str]


class AttackFacts(TypedDict):
    targets: list[str]
    damage: int


class DeployFacts(TypedDict):
    name: str
    at: NotRequired[str]


class QuestionFacts(TypedDict):
    question: WrittenQuestion


FACTS_BY_KIND = {"move": MoveFacts, "attack": AttackFacts, "deploy": DeployFacts, "question": QuestionFacts}
"""What programs can rely on in every ruleset. A ruleset may add facts, and kinds of its own."""
