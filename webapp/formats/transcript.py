"""Written steps as text for a terminal."""

from collections.abc import Iterator, Sequence

from webapp.engine.decisions.steps import credit
from webapp.engine.model.fields import Json

_INDENT = " " * 5


def transcript(steps: Sequence[Json]) -> Iterator[str]:
    for number, (step, why) in enumerate(zip(steps, reasoning(steps), strict=True), 1):
        yield f"{number:>3}. {step['text']}" + (f"  [{credit(step)}]" if "source" in step else "")
        yield from (_INDENT + line for line in why)


def reasoning(steps: Sequence[Json]) -> Iterator[list[str]]:
    """For each step: the rows that it read, unless they were just shown, its reasons, and any "why not?"."""
    rows_shown = answer_shown = None
    for step in steps:
        rows, answer = (step.get("unit"), step.get("rows")), step.get("why_not")
        lines = [*(_rows(step["rows"]) if step.get("rows") and rows != rows_shown else ())]
        lines += step.get("reasons", ())
        lines += (
            [f"Why not {answer['subject']}? {answer['text']}"] if answer and answer != answer_shown else []
        )
        rows_shown, answer_shown = rows, answer
        yield lines


def _rows(rows: list[Json]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        if row["state"] != "unread":
            verdict = "Yes" if row["state"] == "fired" else "No"
            yield f"{number}) {row['label']}? {verdict}. {row['note']}."
