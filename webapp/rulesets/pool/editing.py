"""Pool in the editor."""

from collections.abc import Callable, Sequence
from itertools import product

from webapp.engine.editing import Editing, Shelf, Wording, usual_kinds
from webapp.engine.fields import Json
from webapp.engine.position import Unit
from webapp.rulesets.pool.keys import LEVELS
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
}


def _chip(*faces: tuple[int, str]) -> Json:
    return {"count": 4, "faces": [{"level": level, "name": name, "hp": level + 1} for level, name in faces]}


def _faces(battle: Battle) -> Sequence[Unit]:
    return [face for chip in battle.chips for face in chip.faces]


def _of_faces(chip: Json, key: str) -> set[str]:
    return {face[key] for face in chip["faces"] if face.get(key)}


def _successors(old: Sequence[Json], new: Sequence[Json]) -> dict[int, int]:
    """A chip has no id, and a roster may change, drop and reorder many at once. Numbers count from 1."""
    likenesses: list[Callable[[Json, Json], object]] = [
        lambda one, other: one == other,
        lambda one, other: _of_faces(one, "id") == _of_faces(other, "id"),
        lambda one, other: _of_faces(one, "name") == _of_faces(other, "name"),
        lambda one, other: _of_faces(one, "name") & _of_faces(other, "name"),
    ]
    found = {n: n for n, (one, other) in enumerate(zip(old, new, strict=False), 1) if one == other}
    free = {n: chip for n, chip in enumerate(new, 1) if n not in found}
    for is_like, (number, chip) in product(likenesses, enumerate(old, 1)):
        if number not in found and (heir := next((n for n in free if is_like(chip, free[n])), None)):
            found[number] = heir
            del free[heir]
    renamed = (n for n in range(1, len(old) + 1) if n not in found and n in free)
    return found | {n: n for n in renamed if len(old) == len(new)}


def _follow_chips(before: Json, after: Json) -> None:
    successors = _successors(before["chips"], after.get("chips", []))
    if successors == {n: n for n in range(1, len(before["chips"]) + 1)}:
        return
    was = {unit["id"]: unit for unit in before["units"]}
    links = [(was.get(unit["id"], {}), unit, "chip") for unit in after["units"]]
    links.append((before.get("deployment", {}), after.get("deployment", {}), "drawn"))
    for old, new, key in links:
        new.pop(key, None)
        if chip := successors.get(old.get(key, 0)):
            new[key] = chip


def _tidy(before: Json, after: Json) -> None:
    _follow_chips(before, after)
    for tile in after["tiles"]:
        if not tile.get("enemy_hexes"):
            tile.pop("enemy_hexes", None)


_LOW, _HIGH = _chip((1, "Rat"), (5, "Wolf")), _chip((10, "Bear"), (20, "Drake"))

EDITING: Editing[Battle] = Editing(
    starter={"kinds": usual_kinds()[:1], "chips": [_LOW, _HIGH], "pool": {"xp": 6, "adventurers": 2}},
    shelves=(
        Shelf(
            "Chips",
            ("chips",),
            "chip",
            {"New chip, levels 1 and 5": _LOW, "New chip, levels 10 and 20": _HIGH},
        ),
        Shelf("Numbered hexes", ("pool", "numbered"), "numbered hex", is_marker=True, glyph="disc"),
        Shelf("Tiles", ("tiles",), "tile", is_marker=True, glyph="archway"),
        Shelf("Objectives", ("pool", "objectives"), "objective", is_marker=True, glyph="banner"),
        Shelf("Special hexes", ("pool", "special"), "special group", is_marker=True, glyph="star"),
        Shelf("The encounter", ("pool",)),
    ),
    kept=("chip", "filled"),
    idle_keys=lambda entry: _FOR_ENEMIES if entry.get("side") == "player" else (),
    wordings=lambda _battle: _WORDINGS,
    more_kinds=_faces,
    tidy=_tidy,
)
