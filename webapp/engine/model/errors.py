"""The ways in which input is turned down. Each message is written for a player."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from webapp.words import listing

T = TypeVar("T")
KeyPath = tuple[str | int, ...]


class Refusal(Exception):
    """A request that cannot be carried out. Nothing has changed."""


@dataclass(frozen=True)
class Fault:
    """Something wrong in a scenario, at the keys and list indexes of `path`."""

    path: KeyPath
    cause: str
    missing: str | None = None
    """The id that was looked for, if the fault is that nothing has it."""
    lines_in: int = 0
    """For a text of several lines, which of its non-blank lines, from 1."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the likely one, or else a few that would do."""
    words = list(known)
    if close := get_close_matches(word.lower(), words, n=1):
        return f'; did you mean "{close[0]}"?'
    return f"; use {listing(words, 'or')}" if 0 < len(words) <= 16 else ""


def look_up(word: str, known: Mapping[str, T], lack: str) -> T:
    """Refuses a word that is not known. `lack` has {} for it: "No card has the id {}"."""
    if word not in known:
        raise Refusal(lack.format(f'"{word}"') + suggest(word, known))
    return known[word]
