"""Says where in a file a fault is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from webapp.engine.model.errors import Fault, KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.spelling import folded

_LONGEST_LOCATED = 30_000
"""Finding a line parses the file again, which is slow for a long one."""
_MARKER = "fault-marker-7f3a"


def describe_fault(document: Json, fault: Fault) -> str:
    return f"{describe_path(document, fault.path)}: {fault.cause}" if fault.path else fault.cause


def describe_path(document: Json, path: KeyPath) -> str:
    """For example `units "wolf", at`, or `traits.bully.rows #2, do` for an entry with no id."""
    words, value, joint = "", document, ""
    for key in path:
        value = _inside(value, key)
        if isinstance(key, int):
            name = value.get("id") if isinstance(value, dict) else None
            words += f' "{name}"' if name and isinstance(name, str) else f" #{key + 1}"
        else:
            words += joint + key
        joint = ", " if isinstance(key, int) else "."
    return words


def value_at(value: Any, path: KeyPath) -> Any:
    """None if there is none."""
    return value_at(_inside(value, path[0]), path[1:]) if path else value


def tables_in(value: Any) -> Iterator[Json]:
    """At any depth, and the value itself if it is one."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(inner)


def path_as_written(value: Any, path: KeyPath) -> KeyPath:
    """With each key in the spelling that the file gives it."""
    if not path:
        return ()
    key = path[0]
    if isinstance(value, dict) and isinstance(key, str) and key not in value:
        key = next((given for given in value if folded(given) == folded(key)), key)
    return (key, *path_as_written(_inside(value, key), path[1:]))


def _inside(value: Any, key: str | int) -> Any:
    try:
        return value[key]
    except (LookupError, TypeError):
        return None


def find_line(text: str, fault: Fault) -> int | None:
    """In a TOML file. The value is swapped for a marker, in a copy that keeps the file's layout."""
    if len(text) > _LONGEST_LOCATED or not fault.path:
        return None
    import tomlkit  # Only a file with faults pays for the import.

    with suppress(tomlkit.exceptions.TOMLKitError):
        document = tomlkit.parse(text)
        if _plant_marker(document, fault.path) and (
            before := _text_before_marker(document.as_string(), text)
        ):
            return _line_in_text(text, before.count("\n") + 1, fault.lines_in)
    return None


def _text_before_marker(marked: str, text: str) -> str | None:
    """None if writing the copy moved anything, as it does when like tables are not listed together."""
    before = marked.partition(f'"{_MARKER}"')[0]
    return before if text.startswith(before) else None


def _plant_marker(holder: Any, path: KeyPath) -> bool:
    """On the value at `path`, or else on the first plain value of the nearest table that exists."""
    if not (isinstance(holder, dict | list) and holder):
        return False
    is_there = bool(path) and _inside(holder, path[0]) is not None
    key = path[0] if is_there else next(iter(holder)) if isinstance(holder, dict) else 0
    inner = _inside(holder, key)
    if isinstance(inner, dict | list) and inner:
        return _plant_marker(inner, path[1:] if is_there else ())
    holder[key] = _MARKER  # type: ignore[index]
    return True


def _line_in_text(text: str, line: int, lines_in: int) -> int:
    opening, *rest = text.split("\n")[line - 1 :]
    if not lines_in or not opening.rstrip().endswith(('"""', "'''")):
        return line
    filled = [number for number, content in enumerate(rest, line + 1) if content.strip()]
    return filled[lines_in - 1] if lines_in <= len(filled) else line
