"""Tells the kinds of map apart, by a file's ending and its parsed content. Nothing here opens a file."""

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from webapp.engine.model.fields import Json
from webapp.formats.maps.entries import Row, is_typed, sheet_entries, typed_entries
from webapp.formats.maps.grids.reading import GridSource, read_grid
from webapp.formats.maps.hex_lists import find_columns, read_list
from webapp.formats.maps.imported_map import ImportedMap, MapOptions
from webapp.formats.maps.text_mapper import is_text_mapper, read_text_mapper
from webapp.formats.maps.tiled.linked_files import FindFile, path_from_map
from webapp.formats.maps.tiled.model import check_map, parse_xml_or_json
from webapp.formats.maps.tiled.reading import read_tiled
from webapp.formats.model_files import BadFile
from webapp.formats.sheets import Sheet, decode_sheet, is_workbook, read_sheets, sheet_named, text_rows
from webapp.formats.syntax import BadSyntax, Unreadable, parse_toml, parse_with

LINKED_ENDINGS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
"""Of the files that a Tiled map may name."""
_TILED_ENDINGS = (".tmx", ".tmj", ".world", *LINKED_ENDINGS)
_MOST_SHEETS_TRIED = 10


def read_map(
    data: bytes, file_name: str, find: FindFile = lambda _path: None, options: MapOptions | None = None
) -> ImportedMap:
    """`find` gives the tilesets and templates that a Tiled map names. Raises `BadFile`."""
    options = options or MapOptions()
    try:
        text = "" if is_workbook(file_name) else decode_sheet(data)
        if text and (document := _document(text, file_name)) is not None:
            return read_tiled(check_map(document), find, options)
        if file_name.lower().endswith(".board"):
            raise Unreadable("this is not a grid of terrain, but a MegaMek board")
        if options.without_layers:
            raise Unreadable("only a Tiled map has layers to leave out")
        return _read_text(text, options) if text else _read_workbook(read_sheets(data, file_name), options)
    except Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None


def read_map_among(files: Mapping[str, bytes], options: MapOptions) -> tuple[str, ImportedMap]:
    """The one map in files that were chosen together, with its name. Missing files get paths like theirs."""
    path, *others = [name for name in files if not _is_linked(name, files[name])] or list(files)[:1]
    if others:
        raise BadFile([f"{path} and {others[0]} are both maps; choose one, with any tilesets that it names"])
    by_path = {path_from_map(name).casefold(): data for name, data in files.items()}
    name = posixpath.basename(path_from_map(path))
    imported = read_map(
        files[path], name, lambda it: by_path.get(path_from_map(it, path).casefold()), options
    )
    missing = tuple(path_from_map(it, path) for it in imported.missing_files)
    return name, replace(imported, missing_files=missing)


def _is_linked(name: str, data: bytes) -> bool:
    """A tileset's picture may well be chosen with it."""
    if (ending := posixpath.splitext(name)[1].lower()) in (".json", ".xml"):
        with suppress(Unreadable):
            return "orientation" not in parse_xml_or_json(decode_sheet(data), name)
    return ending in (*LINKED_ENDINGS, ".png", ".jpg", ".jpeg", ".tiled-project", ".tiled-session")


def _document(text: str, file_name: str) -> Json | None:
    """None for a sheet or typed text, which is whatever has another ending and is not XML, JSON or TOML."""
    if file_name.lower().endswith(_TILED_ENDINGS):
        return parse_xml_or_json(text, file_name)
    with suppress(BadSyntax):
        return parse_xml_or_json(text, file_name)
    with suppress(BadSyntax):
        return parse_with(text, [parse_toml]) or None  # A grid that starts with rock is a comment.
    return None


def _read_workbook(sheets: Sequence[Sheet], options: MapOptions) -> ImportedMap:
    """Unless a sheet is chosen, the first that is a map."""
    faults = []
    for sheet in [sheet_named(sheets, options.sheet)] if options.sheet else sheets[:_MOST_SHEETS_TRIED]:
        try:
            rows, source = partial(sheet_entries, sheet.rows, ()), GridSource(True, merged=sheet.merged)
            imported = _read_rows(rows, source, options)
            return replace(imported, sheet=sheet.name, sheets=tuple(it.name for it in sheets))
        except Unreadable as error:
            faults.append(f'sheet "{sheet.name}": {error}')
    raise Unreadable("; ".join(faults))


def _read_text(text: str, options: MapOptions) -> ImportedMap:
    if options.sheet:
        raise Unreadable("only a workbook has sheets to choose from")
    lines = text.split("\n")
    if is_text_mapper(lines):
        return read_text_mapper(lines, options)
    if is_typed(rows := text_rows(text)):
        return _read_rows(partial(typed_entries, lines), GridSource(has_columns=False), options)
    empty = [number for number, line in enumerate(lines, 1) if not line.strip(" ")]
    return _read_rows(partial(sheet_entries, rows, lines), GridSource(True, empty), options)


def _read_rows(rows: Callable[[], Iterator[Row]], source: GridSource, options: MapOptions) -> ImportedMap:
    if columns := find_columns(list(islice(rows(), 60)), not source.has_columns, options.legend):
        return read_list(rows(), columns, not source.has_columns, options)
    return read_grid(rows(), source, options)
