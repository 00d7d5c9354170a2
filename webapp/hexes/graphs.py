"""Searches over anything that has neighbours. Where speed matters most, `floods.py` is used instead."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import TypeVar

T = TypeVar("T")

_UNREACHED = 1 << 62


def connected(first: T, neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    found, edge = {first}, {first}
    while edge:
        edge = {near for one in edge for near in neighbours(one)} - found
        found |= edge
    return found


def cheapest_from(
    start: T, strides: Callable[[T], Iterable[tuple[T, int]]], limit: int | None = None
) -> dict[T, int]:
    """The least price of all that is within the limit. `strides` gives where each ends, and its price."""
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
