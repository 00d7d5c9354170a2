"""A grid with terrain and thin walls on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from webapp.hexes.grid import Grid, Layout, grid_of
from webapp.hexes.lazy import cached_property

Entry = Literal["all", "fliers", "none"]
Wall = tuple[int, int]

NO_HEX = "-"


@dataclass(frozen=True)
class Terrain:
    name: str
    colour: str
    glyph: str = ""
    cost: int = 1
    cover: int = 0
    enter: Entry | Literal["placed"] = "all"
    """With "placed", a unit can be put there but never moves in."""
    blocks_sight: bool = False
    stats: tuple[tuple[str, Any], ...] = ()
    """A game's own, by name."""
    cost_words: str = ""
    """For the board's key, where the cost depends on the gait."""
    stat_words: str = ""
    """Likewise, its stats that are not the usual ones."""

    def admits(self, flying: bool) -> bool:
        return self.enter == "all" or (flying and self.enter == "fliers")


def wall_between(one: int, other: int) -> Wall:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Board:
    layout: Layout
    rows: tuple[str, ...]
    """One string per row, with one terrain symbol per hex."""
    legend: Mapping[str, Terrain]
    walls: frozenset[Wall] = frozenset()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.layout, self.rows, self.walls))

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.layout, len(self.rows[0]), len(self.rows))

    @cached_property
    def symbols(self) -> str:
        """Each hex's terrain symbol, in board order."""
        return "".join(map("".join, zip(*self.rows, strict=True)))

    def terrain(self, place: int) -> Terrain:
        return self.legend[self.symbols[place]]

    def exists(self, place: int) -> bool:
        return self.symbols[place] != NO_HEX

    @cached_property
    def links(self) -> list[tuple[int, ...]]:
        """For each hex, its neighbours that no thin wall parts from it."""
        links = list(self.grid.neighbours)
        for one, other in self.walls:
            links[one] = tuple(near for near in links[one] if near != other)
            links[other] = tuple(near for near in links[other] if near != one)
        return links

    def is_adjacent(self, one: int, other: int) -> bool:
        return other in self.links[one]

    def has_wall(self, one: int, other: int) -> bool:
        return wall_between(one, other) in self.walls
