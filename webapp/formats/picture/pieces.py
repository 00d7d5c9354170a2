"""Tokens and markers."""

from collections.abc import Iterator

from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.art import TOKEN_SHAPES
from webapp.engine.display.views import Token
from webapp.engine.model.position import AnyPosition
from webapp.formats.picture.shapes import INK, SIDE_COLOURS, Point, centre, coordinates, label


def figure(at: Point, path: str, side: str, text: str, heading: int = 0, extra: str = "") -> str:
    paint = f'fill="{SIDE_COLOURS[side]}" stroke="#fff" stroke-width="2.5"'
    body = f'<path transform="rotate({heading})" {paint} d="M0 0{path}"/>'
    return f'<g transform="translate({coordinates(at)})">{body}{label((0, 0), text, 15, "#fff")}{extra}</g>'


def draw_markers(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[str]:
    grid = position.board.grid
    for marker in ruleset.display.markers(position):
        yield figure(
            centre(grid, grid.parse(marker.at)),
            ruleset.glyphs[marker.glyph]["path"],
            marker.side,
            marker.text,
        )


def draw_tokens(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[str]:
    grid, tokens = position.board.grid, ruleset.tokens(position)
    stacks: dict[str, list[Token]] = {}
    for token in tokens:
        stacks.setdefault(token.at, []).append(token)
    for at, stack in stacks.items():
        x, y = centre(grid, grid.parse(at))
        for index, token in enumerate(stack):
            spread = index - (len(stack) - 1) / 2
            shape = ruleset.glyphs[token.shape]["path"] if token.shape else TOKEN_SHAPES[token.side]
            side, spot = "asleep" if token.asleep else token.side, (x + 30 * spread, y + 16 * spread)
            yield figure(spot, shape, side, token.initials, token.heading, _health_bar(token) + _pip(token))


def _pip(token: Token) -> str:
    if not token.pip:
        return ""
    fill, ink = {"white": ("#fff", INK), "gray": ("#6d7480", "#fff"), "black": (INK, "#fff")}[token.pip_shade]
    return (
        f'<circle cx="20" cy="-19" r="9" fill="{fill}" stroke="{ink}"/>{label((20, -19), token.pip, 11, ink)}'
    )


def _health_bar(token: Token) -> str:
    share = token.hp / token.max_hp
    colour = "#f2b632" if share <= 0.5 else "#5fd38d"
    return (
        f'<path stroke="{INK}" stroke-width="7" d="M-13 25h26"/>'
        f'<path stroke="{colour}" stroke-width="4.5" d="M-13 25h{26 * share:.1f}"/>'
    )
