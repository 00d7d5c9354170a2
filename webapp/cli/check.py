"""`hexplain check`."""

from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, reading
from webapp.engine.model.checks import roll_faults
from webapp.engine.model.errors import Refusal, suggest
from webapp.engine.model.kinds import kind_id, units_in
from webapp.formats.fault_locations import describe_fault
from webapp.formats.games import is_game, read_game
from webapp.formats.model_files import parse_path
from webapp.formats.scenario import Scenario, scenario_beside_its_game
from webapp.study.grading import answer_in_words, solve
from webapp.words import count


@click.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """List every fault in FILE, a scenario or a game file."""
    with reading():
        if is_game((parsed := parse_path(file)).document):
            game = read_game(parsed)
            click.echo(f"{file}: no faults. {game.title}, a game with {count(len(game.traits), 'trait')}.")
            return
        scenario = scenario_beside_its_game(parsed)
    _warn_of_rolls(file, scenario)
    _warn_of_token_styles(file, scenario)
    grid, units = scenario.position.board.grid, count(len(scenario.position.units), "unit")
    try:
        answer = _lesson_answer(scenario) if scenario.position.lesson else ""
    except Refusal as refusal:
        raise BadInput(f"{file}: lesson: {refusal}") from None
    click.echo(
        f"{file}: no faults. {scenario.ruleset.title}, {grid.columns}×{grid.rows} hexes, {units}.{answer}"
    )


def _warn_of_rolls(file: Path, scenario: Scenario) -> None:
    """It is no fault, as play may never come to that roll."""
    results, rolls = scenario.ruleset.roll_results, scenario.position.rolls
    for fault in roll_faults(rolls, results(scenario.position)) if results else ():
        click.echo(f"{file}: warning: {describe_fault({'rolls': list(rolls)}, fault)}", err=True)


def _warn_of_token_styles(file: Path, scenario: Scenario) -> None:
    """It is no fault, as a style outlives the last unit of its kind."""
    ruleset, position = scenario.ruleset, scenario.position
    kinds = [kind_id(unit) for unit in (*units_in(position), *ruleset.editing.more_kinds(position))]
    for kind in position.token_styles:
        if kind not in kinds:
            cause = f'no unit is of the kind "{kind}"{suggest(kind, kinds)}'
            click.echo(f"{file}: warning: token_styles: {cause}", err=True)


def _lesson_answer(scenario: Scenario) -> str:
    ruleset, position = scenario.ruleset, scenario.position
    return f" The lesson’s answer: {answer_in_words(ruleset, position, solve(ruleset, position))}."
