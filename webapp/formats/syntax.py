"""From the bytes of a TOML or JSON file to plain data."""

import codecs
import json
import re
import tomllib
from typing import Any

from webapp.engine.fields import Json

LARGEST_FILE = 5_000_000
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB"
_DEEPEST = 20


class Unreadable(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def decode(data: bytes) -> str:
    """As editors and spreadsheets save text: UTF-8 or UTF-16, with or without a BOM, or Windows-1252."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text)
    raise Unreadable("this is not a text file; a scenario is TOML or JSON")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]


def is_json(text: str) -> bool:
    """No TOML file starts with a slash or a brace, nor with a bracket and then a brace."""
    return re.match(r"\s*(/|(\[\s*)?\{)", text) is not None


def parse(text: str) -> Json:
    if not text.strip():
        raise Unreadable("the file is empty")
    try:
        document = (
            json.loads(text, object_pairs_hook=_without_repeats) if is_json(text) else tomllib.loads(text)
        )
    except json.JSONDecodeError as error:
        raise Unreadable(f"not valid JSON at column {error.colno}: {error.msg}", error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_fault(str(error), text) from None
    except RecursionError:
        raise Unreadable("the file is nested too deeply to be a scenario") from None
    except ValueError:
        raise Unreadable("the file holds a number that is too long to read") from None
    if not isinstance(document, dict):
        raise Unreadable("a JSON scenario is one object, in braces")
    _check_depth(document, 0)
    if has_broken_character(document):
        raise Unreadable("the file holds half of a character, written as an escape like \\ud83d")
    return document


def has_broken_character(document: object) -> bool:
    """JSON can spell half of a surrogate pair, which nothing downstream can encode."""
    return re.search("[\ud800-\udfff]", json.dumps(document, ensure_ascii=False, default=str)) is not None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    table: Json = {}
    for key, value in pairs:
        if key in table:
            raise Unreadable(f'the key "{key}" is given twice in one object')
        table[key] = value
    return table


def _check_depth(value: object, depth: int) -> None:
    if depth > _DEEPEST:
        raise Unreadable("the file is nested too deeply to be a scenario")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth + 1)


def _toml_fault(message: str, text: str) -> Unreadable:
    if found := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL):
        return Unreadable(f"not valid TOML at column {found[3]}: {found[1]}", int(found[2]))
    return Unreadable(f"not valid TOML: {message}", len(text.splitlines()))
