import pytest

from tests.rulesets.pool.encounters import adventurer, crypt, encounter
from tests.support import play
from webapp.rulesets.pool import RULESET

DISPLAY = RULESET.display
PLACED = {"numbered": ["C1"], "objectives": [{"name": "Idol", "at": "D1"}], "special": [{"hexes": ["E1"]}]}


@pytest.mark.parametrize(
    ("mode", "labels"),
    [
        ("dungeon", ["Numbered hex 1", "Idol’s place", "Star hex"]),
        ("clash", ["Numbered hex 1", "Idol’s place (not used)", "Star hex (not used)"]),
        ("delve", ["Numbered hex 1 (not used)", "Idol’s place (not used)", "Star hex (not used)"]),
    ],
)
def test_whatever_is_placed_is_drawn_in_every_mode(mode, labels):
    markers = DISPLAY.markers(encounter(adventurer("A1"), pool={**PLACED, "mode": mode}).position)
    assert [marker.label for marker in sorted(markers, key=lambda marker: marker.at)] == labels


def test_an_unused_marker_says_when_it_is_used(snapshot):
    battle = encounter(adventurer("A1"), pool=PLACED).position
    star = next(marker for marker in DISPLAY.markers(battle) if marker.at == "E1")
    said = DISPLAY.details(battle, star.id, None).unit.widgets[0].stress
    assert said == snapshot


@pytest.mark.parametrize("mode", ["clash", "delve", "dungeon"])
def test_no_marker_on_a_hidden_tile_is_drawn(mode):
    battle = encounter(adventurer("A1"), pool={**PLACED, "mode": mode}, tiles=[crypt()]).position
    assert [marker.label for marker in DISPLAY.markers(battle)] == ["Hidden tile"]


def test_a_deployment_names_no_hidden_hex_and_a_token_no_chip(snapshot):
    scenario = encounter(adventurer("A1"), pool={"xp": 1, "numbered": ["C1", "A1", "G1"]}, tiles=[crypt()])
    played = play(scenario, "deploy")
    assert played.only("deploy")["at"] == "G1"
    assert played.only("deploy")["reasons"][-1] == snapshot
    assert "C1" not in str(played.steps)
    assert not any("chip" in vars(token) for token in DISPLAY.tokens(played.position))


def test_deploying_with_no_numbered_hexes_says_what_to_add(snapshot):
    step = play(encounter(adventurer("A1"), pool={"xp": 12}), "deploy").only("unspent")
    assert step["amount"] == 12
    assert [step["text"], *step["reasons"]] == snapshot
