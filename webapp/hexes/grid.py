"""The shape of a board: its layout, and the names, neighbours and distances of its hexes.

A hex is an integer that counts down each column in turn, so sorting hexes gives board order.
"""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product, starmap
from operator import add
from typing import Literal, get_args

from webapp.hexes.lazy import cached_property

Layout = Literal["odd-q", "even-q", "odd-r", "even-r"]
Axial = tuple[int, int]

# Clockwise from north on a flat-topped board, and from north-west on a pointy-topped one.
AXIAL_STEPS: tuple[Axial, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

SMALL_BOARD = 2500
"""In hexes. Larger boards are searched and cached more sparingly."""

_HEX_NAME = re.compile(r"([A-Z]{1,3})([0-9]{1,4})")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def parse_column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _axials(layout: str, columns: Iterable[int], rows: Sequence[int]) -> list[Axial]:
    even = layout.startswith("even")
    if layout.endswith("q"):
        return [(column, row - (column + even) // 2) for column in columns for row in rows]
    return [(column - (row + even) // 2, row) for column in columns for row in rows]


def _steps_from(layout: str, column: int, row: int) -> list[tuple[int, int]]:
    box = _axials(layout, range(column - 1, column + 2), range(row - 1, row + 2))
    (q, r), steps = box[4], [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    return [step for step, near in zip(steps, box, strict=True) if (near[0] - q, near[1] - r) in AXIAL_STEPS]


_STEPS = {
    layout: {(column, row): _steps_from(layout, column, row) for column in (0, 1) for row in (0, 1)}
    for layout in get_args(Layout)
}
"""The columns and rows to a hex's neighbours, by whether its own column and row are odd."""


class Grid:
    def __init__(self, layout: Layout, columns: int, rows: int) -> None:
        self.layout = layout
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.is_flat_topped = layout.endswith("q")
        self._is_even = layout.startswith("even")
        self._steps = _STEPS[layout]
        self._offsets: dict[tuple[int, int, int], list[int]] = {}

    @cached_property
    def axials(self) -> list[Axial]:
        return _axials(self.layout, range(self.columns), range(self.rows))

    @cached_property
    def by_axial(self) -> dict[Axial, int]:
        return {axial: place for place, axial in enumerate(self.axials)}

    def name(self, place: int) -> str:
        return self.names[place]

    @cached_property
    def names(self) -> list[str]:
        letters, numbers = map(column_letters, range(self.columns)), map(str, range(1, self.rows + 1))
        return [*starmap(add, product(letters, numbers))]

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
        places = list(range(self.size))  # One int object for each hex, and not six.
        found: list[tuple[int, ...]] = [()] * self.size

        def fill(first: int, span: int, stride: int) -> None:
            runs = [places[near : near + span : stride] for near in self.look_around(first)]
            found[first : first + span : stride] = zip(*runs, strict=True)

        # Short of its two ends, the neighbours of every other hex in a line are equally far off.
        columns, rows = self.columns, self.rows
        if columns > rows:
            for column, row in product(range(1, min(3, columns - 1)), range(rows)):
                fill(column * rows + row, (columns - 1 - column) * rows, 2 * rows)
        else:
            for column, row in product(range(columns), range(1, min(3, rows - 1))):
                fill(column * rows + row, rows - 1 - row, 2)
        return [around or self.look_around(place) for place, around in enumerate(found)]

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        """Each gap between the numbers of two neighbours, with a bit for the lower hex of every such pair."""
        rows, found = self.rows, []
        # Multiplying the bits of some rows by the first bit of some columns gives the hexes where they cross.
        # Each division gives a pattern that repeats, as 1/3 is 0.0101… in binary.
        even_rows = (1 << 2 * rows) // 3
        even_columns = (1 << 2 * self.size) // ((1 << 2 * rows) - 1)
        for i, j in (0, 1), (1, -1), (1, 0), (1, 1):
            inside = (1 << rows - abs(j)) - 1 << (j < 0)
            lower = 0
            for (column, row), steps in self._steps.items():
                if (i, j) in steps:
                    lower |= (even_rows << row & inside) * even_columns << column * rows
            if lower := lower & (1 << self.size - i * rows) - 1:
                found.append((i * rows + j, lower))
        return found

    def look_around(self, place: int) -> tuple[int, ...]:
        columns, rows = self.columns, self.rows
        column, row = divmod(place, rows)
        steps = self._steps[column % 2, row % 2]
        if 0 < column < columns - 1 and 0 < row < rows - 1:
            return tuple([place + i * rows + j for i, j in steps])
        return tuple(
            [place + i * rows + j for i, j in steps if 0 <= column + i < columns and 0 <= row + j < rows]
        )

    @cached_property
    def _ruler(self) -> tuple[list[int], "array[int]", int]:
        """A key for each hex, the distance for each difference between two keys, and the index of 0 in those.

        A key counts the straight lines of hexes, and half hexes along them.
        """
        lines, length = (self.columns, self.rows) if self.is_flat_topped else (self.rows, self.columns)
        width, halves = 4 * length - 1, array("H", [half // 2 for half in range(lines + 2 * length)])
        table = array("H")
        for across in map(abs, range(1 - lines, lines)):
            along = (array("H", [across]) * across + halves[2 * across :])[: 2 * length]
            table += along[:0:-1] + along
        spots = product(range(self.columns), range(self.rows))
        on_lines = spots if self.is_flat_topped else ((row, column) for column, row in spots)
        even = self._is_even
        return (
            [line * width + 2 * spot + (line + even) % 2 for line, spot in on_lines],
            table,
            len(table) // 2,
        )

    def distance(self, start: int, end: int) -> int:
        keys, table, zero = self._ruler
        return table[zero + keys[end] - keys[start]]

    def distances(self, start: int, ends: Iterable[int]) -> list[int]:
        """The same for many hexes, in a third of the time."""
        keys, table, zero = self._ruler
        zero -= keys[start]
        return [table[zero + keys[end]] for end in ends]

    def within(self, centre: int, radius: int) -> list[int]:
        """The hexes at most `radius` from `centre`, itself included, in board order."""
        column, row = divmod(centre, self.rows)
        if not (
            radius <= 8 and radius <= column < self.columns - radius and radius <= row < self.rows - radius
        ):
            return self._within(centre, radius)
        # Away from the edges, every other hex has the same ones round it, as offsets.
        if (offsets := self._offsets.get(key := (column % 2, row % 2, radius))) is None:
            offsets = self._offsets[key] = [at - centre for at in self._within(centre, radius)]
        return [centre + offset for offset in offsets]

    def _within(self, centre: int, radius: int) -> list[int]:
        column, row = divmod(centre, self.rows)
        rows = range(max(0, row - radius), min(self.rows, row + radius + 1))
        columns = range(max(0, column - radius), min(self.columns, column + radius + 1))
        box = [near_column * self.rows + near_row for near_column in columns for near_row in rows]
        return [at for at, far in zip(box, self.distances(centre, box), strict=True) if far <= radius]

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
