"""A game's rules, as the data that its steps cite."""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    is_printed: bool
    """False for a house default that fills a gap in the published rules."""
    text: str = field(default="", compare=False)
    """In Markdown."""


class Rulebook:
    """Rules by the names that code cites them by, as in `rules.MOVING`."""

    def __init__(self, **rules: Rule) -> None:
        vars(self).update(rules)

    def __getattr__(self, name: str) -> Rule:
        raise AttributeError(f"there is no rule {name}")

    def __iter__(self) -> Iterator[Rule]:
        return iter(vars(self).values())
