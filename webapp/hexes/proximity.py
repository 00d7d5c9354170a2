"""Hexes counted round whatever nothing can enter, and round thin walls, but through all else.

A set of hexes is one integer with a bit for each, so a whole ring is found in a few shifts.
"""

from collections.abc import Collection, Container, Iterator

from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import board_cache
from webapp.hexes.grid import Grid


def places_in(bits: int) -> list[int]:
    """In board order."""
    found = []
    while bits:
        found.append(place := bits.bit_length() - 1)
        bits ^= 1 << place
    found.reverse()
    return found


class Zone:
    __slots__ = ("bits",)

    def __init__(self, bits: int = 0) -> None:
        self.bits = bits

    @classmethod
    def of(cls, places: Collection[int]) -> "Zone":
        octets = bytearray(max(places, default=0) // 8 + 1)
        for place in places:
            octets[place >> 3] |= 1 << (place & 7)
        return cls(int.from_bytes(octets, "little"))

    @classmethod
    def of_terrain(cls, board: Board, symbols: Container[str]) -> "Zone":
        digits = {ord(symbol): "01"[symbol in symbols] for symbol in board.legend}
        return cls(int(board.symbols[::-1].translate(digits), 2))

    def __contains__(self, place: int) -> bool:
        return self.bits >> place & 1 == 1

    def __iter__(self) -> Iterator[int]:
        return iter(places_in(self.bits))

    def __and__(self, other: "Zone") -> "Zone":
        return Zone(self.bits & other.bits)

    def __or__(self, other: "Zone") -> "Zone":
        return Zone(self.bits | other.bits)


class Borders:
    """The sides between neighbours, less those with a thin wall."""

    def __init__(self, grid: Grid, walls: Collection[Wall]) -> None:
        self._gaps = grid.gaps
        if walls:
            self._gaps = [
                (gap, lower & ~Zone.of([one for one, other in walls if other - one == gap]).bits)
                for gap, lower in grid.gaps
            ]

    def beside(self, bits: int) -> int:
        """The hexes next to any of these."""
        around = 0
        for gap, lower in self._gaps:
            around |= (bits & lower) << gap | (bits >> gap) & lower
        return around


class Proximity:
    def __init__(self, board: Board) -> None:
        counted = {symbol for symbol, terrain in board.legend.items() if terrain.enter != "none"}
        self._counted = Zone.of_terrain(board, counted).bits
        self.borders = Borders(board.grid, board.walls)

    def within(self, origins: int, most: int, least: int = 0) -> int:
        """The bits of the hexes whose count from the nearest origin lies between the two."""
        ring, left = origins & self._counted, self._counted
        found = 0 if least else ring
        for count in range(1, most + 1):
            left ^= ring
            if not (ring := self.borders.beside(ring) & left):
                break
            if count >= least:
                found |= ring
        return found

    def counts(self, origin: int, places: Collection[int]) -> dict[int, int]:
        """Those that are walled off from the origin are left out."""
        wanted, found = Zone.of(places).bits, {}
        ring, left, count = 1 << origin & self._counted, self._counted, 0
        while ring:
            if met := ring & wanted:
                found.update(dict.fromkeys(places_in(met), count))
            if not (wanted := wanted ^ met):
                break
            left ^= ring
            ring, count = self.borders.beside(ring) & left, count + 1
        return found

    def between(self, start: int, end: int) -> int | None:
        return self.counts(start, [end]).get(end)


@board_cache(small=16, large=2)
def proximity_on(board: Board) -> Proximity:
    return Proximity(board)
