"""Written steps as text for a terminal."""

from collections.abc import Iterable, Iterator

from webapp.engine.fields import Json
from webapp.engine.steps import credit

_INDENT = " " * 5


def transcript(steps: Iterable[Json]) -> Iterator[str]:
    rows_shown = None
    for number, step in enumerate(steps, 1):
        yield f"{number:>3}. {step['text']}" + (f"  [{credit(step)}]" if "source" in step else "")
        rows = (step.get("unit"), step.get("rows"))
        if step.get("rows") and rows != rows_shown:
            yield from _rows(step["rows"])
        rows_shown = rows
        yield from (_INDENT + reason for reason in step.get("reasons", ()))


def _rows(rows: list[Json]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        if row["state"] != "unread":
            verdict = "Yes" if row["state"] == "fired" else "No"
            yield f"{_INDENT}{number}) {row['label']}? {verdict}. {row['note']}."
