"""`hexplain check`."""

from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, load
from webapp.engine.model.checks import roll_faults
from webapp.engine.model.errors import Refusal
from webapp.formats.fault_locations import describe_fault
from webapp.formats.scenario import Scenario
from webapp.study.grading import answer_in_words, solve
from webapp.words import count


@click.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """List every fault in FILE."""
    scenario = load(file)
    _warn_of_rolls(file, scenario)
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


def _lesson_answer(scenario: Scenario) -> str:
    ruleset, position = scenario.ruleset, scenario.position
    return f" The lesson’s answer: {answer_in_words(ruleset, position, solve(ruleset, position))}."
