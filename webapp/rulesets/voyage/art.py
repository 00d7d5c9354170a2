"""The sea's terrain, and the shapes of its ships, dice and cards."""

from collections.abc import Mapping

from webapp.engine import art, terrain
from webapp.engine.display.widgets import Face
from webapp.hexes.board import Terrain
from webapp.rulesets.voyage.model import PORT, FaceName

TERRAIN: Mapping[str, Terrain] = {
    **terrain.STANDARD_TERRAIN,
    terrain.OPEN: Terrain("sea", "#bcdbe6"),
    "L": Terrain("land", "#cdc592", "hills", enter="none", blocks_sight=True),
    PORT: Terrain("port", "#f0d9a8", "anchor"),
    "S": Terrain("storm", "#939db8", "storm", blocks_sight=True),
}
_FACE_COLOURS: Mapping[FaceName, str] = {"move": "#1d6fb0", "damage": "#bb3a27", "omen": "#6a3fc4"}


def die_face(name: FaceName, spent_on: str = "") -> Face:
    return Face(name, name, _FACE_COLOURS[name], spent_on)


def _solid(path: str) -> art.Glyph:
    return {"path": path, "filled": True}


GLYPHS: Mapping[str, art.Glyph] = {
    "hills": _solid("m-20 14q8-22 14-22t11 13q4-8 7-8t9 17z"),
    "anchor": {
        "path": "m0-6a4 4 0 1 1 .1 0m-.1 0v24m-7-18h14m-21 7q2 11 14 11t14-11m-31 3l3-4 4 3m23 1l-3-4-4 3",
        "filled": False,
    },
    "storm": _solid("m-11 5a7 7 0 0 1-1-14a10 10 0 0 1 19-2a8 8 0 1 1 4 16z m9 2h8l-4 6h5l-11 11 3-8h-5z"),
    "compass": _solid("m0-20l5 15 15 5-15 5-5 15-5-15-15-5 15-5z"),
    "move": _solid("m0-18l16 15v9l-16-13-16 13v-9z m0 16l13 12v9l-13-11-13 11v-9z"),
    "damage": _solid("m0-19l4.5 10 10.5-5-4 10.5 9 5.5-11 3 2 12-9-7-7 9-2-11-12 1 8-9-7-9 12 1z"),
    "omen": _solid("m-20 0q20-25 40 0q-20 25-40 0z m20-9a9 9 0 1 0 .1 0z m0 3q4 6 0 12q-4-6 0-12z"),
    "heart": _solid("m0 17c-26-17-19-33-9-33q6 0 9 6q3-6 9-6c10 0 17 16-9 33z"),
    "die": _solid(
        "m-11-16h22q5 0 5 5v22q0 5-5 5h-22q-5 0-5-5v-22q0-5 5-5z"
        "m3 5a3 3 0 1 0 .1 0z m8 8a3 3 0 1 0 .1 0z m8 8a3 3 0 1 0 .1 0z"
    ),
    "chest": _solid("m-17-3q0-12 10-12h14q10 0 10 12z m0 3h13v5h8v-5h13v15h-34z"),
    "flag": _solid("m-13-17h3v2h25l-7 8 7 8h-25v17h-3z"),
    "galleon": _solid(
        "m-19 7h9l2 2h19l9-4-6 12h-28z m19-26h1l7 2-7 2v23h-1z m-1 5q-3 10 0 20h-13q3-13 13-20z"
        "m4 1q12 6 11 18h-11q3-9 0-18z"
    ),
    "tentacles": _solid(
        "m-5 19c-3-12 8-17 6-26c-1-5-8-5-7 0c-6-5 0-13 7-11c14 5 2 22 6 37z"
        "m-11 0c2-7-5-10-4-17c1-5 7-6 8-2c-4 0-4 4-2 7c3 4 6 7 6 12z"
        "m26 0c-1-7 6-9 6-13c0-2-3-3-4-1c0-6 8-5 8 1c0 5-4 8-4 13z"
    ),
}
