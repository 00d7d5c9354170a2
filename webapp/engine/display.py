"""The generic pieces from which a ruleset composes what the page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.fields import Json, Side
from webapp.engine.marks import Mark
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.words import initials


@dataclass(frozen=True)
class Token:
    id: str
    label: str
    initials: str
    side: Side
    at: str
    hp: int
    max_hp: int
    flying: bool
    asleep: bool
    drag: str
    """The procedure that dropping it on a hex calls, with its id and the hex."""


@dataclass(frozen=True)
class Marker:
    """Something on a hex that is not a unit. Selecting it shows its details too."""

    id: str
    label: str
    at: str
    glyph: str
    side: Side | Literal["neutral"]
    badge: str = ""


@dataclass(frozen=True)
class Entry:
    """A line that selects `subject`."""

    subject: str
    label: str
    status: str = ""
    tone: Literal["plain", "acting", "quiet"] = "plain"


@dataclass(frozen=True)
class Group:
    title: str
    note: str
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Stats:
    values: Sequence[tuple[str, str]]
    kind: str = "stats"


@dataclass(frozen=True)
class Text:
    text: str
    stress: str = ""
    """A closing sentence that stands out."""
    kind: str = "text"


@dataclass(frozen=True)
class RuleList:
    rows: Sequence[Json]
    """As in a written step's `rows`."""
    kind: str = "rules"

    @classmethod
    def unread(cls, labels: Sequence[str]) -> "RuleList":
        return cls([{"label": label, "state": "unread", "note": ""} for label in labels])


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    kind: str = "roster"


@dataclass(frozen=True)
class Action:
    label: str
    procedure: str
    arguments: Sequence[str]
    note: str = ""
    at: str | None = None
    """Dropping the selected token on this hex calls the action too."""


@dataclass(frozen=True)
class Actions:
    actions: Sequence[Action]
    kind: str = "actions"


Widget = Stats | Text | RuleList | Roster | Actions


@dataclass(frozen=True)
class Panel:
    title: str
    note: str = ""
    widgets: Sequence[Widget] = ()


@dataclass(frozen=True)
class Details:
    """What selecting a unit or a marker shows."""

    unit: Panel
    trait: Panel
    squad: Panel
    marks: Sequence[Mark] = ()


def token_of(position: AnyPosition, unit: Unit, asleep: bool = False, drag: str = "place") -> Token:
    label, at = unit.label, position.hex_name(unit.at)
    return Token(
        unit.id, label, initials(label), unit.side, at, unit.hp, unit.max_hp, unit.flying, asleep, drag
    )


def stats_of(unit: Unit) -> Stats:
    return Stats(
        [
            ("health", f"{unit.hp}/{unit.max_hp}"),
            ("fly" if unit.flying else "move", str(unit.move)),
            ("range", str(unit.range)),
            ("attack", str(unit.attack)),
            ("defence", str(unit.defence)),
        ]
    )
