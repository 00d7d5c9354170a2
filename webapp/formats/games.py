"""Reads a game file, or the copy of one that a scenario holds."""

import re
from pathlib import PureWindowsPath

from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.formats.model_files import BadFile, ParsedFile, check_model, with_header_tidied
from webapp.formats.spelling import folded
from webapp.gamefiles.compiling import compiled
from webapp.gamefiles.model import GameFile
from webapp.words import printable

_VERSION = 1
_SCENARIO_KEYS = {"ruleset", "board", "units"}


def is_game_file_name(name: object) -> bool:
    """A plain name, which on no system leads out of the scenario's folder."""
    return isinstance(name, str) and bool(re.fullmatch(r"(?i)[^/\\:\x00-\x1f]{1,75}\.(toml|json)", name))


def game_file_name(path: str) -> str:
    """What a scenario calls the game that came from this file."""
    file = PureWindowsPath(printable(path))
    return file.name.strip() if is_game_file_name(file.name) else "game.toml"


def is_game(document: Json) -> bool:
    """Rather than a scenario, however faulty either is."""
    keys = set(map(folded, document))
    return not keys & _SCENARIO_KEYS and bool(keys & {"game", "traits"})


def read_game(file: ParsedFile) -> GameFile:
    return file.checked(check_game)


def check_game(document: object) -> GameFile:
    """Raises `BadFile`."""
    if not isinstance(document, dict):
        raise BadFile.of_faults({}, [Fault((), "should be a table that holds a whole game file")])
    document = with_header_tidied(document, "game")
    if fault := _header_fault(document):
        raise BadFile.of_faults(document, [fault])
    return check_model(document, GameFile, lambda file: compiled(file).faults)


def _header_fault(document: Json) -> Fault | None:
    keys = {folded(key): value for key, value in document.items()}
    if {"ruleset", "board"} <= keys.keys():
        return Fault((), "this is a scenario, not a game file")
    if type(version := keys.get("game")) is int and version > _VERSION:
        return Fault(("game",), f"version {version} needs a newer Hexplain; this one reads {_VERSION}")
    if type(version) is not int or version != _VERSION:
        found = "is missing" if version is None else f"is {version!r}"
        return Fault(("game",), f"{found}; a game file begins with game = {_VERSION}")
    return None
