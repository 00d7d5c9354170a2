"""The lobby's Open a file: picks the reader for what was chosen, and reads a table from it, in a worker."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, Any, NamedTuple

from webapp.editor.board_edits import blank_scenario
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.formats.archive import FORMAT_KEY, Part, read_archive
from webapp.formats.games import game_file_name, is_game, read_game
from webapp.formats.gloomhaven.monster_files import FileKey
from webapp.formats.scenario import Scenario, check_document, game_path, scenario_with_game
from webapp.formats.uploads import Upload, unpacked
from webapp.formats.workbooks import WORKBOOK_ENDINGS
from webapp.hexes.grid import Layout
from webapp.rulesets import load_ruleset, ruleset_names
from webapp.scenarios import samples
from webapp.server.chosen_files import Chosen, Question
from webapp.server.gloomhaven_import import is_gloomhaven_file, read_gloomhaven
from webapp.server.kept_monsters import KeptMonsters
from webapp.server.tables import first_archive, with_own_dice
from webapp.server.waiting_files import TEXT_SHEET_ENDINGS, is_tiled_map, waiting_files
from webapp.words import listing, name_from_id

_USUAL_BOARD: tuple[Layout, int, int] = "odd-q", 12, 9
_DOCUMENT_ENDINGS = (".toml", ".json")


class Opened(NamedTuple):
    parts: Iterable[Part] | None
    """Of the new table's archive. None if the files start no table."""
    fragment: str = ""
    """With #edit the page opens the editor, and with #import also the files that wait for it."""
    waiting: Json | None = None
    monsters: Mapping[FileKey, str] | None = None
    """To keep."""


def opened(scenario: Scenario, fragment: str = "", waiting: Json | None = None) -> Opened:
    return Opened(first_archive(scenario).parts(), fragment, waiting)


class Reader(NamedTuple):
    takes: Callable[[Upload], bool]
    """By the file's ending and its parsed content."""
    opens: Callable[[list[Upload], Chosen], Opened]
    """Gets the files that it takes, and all that were chosen."""


def read_uploads(
    names: Sequence[str], answers: Mapping[str, str], kept: KeptMonsters, *files: IO[bytes]
) -> Iterator[Any]:
    """An `Opened` whose parts are left empty, and then those parts."""
    uploads = (Upload(name, partial(_rewound, file)) for name, file in zip(names, files, strict=True))
    found = _open_files(Chosen(unpacked(uploads), answers, kept))
    yield found._replace(parts=None if found.parts is None else ())
    yield from found.parts or ()


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file


def _open_files(chosen: Chosen) -> Opened:
    for reader in READERS:
        if taken := [file for file in chosen.files if reader.takes(file)]:
            return reader.opens(taken, chosen)
    what = listing([file.name for file in chosen.files], "or", most=4)
    advice = "It opens scenarios, exported tables, game files, maps and spreadsheets."
    raise Refusal(f"Hexplain cannot start a table from {what}. {advice}" if what else "Choose a file first.")


def _may_be_a_document(file: Upload) -> bool:
    """Its ending may well be wrong, but one that is another format's is believed."""
    return file.ending not in (*WORKBOOK_ENDINGS, ".csv", ".tsv", ".tmx", ".tsx", ".png", ".jpg", ".jpeg")


def _is_export(file: Upload) -> bool:
    return _may_be_a_document(file) and file.has_key(FORMAT_KEY)


def _is_scenario(file: Upload) -> bool:
    return (
        _may_be_a_document(file)
        and file.is_document
        and any(map(file.has_key, ("ruleset", "board", "units")))
    )


def _is_game(file: Upload) -> bool:
    return _may_be_a_document(file) and file.is_document and is_game(file.parsed().document)


def _is_for_the_editor(file: Upload) -> bool:
    is_sheet = file.ending in (*WORKBOOK_ENDINGS, *TEXT_SHEET_ENDINGS)
    return is_tiled_map(file) or (is_sheet and not (_is_scenario(file) or _is_game(file)))


def _is_faulty_document(file: Upload) -> bool:
    return file.ending in _DOCUMENT_ENDINGS and not file.is_document and not is_tiled_map(file)


def _open_export(exports: list[Upload], chosen: Chosen) -> Opened:
    return Opened(_parts_of_export(chosen.one_of(exports, "exported table")))


def _parts_of_export(file: Upload) -> Iterator[Part]:
    try:
        with read_archive(file.open()) as archive:
            yield from archive.parts()
    except Refusal as refusal:
        raise Refusal(f"{file.path}: {refusal}") from None


def _open_scenario(scenarios: list[Upload], chosen: Chosen) -> Opened:
    file = chosen.one_of(scenarios, "scenario")
    named = game_path(parsed := file.parsed())
    others = [it for it in chosen.files if it is not file]
    # A browser adds " (1)" to the name of a second download, so any game file will do.
    games = [it for it in others if named and it.name == named.name] or [
        it for it in others if _is_game(it) or (named and _is_faulty_document(it))
    ]
    if games and (named or len(chosen.files) == 2):
        scenario = scenario_with_game(parsed, read_game(chosen.one_of(games, "game file").parsed()))
    else:
        scenario = parsed.checked(check_document)
    # Beside a scenario, a text file is more likely a note than a map.
    rest = [it for it in others if it.ending != ".txt" and _is_for_the_editor(it)]
    waiting = waiting_files(rest, others)
    return _handed_over(scenario, waiting)


def _open_gloomhaven(_files: list[Upload], chosen: Chosen) -> Opened:
    scenario, monsters = read_gloomhaven(chosen)
    return (opened(with_own_dice(scenario)) if scenario else Opened(None))._replace(monsters=monsters)


def _open_in_the_editor(files: list[Upload], chosen: Chosen) -> Opened:
    waiting = waiting_files(files, chosen.files)
    games = [file for file in chosen.files if _is_game(file)]
    blank = _blank_of(games, chosen) if games else _asked_blank(files, chosen)
    title = name_from_id(files[0].name.rpartition(".")[0])[:LONGEST_NAME]
    return _handed_over(with_own_dice(replace(blank, position=replace(blank.position, title=title))), waiting)


def _handed_over(scenario: Scenario, waiting: Json) -> Opened:
    return opened(scenario, "#import", waiting) if waiting["parts"] else opened(scenario)


def _asked_blank(files: list[Upload], chosen: Chosen) -> Scenario:
    options: dict[str, str] = {}
    for name in dict.fromkeys([*(it.position.ruleset for it in samples().values()), *ruleset_names()]):
        ruleset = load_ruleset(name)
        variants = ruleset.editing.variants.names if ruleset.editing.variants else {}
        options |= {f"{name}/{key}": f"{ruleset.title}: {words}" for key, words in variants.items()} or {
            name: f"{ruleset.title}: {ruleset.summary}"
        }
    what = listing([file.name for file in files], most=3)
    (answer,) = chosen.ask(f"A new board for {what}", Question("ruleset", "Which rules?", options))
    name, _, variant = answer.partition("/")
    blank = blank_scenario(name, *_USUAL_BOARD)
    of_rules = blank.ruleset.editing.variants
    return replace(blank, position=of_rules.apply(blank.position, variant)) if of_rules else blank


def _open_game(games: list[Upload], chosen: Chosen) -> Opened:
    return opened(with_own_dice(_blank_of(games, chosen)), "#edit")


def _blank_of(games: list[Upload], chosen: Chosen) -> Scenario:
    file = chosen.one_of(games, "game file")
    return blank_scenario(game_file_name(file.name), *_USUAL_BOARD, read_game(file.parsed()))


def _tell_faults(files: list[Upload], chosen: Chosen) -> Opened:
    """It may be meant for a scenario, whose reader says what it lacks."""
    return _open_scenario(files[:1], replace(chosen, files=files[:1]))


READERS = (
    Reader(_is_export, _open_export),
    Reader(_is_scenario, _open_scenario),
    Reader(is_gloomhaven_file, _open_gloomhaven),
    Reader(_is_faulty_document, _tell_faults),
    Reader(_is_for_the_editor, _open_in_the_editor),
    Reader(_is_game, _open_game),
    Reader(lambda file: file.ending in _DOCUMENT_ENDINGS, _tell_faults),
)
"""The first that takes any of the files opens them. A new format is one more line here."""
