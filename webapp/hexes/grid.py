"""The shape of a board: its layout, and the names, neighbours and distances of its hexes.

A hex is an integer that counts down each column in turn, so sorting hexes gives board order.
"""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

Layout = Literal["odd-q", "even-q", "odd-r", "even-r"]
Axial = tuple[int, int]

# Clockwise from north on a flat-topped board, and from north-west on a pointy-topped one.
AXIAL_STEPS: tuple[Axial, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

_HEX_NAME = re.compile(r"([A-Z]{1,3})([0-9]{1,4})")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def parse_column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


class Grid:
    def __init__(self, layout: Layout, columns: int, rows: int) -> None:
        self.layout = layout
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.is_flat_topped = layout.endswith("q")
        self.axials = [self._axial(column, row) for column in range(columns) for row in range(rows)]
        self.by_axial = {axial: place for place, axial in enumerate(self.axials)}

    def _axial(self, column: int, row: int) -> Axial:
        even = self.layout.startswith("even")
        if self.is_flat_topped:
            return column, row - (column + even) // 2
        return column - (row + even) // 2, row

    def name(self, place: int) -> str:
        return self.names[place]

    @cached_property
    def names(self) -> list[str]:
        rows = [str(row + 1) for row in range(self.rows)]
        return [letters + row for letters in map(column_letters, range(self.columns)) for row in rows]

    def parse(self, name: str) -> int:
        match = _HEX_NAME.fullmatch(name.strip().upper())
        if not match:
            raise ValueError(f'"{name}" is not a hex name; write a column and a row, like C4')
        column, row = parse_column(match[1]), int(match[2]) - 1
        if column >= self.columns or not 0 <= row < self.rows:
            raise ValueError(f"{match[0]} is off the board, which runs from A1 to {self.name(self.size - 1)}")
        return column * self.rows + row

    @cached_property
    def neighbours(self) -> list[tuple[int, ...]]:
        """For each hex, those that touch it, in board order."""
        # Away from the edges, the neighbours of hexes in like columns and rows are equally far off.
        offsets, found = dict[tuple[int, int], list[int]](), []
        places = list(self.by_axial.values())  # One int object for each hex, and not six.
        for place, (column, row) in enumerate(product(range(self.columns), range(self.rows))):
            if not (0 < column < self.columns - 1 and 0 < row < self.rows - 1):
                found.append(self._look_around(place))
                continue
            if (like := (column % 2, row % 2)) not in offsets:
                offsets[like] = [near - place for near in self._look_around(place)]
            found.append(tuple([places[place + offset] for offset in offsets[like]]))
        return found

    def _look_around(self, place: int) -> tuple[int, ...]:
        q, r = self.axials[place]
        around = (self.by_axial.get((q + dq, r + dr)) for dq, dr in AXIAL_STEPS)
        return tuple(sorted(near for near in around if near is not None))

    def distance(self, start: int, end: int) -> int:
        (q1, r1), (q2, r2) = self.axials[start], self.axials[end]
        return (abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)) // 2

    def distances(self, start: int, ends: Iterable[int]) -> list[int]:
        """The same for many hexes, in a third of the time."""
        q1, r1 = self.axials[start]
        others = map(self.axials.__getitem__, ends)
        return [(abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)) // 2 for q2, r2 in others]

    def within(self, centre: int, radius: int) -> Iterator[int]:
        """The hexes at most `radius` from `centre`, itself included, in board order."""
        column, row = divmod(centre, self.rows)
        rows = range(max(0, row - radius), min(self.rows, row + radius + 1))
        for near_column in range(max(0, column - radius), min(self.columns, column + radius + 1)):
            places = range(near_column * self.rows + rows.start, near_column * self.rows + rows.stop)
            yield from (
                at for at, far in zip(places, self.distances(centre, places), strict=True) if far <= radius
            )

    def centre(self, place: int) -> tuple[float, float]:
        """Where a hex is drawn, when each corner is 1 from its centre."""
        return self.offset_of(*self.axials[place])

    def offset_of(self, q: int, r: int) -> tuple[float, float]:
        if self.is_flat_topped:
            return 1.5 * q, math.sqrt(3) * (r + q / 2)
        return math.sqrt(3) * (q + r / 2), 1.5 * r


@lru_cache(maxsize=32)
def grid_of(layout: Layout, columns: int, rows: int) -> Grid:
    return Grid(layout, columns, rows)
