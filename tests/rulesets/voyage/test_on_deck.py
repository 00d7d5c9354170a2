"""An enemy on deck is on no hex, yet it can be asked about and is drawn."""

from xml.etree import ElementTree

import pytest

from tests.rulesets.voyage.seas import brig, foe, sea
from tests.support import MemoryGame, play, why_not_on
from webapp.engine.definition.documents import write_position
from webapp.formats.picture import Framing, draw_position
from webapp.study.rerun import why_not_at

CROWDED = sea(brig("C1", "d1", "d2"), foe("A1"), rolls="damage " * 8)


@pytest.mark.parametrize(
    ("subject", "kind", "nth", "standing", "rule"),
    [
        ("d1", "attack", 1, "picked", None),
        ("d2", "attack", 1, "lost", "deck-order"),
        ("d1", "attack", 2, "barred", "V9"),
        ("d1", "attack", 3, "barred", "V11"),
    ],
)
def test_why_not_an_enemy_on_deck(subject, kind, nth, standing, rule):
    explanation = why_not_on(CROWDED, subject, kind, nth)
    assert (explanation.standing, explanation.rule and explanation.rule.id) == (standing, rule)


def test_why_not_the_enemy_that_was_wounded():
    game = MemoryGame(CROWDED).run("wound:d1:1")
    assert [why_not_at(game.history, game.view, it).standing for it in ("d1", "d2")] == [
        "picked",
        "unconcerned",
    ]


def test_corrections_store_it_with_its_own_few_keys():
    calls = "wound:d:1", "mark-as:d:wet:reminder", "mark:d:wet", "heal:d:1"
    document = write_position(play(sea(brig("A1", "d")), *calls).position)
    conditions = [{"name": "wet", "means": []}]
    stored = {"id": "d", "card": "drowned", "name": "Drowned", "hp": 2, "conditions": conditions}
    assert [ship["on_deck"] for ship in document["units"]] == [[stored]]


def test_a_picture_lays_them_out_inside_its_frame():
    scenario = sea(brig("A1", {"id": "d0", "card": "drowned", "name": "<Eel>", "hp": 1}, *"abcdefg"))
    picture = ElementTree.fromstring(draw_position(scenario.ruleset, scenario.position, framing=Framing()))
    assert {"Aboard Brig", "<Eel>", "1/2 health", "Drowned 7"} <= set(picture.itertext())
    left, top, wide, high = map(float, picture.get("viewBox").split())
    cards = [[float(it.get(key)) for key in ("x", "y", "width", "height")] for it in picture if it.get("rx")]
    assert len(cards) == 8
    assert all(left <= x <= left + wide - w and top <= y <= top + high - h for x, y, w, h in cards)
