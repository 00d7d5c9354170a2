"""Reads a TOML or JSON file into a pydantic model, or says every fault in it with its place."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.formats import syntax
from webapp.formats.fault_locations import describe_fault, find_line, path_as_written
from webapp.formats.model_schema import schema_of
from webapp.formats.spelling import folded, respell
from webapp.formats.validation import MOST_FAULTS, FaultCollector

_MOST_LOCATED = 25

T = TypeVar("T")


class BadFile(Exception):
    def __init__(self, messages: list[str], faults: Sequence[Fault] = (), sound_part: Any = None) -> None:
        self.messages = [_printable(message) for message in messages]
        self.faults = list(faults)
        """Those that have a place in the document, with its keys as the models spell them."""
        self.sound_part = sound_part
        """The model's value with the faults left out, if enough remains."""
        super().__init__("\n".join(self.messages))

    @classmethod
    def unreadable(cls, file_name: str, error: syntax.Unreadable) -> "BadFile":
        return cls([_message(file_name, error.line, str(error))])

    @classmethod
    def of_faults(cls, document: Json, faults: list[Fault], sound_part: Any = None) -> "BadFile":
        return cls([describe_fault(document, fault) for fault in faults], faults, sound_part)


@dataclass(frozen=True)
class ParsedFile:
    name: str
    text: str
    document: Json

    def checked(self, check: Callable[[Json], T]) -> T:
        """Gives the file's name and line to each fault that `check` raises."""
        try:
            return check(self.document)
        except BadFile as error:
            raise _located(error, self.document, self.text, self.name) from None


@contextmanager
def reading_file(file_name: str) -> Iterator[None]:
    """Names the file that turns out to be unreadable."""
    try:
        yield
    except syntax.Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None


def parse_file(data: bytes, file_name: str) -> ParsedFile:
    with reading_file(file_name):
        text = syntax.decode(data, "it should be TOML or JSON")
        return ParsedFile(file_name, text, syntax.parse(text, file_name))


def read_file(path: Path) -> bytes:
    """No more of it than shows whether it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(syntax.LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile([f"{path}: cannot be read: {error.strerror}"]) from None


def parse_path(path: Path) -> ParsedFile:
    return parse_file(read_file(path), str(path))


def with_header_tidied(document: Json, version_key: str) -> Json:
    """Without the `$schema` that tells an editor how to check it, and with a version of "1" or 1.0 as 1."""
    tidied = {key: value for key, value in document.items() if key != "$schema"}
    for key, value in document.items():
        is_version = folded(key) == version_key and isinstance(value, str | float)
        if is_version and (number := re.fullmatch(r"\s*([0-9]{1,9})(\.0)?\s*", str(value))):
            tidied[key] = int(number[1])
    return tidied


def check_model(document: Json, model: type[T], faults_of: Callable[[T], Iterable[Fault]]) -> T:
    """`faults_of` finds what types cannot, such as a reference to nothing. Raises `BadFile`."""
    faults: list[Fault] = []
    document = respell(document, schema_of(model), faults)
    collector = FaultCollector(document)
    if (value := collector.validate(model)) is not None:
        collector.add(faults_of(value))
    if value is None or faults or collector.faults:
        raise BadFile.of_faults(document, faults + collector.faults, value)
    return value


def _located(error: BadFile, document: Json, text: str, file_name: str) -> BadFile:
    most = _MOST_LOCATED if len(error.faults) <= MOST_FAULTS else 0
    lines = [
        find_line(text, replace(fault, path=path_as_written(document, fault.path))) if index < most else None
        for index, fault in enumerate(error.faults)
    ]
    order = sorted(range(len(lines)), key=lambda index: lines[index] or len(text))
    messages = [_message(file_name, lines[index], error.messages[index]) for index in order]
    return BadFile(messages, [error.faults[index] for index in order])


def _message(file_name: str, line: int | None, text: str) -> str:
    return f"{file_name}, line {line}: {text}" if line else f"{file_name}: {text}"


def _printable(message: str) -> str:
    """A message quotes the file, which may hold anything and at any length."""
    if len(message) > 900:
        message = f"{message[:500]}…{message[-300:]}"
    if message.isprintable():
        return message
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
