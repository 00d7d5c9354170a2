"""Maps made elsewhere: Tiled's hex maps, grids from a spreadsheet, and lists of hexes."""

from webapp.formats.maps.conversion import Conversion, board_table, scenario_from, shown_counts
from webapp.formats.maps.imported_map import CellType, ImportedMap, MapOptions
from webapp.formats.maps.reading import LINKED_ENDINGS, read_map, read_map_among
from webapp.formats.maps.terrain_names import guess_terrain, likely_terrain, terrain_symbol
from webapp.formats.maps.units import units_from

__all__ = [
    "LINKED_ENDINGS",
    "CellType",
    "Conversion",
    "ImportedMap",
    "MapOptions",
    "board_table",
    "guess_terrain",
    "likely_terrain",
    "read_map",
    "read_map_among",
    "scenario_from",
    "shown_counts",
    "terrain_symbol",
    "units_from",
]
