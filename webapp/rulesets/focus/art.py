"""Traps, hazards and ice, and the monster at the heart of an area."""

from webapp.engine.display.art import TOKEN_SHAPES, Glyph

GLYPHS: dict[str, Glyph] = {
    "spikes": {"path": "m-18 15v-4l6-17 6 17 6-21 6 21 6-17 6 17v4z", "filled": True},
    "flame": {
        "path": "m1-13c1 8 12 12 12 21a13 11 0 0 1-26 0c0-4 2-7 5-10c0 4 2 5 3 6c0-7 1-13 6-17z",
        "filled": True,
    },
    "frost": {"path": "m0-11v30m-13-22.5l26 15m0-15l-26 15m9-21l4 4 4-4m-8 27l4-4 4 4", "filled": False},
    "monster": {"path": TOKEN_SHAPES["enemy"], "filled": True},
}
