"""A game's rules, as the data that its steps cite."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple


class Rule(NamedTuple):
    id: str
    title: str
    is_printed: bool
    """False for a house default that fills a gap in the published rules."""
    text: str = ""
    """In Markdown."""


class Rulebook:
    """Rules by the names that code cites them by, as in `rules.MOVING`."""

    def __init__(self, **rules: Rule) -> None:
        vars(self).update(rules)

    if TYPE_CHECKING:  # A real one would slow every look-up.

        def __getattr__(self, name: str) -> Rule: ...

    def __iter__(self) -> Iterator[Rule]:
        return iter(vars(self).values())
