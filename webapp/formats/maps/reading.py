"""Tells the kinds of map apart. Nothing here opens a file."""

from collections.abc import Mapping
from types import MappingProxyType

from webapp.formats.maps.grids import read_grid
from webapp.formats.maps.sketch import Sketch
from webapp.formats.maps.tiled import sketch_of
from webapp.formats.maps.tiled_files import TiledMap, parse_map
from webapp.formats.scenario import BadScenario
from webapp.formats.sheets import decode_sheet
from webapp.formats.syntax import Unreadable, decode

_TILED_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj")


def read_map(data: bytes, file_name: str, tilesets: Mapping[str, bytes] = MappingProxyType({})) -> Sketch:
    """`tilesets` are the files that a Tiled map names, by base name. Raises `BadScenario`."""
    try:
        tiled = _tiled_map(data, file_name)
        return sketch_of(tiled, tilesets) if tiled else read_grid(decode_sheet(data))
    except Unreadable as error:
        raise BadScenario.unreadable(file_name, error) from None


def tileset_files(data: bytes, file_name: str) -> list[str]:
    """The paths of the tilesets that a map keeps in other files, as it writes them."""
    try:
        tiled = _tiled_map(data, file_name)
    except Unreadable as error:
        raise BadScenario.unreadable(file_name, error) from None
    return [tileset.source for tileset in tiled.tilesets if tileset.source] if tiled else []


def _tiled_map(data: bytes, file_name: str) -> TiledMap | None:
    start = data[:200].translate(None, b"\0\xef\xbb\xbf\xfe\xff \t\r\n")  # Whatever the encoding.
    if file_name.lower().endswith(_TILED_ENDINGS) or start.startswith((b"<?xml", b"<map", b"<!", b'{"')):
        return parse_map(decode(data, "a Tiled map is XML or JSON"))
    return None
