"""Pool in the editor."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Json, Unit, kinds
from webapp.mechanics import editing_from
from webapp.rulesets.pool.chip_edits import relink
from webapp.rulesets.pool.fields import LEVELS
from webapp.rulesets.pool.model import Battle

_CHOICES = {"level": {level: str(level) for level in sorted(LEVELS)}}


def _templates(battle: Battle) -> Sequence[Unit]:
    """They go by their kinds, which stay when a face is renamed or its chip is moved."""
    named = (unit for unit in battle.pool.objectives if unit.at not in battle.hidden)
    faces = (face for chip in battle.chips for face in chip.faces)
    return [replace(unit, id=kinds.kind_id(unit), kind=None, at=None) for unit in (*faces, *named)]


def _tidy(before: Json, after: Json) -> None:
    relink(before, after)
    for tile in after["tiles"]:
        if not tile.get("enemy_hexes"):
            tile.pop("enemy_hexes", None)


EDITING = editing_from(__package__, lambda _: _CHOICES, more_kinds=_templates, tidy=_tidy)
