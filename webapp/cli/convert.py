"""`hexplain convert`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from webapp.cli.files import FILE, BadInput, named_ruleset, reading, save
from webapp.engine.model.errors import suggest
from webapp.engine.model.terrain import OPEN
from webapp.formats.model_files import BadFile, read_file
from webapp.formats.writing import Notation, write_scenario
from webapp.hexes.board import NO_HEX, Terrain
from webapp.hexes.grid import Layout
from webapp.rulesets import ruleset_for
from webapp.words import count, hexes, listing, name_from_id

if TYPE_CHECKING:
    from webapp.formats.maps import CellType, Conversion, ImportedMap


@click.command()
@click.argument("source", metavar="MAP", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, metavar="OUT", help="Ends in .toml or .json.")
@click.option("--ruleset", help="A built-in one, or a game file.  [default: squads; for Gloomhaven, focus]")
@click.option(
    "--layout",
    type=click.Choice(get_args(Layout), case_sensitive=False),
    help="For a grid or a list.  [default: odd-q]",
)
@click.option(
    "--terrain", multiple=True, metavar="KIND=TERRAIN", help="A terrain's name or symbol. May be repeated."
)
@click.option("--without-layer", multiple=True, metavar="NAME", help="Of a Tiled map. May be repeated.")
@click.option("--sheet", metavar="NAME", help="Of a workbook.  [default: the first that is a map]")
@click.option(
    "--monsters",
    type=click.Path(exists=True, path_type=Path),
    metavar="DIR",
    help="For Gloomhaven: a folder or zip of Secretariat’s data.",
)
@click.option("--level", type=click.IntRange(0, 7), metavar="L", help="For Gloomhaven.  [default: 1]")
@click.option("--characters", type=click.IntRange(1, 6), metavar="N", help="For Gloomhaven.  [default: 2]")
@click.option(
    "--edition",
    type=click.Choice(["first", "frosthaven", "jaws"], case_sensitive=False),
    help="For Gloomhaven: the rules.  [default: as the monsters]",
)
def convert(
    source: Path,
    output: Path,
    ruleset: str | None,
    layout: Layout | None,
    terrain: tuple[str, ...],
    without_layer: tuple[str, ...],
    sheet: str | None,
    **gloomhaven: Any,
) -> None:
    """Turn MAP into a scenario.

    It is a Tiled hex map, a grid of terrain, a list of hexes or a Virtual Gloomhaven Board scenario.
    """
    from webapp.cli import convert_gloomhaven  # Only this command pays for the imports.
    from webapp.formats import maps

    if (ending := output.suffix.lower()) not in (".toml", ".json"):
        raise BadInput(f"{output}: a scenario’s name should end in .toml or .json")
    if output.resolve() == source.resolve():
        raise BadInput(f"{output}: this is the map itself; give the scenario another name")
    notation: Notation = "toml" if ending == ".toml" else "json"
    given = {key: value for key, value in gloomhaven.items() if value is not None}
    with reading():
        if given or convert_gloomhaven.is_board_file(source):
            others = {"layout": layout, "terrain": terrain, "without-layer": without_layer, "sheet": sheet}
            convert_gloomhaven.refuse_misfits(
                source, ruleset, given, [key for key, it in others.items() if it]
            )
            convert_gloomhaven.convert_board(source, output, notation, **given)
            return
    name, game = named_ruleset(ruleset := ruleset or "squads")
    if game and output.resolve() == Path(ruleset).resolve():
        raise BadInput(f"{output}: this is the game file itself; give the scenario another name")
    legend = ruleset_for({"ruleset": name, "game": game}).terrain
    options = maps.MapOptions(legend, layout, sheet=sheet, without_layers=without_layer)
    with reading():
        imported = maps.read_map(
            read_file(source), str(source), partial(_linked_file, source.parent), options
        )
    if layout and layout not in (imported.layouts or [imported.layout]):
        drawn = listing(imported.layouts or [imported.layout], "or")
        raise BadInput(f"{source}: its layout is {drawn}; --layout is for a grid or a list that shows none")
    assignment = maps.guess_terrain(imported, legend)
    for pair in terrain:
        assignment |= _assigned(pair, imported, legend)
    try:
        board = maps.board_table(imported, assignment)
        conversion = maps.scenario_from(imported, board, name, name_from_id(source.stem), game)
    except BadFile as error:
        raise BadInput("\n".join(f"{source}: {message}" for message in error.messages)) from None
    is_beside = output.with_name(name).resolve() == Path(ruleset).resolve()
    save(output, write_scenario(conversion.scenario.position, notation, with_game=not is_beside))
    click.echo("\n".join(_report(output, imported, assignment, conversion)))


def _linked_file(folder: Path, path: str) -> bytes | None:
    """A tileset or template. A map cannot have any other sort of file opened, nor one on a network."""
    from webapp.formats.maps import LINKED_ENDINGS

    file = folder / path
    with suppress(BadFile, OSError, ValueError):
        if not path.startswith("//") and file.suffix.lower() in LINKED_ENDINGS and file.is_file():
            return read_file(file)
    return None


def _assigned(pair: str, imported: "ImportedMap", legend: Mapping[str, Terrain]) -> dict[str, str]:
    from webapp.formats.maps import terrain_symbol

    kind, _, name = (part.strip() for part in pair.rpartition("="))
    if not (kind and name):
        raise BadInput(f"--terrain {pair}: write a kind and a terrain, like --terrain swamp=rough")
    if not (keys := _keys_named(kind, imported)):
        raise BadInput(f'--terrain {pair}: the map has no kind "{kind}"{suggest(kind, imported.cell_types)}')
    if (symbol := terrain_symbol(name, legend)) is None:
        names = [terrain.name for terrain in legend.values()]
        raise BadInput(f'--terrain {pair}: unknown terrain "{name}"{suggest(name, names)}')
    return dict.fromkeys(keys, symbol)


def _keys_named(name: str, imported: "ImportedMap") -> list[str]:
    """Its own key, or else another name that some kinds have, such as their layer's."""
    kinds, plain = imported.cell_types.values(), name.casefold()
    return (
        [kind.key for kind in kinds if kind.key == name]
        or [kind.key for kind in kinds if kind.key.casefold() == plain]
        or [kind.key for kind in kinds if plain in map(str.casefold, kind.other_names)]
    )


def _report(
    output: Path, imported: "ImportedMap", assignment: Mapping[str, str | None], conversion: "Conversion"
) -> Iterator[str]:
    from webapp.formats.maps import shown_counts

    position = conversion.scenario.position
    board, grid = position.board, position.board.grid
    size = f"{hexes(grid.size - board.symbols.count(NO_HEX))} in {grid.columns}×{grid.rows}, {board.layout}"
    yield f"{output}: {size}, {count(len(position.units), 'unit')}."
    yield from imported.notes
    yield from _choices(imported)
    shown = [(imported.cell_types[key], n) for key, n in shown_counts(imported, assignment).most_common()]
    for kind, number in shown:
        if (symbol := assignment[kind.key]) and symbol != kind.key:
            yield f"  {kind.label}: {board.legend[symbol].name} ({hexes(number)})"
    if unknown := [(kind, number) for kind, number in shown if assignment[kind.key] is None]:
        under = "what lies under it, or " if any(stack[1:] for stack in imported.stacks.values()) else ""
        yield f"Not recognised, and so left as {under}{board.legend[OPEN].name}:"
        yield from _unrecognised(unknown, board.legend)
    if conversion.left_out:
        yield "Objects and properties left out:"
        yield from (f"  {line}" for line in conversion.left_out)


def _choices(imported: "ImportedMap") -> Iterator[str]:
    if others := [f'"{name}"' for name in imported.sheets if name != imported.sheet]:
        yield f'This is the sheet "{imported.sheet}". --sheet chooses {listing(others, "or")}.'
    if len(imported.layouts) == 2:
        yield f"--layout chooses {listing(imported.layouts, 'or')}."
    layers = [f'"{it.name}"{" (hidden)" * it.is_hidden}' for it in imported.layers if not it.is_left_out]
    if len(layers) > 1:
        yield f"Its layers, from the top, are {listing(layers)}. --without-layer leaves one out."


def _unrecognised(counts: list[tuple["CellType", int]], legend: Mapping[str, Terrain]) -> Iterator[str]:
    from webapp.formats.maps import likely_terrain

    kinds = [kind for kind, _ in counts]
    likely = {
        kind.key: legend[symbol].name for kind in kinds if (symbol := likely_terrain(kind.name, legend))
    }
    for kind, number in counts:
        hint = f'; did you mean "{likely[kind.key]}"?' if kind.key in likely else ""
        yield f"  {kind.key if kind.key.isprintable() else kind.label} ({hexes(number)}){hint}"
    example = next((key for key in (*likely, *(kind.key for kind in kinds)) if key.isprintable()), "KIND")
    yield f'Assign each like this: --terrain "{example}={likely.get(example, "forest")}"'
