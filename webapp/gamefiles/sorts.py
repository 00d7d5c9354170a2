"""The sorts of value in a formula, by which a mix-up is found when the file is read."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any

from webapp.words import listing

Scope = dict[str, Any]
"""The names in force. "self" is the unit, and ACTOR its actor, which counts the work done."""
Evaluate = Callable[[Scope], Any]

ACTOR = " actor"
"""No formula can write this name."""


class Sort(Flag):
    """Several together mean that it could be any of them. True and false are numbers."""

    NUMBER = auto()
    WORD = auto()
    UNIT = auto()
    PLACE = auto()
    TERRAIN = auto()
    SQUAD = auto()
    NUMBERS = auto()
    WORDS = auto()
    UNITS = auto()
    PLACES = auto()
    OTHERS = auto()

    PIECE = UNIT | PLACE
    LIST = NUMBERS | WORDS | UNITS | PLACES | OTHERS
    ANY = NUMBER | WORD | PIECE | TERRAIN | SQUAD | LIST

    @property
    def listed(self) -> "Sort":
        return _union(_LISTS.get(it, Sort.OTHERS) for it in self)

    @property
    def entry(self) -> "Sort":
        entries = {many: one for one, many in _LISTS.items()}
        return _union(entries.get(it, Sort.ANY) for it in self & Sort.LIST)

    @property
    def words(self) -> str:
        if Sort.LIST in self or self == Sort.OTHERS:
            return "a list"
        names = [(str(it.name).lower(), it in Sort.LIST) for it in self]
        return listing([f"a list of {name}" if is_list else f"a {name}" for name, is_list in names], "or")


_LISTS = {Sort.NUMBER: Sort.NUMBERS, Sort.WORD: Sort.WORDS, Sort.UNIT: Sort.UNITS, Sort.PLACE: Sort.PLACES}


def _union(sorts: Any) -> Sort:
    total = Sort(0)
    for sort in sorts:
        total |= sort
    return total


@dataclass(frozen=True)
class Term:
    """A formula, or a part of one, ready to be worked out."""

    evaluate: Evaluate
    sort: Sort = Sort.NUMBER
    choices: Collection[str] = ()
    """For a word, all that it can be."""
