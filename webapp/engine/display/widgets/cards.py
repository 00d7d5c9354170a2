"""A card face up, and an area of the table on which cards lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget
from webapp.engine.display.widgets.basic import Entry
from webapp.engine.display.widgets.controls import Action
from webapp.engine.display.widgets.faces import Face
from webapp.engine.display.widgets.pattern import PatternGrid


@dataclass(frozen=True)
class CardNumber:
    label: str
    value: str
    glyph: str | None = None
    """Without one, the value is drawn in a circle."""


@dataclass(frozen=True)
class CardEffect:
    faces: Sequence[Face]
    text: str
    is_lit: bool = False


@dataclass(frozen=True, kw_only=True)
class CardFace(Widget):
    """Figures run down the left. On the right are `head`, `effects`, `grid` and `foot`, in that order."""

    title: str
    colour: str
    """Dark enough for white text."""
    picture: str
    """A glyph."""
    figures: Sequence[CardNumber]
    emblem: CardNumber | None = None
    """In a diamond beside the title."""
    head: CardNumber | None = None
    effects: Sequence[CardEffect] = ()
    grid: PatternGrid | None = None
    foot: CardNumber | None = None
    kind: Literal["card"] = "card"


@dataclass(frozen=True)
class LaidCard:
    entry: Entry
    colour: str
    picture: str
    action: Action
    """A button on the card. Its note is its name for a screen reader."""


@dataclass(frozen=True)
class Mat(Widget):
    """Someone's board, with an area for cards. Each card, and the owner, can be selected."""

    owner: Entry
    area: str
    cards: Sequence[LaidCard]
    action: Action
    """What puts a card there. Its note is its name for a screen reader."""
    kind: Literal["mat"] = "mat"
