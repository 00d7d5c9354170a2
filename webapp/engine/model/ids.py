"""Ids for imported things that have only a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

_LONGEST_STEM = 70
"""Leaves room for a number within the longest id."""


class IdMaker:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def make(self, name: str) -> str:
        """Old Tom gets old-tom, and the next one old-tom-2."""
        made = stem = (
            re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name).lower()).strip("-")[:_LONGEST_STEM]
            or "entry"
        )
        while made in self._taken:
            made = f"{stem}-{next(self._numbers[stem])}"
        self._taken.add(made)
        return made
