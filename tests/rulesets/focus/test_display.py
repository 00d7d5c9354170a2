import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.support import play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.runner import Runner
from webapp.rulesets.focus import RULESET
from webapp.scenarios import lessons

DISPLAY = RULESET.display
DUEL = dungeon(field(5, 1), monster("A1"), character("E1"))


def test_a_card_is_listed_on_the_table_and_opens_in_the_first_panel():
    (entry,) = DISPLAY.panels(DUEL.position)[0].widgets[0].entries
    assert entry.label == DISPLAY.details(DUEL.position, entry.subject, None).unit.title == "Ogre card"


def test_between_turns_a_monsters_card_comes_straight_after_its_numbers():
    assert DISPLAY.details(DUEL.position, "ogre", None).trait.title == "Ogre card"


def focusing(scenario):
    """The position on each step of the enemy turn, by the step's kind."""
    steps = Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn"))
    return {step.kind: step.position for step in steps}


def test_in_a_turn_the_trait_is_the_focus_and_then_the_card_and_the_squad_is_who_shares_it():
    pack = monster("A1") | {"name": "Ogre"}, monster("A2", "boss", elite=True) | {"name": "Ogre"}
    scenario = dungeon(field(5, 2), *pack, monster("B2", "imp"), character("E1"))
    details = DISPLAY.details(focusing(scenario)["focus"], "ogre", None)
    further = [widget.title for widget in details.trait.widgets if widget.kind == "heading"]
    assert (details.trait.title, further) == ("Focus", ["Ogre card"])
    assert [entry.subject for entry in details.squad.widgets[0].entries] == ["boss", "ogre"]


def test_the_chart_says_whose_it_is_and_from_where_it_counts(snapshot):
    card = DISPLAY.details(DUEL.position, "Ogre card", None)
    moved = DISPLAY.details(focusing(DUEL)["move"], "ogre", None)
    assert "Ogre" in card.trait.note
    assert "A1" in moved.trait.note
    assert [card.trait.note, moved.trait.note] == snapshot


def test_a_monster_that_moves_only_to_get_sight_says_so():
    step = play(lessons()["sight-from-the-corners"]).only("hex")
    assert step["rules"][0]["id"] == "F6"
    assert "wall on D3" in step["reasons"][0]


def test_badges_show_the_number_that_decided_on_those_who_were_still_level():
    party = (
        character("A1", initiative=40),
        character("E1", "bo", initiative=20),
        character("H1", "cy", initiative=1),
    )
    step = play(dungeon(field(8, 1), monster("C1"), *party)).only("focus")
    badges = {mark["hexes"][0]: mark["text"] for mark in step["marks"] if mark["kind"] == "badge"}
    assert badges == {"E1": "20", "A1": "40"}
    assert "initiative" in step["reasons"][0]


@pytest.mark.parametrize(
    "change",
    ["jumping:on", "flying:off", "muddled:on", "ranged:off", "move:1", "attack:+1", "targets:2", "targets:0"],
)
def test_a_change_of_card_is_told_in_plain_words(change, snapshot):
    assert play(DUEL, f"card:ogre:{change}").only("card")["text"] == snapshot


def test_a_card_is_set_by_its_name_which_is_what_its_controls_send():
    counter = DISPLAY.details(DUEL.position, "Ogre card", None).unit.widgets[1]
    assert counter.arguments == ("Ogre card", "move")
    position = play(DUEL, "card:Ogre card:move:7").position
    assert position.as_played(position.by_id["ogre"]).move == 7


def test_the_panel_tells_base_stats_from_the_card_and_leads_back_to_them():
    def shown(position):
        details = DISPLAY.details(position, "ogre", None)
        buttons = [it for widget in details.trait.widgets for it in getattr(widget, "actions", ())]
        ways_back = [
            ":".join((it.procedure, *it.arguments))
            for it in buttons
            if it.procedure == "clear-card" and not it.disabled
        ]
        return dict(details.unit.widgets[0].values)["move"], ways_back

    assert shown(play(DUEL, "card:ogre:move:5").position) == ("3→5", ["clear-card:ogre"])
    assert shown(DUEL.position) == ("3", [])
