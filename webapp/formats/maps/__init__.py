"""Maps made elsewhere: Tiled's hex maps, and grids from a spreadsheet."""

from webapp.formats.maps.conversion import Conversion, board_table, scenario_from
from webapp.formats.maps.imported_map import CellType, ImportedMap, MapObject
from webapp.formats.maps.reading import read_map, tileset_files
from webapp.formats.maps.terrain_names import guess_terrain, likely_terrain, terrain_symbol

__all__ = [
    "CellType",
    "Conversion",
    "ImportedMap",
    "MapObject",
    "board_table",
    "guess_terrain",
    "likely_terrain",
    "read_map",
    "scenario_from",
    "terrain_symbol",
    "tileset_files",
]
