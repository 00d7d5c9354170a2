"""`hexplain convert`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, get_args

import click

from webapp.cli.files import FILE, BadInput, named_ruleset, reading, save
from webapp.engine.model.errors import suggest
from webapp.engine.model.terrain import OPEN
from webapp.formats.model_files import BadFile, read_file
from webapp.formats.syntax import LARGEST_FILE
from webapp.formats.writing import Notation, write_scenario
from webapp.hexes.board import NO_HEX, Terrain
from webapp.hexes.grid import Layout
from webapp.rulesets import ruleset_for
from webapp.words import count, hexes, name_from_id

if TYPE_CHECKING:
    from webapp.formats.maps import CellType, Conversion, ImportedMap

_TILESET_ENDINGS = (".tsx", ".tsj", ".json", ".xml")


@click.command()
@click.argument("source", metavar="MAP", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, metavar="OUT", help="Ends in .toml or .json.")
@click.option("--ruleset", default="squads", show_default=True, help="A built-in one, or a game file.")
@click.option(
    "--layout",
    type=click.Choice(get_args(Layout), case_sensitive=False),
    help="For a grid.  [default: odd-q]",
)
@click.option(
    "--terrain", multiple=True, metavar="KIND=TERRAIN", help="A terrain's name or symbol. May be repeated."
)
def convert(
    source: Path, output: Path, ruleset: str, layout: Layout | None, terrain: tuple[str, ...]
) -> None:
    """Turn MAP, a Tiled hex map or a grid of terrain, into a scenario."""
    from webapp.formats import maps  # Only this command pays for the import.

    if (ending := output.suffix.lower()) not in (".toml", ".json"):
        raise BadInput(f"{output}: a scenario’s name should end in .toml or .json")
    if output.resolve() == source.resolve():
        raise BadInput(f"{output}: this is the map itself; give the scenario another name")
    name, game = named_ruleset(ruleset)
    if game and output.resolve() == Path(ruleset).resolve():
        raise BadInput(f"{output}: this is the game file itself; give the scenario another name")
    legend = ruleset_for({"ruleset": name, "game": game}).terrain
    with reading():
        data = read_file(source)
        imported = maps.read_map(data, str(source), _tilesets(source, maps.tileset_files(data, str(source))))
    if layout and imported.layout not in (None, layout):
        raise BadInput(f"{source}: its layout is {imported.layout}; --layout is for a grid, which has none")
    assignment = maps.guess_terrain(imported, legend) | dict(
        _assigned(pair, imported, legend) for pair in terrain
    )
    try:
        board = maps.board_table(imported, assignment, layout)
        conversion = maps.scenario_from(imported, board, name, name_from_id(source.stem), game)
    except BadFile as error:
        raise BadInput("\n".join(f"{source}: {message}" for message in error.messages)) from None
    is_beside = output.with_name(name).resolve() == Path(ruleset).resolve()
    notation: Notation = "toml" if ending == ".toml" else "json"
    save(output, write_scenario(conversion.scenario.position, notation, with_game=not is_beside))
    click.echo("\n".join(_report(output, imported, assignment, conversion)))


def _tilesets(source: Path, paths: list[str]) -> dict[str, bytes]:
    """Each from where the map says, or else from beside the map."""
    found: dict[str, bytes] = {}
    for path in map(PureWindowsPath, paths):
        for file in (source.parent / path.as_posix(), source.parent / path.name):
            is_wanted = path.name not in found and sum(map(len, found.values())) <= LARGEST_FILE
            is_local = not file.as_posix().startswith("//")
            with suppress(BadFile, OSError, ValueError):
                if is_wanted and is_local and file.suffix.lower() in _TILESET_ENDINGS and file.is_file():
                    found[path.name] = read_file(file)
    return found


def _assigned(pair: str, imported: "ImportedMap", legend: Mapping[str, Terrain]) -> tuple[str, str]:
    from webapp.formats.maps import terrain_symbol

    kind, _, name = (part.strip() for part in pair.rpartition("="))
    if not (kind and name):
        raise BadInput(f"--terrain {pair}: write a kind and a terrain, like --terrain swamp=rough")
    keys = [known.key for known in imported.cell_types]
    key = kind if kind in keys else next((key for key in keys if key.casefold() == kind.casefold()), None)
    if key is None:
        raise BadInput(f'--terrain {pair}: the map has no kind "{kind}"{suggest(kind, keys)}')
    if (symbol := terrain_symbol(name, legend)) is None:
        names = [terrain.name for terrain in legend.values()]
        raise BadInput(f'--terrain {pair}: unknown terrain "{name}"{suggest(name, names)}')
    return key, symbol


def _report(
    output: Path, imported: "ImportedMap", assignment: Mapping[str, str | None], conversion: "Conversion"
) -> Iterator[str]:
    position = conversion.scenario.position
    board, grid = position.board, position.board.grid
    size = f"{hexes(grid.size - board.symbols.count(NO_HEX))} in {grid.columns}×{grid.rows}, {board.layout}"
    yield f"{output}: {size}, {count(len(position.units), 'unit')}."
    yield from imported.notes
    for kind in imported.cell_types:
        if (symbol := assignment[kind.key]) and symbol != kind.key:
            yield f"  {kind.label}: {board.legend[symbol].name} ({hexes(kind.count)})"
    if unknown := [kind for kind in imported.cell_types if assignment[kind.key] is None]:
        yield f"Not recognised, and so left as {board.legend[OPEN].name}:"
        yield from _unrecognised(unknown, board.legend)
    if conversion.left_out:
        yield "Objects left out:"
        yield from (f"  {line}" for line in conversion.left_out)


def _unrecognised(kinds: list["CellType"], legend: Mapping[str, Terrain]) -> Iterator[str]:
    from webapp.formats.maps import likely_terrain

    likely = {
        kind.key: legend[symbol].name for kind in kinds if (symbol := likely_terrain(kind.name, legend))
    }
    for kind in kinds:
        hint = f'; did you mean "{likely[kind.key]}"?' if kind.key in likely else ""
        yield f"  {kind.key if kind.key.isprintable() else kind.label} ({hexes(kind.count)}){hint}"
    example = next((key for key in (*likely, *(kind.key for kind in kinds)) if key.isprintable()), "KIND")
    yield f'Assign each like this: --terrain "{example}={likely.get(example, "forest")}"'
