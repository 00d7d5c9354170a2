"""Of the many places where Tiled lets a tile be named, the one that tells its terrain."""

from collections.abc import Collection, Mapping, Sequence

from webapp.formats.maps.imported_map import CellType, Legend
from webapp.formats.maps.terrain_names import FILLER_WORDS, guess_symbol, is_only_terrain, is_vague
from webapp.formats.maps.tiled.layers import FlatLayer
from webapp.formats.maps.tiled.tilesets import Tile
from webapp.formats.spelling import folded

_TERRAIN_PROPERTIES = ("terrain", "terraintype", "biome")
_KIND_PROPERTIES = ("type", "kind", "tiletype")


def stated_terrain(properties: Mapping[str, str]) -> list[str]:
    """A class may hold numbers too, such as a cost."""
    return _values(properties, _TERRAIN_PROPERTIES)


def _values(properties: Mapping[str, str], keys: Collection[str]) -> list[str]:
    return [
        value
        for path, value in properties.items()
        if any(folded(part) in keys for part in path.split("."))
        and ("." not in path or not (value[-1].isdigit() or value in ("true", "false")))
    ]


def names_of(tile: Tile, legend: Legend) -> list[str]:
    """The most telling first."""
    properties, category = tile.properties, tile.own.category
    names = [
        *_values(properties, _KIND_PROPERTIES),
        "" if category.casefold() in FILLER_WORDS else category,
        *tile.colours,
        *_values(properties, ["name"]),
        *(key for key, value in properties.items() if value == "true" and is_only_terrain(key, legend)),
        tile.picture,
    ]
    by_use = sorted(filter(None, names), key=lambda name: (not guess_symbol(name, legend), is_vague(name)))
    return [*stated_terrain(properties), *by_use]


def layer_terrain(layer: FlatLayer, legend: Legend, is_over_named: bool) -> str:
    """What a layer says that its tiles are. "Ground" says something only over a layer like "Water"."""
    plain = (name for name in layer.names if is_only_terrain(name, legend))
    named = (name for name in plain if is_over_named or not is_vague(name))
    return next(iter(stated_terrain(layer.own.properties)), "") or next(named, "")


def cell_type(tile: Tile, names: Sequence[str], from_layer: str, legend: Legend) -> CellType:
    """Tiles of one name are one type. The layer speaks for a tile whose own name does not tell."""
    place, name = f"{tile.tileset.name}:{tile.own.id}", names[0] if names else ""
    key, label = name.casefold() or place, name or f"tile {tile.own.id} of {tile.tileset.name}"
    if from_layer and not guess_symbol(name, legend):
        label = name or f"tile {tile.own.id}"
        return CellType(
            f"{key} on {from_layer.casefold()}", f"{label} on {from_layer}", from_layer, (key, from_layer)
        )
    return CellType(key, label, name, tuple(names[1:]))
