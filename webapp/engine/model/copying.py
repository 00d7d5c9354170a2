"""Copying frozen dataclasses where `dataclasses.replace` is too slow."""

from typing import Any, TypeVar

T = TypeVar("T")


def altered(value: T, **changes: Any) -> T:
    """It skips `__post_init__`, and keeps cached properties."""
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", vars(value) | changes)
    return copy
