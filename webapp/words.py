"""Small pieces of English for sentences that players read."""

import re
from collections.abc import Sequence
from functools import lru_cache

from webapp.hexes.board import Board

_HARMFUL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Controls and line breaks
    "\u202a-\u202e\u2066-\u2069"  # These reverse the text round them.
    "\u200b\u2060-\u2064\ufeff"  # These only make two names look alike.
    "\ud800-\udfff\ufffe\uffff]"  # UTF-8 or XML cannot hold these.
)
_NUMBER_SIGN = re.compile(r"[\d\s]+#$")
_LETTER = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:\u200d.|[\u0300-\u036f\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])*"
)
"""As a reader sees one: a flag, or a character with its accents and the emoji joined to it."""


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def hexes(number: int) -> str:
    return count(number, "hex", "hexes")


def move_points(number: int) -> str:
    return count(number, "move point")


def terrain_on(board: Board, place: int) -> str:
    """Unlike "C4 is rock", this also reads well for a pillar."""
    return f"the {board.terrain(place).name} on {board.grid.name(place)}"


def listing(words: Sequence[str], last: str = "and", most: int = 16) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def name_from_id(identifier: str) -> str:
    return capitalised(re.sub(r"[-_\s]+", " ", identifier).strip()) or identifier


@lru_cache(maxsize=4096)
def initials(label: str) -> str:
    """What fits on a token: "Wolf 1" is "Wo1", and "Old Tom" is "OT"."""
    name = label.rstrip("0123456789")
    number, name = label[len(name) :][-3:], _NUMBER_SIGN.sub("", name) or name
    words = [_LETTER.findall(word) for word in name.split()] or [[]]
    letters = _LETTER.findall((words[0][0] + words[-1][0]).upper()) if len(words) > 1 else words[0]
    return "".join(letters[: 2 if len(number) < 2 else 1]) + number


def printable(text: str) -> str:
    """Unlike `str.isprintable`, this keeps joiners, and emoji that are newer than Python."""
    return _HARMFUL.sub("", text)
