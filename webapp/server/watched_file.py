"""Notices when the file that a table was started from, or its game file, is saved again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import gevent

from webapp.engine.model.errors import Refusal
from webapp.formats.model_files import BadFile, parse_path
from webapp.formats.scenario import game_path
from webapp.server.workers import Workers

_LOOK_EVERY = 0.5


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:  # Many editors save by deleting the file and writing another.
        return None
    return status.st_mtime_ns, status.st_size


def _game_of(path: Path) -> Path | None:
    return game_path(parse_path(path))


class WatchedFile:
    def __init__(self, path: Path, workers: Workers) -> None:
        self.path, self._workers = path, workers
        self.changed: Path | None = None
        """Whichever was saved last, until it is loaded."""
        self._stamps = {path: _stamp(path)}

    def find_game(self) -> None:
        with suppress(BadFile, Refusal):
            game = self._workers.run(_game_of, self.path)
            paths = [self.path, game] if game else [self.path]
            self._stamps = {it: self._stamps.get(it, _stamp(it)) for it in paths}

    def look(self) -> bool:
        """Whether either has been saved since the last look."""
        saved = {it: now for it, old in self._stamps.items() if (now := _stamp(it)) not in (None, old)}
        if saved:
            self._stamps |= saved
            self.changed = next(iter(saved))
            self.find_game()
        return bool(saved)

    def watch(self, changed: Callable[[], None]) -> None:
        self.find_game()
        while True:
            gevent.sleep(_LOOK_EVERY)
            if self.look():
                changed()
