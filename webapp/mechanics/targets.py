"""What a unit can go for: another unit, or a place."""

from dataclasses import dataclass
from typing import Protocol


class Piece(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def label(self) -> str: ...


class Target(Piece, Protocol):
    @property
    def at(self) -> int: ...


@dataclass(frozen=True)
class Place:
    id: str
    """What the players answer to pick it."""
    label: str
    at: int
    stands_for: tuple[str, ...] = ()
    """The ids of other pieces by which "why not?" may ask about it."""
