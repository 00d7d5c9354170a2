"""Notices when the file that a table was started from is saved again."""

from collections.abc import Callable
from pathlib import Path

import gevent

from webapp.formats.scenario import Scenario, load_scenario

_LOOK_EVERY = 0.5


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path, self.has_changed = path, False
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # Many editors save by deleting the file and writing another.
            return None
        return status.st_mtime_ns, status.st_size

    def watch(self, changed: Callable[[], None]) -> None:
        while True:
            gevent.sleep(_LOOK_EVERY)
            if (stamp := self._stamp_now()) not in (None, self._stamp):
                self._stamp, self.has_changed = stamp, True
                changed()

    def load(self) -> Scenario:
        self.has_changed = False
        return load_scenario(self.path)
