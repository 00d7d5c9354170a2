"""A position or a step as a standalone SVG."""

import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from webapp.engine.decisions.steps import credit
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.art import HEX_RADIUS
from webapp.engine.display.game_icons import CREDIT
from webapp.engine.display.marks import WrittenMark, write_marks
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.picture.cards import draw_cards
from webapp.formats.picture.ground import draw_ground
from webapp.formats.picture.marks import ABOVE_TOKENS, BELOW_TOKENS, ON_THE_GROUND, draw_marks
from webapp.formats.picture.pieces import PORTRAIT_CLIP, PiecePainter
from webapp.formats.picture.shapes import INK, as_text, centre, label
from webapp.hexes.grid import Grid
from webapp.words import capitalised

_MARGIN = HEX_RADIUS + 8
_NARROWEST_CAPTION = 640
_STYLE = (
    'stroke-linejoin="round" stroke-linecap="round" text-anchor="middle"'
    ' font-family="Inter, sans-serif" font-weight="600"'
)


@dataclass(frozen=True)
class Framing:
    """For a picture that will be read. One without is a thumbnail, and names no hexes."""

    around: Collection[int] = ()
    """The hexes to close in on. With none, the whole board."""
    caption: Sequence[str] = ()
    """A sentence, and then smaller ones."""
    photos: Mapping[str, str] = field(default_factory=dict)
    """Of miniatures: a data URL for each id."""


def draw_step(
    ruleset: AnyRuleset,
    position: AnyPosition,
    step: Json,
    notes: Sequence[str] = (),
    photos: Mapping[str, str] | None = None,
) -> str:
    source = f"{capitalised(words)}." if (words := credit(step)) else ""
    caption = [step["text"], " ".join([source, *step.get("reasons", ())]), *notes]
    options = [option["at"] for option in step.get("question", {}).get("options", ()) if option["at"]]
    marks = [*step.get("marks", ()), WrittenMark(kind="outline", tone="option", hexes=options)]
    return draw_position(ruleset, position, marks, Framing(caption=caption, photos=photos or {}))


def draw_position(
    ruleset: AnyRuleset,
    position: AnyPosition,
    marks: Sequence[WrittenMark] = (),
    framing: Framing | None = None,
) -> str:
    board, caption = ruleset.visible_board(position), framing.caption if framing else ()
    grid, marks = board.grid, [*write_marks(ruleset.display.marks(position), position), *marks]
    left, top, right, bottom = _box(grid, framing.around if framing else ())
    places = [
        at for at in range(grid.size) if board.exists(at) and _is_near(grid, at, left, top, right, bottom)
    ]
    tokens = {token.id: token for token in ruleset.tokens(position)}
    painter = PiecePainter(grid, ruleset.glyphs, framing.photos if framing else {})
    ghosts = [painter.ghost(tokens[it["unit"]], it["hexes"][0]) for it in marks if it.get("unit") in tokens]
    marks = [mark for mark in marks if mark.get("unit") not in tokens]
    covered = {token.at for token in tokens.values()}
    named = [at for at in places if grid.name(at) not in covered] if framing else []
    if caption and (spare := _NARROWEST_CAPTION - (right - left)) > 0:
        left, right = left - spare / 2, right + spare / 2
    cards, foot = draw_cards(ruleset.display.off_board(position) if framing else (), left, right, bottom)
    lines = list(_wrapped(caption, right - left))
    height = foot - top + sum(1.45 * size for _, size in lines) + (lines[0][1] if lines else 0)
    x, y, wide, high = (round(number) for number in (left, top, right - left, height))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {wide} {high}" {_STYLE}>',
            f"<title>{as_text(position.title)}</title><desc>{CREDIT}</desc>{PORTRAIT_CLIP}",
            f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="#f6f4ef"/>'
            if caption or cards
            else "",
            *draw_ground(board, places, ruleset.glyphs, named),
            *draw_marks(grid, marks, ON_THE_GROUND),
            *map(painter.marker, ruleset.markers(position)),
            *draw_marks(grid, marks, BELOW_TOKENS),
            *ghosts,
            *map(painter.token, tokens.values()),
            *draw_marks(grid, marks, ABOVE_TOKENS),
            *cards,
            *_caption(lines, (left + right) / 2, foot),
            label((x + wide / 2, y + high - 6), CREDIT, 8, "#5c6370") if caption else "",
            "</svg>\n",
        ]
    )


def _box(grid: Grid, around: Collection[int]) -> tuple[float, float, float, float]:
    places = {near for at in around for near in (at, *grid.neighbours[at])} or range(grid.size)
    xs, ys = zip(*(centre(grid, place) for place in places), strict=True)
    return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN


def _is_near(grid: Grid, place: int, left: float, top: float, right: float, bottom: float) -> bool:
    x, y = centre(grid, place)
    return left - HEX_RADIUS < x < right + HEX_RADIUS and top - HEX_RADIUS < y < bottom + HEX_RADIUS


def _wrapped(caption: Sequence[str], width: float) -> Iterator[tuple[str, float]]:
    """Each line and its size, which grows with the board."""
    for index, paragraph in enumerate(caption):
        size = round(max(20, width / 45) * (0.72 if index else 1), 1)
        yield from ((line, size) for line in textwrap.wrap(paragraph.strip(), int(width / size / 0.58)))


def _caption(lines: Sequence[tuple[str, float]], middle: float, top: float) -> Iterator[str]:
    for text, size in lines:
        yield label((middle, top + 0.8 * size), text, size, INK if size == lines[0][1] else "#5c6370")
        top += 1.45 * size
