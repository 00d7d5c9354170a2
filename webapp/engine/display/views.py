"""What a ruleset tells the page to show, as data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from webapp.engine.display.art import Glyph
from webapp.engine.display.marks import Mark
from webapp.engine.display.pieces import Marker, Token
from webapp.engine.display.widgets import Entry, Widget
from webapp.engine.model.fields import Json
from webapp.engine.model.position import P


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
    on_tv: bool = False
    """The TV shows it too, without its controls. It is for a drawn card."""
    is_folded: bool = False
    """Above the turn order, it shows only its title and note until it is opened."""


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
