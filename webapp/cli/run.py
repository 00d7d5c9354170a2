"""`hexplain run`."""

import gc
import json
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache
from itertools import islice
from pathlib import Path

import click

from webapp.cli.files import FILE, BadInput, load
from webapp.cli.unattended import run_unattended
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.definition.documents import SeriesWriter
from webapp.engine.model.errors import Refusal, suggest
from webapp.engine.model.fields import Json
from webapp.engine.turns.calls import ENEMY_TURN
from webapp.engine.turns.explaining import query_about, why_not, write_explanation
from webapp.engine.turns.outcomes import MOST_OUTCOMES, Outcome, every_outcome
from webapp.formats.scenario import Scenario
from webapp.formats.transcript import transcript


@click.command()
@click.argument("file", type=FILE)
@click.argument("procedures", nargs=-1)
@click.option("--seed", type=int, help="For the dice.  [default: the scenario's, or 0]")
@click.option(
    "--answer", "answers", multiple=True, help="Answers the next choice or report. Repeat as needed."
)
@click.option("--json", "as_json", is_flag=True, help="Print the steps and the final position as JSON.")
@click.option(
    "--all", "follow_all", is_flag=True, help=f"Follow every choice, up to {MOST_OUTCOMES} outcomes."
)
@click.option(
    "--why-not", "subject", metavar="X", help="Say on each step why a unit or a hex was not picked."
)
@click.option("--timing", is_flag=True, help="Add the time spent in the procedures.")
def run(
    file: Path,
    procedures: tuple[str, ...],
    seed: int | None,
    answers: tuple[str, ...],
    as_json: bool,
    follow_all: bool,
    subject: str | None,
    timing: bool,
) -> None:
    """Run PROCEDURES on FILE, and print each step with its reasons.

    The default is enemy-turn. Arguments follow colons, as in attack:ranger:wolf.
    """
    if answers and follow_all:
        raise BadInput("--all follows every choice, so it takes no --answer.")
    scenario = load(file)
    if seed is not None:
        scenario = replace(scenario, position=replace(scenario.position, seed=seed))
    calls = [Call.parse(text) for text in procedures or [ENEMY_TURN]]
    gc.freeze()  # Or the collector goes through all the code that is loaded, again and again.
    gc.set_threshold(2_000_000 if follow_all else 50_000, 20, 100)  # Outcomes are kept, so little is garbage.
    began = time.perf_counter()
    try:
        if follow_all:
            every = every_outcome(scenario.ruleset, scenario.position, calls, only_to_write=subject is None)
            found = list(islice(every, MOST_OUTCOMES + 1))
        else:
            found = [run_unattended(scenario, calls, answers)]
    except Refusal as refusal:
        raise BadInput(f"{file}: {refusal}") from None
    elapsed = {"elapsed_ms": round(1000 * (time.perf_counter() - began), 3)} if timing else {}
    results = _write_outcomes(found[:MOST_OUTCOMES])
    if subject is not None:
        answered = [_add_why_not(scenario, *pair, subject) for pair in zip(found, results, strict=False)]
        _require_an_answer(file, scenario, subject, any(answered))
    capped = {"capped_at": MOST_OUTCOMES} if len(found) > MOST_OUTCOMES else {}
    if capped:
        click.echo(f"Stopped at {MOST_OUTCOMES} outcomes; there are more.", err=True)
    if as_json and follow_all:
        sys.stdout.writelines(_outcomes_as_json(results, capped | elapsed))
    elif as_json:
        click.echo(json.dumps(results[0] | elapsed))
    else:
        _print_text(results, elapsed)


def _write_outcomes(outcomes: Sequence[Outcome]) -> list[Json]:
    """They share most of their steps and units, and each of those is written once."""
    steps = {id(step): step for outcome in outcomes for step in outcome.steps}
    written, writer = {key: write_step(step) for key, step in steps.items()}, SeriesWriter()
    keys = [key.name for key in fields(outcomes[0].position)]
    read_game = cache(json.loads)

    def as_scenario(stored: Json) -> Json:
        return {
            key: read_game(stored[key]) if key == "game" else stored[key] for key in keys if key in stored
        }

    return [
        {
            "steps": [*map(written.__getitem__, map(id, it.steps))],
            "position": as_scenario(writer.write(it.position)),
        }
        for it in outcomes
    ]


def _outcomes_as_json(results: Sequence[Json], more: Json) -> Iterator[str]:
    """What `json.dumps` would give, in pieces, and with each part that they share encoded once."""
    encoded: dict[int, str] = {}

    def encode(part: object) -> str:
        return encoded.get(id(part)) or encoded.setdefault(id(part), json.dumps(part))

    def encode_each(parts: Sequence[Json]) -> str:
        return f"[{', '.join(map(encode, parts))}]"

    yield '{"outcomes": ['
    for number, result in enumerate(results):
        position = ", ".join(
            [
                f'"{key}": {encode_each(it) if key == "units" else encode(it)}'
                for key, it in result["position"].items()
            ]
        )
        yield f'{", " * bool(number)}{{"steps": {encode_each(result["steps"])}, "position": {{{position}}}}}'
    yield "]" + "".join(f', "{key}": {value}' for key, value in more.items()) + "}\n"


def _add_why_not(scenario: Scenario, outcome: Outcome, result: Json, subject: str) -> bool:
    """Whether any step had something to say."""
    label = query_about(scenario.ruleset, [scenario.position, outcome.position], subject).label
    result["steps"] = [*map(dict, result["steps"])]  # Other outcomes share them.
    for count, (step, written) in enumerate(zip(outcome.steps, result["steps"], strict=True), 1):
        if (
            explanation := why_not(scenario.ruleset, outcome.steps[:count], subject)
        ).standing != "unconcerned":
            written["why_not"] = {"subject": label, **write_explanation(explanation, step.position)}
    return any("why_not" in step for step in result["steps"])


def _require_an_answer(file: Path, scenario: Scenario, subject: str, is_answered: bool) -> None:
    if is_answered:
        return
    if (query := query_about(scenario.ruleset, [scenario.position], subject)).is_word:
        hint = suggest(subject, scenario.position.by_id)
        raise BadInput(f'{file}: --why-not: "{subject}" is no unit or hex on this board{hint}')
    click.echo(f"No step makes a pick that {query.label} could have won.", err=True)


def _print_text(results: Sequence[Json], elapsed: Json) -> None:
    for number, result in enumerate(results, 1):
        if len(results) > 1:
            click.secho(f"\nOutcome {number} of {len(results)}", bold=True)
        click.echo("\n".join(transcript(result["steps"])))
    if elapsed:
        click.echo(f"Worked out in {elapsed['elapsed_ms']} ms.")
