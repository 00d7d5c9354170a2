"""The tilesets and templates that a Tiled map keeps in other files."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from webapp.engine.model.fields import Json
from webapp.formats.maps.tiled.model import count_elements, parse_xml_or_json
from webapp.formats.syntax import LARGEST_FILE, Unreadable, decode
from webapp.words import printable

FindFile = Callable[[str], bytes | None]
"""Takes a path from the map's folder, with forward slashes."""

_MOST_ELEMENTS = 60_000
_MOST_FILES = 1000

T = TypeVar("T")


class _NotFound(Unreadable):
    pass


def path_from_map(source: str, written_in: str = "") -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(written_in), source.replace("\\", "/")))


class LinkedFiles:
    def __init__(self, find: FindFile, sources: Iterable[str]) -> None:
        self.notes: list[str] = []
        self.missing: list[str] = []
        self._find = find
        self._namesakes = defaultdict(set)
        for path in map(path_from_map, sources):
            self._namesakes[posixpath.basename(path).casefold()].add(path)
        self._parts: dict[tuple[str, str], Any] = {}
        self._letters_read = self._elements_read = 0

    def read(self, path: str, noun: str, check: Callable[[Json], T], loss: str) -> T | None:
        """None, with a note on the `loss`, if it is missing or unreadable."""
        if (path, noun) not in self._parts:
            try:
                self._parts[path, noun] = check(self._document(path))
            except Unreadable as error:
                line = f"line {error.line}: " if error.line else ""
                problem = str(error) if isinstance(error, _NotFound) else f"cannot be read ({line}{error})"
                self._parts[path, noun] = None
                self.missing.append(path)
                self.notes.append(f'The {noun} "{printable(path[-80:])}" {printable(problem)}, so {loss}.')
            is_too_much = self._letters_read > LARGEST_FILE or self._elements_read > _MOST_ELEMENTS
            if is_too_much or len(self._parts) > _MOST_FILES:
                raise Unreadable("its tilesets and templates are too many or too large, taken together")
        part: T | None = self._parts[path, noun]
        return part

    def _document(self, path: str) -> Json:
        """From where the map says, or else from beside it, unless that could be another of the same name."""
        data, name = self._find(path), posixpath.basename(path)
        if data is None and self._namesakes[name.casefold()] - {path}:
            raise _NotFound("is not at hand, or cannot be told from another of that name")
        if data is None and (data := self._find(name)) is None:
            raise _NotFound("is not at hand")
        text = decode(data, "it should be XML or JSON")
        self._letters_read += len(text)
        self._elements_read += count_elements(text)
        return parse_xml_or_json(text, path)
