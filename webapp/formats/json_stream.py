"""Reads a JSON object of any size a member at a time."""

import codecs
import json
import math
import re
from collections.abc import Container, Iterator
from decimal import Decimal
from typing import IO, Any

import ijson

LARGEST_MEMBER = 64_000_000
MOST_VALUES = 2_000_000
_DEEPEST = 100
_CHUNK = 100_000
_FIRST_CHUNK = 64
"""Short, so that the first key is seen even if what follows it is damaged."""
_HALF_A_CHARACTER = re.compile(r"\\ud(?:[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\ud)[c-f])", re.IGNORECASE)


def fits_in_a_member(compact: str) -> bool:
    """Whether this JSON can be read back, even after a tool has indented it."""
    if len(compact) < MOST_VALUES:
        return True
    return len(compact) <= LARGEST_MEMBER // 4 and sum(map(compact.count, ",[{")) < MOST_VALUES


class JsonMembers:
    """Each key with its value. For a key in `lists`, the key with each item in turn. Raises ValueError."""

    def __init__(self, file: IO[bytes], lists: Container[str]) -> None:
        self._lists = lists
        self._size = 0
        self._events = self._read_events(file)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        if next(self._events)[0] != "start_map":
            raise ValueError("it is not a JSON object")
        for event, key in self._events:
            if event != "map_key":
                continue
            first = next(self._events)
            if key not in self._lists:
                yield key, self._value(*first)
            elif first[0] != "start_array":
                raise ValueError(f"{key} is not a list")
            else:
                while (first := next(self._events))[0] != "end_array":
                    yield key, self._value(*first)

    def _value(self, event: str, value: Any) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        for _ in range(3 * MOST_VALUES):  # A value makes up to three events: its key, its start and its end.
            if event == "start_map" or event == "start_array":
                if (depth := depth + 1) > _DEEPEST:
                    raise ValueError("it is nested too deeply")
            elif event == "end_map" or event == "end_array":
                depth -= 1
            elif type(value) is Decimal and not math.isfinite(value := float(value)):
                raise ValueError("a number is too large")
            builder.event(event, value)
            if not depth:
                self._size = 0
                return builder.value
            event, value = next(self._events)
        raise ValueError("a part of it is too large")

    def _read_events(self, file: IO[bytes]) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events)
        try:
            for text in self._chunks(file):
                # The parser would put another character in its place, and say nothing.
                if _HALF_A_CHARACTER.search(text.replace("\\\\", "__")):
                    raise ValueError("it holds half of a character")
                parser.send(text.encode())
                yield from events
                events.clear()
            parser.close()
        except ijson.JSONError as error:
            raise ValueError(str(error).splitlines()[0][:80]) from None
        except (ArithmeticError, SystemError):
            raise ValueError("a number is too large") from None
        yield from events

    def _chunks(self, file: IO[bytes]) -> Iterator[str]:
        """They end at commas, so that none splits an escape."""
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        decode = codecs.getincrementaldecoder(encoding)().decode
        held: list[str] = []
        size = _FIRST_CHUNK
        while data := file.read(size):
            size = _CHUNK
            self._size += len(text := decode(data))
            if self._size > LARGEST_MEMBER:
                raise ValueError("a part of it is too large")
            start, comma, rest = text.rpartition(",")
            if comma:
                yield "".join([*held, start, comma])
                held.clear()
            held.append(rest)
        if rest := "".join(held) + decode(b"", True):
            yield rest
