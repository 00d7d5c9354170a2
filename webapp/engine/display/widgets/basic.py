"""Words, numbers and lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from typing_extensions import TypedDict

from webapp.engine.display.json_shapes import shaped_like
from webapp.engine.display.widgets.base import Widget
from webapp.engine.model.fields import Json
from webapp.engine.model.position import Unit


@dataclass(frozen=True)
class Stats(Widget):
    values: Sequence[tuple[str, str]]
    kind: Literal["stats"] = "stats"

    @classmethod
    def of(cls, unit: Unit) -> "Stats":
        return cls(
            [
                ("health", f"{unit.hp}/{unit.max_hp}"),
                ("fly" if unit.flying else "move", str(unit.move)),
                ("range", str(unit.range)),
                ("attack", str(unit.attack)),
                ("defence", str(unit.defence)),
            ]
        )


@dataclass(frozen=True)
class Heading(Widget):
    """Begins a second part of a panel."""

    title: str
    note: str = ""
    kind: Literal["heading"] = "heading"


@dataclass(frozen=True)
class Text(Widget):
    text: str
    stress: str = ""
    """A closing sentence that stands out."""
    kind: Literal["text"] = "text"


class RuleRow(TypedDict):
    label: str
    state: Literal["passed", "fired", "unread"]
    note: str


@dataclass(frozen=True)
class RuleList(Widget):
    rows: Sequence[Annotated[Json, shaped_like(RuleRow)]]
    """As in a written step's `rows`."""
    kind: Literal["rules"] = "rules"

    @classmethod
    def unread(cls, labels: Sequence[str]) -> "RuleList":
        return cls([{"label": label, "state": "unread", "note": ""} for label in labels])


@dataclass(frozen=True)
class Entry:
    """A line that selects `subject`."""

    subject: str
    label: str
    status: str = ""
    tone: Literal["plain", "acting", "quiet"] = "plain"


@dataclass(frozen=True)
class EntryList(Widget):
    entries: Sequence[Entry]
    kind: Literal["entryList"] = "entryList"
