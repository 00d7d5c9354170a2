"""How positions of a game file are compared."""

import pytest

from tests.own_game import held
from tests.support import load
from webapp.engine.history.differences import board_changes, difference_rows, differences
from webapp.rulesets import ruleset_for

SKILLS = {"haste": {"turns": 3}, "bad-luck": {"turns": 3}}
HASTE, LUCK = {"skill": "haste"}, {"skill": "bad-luck"}


def position(game=(), thug=(), **keys):
    document = held(**{"skills": SKILLS, "stats": {"armour": 0, "aim": 0.5}} | dict(game)) | keys
    document["units"][1] |= dict(thug)
    return load(document).position


def told(one, other):
    found = differences(ruleset_for, one, other)
    return difference_rows(found), board_changes(found)


def test_a_changed_game_is_one_row_and_nothing_to_do_at_the_table(snapshot):
    other = position({"stats": {"armour": 0, "rage": 1}, "combat": {"damage": "rage"}, "title": "Riot"})
    (row,), to_do = told(position(), other)
    assert to_do == []
    assert row == snapshot


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ({}, {"effects": [LUCK]}, "Bad luck"),
        ({"effects": [HASTE, LUCK, LUCK]}, {"effects": [LUCK, LUCK]}, "Haste"),
        ({"effects": [HASTE]}, {"effects": [HASTE | {"turns": 2}]}, "Haste"),
        ({}, {"aim": 1.0}, "aim"),
        ({"capacity": 1}, {"capacity": 1, "passengers": [{"id": "imp"}]}, "Imp"),
    ],
)
def test_effects_stats_and_passengers_are_told_by_name(old, new, name, snapshot):
    (change,) = told(position(thug=old), position(thug=new))[1]
    assert name in change
    assert change == snapshot


def test_the_reserves_of_a_base_change_sides_with_it_unsaid(snapshot):
    fort = {"id": "fort", "at": "C1", "home": "enemy", "reserves": [{"id": "imp"}]}
    one, other = (
        position({"uses": ["bases"]}, bases=[fort | {"side": side}]) for side in ("enemy", "player")
    )
    (row,), (change,) = told(one, other)
    assert row[0] == "Fort"
    assert [*row, change] == snapshot
