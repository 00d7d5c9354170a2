"""What each tile of a Tiled map is called."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PureWindowsPath
from typing import NamedTuple

from webapp.engine.model.fields import LONGEST_NAME
from webapp.formats.maps.tiled_files import (
    Tileset,
    TilesetTile,
    check_tileset,
    count_elements,
    parse_xml_or_json,
)
from webapp.formats.syntax import LARGEST_FILE, Unreadable, decode
from webapp.words import printable

_NAMING_PROPERTIES = ("terrain", "type", "kind", "name")
_MOST_ELEMENTS = 60_000


class TileName(NamedTuple):
    key: str
    label: str
    name: str


def base_name(path: str) -> str:
    """With either kind of slash."""
    return PureWindowsPath(path).name


class Tilesets:
    def __init__(self, listed: Iterable[Tileset], files: Mapping[str, bytes]) -> None:
        self.notes: list[str] = []
        self._files = {base_name(name).casefold(): data for name, data in files.items()}
        self._bytes_read = self._elements_read = 0
        latest_first = sorted(listed, key=lambda tileset: -tileset.firstgid)
        whole = [self._from_file(tileset) if tileset.source else tileset for tileset in latest_first]
        self._sets = [(tileset, {tile.id: tile for tile in tileset.tiles}) for tileset in whole]

    def _from_file(self, reference: Tileset) -> Tileset:
        name = printable(base_name(reference.source))[-LONGEST_NAME:]
        if (data := self._files.get(base_name(reference.source).casefold())) is None:
            self.notes.append(f'The tileset "{name}" is not at hand, so its tiles have no names.')
            return Tileset(firstgid=reference.firstgid, name=PureWindowsPath(name).stem)
        try:
            text = decode(data, "a tileset is XML or JSON")
            self._spend(text)
            tileset = check_tileset(parse_xml_or_json(text, name))
            return tileset.model_copy(update={"firstgid": reference.firstgid})
        except Unreadable as error:
            line = f", line {error.line}" if error.line else ""
            raise Unreadable(f'its tileset "{name}"{line}: {error}') from None

    def _spend(self, text: str) -> None:
        self._bytes_read += len(text)
        self._elements_read += count_elements(text)
        if self._bytes_read > LARGEST_FILE or self._elements_read > _MOST_ELEMENTS:
            raise Unreadable("the tilesets are too large, taken together")

    def name_of(self, number: int) -> TileName:
        for tileset, tiles in self._sets:
            if (index := number - tileset.firstgid) >= 0:
                if index in tiles and (name := _name_of(tiles[index])):
                    return TileName(name.casefold(), name, name)
                home = tileset.name or f"tileset {tileset.firstgid}"
                return TileName(f"{home}:{index}", f"tile {index} of {home}", "")
        return TileName(f"tile:{number}", f"tile {number}", "")


def _name_of(tile: TilesetTile) -> str:
    """Its class, or else a property that names it, or else its own picture."""
    properties = {found.name.casefold(): found.value for found in tile.properties}
    named = (properties[key] for key in _NAMING_PROPERTIES if properties.get(key))
    picture = re.split(r"[/\\]", tile.image[-LONGEST_NAME:])[-1].rpartition(".")[0]
    return tile.category or next(named, printable(picture).strip())
