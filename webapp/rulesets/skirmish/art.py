"""Domes, adventures and loot."""

from webapp.engine.display.art import Glyph

GLYPHS: dict[str, Glyph] = {
    "dome": {
        "path": "m-26 16a26 30 0 0 1 52 0zm12 0a14 30 0 0 1 28 0m-14 0v-30m-23 16h46",
        "filled": False,
    },
    "banner": {"path": "m-15-17h30v36l-15-9-15 9z", "filled": True},
    "purse": {"path": "m-8-18h16l-3 8c10 5 14 13 13 20c-1 10-35 10-36 0c-1-7 3-15 13-20z", "filled": True},
}
