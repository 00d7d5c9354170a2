"""The shapes drawn on the board, as SVG paths in a hex whose corners are 40 from its centre.

Every command is relative, so that a shape can be put anywhere, and many merged into one path.
"""

from typing import Literal

from typing_extensions import TypedDict

HEX_RADIUS = 40

Shade = Literal["white", "gray", "black"]


class Glyph(TypedDict):
    path: str
    filled: bool


GLYPHS: dict[str, Glyph] = {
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
    "player-hull": {
        "path": "m0-38c10 11 17 24 17 39c0 13-5 20-17 20s-17-7-17-20c0-15 7-28 17-39z",
        "filled": True,
    },
    "enemy-hull": {"path": "m0-39l18 30-4 29h-28l-4-29z", "filled": True},
    "tower": {
        "path": "m-15-19h7v5h4.5v-5h7v5h4.5v-5h7v11l-3 3 2 22h-9v-9a5 5 0 0 0-10 0v9h-9l2-22-3-3z",
        "filled": True,
    },
}

TOKEN_SHAPES = {
    "player": "m-21 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0z",
    "enemy": "m0-23l20 7v15c0 12-9 20-20 25c-11-5-20-13-20-25v-15z",
}
