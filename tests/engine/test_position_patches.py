from dataclasses import replace
from itertools import pairwise

import jsonpatch
import pytest

from tests.recorded.games import RANDOM, played
from webapp.engine.definition.documents import SeriesWriter
from webapp.engine.history.position_patches import patch_between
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
