import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.support import MemoryGame, load, play
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal


def guards():
    pair = [monster(at, f"guard-{at}") | {"name": "Guard"} for at in ("A1", "B1")]
    elite = monster("C1", "captain", elite=True, move=4) | {"name": "Guard"}
    return dungeon(field(9, 1), *pair, elite, monster("D1"), character("I1"))


def dealt(*calls, scenario=None):
    position = play(scenario or guards(), *calls).position
    return [*map(position.as_played, position.units)]


def moves(*numbers, whose="guard-A1"):
    return [unit.move for unit in dealt(*(f"card:{whose}:move:{number}" for number in numbers))[:4]]


def test_r6_a_card_is_set_for_a_whole_kind_and_changes_no_base_stat():
    calls = [f"card:guard-A1:{it}" for it in ("initiative:40", "range:3", "targets:all", "jumping:on")]
    cards = [(unit.initiative, unit.is_ranged, unit.targets, unit.jumping) for unit in dealt(*calls)[:4]]
    assert cards == [(40, True, "all", True)] * 3 + [(0, False, 1, False)]
    position = play(guards(), *calls, "card:captain:move:1", "area:captain:0").position
    assert position.units == guards().position.units
    assert load(write_position(position)).position == position


def test_r6_elites_keep_their_edge_except_that_move_0_stops_everyone():
    assert moves(1) == moves("-2") == moves(2, whose="captain") == [1, 1, 2, 3]
    assert moves(0) == moves(0, whose="captain") == [0, 0, 0, 3]
    assert moves(0, 3) == [3, 3, 4, 3]
    assert play(guards(), "card:guard-A1:move:0", "enemy-turn").units("move") == ["ogre"]


@pytest.mark.parametrize(
    "ending",
    [
        ["enemy-turn"],
        ["activate-squad:captain", "activate:ogre"],
        ["activate-squad:captain", "skip:ogre"],
        ["activate-squad:captain", "remove:ogre"],
    ],
)
def test_r6_a_card_lasts_until_the_round_ends(ending):
    calls = ["card:captain:attack:9", "card:anna:initiative:7", *ending]
    before, after = play(guards(), *calls[:-1]).position, play(guards(), *calls).position
    assert (before.as_played(before.by_id["captain"]).attack, before.round) == (9, 1)
    assert (after.cards, after.round, after.by_id["captain"].attack) == (None, 2, 2)


def test_the_next_battle_begins_with_no_cards():
    table = MemoryGame(guards())
    for call in ("card:captain:attack:9", "card:anna:initiative:7", "add:ogre:E1"):
        table.run(call)
    position = table.do(table.game.next_battle()).position
    assert (position.cards, position.by_id["anna"].initiative) == (None, 0)


@pytest.mark.parametrize("way_back", ["clear-card:captain", "card:captain:move:4"])
def test_there_is_a_way_back_to_base(way_back):
    assert play(guards(), "card:captain:move:0", way_back).position == guards().position


def test_a_monster_that_joins_plays_its_kinds_card():
    assert dealt("card:captain:move:6", "add:guard-A1:F1")[-1].move == 5


def test_namesakes_of_different_kinds_have_a_card_each():
    units = [
        monster(at, kind, kind=kind) | {"name": "Guard"} for at, kind in (("A1", "city"), ("B1", "palace"))
    ]
    scenario = dungeon(". .", *units)
    names = [
        entry.subject for entry in scenario.ruleset.display.panels(scenario.position)[0].widgets[0].entries
    ]
    assert [unit.move for unit in dealt(f"card:{names[1]}:move:1", scenario=scenario)] == [3, 1]


def test_a_characters_initiative_is_its_own_and_breaks_a_tie_for_focus():
    twins = character("A1") | {"name": "Twin"}, character("C1", "bo") | {"name": "Twin"}
    played = play(dungeon(field(3, 1), *twins, monster("B1")), "card:anna:initiative:7", "enemy-turn")
    assert (played.targets, [question.kind for question in played.questions]) == (["bo"], ["report"])


def test_an_area_is_drawn_and_rubbed_out_hex_by_hex():
    drawn = ["area:captain:centre", "area:captain:02", "area:captain:33"]
    assert dealt(*drawn)[0].area == ("", "1", "33")
    assert dealt(*drawn, "area:captain:1")[0].area == ("", "33")
    assert dealt(*drawn, "area:captain:none")[0].area == ()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("card:ogre:rnage:2", 'did you mean "range"'),
        ("card:ogre:range:0", "at least 1"),
        ("card:ogre:move:far", "not a whole number"),
        ("card:ogre:initiative:+1", "not a whole number"),
        ("card:ogre:flying:maybe", "use on or off"),
        ("area:ogre:07", "digits from 0 to 5"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(guards(), call)
