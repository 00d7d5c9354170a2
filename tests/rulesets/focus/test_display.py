import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.support import play
from webapp.rulesets.focus import RULESET

DISPLAY = RULESET.display
DUEL = dungeon(field(5, 1), monster("A1"), character("E1"))


def test_a_card_is_listed_on_the_table_and_opens_in_the_first_panel():
    (entry,) = DISPLAY.panels(DUEL.position)[0].widgets[0].entries
    assert entry.label == DISPLAY.details(DUEL.position, entry.subject, None).unit.title == "Ogre card"


def test_between_turns_a_monsters_card_comes_straight_after_its_numbers():
    assert DISPLAY.details(DUEL.position, "ogre", None).trait.title == "Ogre card"


def test_badges_show_the_number_that_decided_on_those_who_were_still_level():
    party = (
        character("A1", initiative=40),
        character("E1", "bo", initiative=20),
        character("H1", "cy", initiative=1),
    )
    step = play(dungeon(field(8, 1), monster("C1"), *party)).only("focus")
    badges = {mark["hexes"][0]: mark["text"] for mark in step["marks"] if mark["kind"] == "badge"}
    assert badges == {"E1": "20", "A1": "40"}
    assert step["reasons"][0] == "The badges show initiative, as all else ties; the lowest wins."


@pytest.mark.parametrize(
    ("change", "news"),
    [
        ("jumping:on", "now jumps"),
        ("flying:off", "no longer flies"),
        ("muddled:on", "is now muddled"),
        ("ranged:off", "now attacks in melee"),
        ("move:1", "now has 1 move point"),
        ("attack:3", "now attacks for 3 damage"),
        ("targets:2", "now attacks up to 2 targets"),
        ("targets:0", "now has no attack"),
    ],
)
def test_a_change_of_card_is_told_in_plain_words(change, news):
    assert play(DUEL, f"card:ogre:{change}").only("card")["text"] == f"Ogre {news}."


def test_a_card_is_set_by_its_name_which_is_what_its_controls_send():
    counter = DISPLAY.details(DUEL.position, "Ogre card", None).unit.widgets[1]
    assert counter.arguments == ("Ogre card", "move")
    assert play(DUEL, "card:Ogre card:move:7").position.by_id["ogre"].move == 7
