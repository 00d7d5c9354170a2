import pytest

from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish
from webapp.rulesets.skirmish import RULESET


def threatened(game, unit):
    return " ".join(map(game.hex_name, sorted(RULESET.geometry.threat(game, game.by_id[unit]))))


@pytest.mark.parametrize("piece", [foe, hero])
def test_a_unit_shoots_from_where_it_stands_or_strikes_after_moving(piece):
    game = skirmish(piece("E1", "unit", move=1, range=4), rows=". b . . . . . D . . .").position
    assert threatened(game, "unit") == "B1 C1 D1 E1 F1 G1"
    game = skirmish(piece("A1", "unit", move=2, range=4)).position
    assert threatened(game, "unit") == "A1 B1 C1 D1 E1"


@pytest.mark.parametrize("condition", ["stunned", "disarmed"])
def test_one_that_cannot_strike_threatens_nothing(condition):
    assert threatened(skirmish(foe("A1", conditions=[condition])).position, "foe") == ""


def test_a_foe_threatens_from_the_hex_of_an_ally_that_acts_later():
    game = skirmish(
        foe("A1", "first", move=1), foe("B1", "second", move=0), foe("C1", "third", move=1)
    ).position
    assert (threatened(game, "first"), threatened(game, "third")) == ("A1 B1 C1", "B1 C1 D1 E1")


@pytest.mark.parametrize(("keys", "cost"), [({}, 5), ({"flying": True, "move": 5}, 5), ({"flying": True}, 3)])
def test_the_ruler_walks_a_flier_that_one_move_on_foot_gets_there(keys, cost):
    game = skirmish(foe("A1", **keys), rows=". f f .").position
    assert RULESET.geometry.route(game, game.by_id["foe"], 0, 3).cost == cost


def test_the_other_side_blocks_the_ruler_but_may_be_its_end():
    game = skirmish(foe("A1"), hero("C1")).position
    to_hero, beyond = (RULESET.geometry.route(game, game.by_id["foe"], 0, end) for end in (2, 3))
    assert (to_hero.cost, beyond) == (2, None)


def test_nothing_sees_into_a_dome_or_out_of_one():
    game = skirmish(rows=". . D").position
    blockers = [RULESET.geometry.sight(game, *ends).blocked_by for ends in [(0, 1), (0, 2), (2, 0)]]
    assert blockers == ["", "the Dome on C1", "the Dome on C1"]


def test_reach_costs_the_walk_where_there_is_one_and_else_the_flight():
    game = skirmish(foe("A1", flying=True, move=4), rows=". f . ~ . .").position
    reach = RULESET.geometry.reach(game, game.by_id["foe"])
    assert {game.hex_name(at): cost for at, cost in reach.items()} == {"A1": 0, "B1": 2, "C1": 3, "E1": 4}
