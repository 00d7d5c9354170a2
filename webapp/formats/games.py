"""Reads a game file, or the copy of one that a scenario holds."""

import re

from webapp.engine.model.errors import Fault
from webapp.formats.model_files import BadFile, check_model
from webapp.gamefiles.compiling import compiled
from webapp.gamefiles.model import GameFile


def is_game_file_name(name: object) -> bool:
    """A plain name, which on no system leads out of the scenario's folder."""
    return isinstance(name, str) and bool(re.fullmatch(r"(?i)[^/\\:\x00-\x1f]{1,75}\.(toml|json)", name))


def check_game(document: object) -> GameFile:
    """Raises `BadFile`."""
    if not isinstance(document, dict):
        raise BadFile.of_faults({}, [Fault((), "should be a table that holds a whole game file")])
    return check_model(document, GameFile, lambda file: compiled(file).faults)
