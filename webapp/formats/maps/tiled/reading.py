"""Reads a Tiled hex map: what lies on each hex, layer on layer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from webapp.engine.model.position import MOST_UNITS
from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.maps.imported_map import (
    Cell,
    CellType,
    ImportedMap,
    MapLayer,
    MapObject,
    MapOptions,
    check_variety,
    extent,
    layout_of,
)
from webapp.formats.maps.tiled.layer_data import check_size, tiles_of
from webapp.formats.maps.tiled.layers import FlatLayer, flattened, paths_named
from webapp.formats.maps.tiled.linked_files import FindFile, LinkedFiles
from webapp.formats.maps.tiled.model import TiledMap
from webapp.formats.maps.tiled.naming import cell_type, layer_terrain, names_of
from webapp.formats.maps.tiled.objects import ObjectReader, WholeObject
from webapp.formats.maps.tiled.pixels import PixelGrid
from webapp.formats.maps.tiled.tilesets import Tilesets
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters

_MOST_OBJECTS = 5 * MOST_UNITS
_MOST_EDGE_TESTS = 2_000_000


def read_tiled(tiled: TiledMap, find: FindFile, options: MapOptions) -> ImportedMap:
    layers = flattened(tiled.layers)
    placed = [one for layer in layers for one in layer.own.objects]
    if len(placed) > _MOST_OBJECTS:
        raise Unreadable(f"the map has {len(placed)} objects; the limit is {_MOST_OBJECTS}")
    check_size(layer.own for layer in layers)
    left_out = paths_named(layers, options.without_layers)
    files = LinkedFiles(find, [*(one.source for one in tiled.tilesets), *(one.template for one in placed)])
    pile = _Pile(tiled, [layer for layer in layers if layer.path not in left_out], files, options)
    pile.lay_tiles()
    objects = tuple(pile.lay_objects())
    return ImportedMap(
        {
            cell: tuple(dict.fromkeys(key for _, key in sorted(laid, key=lambda it: it[0])[::-1]))
            for cell, laid in pile.laid.items()
        },
        pile.cell_types,
        layout_of(tiled.staggeraxis == "x", tiled.staggerindex == "odd"),
        layouts=(),
        notes=tuple(files.notes),
        objects=objects,
        layers=tuple(MapLayer(it.path, it.is_hidden, it.path in left_out) for it in reversed(layers)),
        missing_files=tuple(files.missing),
    )


class _Pile:
    """The layers laid over each other. The lowest that shows tiles says where the hexes are."""

    def __init__(
        self, tiled: TiledMap, layers: Sequence[FlatLayer], files: LinkedFiles, options: MapOptions
    ) -> None:
        self.laid: dict[Cell, list[tuple[int, str]]] = defaultdict(list)
        """Keys of cell types, each with the height of its layer."""
        self.cell_types: dict[str, CellType] = {}
        self._layers, self._legend, self._grid = layers, options.legend, PixelGrid(tiled)
        self._tilesets = Tilesets(tiled.tilesets, files)
        self._object_reader = ObjectReader(self._tilesets, files, options.legend)
        self._lowest: FlatLayer | None = None
        self._has_named_layer = False
        self._edge_tests = 0

    def lay_tiles(self) -> None:
        """A hidden layer counts only where no other has a tile."""
        for height, layer in enumerate(self._layers):
            if not layer.is_hidden:
                self._lay(height, layer, set())
        shown = set(self.laid)
        for height, layer in enumerate(self._layers):
            if layer.is_hidden:
                self._lay(height, layer, shown)
        if not self.laid:
            raise Unreadable("the map has no hexes: no tile layer has a tile")

    def _lay(self, height: int, layer: FlatLayer, covered: set[Cell]) -> None:
        if not (tiles := tiles_of(layer.own)):
            return
        self._lowest = self._lowest or layer
        tiles = self._grid.moved(tiles, layer.offset - self._lowest.offset)
        if covered:
            tiles = {cell: number for cell, number in tiles.items() if cell not in covered}
        check_variety(len(numbers := set(tiles.values())))
        from_layer, entries = layer_terrain(layer, self._legend, self._has_named_layer), {}
        self._has_named_layer |= bool(from_layer)
        for number in sorted(numbers):
            tile = self._tilesets.tile(number)
            kind = cell_type(tile, names_of(tile, self._legend), from_layer, self._legend)
            entries[number] = height, self.cell_types.setdefault(kind.key, kind).key
        check_variety(len(self.cell_types))
        for cell, number in tiles.items():
            self.laid[cell].append(entries[number])
        if len(self.laid) > LONGEST_SIDE**2:
            extent(self.laid)  # Refuses it before more is laid.

    def lay_objects(self) -> Iterator[MapObject]:
        """Lays those that are terrain, and yields the others."""
        columns, rows = extent(self.laid)
        origin = self._lowest.offset if self._lowest else 0
        for height, layer in enumerate(self._layers):
            for found in self._object_reader.objects_of(layer, layer.offset - origin):
                cells = self._cells_under(found, columns, rows) if self._grid.has_size else []
                if found.terrain and cells and not found.is_hidden:
                    kind = CellType(found.terrain.casefold(), found.terrain, found.terrain)
                    self.cell_types.setdefault(kind.key, kind)
                    for cell in cells:
                        self.laid[cell].append((height, kind.key))
                elif found.label:
                    names = (f"{column_letters(x - columns.start)}{y - rows.start + 1}" for x, y in cells)
                    yield MapObject(
                        found.label, next(names, None), found.side, found.properties, found.is_hidden
                    )

    def _cells_under(self, found: WholeObject, columns: range, rows: range) -> list[Cell]:
        """Those whose centres an area of terrain covers, or else the one under the object's middle."""
        grid, shape, covered = self._grid, found.shape, []
        if found.terrain and found.is_area:
            xs, ys = zip(*map(grid.cell_at, shape.corners), strict=True)
            columns = range(max(min(xs) - 1, columns.start), min(max(xs) + 2, columns.stop))
            rows = range(max(min(ys) - 1, rows.start), min(max(ys) + 2, rows.stop))
            self._edge_tests += len(columns) * len(rows) * len(shape.corners)
            if self._edge_tests > _MOST_EDGE_TESTS:
                raise Unreadable(
                    "the shapes that lay terrain are too many or too large; leave their layer out"
                )
            covered = [cell for cell in product(columns, rows) if shape.holds(grid.centre(cell))]
        return [cell for cell in covered or [grid.cell_at(shape.middle)] if cell in self.laid]
