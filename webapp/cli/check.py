"""`hexplain check`."""

from pathlib import Path

import click

from webapp.cli.files import FILE, load
from webapp.engine.words import count


@click.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """List every fault in FILE."""
    scenario = load(file)
    grid, units = scenario.position.board.grid, count(len(scenario.position.units), "unit")
    click.echo(f"{file}: no faults. {scenario.ruleset.title}, {grid.columns}×{grid.rows} hexes, {units}.")
