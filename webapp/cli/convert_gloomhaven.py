"""`hexplain convert`, for a Virtual Gloomhaven Board scenario."""

import io
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from webapp.cli.files import BadInput, named_ruleset, save
from webapp.formats.gloomhaven.board_file import BOARD_KEY, read_board_file
from webapp.formats.gloomhaven.conversion import (
    RULESET,
    Conversion,
    SetUp,
    likeliest_edition,
    scenario_from,
    usual_party,
    usual_rules,
)
from webapp.formats.gloomhaven.monster_files import MonsterFiles, read_monster_files
from webapp.formats.model_files import read_file
from webapp.formats.uploads import MOST_FILES, Upload, unpacked
from webapp.formats.writing import Notation, write_scenario
from webapp.words import count, hexes


def _upload(path: Path) -> Upload:
    is_zip = path.suffix.lower() == ".zip"  # It may be larger than any one file.
    return Upload(str(path), lambda: path.open("rb") if is_zip else io.BytesIO(read_file(path)))


def is_board_file(source: Path) -> bool:
    return source.suffix.lower() == ".json" and _upload(source).has_key(BOARD_KEY)


def _monster_files(place: Path) -> MonsterFiles:
    found = (it for it in place.rglob("*") if it.suffix.lower() == ".json" and it.is_file())
    paths = list(islice(found, MOST_FILES + 1)) if place.is_dir() else [place]
    if len(paths) > MOST_FILES:
        raise BadInput(
            f"{place}: it holds over {MOST_FILES:,} JSON files; name one edition’s folder, such as gh"
        )
    files = read_monster_files(unpacked(map(_upload, paths)))
    if not files.editions:
        advice = "name an edition’s folder of Gloomhaven Secretariat’s data, or a zip of it"
        raise next(iter(files.faults.values()), BadInput(f"{place}: it holds no monsters; {advice}"))
    return files


def refuse_misfits(source: Path, ruleset: str | None, own: Collection[str], others: Sequence[str]) -> None:
    """Takes the names of the options given: those for this kind of file, and those for other maps."""
    if not is_board_file(source):
        if source.suffix.lower() == ".json":
            _upload(source).parsed()  # One that is broken says where.
        raise BadInput(
            f"{source}: --{min(own)} is for a Virtual Gloomhaven Board scenario, and this is not one"
        )
    if others:
        raise BadInput(f"{source}: --{others[0]} is not for a Virtual Gloomhaven Board scenario")
    if ruleset and named_ruleset(ruleset)[0] != RULESET:
        raise BadInput(f"{source}: a Virtual Gloomhaven Board scenario needs --ruleset {RULESET}")


def convert_board(
    source: Path,
    output: Path,
    notation: Notation,
    monsters: Path | None = None,
    level: int = 1,
    characters: int = 2,
    edition: str = "",
) -> None:
    board = read_board_file(read_file(source), str(source))
    files = _monster_files(monsters) if monsters else MonsterFiles()
    chosen = likeliest_edition(board, files)
    set_up = SetUp(usual_party(characters), level, chosen, edition or usual_rules(chosen))
    conversion = scenario_from(board, files, set_up, str(source))
    save(output, write_scenario(conversion.scenario.position, notation))
    click.echo(f"{output}: " + "\n".join(_report(conversion, set_up, files)))


def _report(conversion: Conversion, set_up: SetUp, files: MonsterFiles) -> Iterator[str]:
    ruleset, position = conversion.scenario.ruleset, conversion.scenario.position
    grid, variants = position.board.grid, ruleset.editing.variants
    size = hexes(sum(map(position.board.exists, range(grid.size))))
    party = f"{count(len(set_up.party), 'character')} at level {set_up.level}"
    rules = variants.names[set_up.rules] if variants else ""
    yield f"{size} in {grid.columns}×{grid.rows}, {party}, by the rules of {rules}."
    if len(files.editions) > 1:
        yield f"The monsters are those of “{set_up.monsters}”. For others, name their own folder."
    yield from conversion.notes
    yield from (f"Passed over: {error.messages[0]}" for error in files.faults.values())
