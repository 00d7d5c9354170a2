"""The kinds of value that only a pool scenario has."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator

from webapp.engine.model.fields import LARGEST_NUMBER, Integer, matching

LEVELS = (20, 10, 5, 1)
MOST_DICE = 20


def _check_level(level: int) -> int:
    if level not in LEVELS:
        raise ValueError(f"{level} is not a level; use 1, 5, 10 or 20")
    return level


def _parse_targets(targets: object) -> object:
    if targets != "all" and not (type(targets) is int and 1 <= targets <= LARGEST_NUMBER):
        raise ValueError(f'should be a whole number from 1 to {LARGEST_NUMBER}, or "all"')
    return targets


def _parse_words(given: object) -> tuple[str, ...]:
    words: list[Any] = given if isinstance(given, list) else [given]
    if not all(isinstance(word, str) and word.strip() and word.isprintable() for word in words):
        raise ValueError('should be a word in quotes, or a list of them like ["beast", "undead"]')
    return tuple(word.strip() for word in words)


Level = Annotated[Integer, AfterValidator(_check_level)]
Points = Annotated[Integer, Field(ge=0)]
DiceCount = Annotated[Integer, Field(ge=0, le=MOST_DICE)]
PartySize = Annotated[str, matching("[1-9][0-9]{0,3}", "should be a party size, like 2")]
Targets = Annotated[
    int | Literal["all"],
    PlainValidator(_parse_targets, json_schema_input_type=int | Literal["all"]),
    PlainSerializer(lambda targets: targets),
]
Words = Annotated[
    tuple[str, ...],
    PlainValidator(_parse_words, json_schema_input_type=str | list[str]),
    PlainSerializer(lambda words: list(words)),
]
