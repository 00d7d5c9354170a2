"""Any pydantic model can be read from a file as a scenario is."""

from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from webapp.engine.model.errors import Fault
from webapp.formats.model_files import BadFile, check_model, parse_file


class Attack(BaseModel, extra="forbid"):
    do: Literal["attack"]
    max_range: int = 1


class Wait(BaseModel, extra="forbid"):
    do: Literal["wait"]


class Game(BaseModel, extra="forbid"):
    title: str = ""
    rows: list[Annotated[Attack | Wait, Field(discriminator="do")]]


FILE = b"""Title = "Mine"
[[rows]]
do = "Attack"
"Max Range" = 3
[[rows]]
do = "wait"
"""


def read(data, faults_of=lambda _: ()):
    return parse_file(data, "mine.toml").checked(lambda document: check_model(document, Game, faults_of))


def test_a_model_is_read_in_any_spelling():
    rows = [Attack(do="attack", max_range=3), Wait(do="wait")]
    assert read(FILE) == Game(title="Mine", rows=rows)


def test_every_fault_has_its_place_and_so_do_the_callers_own():
    data = FILE.replace(b"= 3", b'= "far"') + b"speed = 2\n"
    with pytest.raises(BadFile) as caught:
        read(data, lambda game: [Fault(("title",), f"{game.title} is taken")])
    paths = [fault.path for fault in caught.value.faults]
    assert paths == [("title",), ("rows", 0, "max_range"), ("rows", 1, "speed")]
    assert [message.partition(":")[0] for message in caught.value.messages] == [
        f"mine.toml, line {line}" for line in (1, 4, 7)
    ]
