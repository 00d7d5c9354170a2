"""Reads a Tiled hex map, cropped to its tiles."""

from collections import Counter
from collections.abc import Iterator, Mapping

from webapp.engine.model.fields import Side
from webapp.engine.model.position import MOST_UNITS
from webapp.formats.maps.imported_map import CellType, ImportedMap, MapObject, check_extent, check_variety
from webapp.formats.maps.tiled_files import Layer, TiledMap
from webapp.formats.maps.tiled_layers import TILE_BITS, Cell, flattened, top_tiles
from webapp.formats.maps.tiled_objects import cell_at, middle_of
from webapp.formats.maps.tilesets import Tilesets
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import Layout, column_letters

_SIDES: Mapping[str, Side] = {"player": "player", "hero": "player", "enemy": "enemy", "monster": "enemy"}


def read_tiled(tiled: TiledMap, files: Mapping[str, bytes]) -> ImportedMap:
    layers = list(flattened(tiled.layers))
    if (objects := sum(len(layer.objects) for layer in layers)) > 5 * MOST_UNITS:
        raise Unreadable(f"the map has {objects} objects; the limit is {5 * MOST_UNITS}")
    tiles = top_tiles(layers)
    if not tiles:
        raise Unreadable("the map has no hexes: no tile layer has a tile")
    columns, rows = (range(min(along), max(along) + 1) for along in zip(*tiles, strict=True))
    check_extent(len(columns), len(rows))
    check_variety(len(numbers := set(tiles.values())))
    tilesets = Tilesets(tiled.tilesets, files)
    names = {number: tilesets.name_of(number) for number in sorted(numbers)}
    keys = {cell: names[number].key for cell, number in tiles.items()}
    by_key = {name.key: name for name in names.values()}
    corner = (columns.start, rows.start)
    return ImportedMap(
        _layout(tiled, corner),
        tuple(tuple(keys.get((column, row)) for column in columns) for row in rows),
        tuple(
            CellType(key, by_key[key].label, count, by_key[key].name)
            for key, count in sorted(Counter(keys.values()).items(), key=lambda pair: (-pair[1], pair[0]))
        ),
        tuple(_objects(tiled, layers, tilesets, tiles, corner)),
        tuple(tilesets.notes),
    )


def _layout(tiled: TiledMap, corner: Cell) -> Layout:
    """Cropping by an odd number along the stagger axis swaps odd and even."""
    is_flat = tiled.staggeraxis == "x"
    is_odd = (tiled.staggerindex == "odd") == (corner[0 if is_flat else 1] % 2 == 0)
    if is_flat:
        return "odd-q" if is_odd else "even-q"
    return "odd-r" if is_odd else "even-r"


def _objects(
    tiled: TiledMap, layers: list[Layer], tilesets: Tilesets, tiles: Mapping[Cell, int], corner: Cell
) -> Iterator[MapObject]:
    first_tiles = next(layer for layer in layers if layer.chunks or layer.data is not None)
    for layer in layers:
        for placed in layer.objects:
            category = placed.category or (
                tilesets.name_of(placed.gid & TILE_BITS).name if placed.gid else ""
            )
            if not (placed.name or category):
                continue
            x, y = middle_of(placed)
            cell = cell_at(
                tiled, x + layer.offsetx - first_tiles.offsetx, y + layer.offsety - first_tiles.offsety
            )
            at = (
                f"{column_letters(cell[0] - corner[0])}{cell[1] - corner[1] + 1}"
                if cell and cell in tiles
                else None
            )
            yield MapObject(placed.name, category, at, _SIDES.get(category.casefold()))
