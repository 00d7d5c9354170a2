"""Written steps as text for a terminal."""

from collections.abc import Iterable, Iterator

from webapp.engine.fields import Json

_INDENT = " " * 5


def transcript(steps: Iterable[Json]) -> Iterator[str]:
    rows_shown = None
    for number, step in enumerate(steps, 1):
        yield f"{number:>3}. {step['text']}{_source(step)}"
        rows = (step.get("unit"), step.get("rows"))
        if step.get("rows") and rows != rows_shown:
            yield from _rows(step["rows"])
        rows_shown = rows
        yield from (_INDENT + reason for reason in step.get("reasons", ()))


def _source(step: Json) -> str:
    if "source" not in step:
        return ""
    is_printed = step["source"] == "printed"
    rule = next(rule for rule in step["rules"] if rule["printed"] == is_printed)
    return f"  [{'printed rule' if is_printed else 'house default'}: {rule['title']}]"


def _rows(rows: list[Json]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        if row["state"] != "unread":
            yield f"{_INDENT}{'yes' if row['state'] == 'fired' else 'no ':3} row {number}. {row['label']}: {row['note']}"
