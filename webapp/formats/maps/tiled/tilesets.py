"""What a Tiled map's tilesets say about each tile."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from webapp.engine.model.fields import LONGEST_NAME
from webapp.formats.maps.tiled.layer_data import TILE_BITS
from webapp.formats.maps.tiled.linked_files import LinkedFiles, path_from_map
from webapp.formats.maps.tiled.model import Named, Tileset, TilesetTile, check_tileset
from webapp.words import printable


@dataclass(frozen=True)
class Tile:
    own: TilesetTile
    tileset: Tileset
    colours: Sequence[str] = ()
    """What it is mostly painted with, in each Terrain Set."""

    @property
    def properties(self) -> dict[str, str]:
        return self.own.properties or self.tileset.tileproperties.get(self.own.id, {})

    @property
    def picture(self) -> str:
        """The name of its own image, if its tileset is a collection of them."""
        return printable(re.split(r"[/\\]", self.own.image[-LONGEST_NAME:])[-1].rpartition(".")[0]).strip()

    @property
    def size(self) -> complex:
        own, tileset = self.own, self.tileset
        return complex(own.imagewidth or tileset.tilewidth, own.imageheight or tileset.tileheight)


class Tilesets:
    def __init__(self, listed: Iterable[Tileset], files: LinkedFiles, written_in: str = "") -> None:
        self._sets = []
        seen: Counter[str] = Counter()
        for reference in sorted(listed, key=lambda tileset: tileset.firstgid):
            tileset = _from_file(reference, files, written_in) if reference.source else reference
            seen[name := tileset.name or f"tileset {reference.firstgid}"] += 1
            name = f"{name} ({seen[name]})" if seen[name] > 1 else name
            tileset = tileset.model_copy(update={"firstgid": reference.firstgid, "name": name})
            self._sets.append((tileset, {tile.id: tile for tile in tileset.tiles}, _colours(tileset)))

    def tile(self, gid: int) -> Tile:
        number = gid & TILE_BITS
        for tileset, tiles, colours in reversed(self._sets):
            if (index := number - tileset.firstgid) >= 0:
                return Tile(tiles.get(index) or TilesetTile(id=index), tileset, colours.get(index, ()))
        return Tile(TilesetTile(id=number), Tileset(name="tile"))


def _from_file(reference: Tileset, files: LinkedFiles, written_in: str) -> Tileset:
    path = path_from_map(reference.source, written_in)
    stand_in = Tileset(name=posixpath.splitext(posixpath.basename(path))[0])
    return files.read(path, "tileset", check_tileset, "its tiles have no names") or stand_in


def _colours(tileset: Tileset) -> dict[int, list[str]]:
    colours: dict[int, list[str]] = defaultdict(list)
    for tile in tileset.tiles:
        colours[tile.id] += _commonest(tileset.terrains, tile.terrain)
    for terrain_set in tileset.wangsets:
        for painted in terrain_set.wangtiles:
            colours[painted.tileid] += _commonest(terrain_set.colors, [one - 1 for one in painted.wangid])
    return colours


def _commonest(colours: Sequence[Named], indexes: Iterable[int]) -> Iterator[str]:
    """Those that tie are joined by "and"."""
    if counts := Counter(colours[index].name for index in indexes if 0 <= index < len(colours)):
        yield " and ".join(sorted(name for name in counts if counts[name] == max(counts.values())))
