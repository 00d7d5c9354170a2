"""Tells the kinds of map apart. Nothing here opens a file."""

from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType

from webapp.formats.maps.grids import read_grid
from webapp.formats.maps.imported_map import ImportedMap
from webapp.formats.maps.tiled import read_tiled
from webapp.formats.maps.tiled_files import TiledMap, check_map, parse_xml_or_json
from webapp.formats.model_files import BadFile
from webapp.formats.sheets import decode_sheet
from webapp.formats.syntax import BadSyntax, Unreadable, decode, parse_toml, parse_with

_TILED_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj")


def read_map(
    data: bytes, file_name: str, tilesets: Mapping[str, bytes] = MappingProxyType({})
) -> ImportedMap:
    """`tilesets` are the files that a Tiled map names, by base name. Raises `BadFile`."""
    try:
        tiled = _tiled_map(data, file_name)
        return read_tiled(tiled, tilesets) if tiled else read_grid(decode_sheet(data))
    except Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None


def tileset_files(data: bytes, file_name: str) -> list[str]:
    """The paths of the tilesets that a map keeps in other files, as it writes them."""
    try:
        tiled = _tiled_map(data, file_name)
    except Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None
    return [tileset.source for tileset in tiled.tilesets if tileset.source] if tiled else []


def _tiled_map(data: bytes, file_name: str) -> TiledMap | None:
    """None for a grid, which is whatever has another ending and is not XML, JSON or TOML."""
    if file_name.lower().endswith(_TILED_ENDINGS):
        return check_map(parse_xml_or_json(decode(data, "a Tiled map is XML or JSON"), file_name))
    text = decode_sheet(data)
    with suppress(BadSyntax):
        return check_map(parse_xml_or_json(text, file_name))
    with suppress(BadSyntax):
        if document := parse_with(text, [parse_toml]):  # A grid that starts with rock is a comment.
            return check_map(document)
    return None
