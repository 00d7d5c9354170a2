"""The sea's terrain, and the faces of its dice."""

from collections.abc import Mapping

from webapp.engine import terrain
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
