"""Words, numbers and lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget
from webapp.engine.model.fields import Json
from webapp.engine.model.position import Unit


@dataclass(frozen=True)
class Stats(Widget):
    values: Sequence[tuple[str, str]]
    kind: str = "stats"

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
    kind: str = "heading"


@dataclass(frozen=True)
class Text(Widget):
    text: str
    stress: str = ""
    """A closing sentence that stands out."""
    kind: str = "text"


@dataclass(frozen=True)
class RuleList(Widget):
    rows: Sequence[Json]
    """As in a written step's `rows`."""
    kind: str = "rules"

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
    kind: str = "entryList"
