"""A house default is named where it made a difference, and only there."""

import pytest

from tests.rulesets.pool.encounters import RATS, THUG, adventurer, crypt, delve, encounter, enemy
from tests.support import play, why_not_on


def house(step):
    return {rule["id"] for rule in step["rules"] if not rule["printed"]} - {"die"}


def tiles(*spans):
    return [{"id": f"tile-{n}", "hexes": span.split()} for n, span in enumerate(spans)]


ROOTED, UNSEEN = {"conditions": ["rooted"]}, {"conditions": ["hidden"]}


@pytest.mark.parametrize(
    ("units", "keys", "kind", "expected"),
    [
        ([enemy("B1")], {"rows": "f . ."}, "attack", {"no-cover"}),
        ([enemy("B1")], {"rows": ". f ."}, "attack", set()),
        ([enemy("E1")], {"rows": ". . f f ."}, "move", set()),
        ([enemy("C1", range=2)], {"rows": ". ~ . / . . ."}, "move", {"impassable"}),
        ([enemy("C1", range=2, flying=True)], {"rows": ". ~ . / . . ."}, "attack", {"impassable"}),
        ([enemy("C1", range=2)], {"rows": ". # . / . . ."}, "move", set()),
        ([enemy("C1", range=2)], {"rows": ". . . ~"}, "attack", set()),
        ([enemy("B1")], {"rows": ". . / . .", "walls": [["A1", "B1"]]}, "move", {"impassable"}),
        ([enemy("B1")], {"tiles": tiles("J1")}, "attack", {"off-tile"}),
        ([enemy("B1")], {"tiles": tiles("A1", "B1")}, "attack", set()),
        (
            [enemy("D1"), adventurer("G1", "mage")],
            {"rows": ". # . . . # ."},
            "move",
            {"equally-near", "cut-off"},
        ),
        ([enemy("E1"), adventurer("G1", "mage")], {"rows": ". # . . . # ."}, "wait", {"cut-off"}),
        ([enemy("E1", **ROOTED)], {}, "wait", {"conditions"}),
        ([enemy("B1", **ROOTED)], {}, "attack", set()),
        ([enemy("E1"), adventurer("G1", "mage", **UNSEEN)], {}, "move", {"conditions"}),
        ([enemy("D1"), adventurer("J1", "mage", **UNSEEN)], {}, "move", set()),
    ],
)
def test_an_enemys_step(units, keys, kind, expected):
    played = play(encounter(adventurer("A1"), *units, **keys))
    step = played.of(kind)[0] if played.of(kind) else played.only("wait")
    assert house(step) == expected


def test_the_question_and_the_answer_on_adventurers_that_are_equally_near():
    def standoff(second):
        guards = enemy("B1", "left", level=1), enemy("H1", "right", level=1)
        return encounter(
            adventurer("A1"), adventurer(second, "mage"), enemy("E1", level=5), *guards, rows=". " * 9 + "."
        )

    tied, clear = standoff("I1"), standoff("J1")
    assert "equally-near" in [rule.id for rule in play(tied).questions[0].rationale.rules]
    assert [why_not_on(it, "mage", "move").rule.id for it in (tied, clear)] == ["equally-near", "E15"]


@pytest.mark.parametrize(
    ("rows", "rule"), [(". ~ . . / . . . .", "impassable"), (". # . . / . . . .", "E13")]
)
def test_why_an_adventurer_is_out_of_range(rows, rule):
    scenario = encounter(adventurer("A1"), adventurer("D1", "mage"), enemy("C1", range=2), rows=rows)
    assert why_not_on(scenario, "hero", "attack").rule.id == rule


@pytest.mark.parametrize(
    ("chips", "expected"), [([THUG, RATS], [{"tile-by-tile"}, set()]), ([RATS], [set(), set()])]
)
def test_set_aside_chips_going_back_between_tiles(chips, expected):
    first = crypt([5], revealed=True, require={"type": "beast"})
    second = first | {"id": "vault", "hexes": ["F1", "G1"], "entry": "F1"}
    assert [*map(house, play(delve(5, first, second, chips=chips), "deploy").of("unspent"))] == expected


@pytest.mark.parametrize(("walls", "expected"), [([["B1", "C1"], ["B2", "C1"]], {"from-entry"}), ([], set())])
def test_the_farthest_hex_from_the_entry(walls, expected):
    tile = crypt([5], hexes=["B1", "C1", "B2", "C2"], enemy_hexes=["C1", "C2"])
    played = play(delve(5, tile, rows=". . . / . . .", walls=walls), "reveal:crypt")
    assert house(played.only("deploy")) == expected
