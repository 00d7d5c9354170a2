"""Tokens and markers, as a ruleset describes them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from typing_extensions import TypedDict

from webapp.engine.display.art import Shade
from webapp.engine.display.game_icons import picture_for
from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Side
from webapp.engine.model.kinds import kind_id
from webapp.engine.model.position import AnyPosition, Unit
from webapp.words import initials

Stance = tuple[float, float, float]
"""How far right of its hex's centre a piece is drawn, how far below, and at what scale."""
ALONE: Stance = (0, 0, 1)


class ConditionIcon(TypedDict):
    """A small disc on a token's edge, with a glyph or else a letter."""

    x: int
    y: int
    colour: str
    glyph: str
    text: str


@dataclass(kw_only=True)
class Token:
    """Not frozen, as each step makes one for every unit."""

    id: str
    kind: str
    label: str
    initials: str
    """Shown if it has no picture."""
    number: str
    picture: str
    """A key of `game_icons.PICTURES`, or ""."""
    side: Side
    at: str
    hp: int
    max_hp: int
    flying: bool
    conditions: Sequence[str] = ()
    colour: str = ""
    """With none, it gets one of its side's."""
    rank: Literal["normal", "elite", "boss"] = "normal"
    asleep: bool = False
    small: bool = False
    pip: str = ""
    """A few characters at its side."""
    pip_shade: Shade = "black"
    shape: str | None = None
    """A glyph to use in place of its side's shape, drawn pointing up."""
    heading: int = 0
    """Degrees clockwise by which the shape is turned."""

    # `Ruleset.tokens` fills in the rest.
    photo: str | None = None
    icons: Sequence[ConditionIcon] = ()
    stance: Stance = ALONE

    @classmethod
    def of(cls, position: AnyPosition, unit: Unit, **more: Any) -> "Token":
        """`more` adds to what the unit gives, or replaces it."""
        label = unit.label
        letters, number = letters_and_number(label)
        token = cls(
            id=unit.id,
            kind=kind_id(unit),
            label=label,
            initials=letters,
            number=number,
            picture=suggested_picture(unit),
            side=unit.side,
            at=position.hex_name(unit.at),
            hp=unit.hp,
            max_hp=unit.max_hp,
            flying=unit.flying,
            conditions=[condition.name for condition in unit.conditions],
        )
        return altered(token, **more) if more else token


def suggested_picture(unit: Unit) -> str:
    """A wolf that is named Fang is still a wolf."""
    return picture_for(unit.name) or picture_for(kind_id(unit))


@lru_cache(maxsize=4096)
def letters_and_number(label: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.*?\D)[\s#]*(\d{1,4})", label)
    return (initials(found[1]), found[2]) if found else (initials(label), "")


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
    stance: Stance = ALONE
    """`Ruleset.markers` fills it in."""
