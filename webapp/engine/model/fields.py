"""The kinds of value in a scenario, and how each is read and written.

A model is a frozen dataclass. These annotations let pydantic read and write it at the edges, with the
board as its context, so the file format and the value in play are declared once.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from pydantic import (
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, core_schema

from webapp.hexes.board import Board

Json = dict[str, Any]
Answer = str | int
Side = Literal["player", "enemy"]

LARGEST_NUMBER = 9999
LONGEST_NAME = 80
HEX_SCHEMA: Json = {"type": "string", "format": "hex", "pattern": "^[A-Za-z]{1,3}[0-9]{1,4}$"}


class Model:
    __pydantic_config__ = ConfigDict(extra="forbid")


def _board(info: ValidationInfo | SerializationInfo) -> Board:
    assert isinstance(info.context, Board)
    return info.context


def _parse_hex(name: object, info: ValidationInfo) -> int:
    if not isinstance(name, str):
        raise ValueError('should be a hex name in quotes, like "C4"')
    return _board(info).grid.parse(name)


def _name_hex(place: int, info: SerializationInfo) -> str:
    return _board(info).grid.name(place)


def parse_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= len(str(LARGEST_NUMBER))):
        raise ValueError(f'"{text}" is not a whole number from 0 to {LARGEST_NUMBER}')
    return int(text)


class Range(NamedTuple):
    least: int
    most: int

    def holds(self, distance: int) -> bool:
        return self.least <= distance <= self.most

    def __str__(self) -> str:
        return str(self.most) if self.least == 1 else f"{self.least}–{self.most}"


def _parse_range(value: object) -> Range:
    ends: list[Any] = value if isinstance(value, list) else [1, value]
    if len(ends) != 2 or any(type(end) is not int for end in ends):
        raise ValueError("should be a whole number, or a least and a most like [2, 4]")
    if not 1 <= ends[0] <= ends[1] <= LARGEST_NUMBER:
        raise ValueError(f"should lie between 1 and {LARGEST_NUMBER}, with the least first")
    return Range(*ends)


def _write_range(span: Range) -> int | list[int]:
    return span.most if span.least == 1 else list(span)


@dataclass(frozen=True)
class Matching:
    """Holds text to a pattern, with a message for players, and puts the pattern in the JSON Schema."""

    pattern: str
    otherwise: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        matches = re.compile(self.pattern).fullmatch

        def check(text: str) -> str:
            if not matches(text):
                raise ValueError(self.otherwise)
            return text

        return core_schema.no_info_after_validator_function(check, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return {**handler(schema), "pattern": f"^(?:{self.pattern})$"}


def matching(pattern: str, otherwise: str) -> Matching:
    return Matching(pattern, otherwise)


def sized(least: int, most: int | None = None) -> Any:
    """States a list's length in the JSON Schema, and so to forms. A ruleset checks it in its own words."""
    return Field(json_schema_extra={"minItems": least} | ({} if most is None else {"maxItems": most}))


_printable = matching(r"[^\x00-\x08\x0b\x0c\x0e-\x1f]*", "holds a control character")
_without_colon = matching("[^:]*", "cannot hold a colon, which parts a procedure from its arguments")

Hex = Annotated[
    int,
    PlainValidator(_parse_hex, json_schema_input_type=str),
    PlainSerializer(_name_hex),
    WithJsonSchema(HEX_SCHEMA),
]
if TYPE_CHECKING:
    OptionalHex = int | Any
    """None off the board. Units in play always have a hex, so code that reads one need not check."""
else:
    OptionalHex = Annotated[Hex | None, WithJsonSchema(HEX_SCHEMA)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), _printable]
Id = Annotated[Name, StringConstraints(min_length=1), _without_colon]
Prose = Annotated[str, StringConstraints(max_length=20_000), _printable]
Flag = Annotated[bool, Field(strict=True)]
Integer = Annotated[int, Field(strict=True)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST_NUMBER)]
RangeField = Annotated[
    Range,
    PlainValidator(_parse_range, json_schema_input_type=Positive | tuple[Positive, Positive]),
    PlainSerializer(_write_range),
]
