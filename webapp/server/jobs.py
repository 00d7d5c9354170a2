"""Long work, which must let other tables have their turn, show its progress, and stop when told to."""

import time
from collections.abc import Callable
from typing import TypeVar

import gevent

from webapp.engine.model.errors import Refusal
from webapp.formats.syntax import Unreadable

A = TypeVar("A")
B = TypeVar("B")

_LONGEST_HOLD = 0.004
"""Seconds for which long work may keep other tables waiting."""


def cpu_yielder() -> Callable[[], None]:
    """Call the result often during long work."""
    last = time.monotonic()

    def yield_cpu() -> None:
        nonlocal last
        if time.monotonic() - last > _LONGEST_HOLD:
            gevent.sleep(0.001)  # sleep(0) would not let the loop poll its sockets.
            last = time.monotonic()

    return yield_cpu


class Job:
    """The working out of one command."""

    def __init__(self) -> None:
        self.steps, self.is_stopped = 0, False
        self._yield_cpu = cpu_yielder()

    def count_step(self) -> None:
        self.steps += 1
        self._yield_cpu()
        if self.is_stopped:
            raise Refusal("The turn was stopped. Nothing has changed.")


def in_thread(work: Callable[[A], B], given: A) -> B:
    """In a thread, for a library that cannot yield. The work must share nothing with a table."""

    def attempt() -> B | Exception:  # The pool would print a refusal as a fault.
        try:
            return work(given)
        except (Refusal, Unreadable) as refusal:
            return refusal

    result: B | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(result, Exception):
        raise result
    return result
