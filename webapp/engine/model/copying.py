"""Copying frozen values, and finding what a copy changed, where the standard ways are too slow."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any, TypeVar

T = TypeVar("T")

_RUN = 48
_new, _set = object.__new__, object.__setattr__  # Looking them up took almost half of each copy.


def altered(value: T, **changes: Any) -> T:
    """It skips `__post_init__`, and keeps cached properties."""
    copy = _new(type(value))
    _set(copy, "__dict__", value.__dict__ | changes)
    return copy


def made_of(kind: type[T], keys: dict[str, Any]) -> T:
    """It takes the dictionary as its own, so that must have every field."""
    _set(made := _new(kind), "__dict__", keys)
    return made


def differing(old: Sequence[T], new: Sequence[T]) -> Iterator[int]:
    """Indexes. Most items are the very same object, and Python compares a run of those almost at once."""
    for start in range(0, len(old), _RUN):
        if (ones := old[start : start + _RUN]) != (others := new[start : start + _RUN]):
            yield from (i for i in compress(count(start), map(is_not, ones, others)) if old[i] != new[i])
