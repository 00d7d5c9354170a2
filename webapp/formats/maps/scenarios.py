"""From a sketch, and the terrain assigned to its kinds, to a board or a whole scenario."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.position import FORMAT
from webapp.engine.model.terrain import OPEN, BoardTable
from webapp.formats.maps.sketch import Sketch, Thing
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario, check_document
from webapp.hexes.board import NO_HEX
from webapp.hexes.grid import Layout
from webapp.words import printable

Assignment = Mapping[str, str | None]
"""A terrain symbol for each kind's key. A kind that has none is open ground."""


@dataclass(frozen=True)
class Conversion:
    scenario: Scenario
    left_out: list[str]
    """A line on each object that did not become a unit."""


def board_table(sketch: Sketch, assignment: Assignment, layout: Layout | None = None) -> Json:
    """A scenario's `board`. `layout` counts only for a sketch that has none."""
    rows = ((NO_HEX if key is None else assignment.get(key) or OPEN for key in row) for row in sketch.cells)
    return {
        "layout": sketch.layout or layout or BoardTable.layout,
        "map": "".join(" ".join(row) + "\n" for row in rows),
    }


def scenario_from(sketch: Sketch, board: Json, ruleset_name: str, title: str = "") -> Conversion:
    """Objects become units as far as the ruleset accepts them with only a name, a side and a hex."""
    document = {"format": FORMAT, "ruleset": ruleset_name, "title": _as_name(title), "board": board}
    pieces = [thing for thing in sketch.things if thing.side and thing.at]
    left_out = [_left_out(thing) for thing in sketch.things if not (thing.side and thing.at)]
    while True:
        try:
            return Conversion(check_document({**document, "units": _units(pieces)}), left_out)
        except BadFile as error:
            faults = [fault for fault in error.faults if fault.path[:1] == ("units",) and len(fault.path) > 2]
            if not faults:
                raise
        causes = {fault.path[1]: f"{fault.path[2]}: {fault.cause}" for fault in reversed(faults)}
        left_out += [_left_out(thing, causes[index]) for index, thing in enumerate(pieces) if index in causes]
        pieces = [thing for index, thing in enumerate(pieces) if index not in causes]


def _as_name(text: str) -> str:
    return printable(text)[:LONGEST_NAME]


def _units(pieces: list[Thing]) -> list[Json]:
    ids = IdMaker()
    return [
        {"id": ids.make(thing.label), "name": thing.name, "side": thing.side, "at": thing.at}
        for thing in pieces
    ]


def _left_out(thing: Thing, cause: str = "") -> str:
    place = f"on {thing.at}" if thing.at else "on no hex"
    return f'"{thing.label}" {place}' + (f" ({cause})" if cause else "")
