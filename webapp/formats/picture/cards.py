"""Pieces that are on no hex, laid out as cards under the board."""

from collections.abc import Sequence

from webapp.engine.display.views import EntryGroup
from webapp.engine.display.widgets import Entry
from webapp.formats.picture.shapes import INK, SIDE_COLOURS, label

_WIDTH, _HEIGHT, _GAP, _TITLE = 170, 44, 8, 26


def draw_cards(
    groups: Sequence[EntryGroup], left: float, right: float, top: float
) -> tuple[list[str], float]:
    """Each group under its title, in as many rows as it takes, and where the last row ends."""
    middle, width = (left + right) / 2, min(_WIDTH, right - left - _GAP)
    across, drawn = max(1, int((right - left) // (width + _GAP))), []
    for group in groups:
        drawn.append(_fitted((middle, top + _TITLE / 2), group.title, 15, right - left, INK))
        top += _TITLE
        for first in range(0, len(group.entries), across):
            row = group.entries[first : first + across]
            for index, entry in enumerate(row):
                drawn.append(_card(entry, middle + (index - (len(row) - 1) / 2) * (width + _GAP), top, width))
            top += _HEIGHT + _GAP
    return drawn, top


def _card(entry: Entry, middle: float, top: float, width: float) -> str:
    edge = "#f2b632" if entry.tone == "acting" else "#fff"
    return (
        f'<rect x="{middle - width / 2:.1f}" y="{top:.1f}" width="{width:.1f}" height="{_HEIGHT}" rx="7"'
        f' fill="{SIDE_COLOURS["enemy"]}" stroke="{edge}" stroke-width="3"/>'
        + _fitted((middle, top + 15), entry.label, 14, width, "#fff")
        + _fitted((middle, top + 32), entry.status, 12, width, "#fff")
    )


def _fitted(point: tuple[float, float], text: str, size: float, width: float, colour: str) -> str:
    return label(point, text, round(min(size, (width - _GAP) / 0.58 / max(1, len(text))), 1), colour)
