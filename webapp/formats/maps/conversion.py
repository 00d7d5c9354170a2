"""From an imported map, and the terrain assigned to its cell types, to a board or a whole scenario."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.position import FORMAT
from webapp.engine.model.terrain import OPEN, BoardTable
from webapp.formats.maps.imported_map import ImportedMap, MapObject
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario, check_document
from webapp.gamefiles.model import GameFile
from webapp.hexes.board import NO_HEX
from webapp.hexes.grid import Layout
from webapp.words import printable

Assignment = Mapping[str, str | None]
"""A terrain symbol for each cell type's key. One that has none is open ground."""


@dataclass(frozen=True)
class Conversion:
    scenario: Scenario
    left_out: list[str]
    """A line on each object that did not become a unit."""


def board_table(imported: ImportedMap, assignment: Assignment, layout: Layout | None = None) -> Json:
    """A scenario's `board`. `layout` counts only for a map that has none."""
    rows = ((NO_HEX if key is None else assignment.get(key) or OPEN for key in row) for row in imported.cells)
    return {
        "layout": imported.layout or layout or BoardTable.layout,
        "map": "".join(" ".join(row) + "\n" for row in rows),
    }


def scenario_from(
    imported: ImportedMap, board: Json, ruleset_name: str, title: str = "", game: GameFile | None = None
) -> Conversion:
    """Objects become units as far as the ruleset accepts them with only a name, a side and a hex."""
    document = {"format": FORMAT, "ruleset": ruleset_name, "title": _as_name(title), "board": board}
    unit_objects = [placed for placed in imported.objects if placed.side and placed.at]
    left_out = [_left_out(placed) for placed in imported.objects if not (placed.side and placed.at)]
    while True:
        try:
            return Conversion(check_document({**document, "units": _units(unit_objects)}, game), left_out)
        except BadFile as error:
            faults = [fault for fault in error.faults if fault.path[:1] == ("units",) and len(fault.path) > 2]
            if not faults:
                raise
        causes = {fault.path[1]: f"{fault.path[2]}: {fault.cause}" for fault in reversed(faults)}
        left_out += [
            _left_out(placed, causes[index]) for index, placed in enumerate(unit_objects) if index in causes
        ]
        unit_objects = [placed for index, placed in enumerate(unit_objects) if index not in causes]


def _as_name(text: str) -> str:
    return printable(text)[:LONGEST_NAME]


def _units(unit_objects: list[MapObject]) -> list[Json]:
    ids = IdMaker()
    return [
        {"id": ids.make(placed.label), "name": placed.name, "side": placed.side, "at": placed.at}
        for placed in unit_objects
    ]


def _left_out(placed: MapObject, cause: str = "") -> str:
    place = f"on {placed.at}" if placed.at else "on no hex"
    return f'"{placed.label}" {place}' + (f" ({cause})" if cause else "")
