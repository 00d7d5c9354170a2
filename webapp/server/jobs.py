"""A piece of work that someone waits for: how far it has got, what it may cost, and whether to stop it."""

import time
from dataclasses import dataclass

from webapp.engine.model.errors import Refusal

MOST_SECONDS = 120
"""Of processor time, so that a busy server refuses no more than a quiet one."""
MOST_MEMORY = 1_000_000_000
_GRACE = 0.3
"""Seconds that stopped work has to end by itself, which spares its worker and all that it has cached."""


class Stopped(Refusal):
    def __init__(self) -> None:
        super().__init__("That was stopped. Nothing has changed.")


class OverBudget(Refusal):
    def __init__(self, limit: str) -> None:
        super().__init__(f"That needs more than {limit}, the limit, so it was given up. Nothing has changed.")


@dataclass(eq=False)
class Job:
    extra_seconds: float = 0
    """For work that grows with the size of a file."""
    steps: int = 0
    holds_table: bool = False
    """Whether it is the command that everyone at its table waits for."""
    _stopped_at: float | None = None

    def stop(self) -> None:
        self._stopped_at = self._stopped_at or time.monotonic()

    @property
    def is_stopped(self) -> bool:
        return self._stopped_at is not None

    def refuse_if_stopped(self) -> None:
        if self.is_stopped:
            raise Stopped

    def reason_to_kill(self, seconds: float, memory: int) -> Refusal | None:
        """Given what it has used so far."""
        if self._stopped_at is not None and time.monotonic() - self._stopped_at > _GRACE:
            return Stopped()
        if seconds > (most := MOST_SECONDS + self.extra_seconds):
            return OverBudget(f"{most:.0f} seconds of work")
        return OverBudget(f"{MOST_MEMORY / 10**9:g} GB of memory") if memory > MOST_MEMORY else None
