"""From the bytes of a TOML or JSON file to plain data."""

import codecs
import json
import re
import tomllib
from typing import Any

from webapp.engine.model.fields import Json
from webapp.engine.model.position import MOST_UNITS
from webapp.engine.model.terrain import LONGEST_SIDE

LARGEST_FILE = 5_000_000
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB"
_DEEPEST = 20
_TOO_DEEP = "the file is nested too deeply to be a scenario"
_MOST_KEYS = 100_000
_MOST_ENTRIES = 400_000
"""Enough for a wall on every edge of the largest board."""

# A closing quote is optional, so that a text full of opening ones is scanned only once.
_TEXT_OR_COMMENT = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'{3}(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)


class Unreadable(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def decode(data: bytes, advice: str) -> str:
    """As editors and spreadsheets save text: UTF-8 or UTF-16, with or without a BOM, or Windows-1252."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    raise Unreadable(f"this is not a text file; {advice}")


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
    _check_outline(text)
    text = tidied(text)
    try:
        document = (
            json.loads(text, object_pairs_hook=_without_repeats) if is_json(text) else tomllib.loads(text)
        )
    except json.JSONDecodeError as error:
        raise Unreadable(f"not valid JSON at column {error.colno}: {error.msg}", error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_fault(str(error), text) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable("the file holds a number that is too long to read") from None
    if not isinstance(document, dict):
        raise Unreadable("a JSON scenario is one object, in braces")
    check_depth(document)
    if "\\u" in text and has_broken_character(document):
        raise Unreadable("the file holds half of a character, written as an escape like \\ud83d")
    return document


def tidied(text: str) -> str:
    """Outside quotes and comments: True and FALSE in lower case, and plain spaces for no-break ones."""
    slip = r"[=:][ \t\xa0]*+(?=[TF])(?i:true|false)\b|\xa0"
    if not re.search(slip, text):
        return text
    return re.sub(f"{_TEXT_OR_COMMENT}|({slip})", _tidy, text, count=_MOST_ENTRIES + _MOST_KEYS)


def _tidy(found: re.Match[str]) -> str:
    return found[1].lower().replace("\xa0", " ") if found[1] else found[0]


def _check_outline(text: str) -> None:
    """Parsing is slow, and for a dotted key quadratic, so what is far too much is refused unparsed."""
    outline, texts = re.subn(_TEXT_OR_COMMENT, "", text, count=_MOST_ENTRIES + _MOST_KEYS)
    keys = sum(map(outline.count, ("=", ":", ".", "{", "\n[")))
    if keys > _MOST_KEYS or max(texts, outline.count(",") + outline.count("[")) > _MOST_ENTRIES:
        limits = f"{LONGEST_SIDE}×{LONGEST_SIDE} hexes and {MOST_UNITS} units"
        raise Unreadable(f"the file holds too many values; the limit is {limits}")
    if re.search(rf"\.(?:[\w \t-]*+\.){{{_DEEPEST},}}+[\w \t-]*+[=\]]|\.(?:[\w \t-]*+\.){{500}}", outline):
        raise Unreadable(_TOO_DEEP)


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


def check_depth(value: object, depth: int = 0) -> None:
    if depth > _DEEPEST:
        raise Unreadable(_TOO_DEEP)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if depth == _DEEPEST or isinstance(inner, dict | list):
                check_depth(inner, depth + 1)


def _toml_fault(message: str, text: str) -> Unreadable:
    if found := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL):
        return Unreadable(f"not valid TOML at column {found[3]}: {found[1]}", int(found[2]))
    return Unreadable(f"not valid TOML: {message}", len(text.splitlines()))
