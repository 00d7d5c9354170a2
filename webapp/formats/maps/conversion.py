"""From an imported map, and the terrain assigned to its cell types, to a board or a whole scenario."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.position import FORMAT
from webapp.engine.model.terrain import OPEN
from webapp.formats.maps.imported_map import ImportedMap, Stack
from webapp.formats.maps.units import units_from
from webapp.formats.scenario import Scenario, check_document
from webapp.gamefiles.model import GameFile
from webapp.hexes.board import NO_HEX
from webapp.rulesets import ruleset_for
from webapp.words import printable

Assignment = Mapping[str, str | None]
"""A terrain symbol for each cell type's key. One that has none shows what lies under it, or else is open."""


@dataclass(frozen=True)
class Conversion:
    scenario: Scenario
    left_out: list[str]
    """A line on each object that did not become a unit, and on properties that a unit did not take."""


def board_table(imported: ImportedMap, assignment: Assignment) -> Json:
    """A scenario's `board`."""

    def symbol(stack: Stack) -> str:
        return next(filter(None, map(assignment.get, stack)), OPEN) if stack else NO_HEX

    return {
        "layout": imported.layout,
        "map": "".join(" ".join(map(symbol, row)) + "\n" for row in imported.rows),
    }


def shown_counts(imported: ImportedMap, assignment: Assignment) -> Counter[str]:
    """By key, the hexes on which no terrain lies over a cell type."""
    counts: Counter[str] = Counter()
    for stack, hexes in Counter(imported.stacks.values()).items():
        for key in stack:
            counts[key] += hexes
            if assignment.get(key):
                break
    return counts


def scenario_from(
    imported: ImportedMap, board: Json, ruleset_name: str, title: str = "", game: GameFile | None = None
) -> Conversion:
    document = {
        "format": FORMAT,
        "ruleset": ruleset_name,
        "title": printable(title)[:LONGEST_NAME],
        "board": board,
    }
    if any(placed.side == "enemy" for placed in imported.objects):  # They may need a squad to be in.
        document |= ruleset_for(document | {"game": game}).editing.starter
    units, left_out = units_from(imported.objects, document, game)
    return Conversion(check_document(document | {"units": units}, game), left_out)
