"""A house default is named where it made a difference, and only there."""

import pytest

from tests.rulesets.voyage.seas import brig, drowned, duel, foe, sea
from tests.support import play, why_not_on


def house(step):
    return {rule["id"] for rule in step["rules"] if not rule["printed"]}


@pytest.mark.parametrize(
    ("target", "keys", "expected"),
    [
        (brig("C1"), {}, set()),
        (brig("C1", defence=1), {}, {"no-defence"}),
        (brig("C1"), {"rows": ". . f ."}, {"no-defence"}),
        (brig("C1"), {"rows": ". . S ."}, {"line-of-fire"}),
        (brig("C1"), {"rows": ". . . S"}, set()),
        (brig("B2"), {"rows": ". L . / . . .", "pattern": ["01"]}, {"line-of-fire"}),
        (brig("B2"), {"rows": ". . . / . . .", "pattern": ["01"]}, set()),
        (brig("C1"), {"destination": "A1"}, {"late-banishment"}),
        (brig("C1"), {"destination": "H1"}, set()),
    ],
)
def test_a_shot(target, keys, expected):
    assert house(play(duel(foe("A1"), target, rolls="damage", **keys)).only("attack")) == expected


def test_a_ships_roll_names_the_die_and_its_banishment_stays_printed():
    played = play(duel(foe("A1"), brig("J1"), rolls="move", destination="B1"))
    assert [house(played.only(kind)) for kind in ("roll", "spot", "remove")] == [{"die"}, set(), set()]


@pytest.mark.parametrize(
    ("ship", "keys", "expected"),
    [
        (foe("A1"), {}, {"no-destination"}),
        (foe("A1"), {"destination": "E1"}, set()),
        (foe("A1", conditions=["rooted"]), {"destination": "E1"}, {"conditions"}),
    ],
)
def test_a_ship_that_stays(ship, keys, expected):
    assert house(play(duel(ship, brig("J1"), rolls="omen", **keys)).only("wait")) == expected


@pytest.mark.parametrize(("near", "rule"), [("F1", "moves-to-aim"), ("E1", "V12")])
def test_why_not_the_ship_astern(near, rule):
    scenario = duel(foe("C1"), brig(near), brig("B1", name="astern"), rolls="move damage")
    assert why_not_on(scenario, "astern", "spot").rule.id == rule


@pytest.mark.parametrize(("walls", "rule"), [([["A1", "B1"]], "line-of-fire"), ([], "V12")])
def test_why_not_a_hex_behind_a_thin_wall(walls, rule):
    scenario = duel(foe("B1"), brig("C1"), rolls="damage", pattern=["0", "3"], walls=walls)
    assert why_not_on(scenario, "A1", "attack").rule.id == rule


@pytest.mark.parametrize(("facing", "is_tied"), [("w", True), ("e", False)])
def test_a_tie_between_stops(facing, is_tied):
    played = play(duel(foe("A1", facing), brig("J1"), rolls="move", destination="E1"))
    asked = [rule.id for it in played.questions if it.kind == "choice" for rule in it.rationale.rules]
    assert ("hex-then-heading" in asked, "hex-then-heading" in house(played.only("move"))) == (
        is_tied,
        is_tied,
    )


@pytest.mark.parametrize(
    ("piles", "expected"),
    [({"discards": ["eel", "crab"]}, {"late-reshuffle"}), ({"deck": ["eel"], "discards": ["crab"]}, set())],
)
def test_a_draw_from_a_remade_deck(piles, expected):
    scenario = sea(brig("A1"), cards=[drowned("eel"), drowned("crab")], voyage=piles)
    assert house(play(scenario, "spawn-on-deck:brig").only("deploy")) == expected
