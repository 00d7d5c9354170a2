"""The shapes drawn on the board, as SVG paths in a hex whose corners are 40 from its centre.

Every command is relative, so that a shape can be put anywhere, and many merged into one path.
"""

from typing import Literal

from typing_extensions import TypedDict

from webapp.engine.display.game_icons import GLYPH_PATHS

HEX_RADIUS = 40

Shade = Literal["white", "gray", "black"]


class Glyph(TypedDict):
    path: str
    filled: bool


GLYPHS: dict[str, Glyph] = {
    **{name: {"path": path, "filled": True} for name, path in GLYPH_PATHS.items()},
    "trees": {
        "path": "m-9-9l7 11h-3.5l5.5 9h-7.5v4h-3v-4h-7.5l5.5-9h-3.5z"
        "m19 2l6.5 10h-3l5 9h-7v4h-3v-4h-7l5-9h-3z",
        "filled": True,
    },
    "ridge": {"path": "m-18 12l10-17 7 11m-2-3l9-12 12 21m-26 2h8", "filled": False},
    "house": {"path": "m0-12l15 13h-4v14h-7.5v-9h-7v9h-7.5v-14h-4z", "filled": True},
    "waves": {"path": "m-16-2q4-5 8 0t8 0t8 0t8 0m-32 11q4-5 8 0t8 0t8 0t8 0", "filled": False},
    "barricade": {"path": "m-16-7l13 21m0-21l-13 21m19-21l13 21m0-21l-13 21m-23-10.5h40", "filled": False},
    "boulder": {"path": "m-17 14l2-13 9-10 11 2 6 9 3 12z m27-17l6 1 5 9-1 7h-4l-2-11z", "filled": True},
    "mist": {"path": "m-16-6h22m6 0h5m-30 8h6m6 0h19m-34 8h17m6 0h8", "filled": False},
    "speckles": {"path": "m-12-2h4m8-4h4m6 7h4m-20 7h4m9 5h4m-24 0h3", "filled": False},
    "pointer": {"path": "m0-16l14 28h-28z", "filled": True},
    "disc": {"path": "m-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0z", "filled": True},
    "closed-door": {
        "path": "m-15 19v-21a15 15 0 0 1 14-15v36zm16 0v-36a15 15 0 0 1 14 15v21z"
        "m-5-15a2 2 0 1 0-4 0a2 2 0 1 0 4 0zm8 0a2 2 0 1 1 4 0a2 2 0 1 1-4 0z",
        "filled": True,
    },
    "open-door": {
        "path": "m-14 18v-20a14 14 0 0 1 28 0v20m-28 0l9-4v-22l-6-3m-8 29h5m28 0h5",
        "filled": False,
    },
    "player-hull": {
        "path": "m0-38c13 11 22 24 22 40c0 15-7 24-22 24s-22-9-22-24c0-16 9-29 22-40z",
        "filled": True,
    },
    "enemy-hull": {"path": "m0-39l23 29-5 35h-36l-5-35z", "filled": True},
    "tower": {
        "path": "m-15-19h7v5h4.5v-5h7v5h4.5v-5h7v11l-3 3 2 22h-9v-9a5 5 0 0 0-10 0v9h-9l2-22-3-3z",
        "filled": True,
    },
}

TOKEN_SHAPES = {
    "player": "m-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0z",
    "enemy": "m0-30l25 8v20c0 15-11 26-25 32c-14-6-25-17-25-32v-20z",
}
TOKEN_PARTS = {
    "wings": "m-20-11l-14-7 1 15 11 11zm40 0l14-7-1 15-11 11z",
    "boss": "m0-36l7 10 11-5 1 12 12 1-5 11 10 7-10 7 5 11-12 1-1 12-11-5-7 10-7-10-11 5-1-12-12-1 5-11-10-7"
    " 10-7-5-11 12-1 1-12 11 5z",
}
"""These go behind the shape."""
