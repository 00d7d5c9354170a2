"""What a ruleset tells the page to show, as data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal

from webapp.engine.display.art import Glyph, Shade
from webapp.engine.display.marks import Mark
from webapp.engine.display.widgets import Entry, Widget
from webapp.engine.model.fields import Json, Side
from webapp.engine.model.position import AnyPosition, P, Unit
from webapp.words import initials


@dataclass(frozen=True, kw_only=True)
class Token:
    id: str
    label: str
    initials: str
    side: Side
    at: str
    hp: int
    max_hp: int
    flying: bool
    asleep: bool = False
    small: bool = False
    pip: str = ""
    """A few characters on its shoulder."""
    pip_shade: Shade = "black"
    shape: str | None = None
    """A glyph to use in place of its side's shape, drawn pointing up."""
    heading: int = 0
    """Degrees clockwise by which the shape is turned."""
    conditions: Sequence[str] = ()

    @classmethod
    def of(cls, position: AnyPosition, unit: Unit, **more: Any) -> "Token":
        return cls(
            id=unit.id,
            label=unit.label,
            initials=initials(unit.label),
            side=unit.side,
            at=position.hex_name(unit.at),
            hp=unit.hp,
            max_hp=unit.max_hp,
            flying=unit.flying,
            conditions=[condition.name for condition in unit.conditions],
            **more,
        )


def with_distinct_initials(tokens: Sequence[Token]) -> list[Token]:
    """Grunt and Griffon would both be "Gr", so the second takes a later letter of its name."""
    taken, distinct = set[str](), []
    for token in tokens:
        if token.initials in taken and token.initials[1:2].isalpha():
            others = (
                token.initials[0] + letter + token.initials[2:]
                for letter in token.label[2:]
                if letter.isalpha()
            )
            token = replace(token, initials=next((it for it in others if it not in taken), token.initials))
        taken.add(token.initials)
        distinct.append(token)
    return distinct


@dataclass(frozen=True)
class Marker:
    """Something on a hex that is not a unit. Selecting it shows its details too."""

    id: str
    label: str
    at: str
    glyph: str
    side: Side | Literal["neutral"]
    badge: str = ""
    text: str = ""
    """A few characters on the glyph."""
    is_piece: bool = True
    """False for a guide that only the screen has."""


@dataclass(frozen=True)
class EntryGroup:
    title: str
    note: str
    entries: Sequence[Entry]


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


def _nothing(_position: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Display(Generic[P]):
    tokens: Callable[[P], Sequence[Token]] = lambda position: [
        Token.of(position, it) for it in position.units
    ]
    markers: Callable[[P], Sequence[Marker]] = _nothing
    details: Callable[[P, str, Sequence[Json] | None], Details | None]
    """Takes the selected id, and the rows that it last read in this turn."""
    hex_widgets: Callable[[P, int], Sequence[Widget]] = lambda _position, _at: ()
    """Its own controls in the panel of a hex."""
    panels: Callable[[P], Sequence[Panel]] = _nothing
    """Always in view, above the turn order."""
    marks: Callable[[P], Sequence[Mark]] = _nothing
    """Always on the board."""
    off_board: Callable[[P], Sequence[EntryGroup]] = _nothing
    """Pieces in play that are on no hex. A picture has no panels, so it lays them out under the board."""
    hidden_hexes: Callable[[P], Collection[int]] = _nothing
    """Their terrain and walls are kept from browsers and pictures."""
    glyphs: Mapping[str, Glyph] = field(default_factory=dict)
    """Its own art, for its terrain, markers and tokens."""
