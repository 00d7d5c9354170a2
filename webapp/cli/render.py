"""`hexplain render`."""

from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, load, save
from webapp.cli.unattended import run_unattended
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.calls import ENEMY_TURN
from webapp.formats.photos import photo_url, token_photo
from webapp.formats.picture import Framing, draw_position, draw_step
from webapp.formats.scenario import Scenario


@click.command()
@click.argument("file", type=FILE)
@click.argument("procedures", nargs=-1)
@click.option("-o", "--output", type=FILE, required=True, metavar="OUT", help="Ends in .svg or .png.")
@click.option(
    "--step", type=click.IntRange(1), help="Draw this step, as `run` numbers them, with its reasons."
)
def render(file: Path, procedures: tuple[str, ...], output: Path, step: int | None) -> None:
    """Draw the position in FILE, or a step of PROCEDURES (by default enemy-turn)."""
    if (ending := output.suffix.lower()) not in (".svg", ".png"):
        raise BadInput(f"{output}: the picture is an SVG or a PNG, so its name should end in .svg or .png")
    scenario = load(file)
    try:
        svg = _draw_step(scenario, procedures, step) if step or procedures else _draw_start(scenario)
    except Refusal as refusal:
        raise BadInput(f"{file}: {refusal}") from None
    if ending == ".svg":
        return save(output, svg)
    from webapp.formats.picture.raster import rasterise  # The other commands start faster without it.

    return save(output, rasterise(svg))


def _token_photos(scenario: Scenario) -> dict[str, str]:
    used = {style.photo for style in scenario.position.token_styles.values()}
    photos = {photo_id: token_photo(data) for photo_id, data in scenario.photos.items() if photo_id in used}
    return {photo_id: photo_url(photo.media_type, photo.data) for photo_id, photo in photos.items()}


def _draw_start(scenario: Scenario) -> str:
    return draw_position(scenario.ruleset, scenario.position, framing=Framing(photos=_token_photos(scenario)))


def _draw_step(scenario: Scenario, procedures: tuple[str, ...], number: int | None) -> str:
    steps = run_unattended(scenario, [Call.parse(text) for text in procedures or [ENEMY_TURN]], []).steps
    if number and number > len(steps):
        raise Refusal(f"There is no step {number}; the last is step {len(steps)}.")
    step = steps[(number or 0) - 1]
    return draw_step(scenario.ruleset, step.position, write_step(step), photos=_token_photos(scenario))
