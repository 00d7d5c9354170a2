"""Hexes counted round whatever nothing can enter, and round thin walls, but through all else.

A set of hexes is one integer with a bit for each, so a whole ring is found in a few shifts.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator

from webapp.hexes.board import Board, Wall, wall_between
from webapp.hexes.caches import Memo, board_cache
from webapp.hexes.grid import Grid


def places_in(bits: int) -> list[int]:
    """In board order."""
    found = []
    while bits:
        found.append(place := bits.bit_length() - 1)
        bits ^= 1 << place
    found.reverse()
    return found


def bits_of(places: Iterable[int]) -> int:
    """For a few, each given once. `Zone.of` is quicker for many."""
    return sum([1 << place for place in places])


def bits_by_symbol(board: Board) -> dict[str, int]:
    """The hexes of each terrain that the board has."""
    symbols, backwards = set(board.symbols), board.symbols[::-1]
    zeros = dict.fromkeys(map(ord, symbols), "0")
    return {it: int(backwards.translate(zeros | {ord(it): "1"}), 2) for it in symbols}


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
        self._grid, self._walls, self._gaps = grid, walls, grid.gaps
        self.links = Memo(self._links_of if walls else grid.look_around, grid.size)
        """As a board's, but worked out only for the hexes that are asked about."""
        if walls:
            self._gaps = [
                (gap, lower & ~Zone.of([one for one, other in walls if other - one == gap]).bits)
                for gap, lower in grid.gaps
            ]

    def _links_of(self, place: int) -> tuple[int, ...]:
        return tuple(
            [it for it in self._grid.look_around(place) if wall_between(place, it) not in self._walls]
        )

    def beside(self, bits: int) -> int:
        """The hexes next to any of these."""
        around = 0
        for gap, lower in self._gaps:
            around |= (bits & lower) << gap | (bits >> gap) & lower
        return around


class Proximity:
    def __init__(self, board: Board) -> None:
        self.by_symbol = bits_by_symbol(board)
        self._counted = sum([bits for it, bits in self.by_symbol.items() if board.legend[it].enter != "none"])
        self.borders = Borders(board.grid, board.walls)
        self.around: Memo[tuple[int, int, int], int] = Memo(
            lambda key: self.within(1 << key[0], *key[1:]), 256
        )
        """As `within`, by one origin and the two counts."""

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

    def counter(self, origin: int) -> Callable[[int], int | None]:
        """It counts no further than it is asked to. None is for a hex that is walled off."""
        zones = [1 << origin & self._counted]

        def count(place: int) -> int | None:
            while not zones[-1] >> place & 1:
                if (wider := zones[-1] | self.borders.beside(zones[-1]) & self._counted) == zones[-1]:
                    return None
                zones.append(wider)
            return bisect_left(zones, 1, key=lambda zone: zone >> place & 1)

        return count

    def between(self, start: int, end: int) -> int | None:
        return self.counter(start)(end)


@board_cache(small=16, large=2)
def proximity_on(board: Board) -> Proximity:
    return Proximity(board)
