"""`hexplain render`."""

from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, load
from webapp.formats.picture import draw_position


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, metavar="OUT.svg")
def render(file: Path, output: Path) -> None:
    """Draw the position in FILE."""
    if output.suffix.lower() != ".svg":
        raise BadInput(f"{output}: the picture is an SVG, so its name should end in .svg")
    scenario = load(file)
    try:
        output.write_text(draw_position(scenario.ruleset, scenario.position), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{output}: cannot be written: {error.strerror}") from None
