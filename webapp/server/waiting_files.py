"""Maps and rosters that were opened in the lobby. The new table's editor shows each before it is used."""

import base64
from collections.abc import Iterator, Sequence

from webapp.editor.roster_preview import looks_like_a_roster
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats import maps
from webapp.formats.model_files import reading_file
from webapp.formats.sheets import Sheet, read_sheets
from webapp.formats.syntax import LARGEST_FILE
from webapp.formats.uploads import Upload

TEXT_SHEET_ENDINGS = (".csv", ".tsv", ".txt")
_MOST_FILES = 30
_LARGEST = 2 * LARGEST_FILE


def is_tiled_map(file: Upload) -> bool:
    return file.ending in (".tmx", ".tmj") or (file.ending == ".json" and file.has_key("orientation"))


def sheets_of(data: bytes, file_name: str) -> list[Sheet]:
    with reading_file(file_name):
        return read_sheets(data, file_name)


def waiting_files(files: Sequence[Upload], everything: Sequence[Upload]) -> Json:
    """For the page: the `files` themselves, and the `parts` of them that could each be imported."""
    has_map = any(map(is_tiled_map, files))
    linked = [it for it in everything if has_map and it.ending in maps.LINKED_ENDINGS and _may_be_linked(it)]
    if len(files) > _MOST_FILES or sum(len(it.data) for it in (*files, *linked)) > _LARGEST:
        limit = f"{_MOST_FILES} maps and spreadsheets, and {_LARGEST // 1_000_000} MB of them"
        raise Refusal(f"That is too much to open at once. The limit is {limit}.")
    return {
        "parts": [part for file in files for part in _parts(file, linked)],
        "files": {it.path: base64.b64encode(it.data).decode() for it in (*files, *linked)},
    }


def _may_be_linked(file: Upload) -> bool:
    return file.ending != ".json" or not any(map(file.has_key, ("orientation", "ruleset", "game")))


def _parts(file: Upload, linked: Sequence[Upload]) -> Iterator[Json]:
    if is_tiled_map(file):
        maps.read_map(file.data, file.path)  # To refuse it now, if it is no hex map.
        yield {
            "file": file.name,
            "paths": [it.path for it in (file, *linked)],
            "sheet": None,
            "is_roster": False,
            "is_map": True,
        }
        return
    for sheet in sheets_of(file.data, file.path):
        yield {
            "file": file.name,
            "paths": [file.path],
            "sheet": sheet.name,
            "is_roster": (is_roster := looks_like_a_roster(sheet)),
            "is_map": not is_roster and any(sum(map(bool, row.cells)) > 1 for row in sheet.rows),
        }
