"""From the bytes of a TOML or JSON file to plain data."""

import io
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import chardet
import tomli

from webapp.engine.model.fields import Json
from webapp.engine.model.position import MOST_UNITS
from webapp.engine.model.terrain import LONGEST_SIDE

LARGEST_FILE = 5_000_000
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB"
_WIDE = ("utf-16", "utf-16-le", "utf-16-be")
_NARROW = ("utf-8", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949")
_ODDS = {"Windows-1252": 5}
"""By far the commonest. On even odds, a lone "Bête" would be read as the Polish "Bęte"."""
_NON_ASCII_WORD = re.compile(rb"(?<![@-~])[@-~]*+[\x80-\xff][@-~\x80-\xff]*+")
_DEEPEST = 20
_TOO_DEEP = "the file is nested too deeply"
_MOST_KEYS = 200_000
_MOST_ENTRIES = 500_000
"""Enough for a wall on every edge of the largest board."""
_SLIPS = {"true": "true", "false": "false", "\xa0": " ", "−": "-"}
"""In another letter case, and the no-break space and the minus sign that come with pasted text."""
_MOST_REREAD = 20_000_000
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"^[ \t\[]*+(?:{_KEY}\.){{{_DEEPEST},}}+{_KEY}[=\]]", re.MULTILINE)
"""A dotted key takes the parser quadratic time and memory."""
_LOST_SIGN = re.compile(r"=[ \t\xa0]*+(?:\+[0-9]++|[-−]0)(?=[\s,}#]|\Z)")


class Signed(int):
    """Written as +1 or -0. To some keys that means a change, and 1 a total."""


class Unreadable(Exception):
    def __init__(self, cause: str, line: int | None = None, advice: str = "") -> None:
        super().__init__(f"{cause}; {advice}" if advice else cause)
        self.line, self.advice = line, advice


class BadSyntax(Unreadable):
    """The text is not in the notation that was tried."""

    def __init__(self, notation: str, cause: str, line: int, column: int, advice: str = "") -> None:
        super().__init__(f"not valid {notation} at column {column}: {cause}", line, advice)
        self.reached = line, column


def decode(data: bytes, advice: str) -> str:
    """As editors and spreadsheets save text. `advice` is for a file that is something else."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    is_wide = re.search(rb"[\x00-\x08]", data)  # UTF-16, or no text at all.
    sample, encodings = (data, _NARROW + _WIDE) if is_wide else (_telling_words(data), _NARROW)
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample) + 1, include_encodings=encodings
    )
    encoding = max(guesses, key=lambda it: it["confidence"] * _ODDS.get(it["encoding"] or "", 1))["encoding"]
    with suppress(UnicodeError):
        if encoding and "\0" not in (text := io.TextIOWrapper(io.BytesIO(data), encoding).read()):
            return text.lstrip("\ufeff")
    raise Unreadable("this is not a text file", advice=advice)


def _telling_words(data: bytes) -> bytes:
    """English keys would outvote the few names that tell code pages apart. A lone × or à tells nothing."""
    words = (word if len(word) > 1 else "’".encode("cp1252") for word in _NON_ASCII_WORD.findall(data))
    return b"".join(b"\n%b\n" % word for word in words)


def parse(text: str, file_name: str, deepest: int = _DEEPEST) -> Json:
    # Parsing is slow, so what is far too much is refused by its punctuation.
    if sum(map(text.count, "=:.")) > _MOST_KEYS or sum(map(text.count, ",[{")) > _MOST_ENTRIES:
        limits = f"{LONGEST_SIDE}×{LONGEST_SIDE} hexes and {MOST_UNITS} units"
        raise Unreadable(f"the file holds too many values; the limit is {limits}")
    if fenced := re.fullmatch(r"(?s)\s*+```\w*+(\n.*)```\s*+", text):  # Copied along from a chat.
        text = fenced[1]
    is_json = file_name.lower().endswith(".json")
    document = parse_with(text, (parse_json, parse_toml) if is_json else (parse_toml, parse_json))
    check_depth(document, deepest)
    if "\\u" in text and has_broken_character(document):
        raise Unreadable("the file holds half of a character, written as an escape like \\ud83d")
    return document


def parse_with(text: str, parsers: Sequence[Callable[[str], Json]]) -> Json:
    """By the first that can read it, as a file may be misnamed. Else the one that got furthest says why."""
    if not text.strip():
        raise Unreadable("the file is empty")
    errors = []
    for parser in parsers:
        try:
            return parser(text)
        except BadSyntax as error:
            errors.append(error)
        except RecursionError:
            raise Unreadable(_TOO_DEEP) from None
        except ValueError:
            raise Unreadable("the file holds a number that is too long to read") from None
    raise max(errors, key=lambda error: error.reached)


def parse_toml(text: str) -> Json:
    if _DEEP_KEY.search(text):
        raise Unreadable(_TOO_DEEP)
    document: Json = _load("TOML", tomli.loads, text)
    if (marked := _LOST_SIGN.sub(r"\g<0>.0", text)) != text:
        document = _with_signs(document, _load("TOML", tomli.loads, marked))
    return document


def _with_signs(value: Any, marked: Any) -> Any:
    """The parser drops the sign of +1. `marked` is from the same text with such numbers made decimals."""
    if isinstance(value, dict):
        return {key: _with_signs(it, marked.get(key, it)) for key, it in value.items()}
    if isinstance(value, list):
        return list(map(_with_signs, value, marked))
    return Signed(value) if type(value) is int and type(marked) is float else value


def parse_json(text: str) -> Json:
    document = _load("JSON", partial(json.loads, object_pairs_hook=_without_repeats), text)
    if isinstance(document, list):
        raise Unreadable("a JSON file should be one object, in braces")
    if not isinstance(document, dict):
        raise BadSyntax("JSON", "Expecting an object", 1, 1)
    return document


def _load(notation: str, loads: Callable[[str], Any], text: str) -> Any:
    """Where the parser stops at a slip that can mean only one thing, it is read as that."""
    work = 0
    while True:
        try:
            return loads(text)
        except (json.JSONDecodeError, tomli.TOMLDecodeError) as error:
            head, rest, work = error.doc[: error.pos], error.doc[error.pos :], work + error.pos
            slip = next(
                (it for it in _SLIPS if rest[: len(it)].lower() == it and not rest.startswith(_SLIPS[it])),
                "",
            )
            if not slip or work > _MOST_REREAD:
                advice = (
                    f'write "{_SLIPS[slip]}" here, and wherever else it is meant'
                    if slip
                    else _advice(head, rest)
                )
                raise BadSyntax(notation, error.msg, error.lineno, error.colno, advice) from None
            text = head + _SLIPS[slip] + rest[len(slip) :]


def _advice(head: str, rest: str) -> str:
    """For where a parser stopped, if its own words would not tell the cause."""
    if rest.startswith(("//", "/*")):
        return "take the comment out"
    if rest.startswith(("“", "”", "„")):
        return 'use straight quotes, like "this"'
    return (
        "take out the comma before it" if rest.startswith(("}", "]")) and head.rstrip().endswith(",") else ""
    )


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


def check_depth(document: Json, deepest: int = _DEEPEST) -> None:
    level: list[Any] = [document]
    for _ in range(deepest + 1):
        holders = (it.values() if isinstance(it, dict) else it for it in level if isinstance(it, dict | list))
        level = [inner for holder in holders for inner in holder]
    if level:
        raise Unreadable(_TOO_DEEP)
