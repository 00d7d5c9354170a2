import re
from pathlib import Path

import pytest

from tests.editor.editing import Editor
from tests.rulesets.voyage.seas import brig, drowned, foe, reaver, sea, sea_file
from tests.support import faults, play
from webapp.formats.scenario import read_scenario


def without(card, key):
    return {name: value for name, value in card.items() if name != key}


@pytest.mark.parametrize(
    ("card", "place", "cause"),
    [
        (reaver(spoils=1), "spoils", "a ship card has no spoils"),
        (reaver(act=1), "act", "a ship card has no Act"),
        (reaver(abilities=[{"faces": ["omen"]}]), "abilities", "a ship card has no abilities"),
        (without(reaver(), "pattern"), "pattern", "needs a firing pattern"),
        (reaver(pattern=["06"]), "pattern", "digits from 0 to 5"),
        (reaver(destination="B1"), "destination", "B1 is land"),
        (without(drowned(), "act"), "act", "an on-deck card belongs to Act 1, 2 or 3"),
        (drowned(act=4), "act", "at most 3"),
        (drowned(destination="A1"), "destination", "an on-deck card has no destination"),
        (drowned(abilities=[{"faces": ["omens"]}]), "faces", 'unknown word "omens"; did you mean "omen"?'),
        (drowned(abilities=[{"faces": []}]), "faces", "should list the die faces"),
    ],
)
def test_a_bad_card_is_refused_with_the_reason(card, place, cause):
    (message,) = faults(sea_file(cards=[card], rows=". L"))
    assert place in message
    assert cause in message


@pytest.mark.parametrize(
    ("units", "voyage", "cause"),
    [
        ([without(foe("A1"), "card")], {}, "an enemy ship needs the id of a ship card"),
        ([foe("A1", card="rever")], {}, 'did you mean "reaver"?'),
        ([foe("A1", card="drowned")], {}, "is an on-deck card, and this needs a ship card"),
        ([foe("A1", "n")], {}, '"n" is no direction on this board'),
        ([foe("A1", on_deck=[{"id": "d", "card": "drowned"}])], {}, "only a player’s ship"),
        ([brig("A1", card="reaver")], {}, "only an enemy ship has a card"),
        ([brig("A1", "brig")], {}, 'the id "brig" is used twice'),
        ([brig("A1", {"id": "d", "card": "drowned", "hp": 3})], {}, "more than its card’s health"),
        ([brig("B1")], {}, "B1 is land"),
        ([], {"spawns": ["B1"]}, "B1 is land"),
        ([], {"spoils": ["rope"]}, "should have ten entries"),
        ([], {"deck": ["kraken"]}, 'no card has the id "kraken"'),
        ([brig("A1", "d")], {"discards": ["drowned"]}, "every copy is already somewhere else"),
    ],
)
def test_a_bad_ship_or_pile_is_refused_with_the_reason(units, voyage, cause):
    (message,) = faults(sea_file(*units, voyage=voyage, rows=". L"))
    assert cause in message


def test_what_a_file_may_leave_out():
    position = sea({"id": "cog", "side": "player", "at": "A1"}, brig("B1", "a", "b")).position
    assert (position.by_id["cog"].hp, position.pose_words(position.by_id["cog"].pose)) == (
        5,
        "A1 facing north-east",
    )
    assert [boarder.label for boarder in position.all_enemies.values()] == ["Drowned 1", "Drowned 2"]
    assert (position.card_by_id["drowned"].count, position.voyage.deck) == (2, ("reaver",))


@pytest.mark.parametrize(
    ("path", "offered"),
    [
        (("units", "ship"), {"hp", "move", "range"}),
        (("units", "foe"), {"hp", "card"}),
        (("cards", "reaver"), {"engagement"}),
        (("cards", "drowned"), {"spoils"}),
    ],
)
def test_a_form_offers_only_what_plays_a_part(path, offered):
    fields = Editor(sea(brig("A1", name="ship"), foe("C1"))).view(path)["opened"]["fields"]
    keys = {"hp", "move", "range", "attack", "defence", "card", "engagement", "spoils"}
    assert keys.intersection(field["key"] for field in fields) == offered


def test_the_example_in_the_manual_plays():
    manual = (Path(__file__).parents[3] / "docs/voyage.md").read_text(encoding="utf-8")
    scenario = read_scenario(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1].encode(), "example")
    assert play(scenario, "spawn-ship", "enemy-turn").units("roll") == ["stowaway", "cutter-1"]
