"""Decks and bags: piles that are drawn from at random, or in order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from webapp.engine import Asking, Mark, Option, Rule, chance
from webapp.words import listing

K = TypeVar("K")


@dataclass(frozen=True)
class DrawPile(Generic[K]):
    copies: Mapping[K, int]
    """Of each card or chip. One that is not shuffled gives the first."""
    options: Mapping[K, tuple[str, str]]
    """For each, what the table answers and the label that it taps, in the order in which they are offered."""
    is_shuffled: bool = True

    @property
    def is_by_chance(self) -> bool:
        return self.is_shuffled and len(self.copies) > 1

    def draw(self, text: str, rules: Sequence[Rule], marks: Sequence[Mark] = ()) -> Asking[K]:
        if not self.is_by_chance:
            return next(iter(self.copies))
        keys = {value: key for key, (value, _) in self.options.items() if key in self.copies}
        options = [Option(*self.options[key], weight=self.copies[key]) for key in keys.values()]
        return keys[str((yield from chance(text, options, rules, marks=marks)))]


def contents(names: Iterable[str], most: int = 8) -> str:
    """By name, so that it never tells what comes next."""
    tally = sorted(Counter(names).items())
    return listing(
        [f"{name}\N{NO-BREAK SPACE}×{many}" if many > 1 else name for name, many in tally], most=most
    )
