"""Long work, which must let other tables have their turn, show its progress, and stop when told to."""

import time
from collections.abc import Callable

import gevent

from webapp.engine.errors import Refusal

_LONGEST_HOLD = 0.004
"""Seconds for which long work may keep other tables waiting."""


def breather() -> Callable[[], None]:
    """Call the result often during long work."""
    last = time.monotonic()

    def breathe() -> None:
        nonlocal last
        if time.monotonic() - last > _LONGEST_HOLD:
            gevent.sleep(0.001)  # sleep(0) would not let the loop poll its sockets.
            last = time.monotonic()

    return breathe


class Toil:
    """The working out of one command."""

    def __init__(self) -> None:
        self.steps, self.is_stopped = 0, False
        self._breathe = breather()

    def count_step(self) -> None:
        self.steps += 1
        self._breathe()
        if self.is_stopped:
            raise Refusal("The turn was stopped. Nothing has changed.")
