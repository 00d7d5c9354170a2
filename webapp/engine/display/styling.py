"""Gives tokens what tells them apart: the user's choices, a colour for each kind, and condition icons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from zlib import crc32

from webapp.engine.display.game_icons import CONDITION_COLOURS, PICTURES, condition_glyph, picture_for
from webapp.engine.display.pieces import ALONE, ConditionIcon, Marker, Token
from webapp.engine.display.stances import shared_stances
from webapp.engine.model.errors import Fault, suggest
from webapp.engine.model.fields import Side
from webapp.engine.model.kinds import kind_id
from webapp.engine.model.position import AnyPosition, Unit
from webapp.engine.model.token_styles import LETTERS
from webapp.words import initials

COLOURS: Mapping[Side, Sequence[str]] = {
    "player": ("#2563b8", "#0b7d86", "#2c7a39", "#4c4bc4", "#1b3f7d", "#0c5c4d", "#1479b0"),
    "enemy": ("#bb3a27", "#86202e", "#b5520b", "#a3286b", "#6f3d1e", "#8f4a44"),
}
"""Cool for the players and warm for the enemy, and all dark enough for a white picture."""
_ICON_PLACES = ((26, 2), (21, -15), (22, 19), (8, -25))
_PLAIN_ICON = "#4a5261"
_SMALL = (0, 0, 0.78)


def styled(position: AnyPosition, tokens: Sequence[Token], markers: Sequence[Marker]) -> list[Token]:
    """It changes the tokens that it is given."""
    colours = usual_colours((*position.units, *position.fallen))
    stances = shared_stances(tokens, markers)
    _make_initials_distinct(tokens)
    for token in tokens:
        token.colour = token.colour or colours.get((token.side, token.kind), COLOURS[token.side][0])
        token.stance = stances.get(token.id, _SMALL if token.small else ALONE)
        if token.asleep or token.conditions:
            token.icons = _icons(("asleep",) * token.asleep + tuple(token.conditions))
        if style := position.token_styles.get(token.kind):
            token.picture = style.picture or token.picture
            token.colour, token.photo = style.colour or token.colour, style.photo
        if token.picture not in PICTURES:
            token.picture = ""
    return list(tokens)


def usual_colours(units: Iterable[Unit]) -> Mapping[tuple[Side, str], str]:
    """By side and kind."""
    return _colours(frozenset((unit.side, kind_id(unit)) for unit in units))


@lru_cache(maxsize=64)
def _colours(kinds: frozenset[tuple[Side, str]]) -> dict[tuple[Side, str], str]:
    """A colour follows from the kind's id, so that it holds as others come and go.

    It gives way only to another player's, or to that of an enemy with the same picture.
    """
    colours, taken = {}, set[tuple[str, str]]()
    for side, kind in sorted(kinds):
        first, rivals = crc32(kind.encode()) % len(COLOURS[side]), picture_for(kind) * (side == "enemy")
        choices = [*COLOURS[side][first:], *COLOURS[side][:first]]
        colours[side, kind] = next((it for it in choices if (rivals, it) not in taken), choices[0])
        taken.add((rivals, colours[side, kind]))
    return colours


def _make_initials_distinct(tokens: Sequence[Token]) -> None:
    """Grunt and Griffon would both be "Gr", so the second kind takes a later letter of its name."""
    owners = dict[str, str]()
    for token in tokens:
        if owners.setdefault(token.initials, token.kind) != token.kind and token.initials[1:].isalpha():
            later = (token.initials[0] + letter for letter in token.label[2:] if letter.isalpha())
            free = (it for it in later if owners.setdefault(it, token.kind) == token.kind)
            token.initials = next(free, token.initials)


@lru_cache(maxsize=256)
def _icons(conditions: tuple[str, ...]) -> list[ConditionIcon]:
    """If there are too many, the last place counts the rest."""
    faces = [
        (glyph := condition_glyph(name), "" if glyph else initials(name.upper())[:1]) for name in conditions
    ]
    if len(faces) > (most := len(_ICON_PLACES)):
        faces[most - 1 :] = [("", f"+{len(faces) - most + 1}")]
    return [
        {"x": x, "y": y, "colour": CONDITION_COLOURS.get(glyph, _PLAIN_ICON), "glyph": glyph, "text": text}
        for (x, y), (glyph, text) in zip(_ICON_PLACES, faces, strict=False)
    ]


def style_faults(position: AnyPosition) -> Iterator[Fault]:
    known = [*PICTURES, LETTERS]
    for kind, style in position.token_styles.items():
        if style.picture and style.picture not in known:
            meant = picture_for(style.picture)
            hint = f'; did you mean "{meant}"?' if meant else suggest(style.picture, known)
            yield Fault(("token_styles", kind, "picture"), f'unknown picture "{style.picture}"{hint}')
