"""A Tiled map's objects, with all that they have from their templates, tiles and layers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from webapp.engine.model.fields import Side
from webapp.formats.maps.imported_map import Legend
from webapp.formats.maps.terrain_names import is_only_terrain, is_vague
from webapp.formats.maps.tiled.layers import FlatLayer
from webapp.formats.maps.tiled.linked_files import LinkedFiles, path_from_map
from webapp.formats.maps.tiled.model import TiledObject, check_template
from webapp.formats.maps.tiled.naming import names_of, stated_terrain
from webapp.formats.maps.tiled.pixels import Shape
from webapp.formats.maps.tiled.tilesets import Tile, Tilesets
from webapp.formats.spelling import folded

_SIDES: Mapping[str, Side] = {
    **dict.fromkeys(("player", "players", "hero", "heroes", "character", "characters"), "player"),
    **dict.fromkeys(("enemy", "enemies", "monster", "monsters"), "enemy"),
}
_SIDE_PROPERTIES = ("side", "team")


@dataclass(frozen=True)
class WholeObject:
    label: str
    shape: Shape
    is_hidden: bool
    side: Side | None
    terrain: str
    """The name of the terrain that it lays, if it does."""
    is_area: bool
    properties: Mapping[str, str]


class ObjectReader:
    def __init__(self, tilesets: Tilesets, files: LinkedFiles, legend: Legend) -> None:
        self._tilesets, self._files, self._legend = tilesets, files, legend
        self._template = cache(self._read_template)

    def objects_of(self, layer: FlatLayer, offset: complex) -> Iterator[WholeObject]:
        for placed in layer.own.objects:
            tile = self._tilesets.tile(placed.gid) if placed.gid else None
            if placed.template:
                template, template_tile = self._template(path_from_map(placed.template))
                own = {key: getattr(placed, key) for key in placed.model_fields_set}
                own["properties"] = template.properties | placed.properties
                placed, tile = template.model_copy(update=own), tile or template_tile
            yield self._whole(placed, tile, layer, offset)

    def _read_template(self, path: str) -> tuple[TiledObject, Tile | None]:
        template = self._files.read(path, "template", check_template, "its objects lack what it gives them")
        if not template:
            return TiledObject(), None
        if not (template.tileset and template.object.gid):
            return template.object, None
        return template.object, Tilesets([template.tileset], self._files, path).tile(template.object.gid)

    def _whole(
        self, placed: TiledObject, tile: Tile | None, layer: FlatLayer, offset: complex
    ) -> WholeObject:
        properties = (tile.properties if tile else {}) | placed.properties
        tile_names = [tile.own.category, *names_of(tile, self._legend)] if tile else []
        names = list(filter(None, [placed.category, *tile_names]))
        side_keys = [
            key for key in properties if folded(key) in _SIDE_PROPERTIES and _side([properties[key]])
        ]
        side = None if placed.text else _side([*map(properties.pop, side_keys), *names, *layer.names])
        terrain = "" if side or placed.text or placed.polyline else self._terrain(properties, names, layer)
        return WholeObject(
            placed.name or next(iter(names), side or ""),
            _tile_shape(placed, tile, offset) if tile else Shape(placed, offset),
            layer.is_hidden or not placed.visible,
            side,
            terrain,
            tile is None,
            properties,
        )

    def _terrain(self, properties: Mapping[str, str], names: list[str], layer: FlatLayer) -> str:
        """An object's own name is only a label: a place called Forest need not be one."""
        plain = [
            it for it in (*names, *layer.names) if is_only_terrain(it, self._legend) and not is_vague(it)
        ]
        return next(iter([*stated_terrain(properties), *plain, *stated_terrain(layer.own.properties)]), "")


def _side(words: Iterable[str]) -> Side | None:
    return next((_SIDES[folded(word)] for word in words if folded(word) in _SIDES), None)


def _tile_shape(placed: TiledObject, tile: Tile, offset: complex) -> Shape:
    """Its tileset says which point of it is placed, and may have it drawn a little way off."""
    width, height = placed.width or tile.size.real, placed.height or tile.size.imag
    alignment, nudge = tile.tileset.objectalignment, tile.tileset.tileoffset
    alignment = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    top_left = complex(
        nudge.x * (width / tile.size.real if tile.size.real else 1) - across * width,
        nudge.y * (height / tile.size.imag if tile.size.imag else 1) - down * height,
    )
    return Shape(placed.model_copy(update={"width": width, "height": height}), offset, top_left)
