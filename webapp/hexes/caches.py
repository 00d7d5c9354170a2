"""Caches that stay small, whatever boards a process has seen."""

from collections.abc import Callable
from functools import lru_cache, wraps
from operator import is_not
from typing import Any, TypeVar, cast

from webapp.hexes.board import Board
from webapp.hexes.grid import SMALL_BOARD

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works out what it lacks, and starts afresh when full. Unlike an `lru_cache`, it is quick to make."""

    def __init__(self, work_out: Callable[[K], V], most: int) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        self[key] = found = self._work_out(key)
        return found


def board_cache(small: int, large: int) -> Callable[[F], F]:
    """For a function whose first argument is a board: how many results to keep for each size of board."""

    def decorate(function: F) -> F:
        of_small, of_large = lru_cache(small)(function), lru_cache(large)(function)

        @wraps(function)
        def cached(board: Board, *more: Any) -> Any:
            return (of_small if board.grid.size <= SMALL_BOARD else of_large)(board, *more)

        return cast(F, cached)

    return decorate


def cached_last(function: F) -> F:
    """Keeps one result, for as long as it is given the very same arguments. They need not have a hash."""
    last: list[Any] = [(object(),), None]

    @wraps(function)
    def cached(*arguments: object) -> Any:
        if any(map(is_not, arguments, last[0])):
            last[:] = arguments, function(*arguments)
        return last[1]

    return cast(F, cached)


def cached_method(function: F) -> F:
    """Keeps the results on its first argument, so that they go when that does."""
    name = function.__qualname__

    @wraps(function)
    def cached(owner: object, *arguments: Any) -> Any:
        results = owner.__dict__.get(name) or owner.__dict__.setdefault(name, {})
        if (result := results.get(arguments, results)) is results:
            result = results[arguments] = function(owner, *arguments)
        return result

    return cast(F, cached)
