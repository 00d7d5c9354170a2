"""Tokens and markers, as static/board/tokens.js draws them."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.engine.display.art import TOKEN_PARTS, TOKEN_SHAPES, Glyph
from webapp.engine.display.game_icons import PICTURES
from webapp.engine.display.pieces import ConditionIcon, Marker, Stance, Token
from webapp.formats.picture.shapes import (
    INK,
    SIDE_COLOURS,
    Point,
    centre,
    coordinates,
    hexagon,
    label,
    lightness,
)
from webapp.hexes.grid import Grid

PORTRAIT_CLIP = '<clipPath id="portrait"><circle r="22"/></clipPath>'
_GOLD = "#ffc933"
_RIM = 'stroke="#fff" stroke-width="2.5"'
_SHADES = {"white": ("#f7f5ef", "#1f2329"), "gray": ("#aeb3bc", "#14171c"), "black": (INK, "#fff")}


@dataclass(frozen=True)
class PiecePainter:
    grid: Grid
    glyphs: Mapping[str, Glyph]
    photos: Mapping[str, str]
    """A data URL for each id. A token whose photo is not here shows its picture."""

    def _standing(self, at: str, stance: Stance, parts: str) -> str:
        (x, y), (right, down, scale) = centre(self.grid, self.grid.parse(at)), stance
        return f'<g transform="translate({coordinates((x + right, y + down))}) scale({scale})">{parts}</g>'

    def marker(self, marker: Marker) -> str:
        colour, middle = SIDE_COLOURS[marker.side], centre(self.grid, self.grid.parse(marker.at))
        paint = f'fill="{colour}" fill-opacity=".25" stroke="{colour}" stroke-width="2"'
        parts = [
            f'<path fill="{colour}" {_RIM} d="M0 0{self.glyphs[marker.glyph]["path"]}"/>',
            label((0, 0), marker.text, 15, "#fff"),
            _tag(marker.badge, (-16, -16), 10, 12, *_SHADES["black"]),
        ]
        plot = f'<path {paint} d="M{coordinates(middle)}{hexagon(self.grid, 0.9)}"/>'
        return plot + self._standing(marker.at, marker.stance, "".join(parts))

    def token(self, token: Token) -> str:
        colour, is_ranked = SIDE_COLOURS["asleep"] if token.asleep else token.colour, token.rank != "normal"
        is_bow_down = token.shape and abs(token.heading % 360 - 180) < 45
        parts = [
            f'<path fill="{colour}" stroke="#fff" stroke-width="1.5" d="M0 0{TOKEN_PARTS["wings"]}"/>'
            * token.flying,
            f'<path fill="{INK}" d="M0 0{TOKEN_PARTS["boss"]}"/>' * (token.rank == "boss"),
            self._body(token, colour, f'stroke="{_GOLD}" stroke-width="4.5"' if is_ranked else _RIM),
            _health(token, -25 if is_bow_down else 25),
            _tag(token.number, (-18, -18), 10, 15, _GOLD if is_ranked else "#fff", INK),
            _tag(token.pip, (-26, 4), 3, 12, *_SHADES[token.pip_shade]),
            *map(self._icon, token.icons),
        ]
        return self._standing(token.at, token.stance, "".join(parts))

    def ghost(self, token: Token, at: str) -> str:
        return (
            f'<g opacity=".42">{self._standing(at, (0, 0, 0.8), self._body(token, token.colour, _RIM))}</g>'
        )

    def _body(self, token: Token, colour: str, rim: str) -> str:
        shape = self.glyphs[token.shape]["path"] if token.shape else TOKEN_SHAPES[token.side]
        ink = "#000" if lightness(colour) > 0.6 else "#fff"
        face = (
            f'<path fill="{ink}" d="M0-2{PICTURES[token.picture]}"/>'
            if token.picture
            else label((0, -2), token.initials, 22, ink)
        )
        if url := self.photos.get(token.photo or ""):
            box = 'x="-22" y="-22" width="44" height="44" preserveAspectRatio="xMidYMid slice"'
            face += f'<image href="{url}" {box} clip-path="url(#portrait)"/>'
        body = f'<path transform="rotate({token.heading})" fill="{colour}" {rim} d="M0 0{shape}"/>'
        return body + (f'<g transform="scale(.75)">{face}</g>' if token.shape else face)

    def _icon(self, icon: ConditionIcon) -> str:
        face = (
            f'<path transform="scale(.36)" fill="#fff" d="M0 0{self.glyphs[icon["glyph"]]["path"]}"/>'
            if icon["glyph"]
            else label((0, 0), icon["text"], 11, "#fff")
        )
        disc = f'<circle r="9" fill="{icon["colour"]}" stroke="#fff" stroke-width="1.2"/>'
        return f'<g transform="translate({icon["x"]} {icon["y"]})">{disc}{face}</g>'


def _tag(text: str, at: Point, corner: int, size: int, fill: str, ink: str) -> str:
    if not text:
        return ""
    height = 16 if corner < 10 else 20
    width = max(height, 4 + 0.45 * height * len(text))
    box = f'x="{at[0] - width / 2:.1f}" y="{at[1] - height / 2}" width="{width:.1f}" height="{height}"'
    return f'<rect {box} rx="{corner}" fill="{fill}" stroke="{ink}" stroke-width="1.2"/>' + label(
        at, text, size, ink
    )


def _health(token: Token, y: int) -> str:
    share, width = token.hp / token.max_hp, max(30, 8 + 10 * len(str(token.hp)))
    colour = "#d42a2a" if share <= 0.25 else "#a86400" if share <= 0.5 else "#1d8649"
    return (
        f'<rect x="{-width / 2}" y="{y - 9}" width="{width}" height="18" rx="5" fill="{INK}"'
        ' stroke="#fff" stroke-width="1.2"/>'
        f'<rect x="{1 - width / 2}" y="{y - 8}" width="{max(4, (width - 2) * share):.1f}" height="16" rx="4"'
        f' fill="{colour}"/>{label((0, y), str(token.hp), 16, "#fff")}'
    )
