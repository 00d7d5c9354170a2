"""Reads a scenario file into a position, or says everything that is wrong with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from webapp.engine.corrections.adding import kind_faults
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.styling import style_faults
from webapp.engine.model.errors import Fault, KeyPath, suggest
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import with_kinds
from webapp.engine.model.position import FORMAT, MOST_UNITS, AnyPosition
from webapp.engine.model.terrain import LONGEST_SIDE, build_board
from webapp.formats import spelling, syntax
from webapp.formats.fault_locations import value_at
from webapp.formats.games import check_game, is_game, is_game_file_name, read_game
from webapp.formats.held_photos import PHOTOS_KEY, read_photos
from webapp.formats.model_files import BadFile, ParsedFile, parse_file, parse_path, with_header_tidied
from webapp.formats.model_schema import schema_of
from webapp.formats.off_board_limit import off_board_faults
from webapp.formats.validation import FaultCollector
from webapp.gamefiles.model import GameFile
from webapp.rulesets import ruleset_for, ruleset_names

_LOOKALIKES = {
    "orientation": "this is a Tiled map; open it in the lobby, with Open a file, or use hexplain convert",
    "mapTileData": "this is from Virtual Gloomhaven Board; open it in the lobby, or use hexplain convert",
    "hexplain_table": "this is an exported table; open it in the lobby, with Open a file",
}
"""Other JSON that Hexplain reads, by a key that gives it away."""
_KEEP_TOGETHER = "keep it in the scenario’s folder, and in the lobby choose both files together"


@dataclass(frozen=True)
class Scenario:
    ruleset: AnyRuleset
    position: AnyPosition
    photos: Mapping[str, bytes] = field(default_factory=dict)
    """Those that its file held, by id."""


def load_scenario(path: Path) -> Scenario:
    return scenario_beside_its_game(parse_path(path))


def read_scenario(data: bytes, file_name: str) -> Scenario:
    """It opens no file, so the scenario must hold any game that is not built in."""
    return parse_file(data, file_name).checked(check_document)


def scenario_beside_its_game(file: ParsedFile) -> Scenario:
    """For a file that was read from the disk, and so is named by its path."""
    if (path := game_path(file)) and path.is_file():
        return scenario_with_game(file, read_game(parse_path(path)))
    return file.checked(check_document)


def game_path(file: ParsedFile) -> Path | None:
    """Where its game file would be. A scenario that holds its game needs none."""
    header = _with_header_respelled(file.document, [])
    is_needed = is_game_file_name(header.get("ruleset")) and "game" not in header
    return Path(file.name).with_name(header["ruleset"]) if is_needed else None


def scenario_with_game(file: ParsedFile, game: GameFile) -> Scenario:
    return file.checked(lambda document: check_document(document, game))


def check_document(document: Json, game: GameFile | None = None) -> Scenario:
    """Checks plain data, which it leaves unchanged, and sets the position up. `game` is the one it names."""
    faults: list[Fault] = []
    document = _with_header_respelled(document, faults) | ({"game": game} if game else {})
    if fatal := _header_faults(document) or _size_faults(document):
        raise BadFile.of_faults(document, faults + fatal)
    if "game" in document and not game:
        document = document | {"game": _held_game(document, faults)}
    photos = read_photos(document.pop(PHOTOS_KEY, {}), faults)
    ruleset = ruleset_for(document)
    schema = schema_of(ruleset.position_type)
    document = spelling.respell(document, schema, faults)
    if fatal := off_board_faults(document, schema):
        raise BadFile.of_faults(document, faults + fatal)
    position, found = _check_names_loosely(ruleset, document)
    if position is None or faults or found:
        raise BadFile.of_faults(document, faults + found, position)
    return Scenario(ruleset, with_kinds(ruleset.set_up(position)), photos)


def _held_game(document: Json, faults: list[Fault]) -> GameFile:
    """The rest of the scenario means nothing until its game is sound."""
    try:
        return check_game(document["game"])
    except BadFile as error:
        placed = [replace(fault, path=("game", *fault.path)) for fault in error.faults]
        raise BadFile.of_faults(document, faults + placed) from None


def _check(ruleset: AnyRuleset, document: Json) -> tuple[AnyPosition | None, list[Fault]]:
    terrain = FaultCollector({key: document[key] for key in ("board", "terrain") if key in document})
    landscape = terrain.validate(ruleset.landscape_type)
    if landscape and (faults := _map_size_faults(landscape.board.map)):
        return None, terrain.faults + faults
    board, board_faults = build_board(landscape, ruleset.terrain) if landscape else (None, [])
    terrain.add(board_faults)
    if board is None:
        return None, terrain.faults
    rest = FaultCollector({**document, "board": {}, "terrain": terrain.document.get("terrain", {})})
    if position := rest.validate(ruleset.position_type, context=board):
        rest.add([*ruleset.faults(position), *kind_faults(ruleset, position), *style_faults(position)])
    return position, terrain.faults + rest.faults


def _check_names_loosely(ruleset: AnyRuleset, document: Json) -> tuple[AnyPosition | None, list[Fault]]:
    """Tries other spellings of each name that is not found: the file's own, then a built-in one's.

    Only the ruleset knows what a name may refer to, such as its traits, so its faults are the test.
    """
    position, faults = _check(ruleset, document)
    unfound = {fault.path: fault for fault in faults if fault.missing}
    if not unfound:
        return position, faults
    own = spelling.OwnNames(document, schema_of(ruleset.position_type))
    for spell in (own.own_spelling, own.built_in_spelling):
        tries = {
            fault.path: spell(unfound[fault.path].missing or "") for fault in faults if fault.path in unfound
        }
        if [path for path, name in tries.items() if name and _rename(document, path, name)]:
            position, faults = _check(ruleset, document)
    return position, [unfound.get(fault.path, fault) if fault.missing else fault for fault in faults]


def _rename(document: Json, path: KeyPath, name: str) -> bool:
    given = value_at(document, path)
    if not isinstance(given, str) or given == name:
        return False
    value_at(document, path[:-1])[path[-1]] = name
    return True


def _with_header_respelled(document: Json, faults: list[Fault]) -> Json:
    document = spelling.with_keys_respelled(
        with_header_tidied(document, "format"), ("format", "ruleset", "game", "units", PHOTOS_KEY), faults
    )
    if isinstance(name := document.get("ruleset"), str):
        return {**document, "ruleset": spelling.spelled_as(name.strip(), ruleset_names())}
    return document


def _header_faults(document: Json) -> list[Fault]:
    faults = []
    version = document.get("format")
    if version is None and (key := next((key for key in _LOOKALIKES if key in document), None)):
        return [Fault((), _LOOKALIKES[key])]
    if is_game(document):
        return [
            Fault((), 'this is a game file; a scenario plays it by naming it, as in ruleset = "mine.toml"')
        ]
    if type(version) is int and version > FORMAT:
        faults.append(
            Fault(("format",), f"format {version} needs a newer Hexplain; this one reads format {FORMAT}")
        )
    elif type(version) is not int or version != FORMAT:
        found = "is missing" if version is None else f"is {version!r}"
        faults.append(Fault(("format",), f"{found}; it should be {FORMAT}"))
    if problem := _ruleset_problem(document.get("ruleset"), "game" in document):
        faults.append(Fault(("ruleset",), problem))
    return faults


def _ruleset_problem(name: object, holds_game: bool) -> str | None:
    if is_game_file_name(name):
        return None if holds_game else f'the game file "{name}" was not found; {_KEEP_TOGETHER}'
    if holds_game:
        return 'should be a file name like "mine.toml", since the scenario comes with a game of its own'
    if name in ruleset_names():
        return None
    if isinstance(name, str) and re.search(r"[/\\]", name):
        return 'a game file must lie beside the scenario; give its name alone, like "mine.toml"'
    problem = "is missing" if name is None else f'unknown ruleset "{name}"'
    return problem + suggest(str(name or "")[:80], ruleset_names())


def _size_faults(document: Json) -> list[Fault]:
    """Found before anything is checked unit by unit, which would take long."""
    try:
        syntax.check_depth(document)
    except syntax.Unreadable as error:
        return [Fault((), str(error))]
    if isinstance(units := document.get("units"), list) and len(units) > MOST_UNITS:
        return [Fault(("units",), f"there are {len(units)} units; the limit is {MOST_UNITS}")]
    return []


def _map_size_faults(symbols: str) -> list[Fault]:
    """A map that is only a little too large gets its measurements from `build_board`."""
    most = 4 * LONGEST_SIDE**2
    if len(symbols.split(maxsplit=most)) <= most:
        return []
    cause = f"the map has over {most:,} hexes; the limit is {LONGEST_SIDE}×{LONGEST_SIDE}"
    return [Fault(("board", "map"), cause)]
