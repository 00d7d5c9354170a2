from dataclasses import dataclass, replace
from itertools import pairwise, permutations
from typing import Annotated

import jsonpatch
import pytest
from pydantic import Field, PlainSerializer

from tests.recorded.games import RANDOM, played
from webapp.engine.definition.documents import SeriesWriter
from webapp.engine.history.position_patches import patch_between
from webapp.engine.model.fields import Hex, Model
from webapp.engine.model.position import Position, Unit
from webapp.scenarios import samples


def assert_patches(old, new):
    before, after = SeriesWriter().write(old), SeriesWriter().write(new)
    patch = patch_between(old, new, SeriesWriter())
    assert jsonpatch.apply_patch(before, patch) == after
    assert bool(patch) == (before != after)


@pytest.mark.parametrize("ruleset", RANDOM)
def test_the_patch_between_two_steps_gives_the_document_of_the_second(ruleset):
    games = [*played(ruleset).values()][:12]
    for steps in games:
        positions = [step.position for step in steps]
        for old, new in [*pairwise(positions), *pairwise(positions[::-4])]:
            assert_patches(old, new)


def test_a_move_is_one_change_which_names_the_hex():
    old = samples()["the-ford"].position
    new = old.with_unit(replace(old.units[2], at=0))
    assert patch_between(old, new, SeriesWriter()) == [
        {"op": "replace", "path": "/units/2/at", "value": "A1"}
    ]


def test_positions_of_two_games_have_a_patch_too():
    for old, new in pairwise(it.position for it in samples().values()):
        assert_patches(old, new)


@dataclass(frozen=True)
class Zone(Model):
    hexes: tuple[Hex, ...]


@dataclass(frozen=True)
class Clock(Model):
    hour: int


@dataclass(frozen=True)
class Throw(Model):
    dice: int
    sides: int


ThrowField = Annotated[Throw, PlainSerializer(lambda it: f"{it.dice}d{it.sides}")]


@dataclass(frozen=True, kw_only=True)
class OwnGame(Position[Unit]):
    """Keys that a game in Python may have, though no built-in one changes any like them in a turn."""

    zone: Zone | None = None
    clock: Clock | None = None
    came_from: Annotated[str | None, Field(alias="from")] = None
    throw: ThrowField | None = None
    throws: tuple[ThrowField, ...] = ()
    tags: Annotated[tuple[str, ...], PlainSerializer(" ".join)] = ()
    shout: Annotated[str, PlainSerializer(str.upper)] = ""


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("zone", [Zone((0, 1)), Zone((0, 2)), Zone((0,))]),
        ("clock", [Clock(1), Clock(2), None]),
        ("came_from", ["north", "south", None]),
        ("throw", [Throw(1, 6), Throw(2, 6), None]),
        ("throws", [(Throw(1, 6),), (Throw(2, 6),)]),
        ("tags", [("red",), ("red", "hot")]),
        ("shout", ["halt", "go"]),
    ],
)
def test_a_model_of_one_key_and_a_key_with_its_own_written_form_are_patched_too(key, values):
    start = OwnGame(format=1, ruleset="own", board=samples()["the-ford"].position.board)
    for old, new in permutations([replace(start, **{key: it}) for it in values], 2):
        assert_patches(old, new)
