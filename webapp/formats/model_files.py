"""Reads a TOML or JSON file into a pydantic model, or says every fault in it with its place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.formats import syntax
from webapp.formats.fault_locations import describe_fault, find_line, path_as_written
from webapp.formats.model_schema import schema_of
from webapp.formats.spelling import respell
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


def read_model(
    data: bytes, file_name: str, model: type[T], faults_of: Callable[[T], Iterable[Fault]] = lambda _: ()
) -> T:
    """`faults_of` finds what types cannot, such as a reference to nothing. Raises `BadFile`."""
    return read_checked(data, file_name, lambda document: check_model(document, model, faults_of))


def check_model(document: Json, model: type[T], faults_of: Callable[[T], Iterable[Fault]]) -> T:
    """The same for plain data, which it leaves unchanged."""
    faults: list[Fault] = []
    document = respell(document, schema_of(model), faults)
    collector = FaultCollector(document)
    if (value := collector.validate(model)) is not None:
        collector.add(faults_of(value))
    if value is None or faults or collector.faults:
        raise BadFile.of_faults(document, faults + collector.faults, value)
    return value


def read_checked(data: bytes, file_name: str, check: Callable[[Json], T]) -> T:
    """Parses a file for `check`, and gives the file's name and line to each fault that it raises."""
    try:
        text = syntax.decode(data, "it should be TOML or JSON")
        document = syntax.parse(text, file_name)
    except syntax.Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None
    try:
        return check(document)
    except BadFile as error:
        raise _located(error, document, text, file_name) from None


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
