"""What `editor_view` gives. `make types` writes the browser's types from these."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from webapp.engine.display.json_shapes import shaped_like
from webapp.engine.model.fields import Json
from webapp.engine.model.token_styles import TokenStyle
from webapp.hexes.board import Terrain


class FieldShape(TypedDict):
    """What a field holds, or each item of one."""

    kind: str
    blank: NotRequired[Any]
    least: NotRequired[int | None]
    most: NotRequired[int | None]
    choices: NotRequired[list[tuple[str | int | bool, str]]]
    item: NotRequired["FieldShape"]
    fields: NotRequired[list["FormField"]]
    shown: NotRequired[list[str]]
    """The keys that a line always shows."""
    fresh: NotRequired[list[tuple[str, Any]]]
    """What a line can start as, each after its name."""
    noun: NotRequired[str]


class FormField(FieldShape):
    key: str
    label: str
    hint: NotRequired[str]
    unless: NotRequired[tuple[str, list[str]] | None]
    needs: NotRequired[list[str]]
    is_optional: NotRequired[bool]
    default: NotRequired[Any]


class SectionSummary(TypedDict):
    title: str
    path: list[str]
    noun: str
    glyph: str
    keys: list[str] | None
    fresh: list[str]
    spread: str | None
    holds: str | None
    hint: str
    has_roster: bool


class KindBrush(TypedDict):
    id: str
    like: str
    label: str
    style: Annotated[Json, shaped_like(TokenStyle)]
    initials: str
    drawing: str | None
    """The path of its picture."""
    colour: str
    side: str
    path: list[str] | None
    source: list[str] | None


class ListedEntry(TypedDict):
    key: str
    label: str
    note: str


class OpenedList(TypedDict):
    path: list[str]
    note: str
    entries: list[ListedEntry]


class EntryLink(TypedDict):
    path: list[str]
    label: str


class OpenedForm(TypedDict):
    path: list[str]
    title: str
    note: str
    fields: list[FormField]
    value: Json
    links: NotRequired[list[EntryLink]]


class GamePart(TypedDict):
    title: str
    path: list[str]
    noun: str
    note: str
    keys: list[str] | None
    entries: list[ListedEntry]
    fresh: list[str]


class VerbWords(TypedDict):
    words: str
    meaning: str
    on: str
    targets: list[str]
    is_offered: bool


class RowEntry(TypedDict):
    key: str
    value: Json


class TraitRows(TypedDict):
    path: list[str]
    fields: list[FormField]
    verbs: dict[str, VerbWords]
    has_dice: bool
    entries: list[RowEntry]
    takers: list[EntryLink]


class GameView(TypedDict):
    """A built-in game has no `sections`."""

    title: str
    can_copy: bool
    is_file: bool
    sections: list[GamePart]
    opened: OpenedForm | None
    rows: TraitRows | None
    traits_of: dict[str, str]


class EditorView(TypedDict):
    legend: dict[str, Annotated[Json, shaped_like(Terrain)]]
    kinds: list[KindBrush]
    sections: list[SectionSummary]
    opened: OpenedList | OpenedForm | None
    game: GameView | None


class RosterColumn(TypedDict):
    index: int
    name: str
    examples: list[str]
    use: str
    """A key of `options`, "+" for a new stat, or nothing if it is left out."""
    as_stat: str
    """What sort of stat it would make, if it can be one."""
    doubt: str
    """Why it is left out, though its heading is known."""


class DoubtfulRow(TypedDict):
    number: int
    text: str
    is_skipped: bool


class RosterNeed(TypedDict):
    """Something that rows need, and the sheet has no column for."""

    key: str
    label: str
    options: dict[str, str]


class RosterPreview(TypedDict):
    path: str
    lists: dict[str, str]
    """The titles of those that it could go into, by path."""
    is_sideways: bool
    header_row: int
    options: dict[str, str]
    """What a column can be used for, with labels."""
    copies_game: bool
    """Whether a new stat would make a copy of a built-in game."""
    columns: list[RosterColumn]
    rows: list[DoubtfulRow]
    needs: list[RosterNeed]
    faults: list[str]
    more_faults: int
    outcome: str
    """What the log would say, if there are no faults."""
