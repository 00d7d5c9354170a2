"""Notices when the file that a table was started from, or its game file, is saved again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import gevent

from webapp.formats.model_files import BadFile, parse_path
from webapp.formats.scenario import game_path

_LOOK_EVERY = 0.5


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:  # Many editors save by deleting the file and writing another.
        return None
    return status.st_mtime_ns, status.st_size


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.changed: Path | None = None
        """Whichever was saved last, until it is loaded."""
        self._stamps = {path: _stamp(path)}
        self._find_game()

    def _find_game(self) -> None:
        with suppress(BadFile):
            game = game_path(parse_path(self.path))
            paths = [self.path, game] if game else [self.path]
            self._stamps = {it: self._stamps.get(it, _stamp(it)) for it in paths}

    def look(self) -> bool:
        """Whether either has been saved since the last look."""
        saved = {it: now for it, old in self._stamps.items() if (now := _stamp(it)) not in (None, old)}
        if saved:
            self._stamps |= saved
            self.changed = next(iter(saved))
            self._find_game()
        return bool(saved)

    def watch(self, changed: Callable[[], None]) -> None:
        while True:
            gevent.sleep(_LOOK_EVERY)
            if self.look():
                changed()
