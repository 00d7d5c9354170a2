"""Builds each thing that a game file names once, and notes each fault at its place."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from webapp.engine import Fault, KeyPath, suggest
from webapp.gamefiles.formulas import BadFormula

T = TypeVar("T")

LONGEST_CHAIN = 20
"""Of names that are each defined by the next."""
_TOO_DEEP = f"leads through more than {LONGEST_CHAIN} names, or is nested too deeply"


def require(word: str, known: Collection[str], what: str) -> str:
    if word not in known:
        raise BadFormula(f'there is no {what} "{word}"{suggest(word, known)}')
    return word


class Definitions:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._built: dict[tuple[KeyPath, object], tuple[Any, set[KeyPath]]] = {}
        self._chains: dict[KeyPath, int] = {}
        self._building: list[KeyPath] = []
        self._broken: set[KeyPath] = set()
        self._needs: set[KeyPath] = set()

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """A fault inside is noted here, unless it has a nearer place."""
        try:
            yield
        except (BadFormula, RecursionError) as error:
            fault = Fault(path, str(error) if isinstance(error, BadFormula) else _TOO_DEEP)
            if fault not in self.faults:
                self.faults.append(fault)

    def need(self, *path: str) -> None:
        """Notes that what is being built depends on a die, or on another formula."""
        self._needs.add(path)

    @contextmanager
    def needs(self) -> Iterator[set[KeyPath]]:
        """Gathers all that is needed inside, however indirectly."""
        outer, self._needs = self._needs, set()
        try:
            yield self._needs
        finally:
            outer |= self._needs
            self._needs = outer

    def once(self, path: KeyPath, build: Callable[[], T], variant: object = None) -> T:
        if (path, variant) not in self._built:
            if path in self._building:
                raise BadFormula(f'"{path[-1]}" is used in its own definition')
            if len(self._building) > LONGEST_CHAIN:
                raise BadFormula(_TOO_DEEP)
            self._building.append(path)
            try:
                with self.needs() as needs:
                    value = build()
            finally:
                self._building.pop()
            self._chains[path] = 1 + max((self._chains.get(it, 0) for it in needs), default=0)
            if self._chains[path] > LONGEST_CHAIN:
                raise BadFormula(_TOO_DEEP)
            self._built[path, variant] = value, needs
        built: T = self._built[path, variant][0]
        self._needs |= {path, *self._built[path, variant][1]}
        return built

    def defined(self, path: KeyPath, build: Callable[[], T]) -> T | None:
        """Nothing if it is at fault, which is noted at its own place and not wherever it is used."""
        if path in self._building:
            raise BadFormula(f'"{path[-1]}" is used in its own definition')
        if path not in self._broken:
            with self.at(*path):
                return self.once(path, build)
            self._broken.add(path)
        return None
