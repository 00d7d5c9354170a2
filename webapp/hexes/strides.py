"""Cheapest routes where a price belongs to the stride, which may be longer than one hex."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

Strides = Callable[[int], Iterable[tuple[int, int]]]
"""From a hex: where each stride ends, and its price."""

_UNREACHED = 1 << 62


def cheapest_from(start: int, strides: Strides, limit: int | None = None) -> dict[int, int]:
    """The least price of each hex that can be reached for no more than the limit."""
    ceiling = _UNREACHED if limit is None else limit + 1
    best, waiting = {start: 0}, [(0, start)]
    while waiting:
        paid, place = heappop(waiting)
        if paid == best[place]:
            for near, price in strides(place):
                if (total := paid + price) < best.get(near, ceiling):
                    best[near] = total
                    heappush(waiting, (total, near))
    return best
