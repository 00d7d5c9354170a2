"""What a browser is sent. `make types` writes static/server-types.d.ts from these."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from webapp.engine.decisions.written_steps import WrittenAside, WrittenQuestion, WrittenRule
from webapp.engine.definition.ruleset import Result
from webapp.engine.display.art import Glyph
from webapp.engine.display.json_shapes import shaped_like
from webapp.engine.display.marks import WrittenMark
from webapp.engine.display.pieces import Marker, Token
from webapp.engine.display.views import EntryGroup, Panel
from webapp.engine.display.widgets import Action
from webapp.engine.model.fields import Json
from webapp.engine.model.terrain import Underlay
from webapp.hexes.board import Terrain
from webapp.study.table_state import Note

WrittenPanel = Annotated[Json, shaped_like(Panel)]


class WrittenBoard(TypedDict):
    layout: str
    rows: list[str]
    legend: dict[str, Annotated[Json, shaped_like(Terrain)]]
    walls: list[list[str]]


class UnveiledBoard(TypedDict):
    """What the host's editor adds to the scene: the board with nothing hidden, and the pieces that wait."""

    board: WrittenBoard
    tokens: list[Annotated[Json, shaped_like(Token)]]
    pictures: dict[str, str]
    markers: list[Annotated[Json, shaped_like(Marker)]]
    marks: list[WrittenMark]


class WrittenDetails(TypedDict):
    """The panels and marks of a unit, a marker or a hex."""

    subject: str
    unit: WrittenPanel
    trait: NotRequired[WrittenPanel]
    squad: NotRequired[WrittenPanel]
    marks: list[WrittenMark]


class Instruction(TypedDict):
    """What to do to the miniatures, and the marks of the steps that led here."""

    text: str
    marks: list[WrittenMark]


class Primary(TypedDict):
    does: Literal["return", "answer", "play", "run", "enemy-turn", "next-battle"]
    label: str
    action: NotRequired[Annotated[Json, shaped_like(Action)]]
    plays_on: NotRequired[bool]
    """Whether the action begins steps, for the same press to play."""


class ShownStep(TypedDict):
    node: int
    kind: str
    text: str
    reasons: list[str]
    sequel: str
    source: Literal["printed", "house", "ruling"] | None
    credit: str | None
    rules: list[WrittenRule]
    marks: list[WrittenMark]
    board_changes: list[str]
    instruction: Instruction | None
    undone: str
    aside: WrittenAside | None
    question: WrittenQuestion | None


class Timeline(TypedDict):
    round: int
    number: int
    reached: int
    count: int
    is_stepped: bool
    is_under_way: bool
    is_open_ended: bool
    before_turn: int | None
    has_previous: bool
    has_next: bool
    ends_a_press: bool
    is_looking_back: bool
    can_undo: bool
    can_redo: bool
    can_start_turn: bool


class WrittenRuleset(TypedDict):
    title: str
    manual_page: str | None
    """Without one, the table makes a page of its rules."""
    rules: dict[str, str]
    """Each rule's text, by id."""
    works_out_attacks: bool
    """Whether it works out the players' attacks. If not, the table says what damage they do."""
    asks_for_attacks: bool
    """Whether it asks for an attack's value and applies its rules to that, which plain damage would skip."""


class GameScene(TypedDict):
    title: str
    ruleset: WrittenRuleset
    is_what_if: bool
    round: int
    board: WrittenBoard
    photo: Annotated[Json, shaped_like(Underlay)] | None
    marks: list[WrittenMark]
    panels: list[WrittenPanel]
    automatic: dict[str, bool]
    tokens: list[Annotated[Json, shaped_like(Token)]]
    pictures: dict[str, str]
    """The path of each that these tokens have. All of them would be too much to send."""
    markers: list[Annotated[Json, shaped_like(Marker)]]
    order: list[Annotated[Json, shaped_like(EntryGroup)]]
    step: ShownStep
    timeline: Timeline
    primary: Primary
    result: Annotated[Json, shaped_like(Result)] | None
    focus: WrittenDetails | None


class WrittenExplanation(TypedDict):
    """The answer of why-not, the ruler, an overlay or a forecast."""

    text: str
    lines: NotRequired[list[str]]
    standing: NotRequired[str]
    marks: list[WrittenMark]
    rule: WrittenRule | None


class WrittenGrade(TypedDict):
    is_right: bool | None
    text: str
    why_not: Annotated[Json, shaped_like(WrittenExplanation)] | None
    shown_at: int
    moral: str


class WrittenLesson(TypedDict):
    question: str
    is_asking: bool
    asks_for_a_piece: bool
    choices: list[str]
    nothing: str
    verdict: WrittenGrade | None
    next: str | None


class Scene(GameScene):
    line: int
    what_ifs: list[int]
    notes: list[Annotated[Json, shaped_like(Note)]]
    lesson: WrittenLesson | None


class Art(TypedDict):
    radius: int
    glyphs: dict[str, Glyph]
    tokens: dict[str, str]
    parts: dict[str, str]
