"""Pool in the editor."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Editing, Json, Section, Unit, Wording, kinds, usual_kinds
from webapp.rulesets.pool.chip_edits import relink
from webapp.rulesets.pool.fields import LEVELS
from webapp.rulesets.pool.model import Battle

_FOR_ENEMIES = ("level", "type", "dice", "targets", "priority", "objective")
_WORDINGS = {
    "level": Wording(choices={level: str(level) for level in sorted(LEVELS)}),
    "type": Wording(hint="Like beast or undead."),
    "targets": Wording(hint="A number, or all."),
    "priority": Wording("Goes for the"),
    "count": Wording("Copies"),
    "xp": Wording("XP"),
    "ep": Wording("EP of its own"),
    "require": Wording("Required enemies"),
    "scale": Wording("Challenge scale", "For each party size, the highest level of each enemy in turn."),
    "entry": Wording(hint="Where the party comes in."),
    "enemy_hexes": Wording(hint="With none, enemies may deploy on all of it."),
    "fill_shortfall": Wording("Any chip will do once no match is left"),
    "shuffle": Wording("Draw at random"),
    "aside": Wording("Set aside"),
    "chip": Wording("Drawn from chip"),
    "filled": Wording("Has had its enemies"),
    "placed": Wording("Named pieces deployed"),
    "purse": Wording("Enemy pool"),
    "left": Wording("EP left"),
    "total": Wording("EP at first"),
    "deployment": Wording("Deployment under way"),
    "stage": Wording("Groups of hexes done"),
    "is_funded": Wording("Has its EP"),
    "used": Wording("Hexes done"),
    "held": Wording("EP kept for later"),
    "drawn": Wording("Chip in hand"),
}


def _chip(*faces: tuple[int, str]) -> Json:
    return {"count": 4, "faces": [{"level": level, "name": name, "hp": level + 1} for level, name in faces]}


def _fresh(chip: Json) -> Json:
    """Its faces get ids of their own, so that changing them leaves the other chips alone."""
    return chip | {"faces": [face | {"id": ""} for face in chip["faces"]]}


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


_LOW, _HIGH = _chip((1, "Rat"), (5, "Wolf")), _chip((10, "Bear"), (20, "Drake"))

EDITING: Editing[Battle] = Editing(
    starter={"kinds": usual_kinds()[:1], "chips": [_LOW, _HIGH], "pool": {"xp": 6, "adventurers": 2}},
    sections=(
        Section(
            "Chips",
            ("chips",),
            "chip",
            {"New chip, levels 1 and 5": _fresh(_LOW), "New chip, levels 10 and 20": _fresh(_HIGH)},
        ),
        Section("Numbered hexes", ("pool", "numbered"), "numbered hex", is_marker=True, glyph="disc"),
        Section("Tiles", ("tiles",), "tile", is_marker=True, glyph="archway"),
        Section("Objectives", ("pool", "objectives"), "objective", is_marker=True, glyph="banner"),
        Section("Special hexes", ("pool", "special"), "special group", is_marker=True, glyph="star"),
        Section("The encounter", ("pool",)),
    ),
    kept=("chip", "filled"),
    idle_keys=lambda entry: _FOR_ENEMIES if entry.get("side") == "player" else (),
    wordings=lambda _battle: _WORDINGS,
    more_kinds=_templates,
    tidy=_tidy,
)
