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


def test_a_changed_game_is_one_row_and_nothing_to_do_at_the_table():
    other = position({"stats": {"armour": 0, "rage": 1}, "combat": {"damage": "rage"}, "title": "Riot"})
    assert told(position(), other) == ([["The game", "Brawl", "Riot with other stats and combat"]], [])


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ({}, {"effects": [LUCK]}, "Thug: add Bad luck (effects)"),
        ({"effects": [HASTE, LUCK, LUCK]}, {"effects": [LUCK, LUCK]}, "Thug: remove Haste (effects)"),
        ({"effects": [HASTE]}, {"effects": [HASTE | {"turns": 2}]}, "Haste (Thug): lower turns to 2"),
        ({}, {"aim": 1.0}, "Thug: raise aim to 1"),
        ({"capacity": 1}, {"capacity": 1, "passengers": [{"id": "imp"}]}, "Thug: add Imp (passengers)"),
    ],
)
def test_effects_stats_and_passengers_are_told_by_name(old, new, change):
    assert told(position(thug=old), position(thug=new))[1] == [change]


def test_the_reserves_of_a_base_change_sides_with_it_unsaid():
    fort = {"id": "fort", "at": "C1", "home": "enemy", "reserves": [{"id": "imp"}]}
    one, other = (
        position({"uses": ["bases"]}, bases=[fort | {"side": side}]) for side in ("enemy", "player")
    )
    assert told(one, other) == (
        [["Fort", "held by the enemy", "held by the players"]],
        ["Fort: held by the players"],
    )
