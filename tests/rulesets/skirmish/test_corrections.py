from dataclasses import replace
from itertools import permutations
from string import ascii_uppercase

import pytest

from tests.editor.editing import Editor
from tests.rulesets.meddling import reloaded
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish, skirmish_file, taken
from tests.rulesets.stepping import at_step
from tests.support import faults, play
from webapp.engine import MOST_UNITS
from webapp.engine.history.differences import difference_rows, differences
from webapp.engine.model.errors import Refusal
from webapp.rulesets import ruleset_for
from webapp.rulesets.skirmish.rows import acting_order

BUYER = foe("A1", goal="adventure", gold=3)
TOLLS = [{"at": "B1", "pay": 2}, {"at": "K1", "pay": 1}]


def holders(position):
    return [adventure.holder for adventure in position.adventures]


def order(position):
    return [unit.id for unit in acting_order(position)]


@pytest.mark.parametrize(("to", "gold", "held"), [("F1", 3, ["open", "open"]), ("K1", 2, ["open", "foes"])])
def test_overruling_a_move_takes_back_its_payment_and_capture(to, gold, held):
    table = at_step(skirmish(BUYER, adventures=TOLLS), "capture")
    assert reloaded(table.game.position) == table.game.position
    table.run(f"move:foe:{to}")
    position = table.go("last").position
    assert (position.by_id["foe"].gold, holders(position)) == (gold, held)


def test_overruling_gives_an_adventure_back_to_the_heroes():
    table = at_step(skirmish(BUYER, adventures=[{"at": "B1", "captured_by_heroes": True}]), "capture")
    assert holders(table.game.position) == ["foes"]
    assert holders(table.run("move:foe:F1").position) == ["heroes"]


def test_overruling_a_move_puts_its_loot_back():
    scenario = skirmish(foe("A1", goal="special", gold=1), loot=[{"at": "B1", "gold": 2, "cards": 1}])
    table = at_step(scenario, "loot")
    table.run("move:foe:F1")
    position = table.go("last").position
    assert (position.loot, position.by_id["foe"].gold, position.by_id["foe"].cards) == (
        scenario.position.loot,
        1,
        0,
    )


def test_nothing_is_refunded_twice_and_what_stands_is_said():
    table = at_step(skirmish(BUYER, adventures=TOLLS), "capture")
    table.run("hold:foe:gold:3")
    game = table.run("move:foe:F1")
    assert (game.position.by_id["foe"].gold, holders(game.position)) == (3, ["foes", "open"])
    assert "stays captured" in game.view.step["text"]


def test_loot_beyond_what_a_unit_can_hold_stays_on_the_hex():
    position = play(
        skirmish(hero("A1", gold=9998), loot=[{"at": "A1", "gold": 5}]), "take-loot:hero"
    ).position
    assert (position.by_id["hero"].gold, position.loot[0].gold) == (9999, 4)


def test_an_adventure_that_a_hero_captured_is_no_bait():
    scenario = skirmish(hero("A1"), foe("H1", range=3), adventures=[{"at": "D1"}])
    assert taken(play(scenario)) == "attack-4"
    assert taken(play(scenario, "adventure:D1:heroes", "enemy-turn")) == "attack-5"


def test_an_adventure_cannot_be_both_sides():
    (fault,) = faults(skirmish_file(adventures=[{"at": "A1", "captured": True, "captured_by_heroes": True}]))
    assert "captured_by_heroes" in fault


def test_loot_is_held_dropped_and_taken_off():
    calls = ["hold:hero:gold:2", "hold:hero:cards:1", "loot:A1:gold:1", "drop-loot:hero", "loot:C1:cards:3"]
    position = play(skirmish(hero("A1"), loot=[{"at": "F1"}]), *calls, "remove-loot:F1").position
    assert [(pile.at, pile.gold, pile.cards) for pile in position.loot] == [(0, 3, 1), (2, 0, 3)]
    assert (position.by_id["hero"].gold, position.by_id["hero"].cards) == (0, 0)


def test_a_corrected_luck_gives_the_goals_for_the_rest_of_the_turn():
    table = at_step(skirmish(hero("A1"), foe("H1")), "luck")
    goals = [node.step["goal"] for node in table.run("luck:5").chapter if node.step["kind"] == "goal"]
    assert goals == ["adventure"]


@pytest.mark.parametrize(("calls", "luck"), [(["luck:3"], 3), (["luck:3", "luck:0"], 1)])
def test_a_luck_that_is_set_before_the_turn_is_not_drawn(calls, luck):
    assert play(skirmish(foe("H1")), *calls, "enemy-turn").position.skirmish.luck == luck


def test_a_foe_changes_its_row_and_its_place():
    scenario = skirmish(
        foe("A1", "a", "special"), foe("B1", "b"), foe("C1", "c"), foe("D1", "pup", owner="a")
    )
    assert order(play(scenario, "row:a:white").position) == ["b", "c", "a", "pup"]
    assert order(play(scenario, "row:a:white", "seat:a:2").position) == ["b", "a", "pup", "c"]


def test_a_minion_brought_out_and_put_back_leaves_no_trace():
    scenario = skirmish(foe("A1", minions=[{"id": "pup"}, {"id": "runt"}]))
    assert order(play(scenario, "bring-out:foe").position) == ["foe", "pup"]
    assert play(scenario, "bring-out:foe", "put-back:pup").position == scenario.position


@pytest.mark.parametrize(
    "call",
    [
        *("adventure:A1:foes", "adventure:F1:mine", "hold:hero:gems:1", "loot:D1:gold:1", "remove-loot:A1"),
        *(
            "drop-loot:hero",
            "ability:foe:used",
            "put-back:foe",
            "bring-out:foe",
            "row:hero:gray",
            "row:foe:red",
        ),
        *("seat:foe:2", "seat:foe:0", "luck:7"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(call):
    with pytest.raises(Refusal):
        play(skirmish(hero("A1"), foe("C1"), adventures=[{"at": "F1"}], rows=". . . # . ."), call)


@pytest.mark.parametrize("gone", [["foe"], ["pup"], ["foe", "pup"], ["pup", "foe"], ["hero"]])
@pytest.mark.parametrize("way", [1, -1])
def test_the_fallen_come_back_with_their_row_owner_and_holdings(gone, way):
    owner = foe("C1", goal="special", gold=2, special={"radius": 1, "used": True}, minions=[{"id": "runt"}])
    scenario = skirmish(hero("A1", cards=1), owner, foe("D1", "pup", "special", owner="foe"))
    editor, first = Editor(scenario), scenario.position
    returns = [f"add:{key}:{first.hex_name(first.by_id[key].at)}" for key in gone[::way]]
    for call in (*(f"remove:{key}" for key in gone), *returns):
        editor.run(call)
        assert reloaded(editor.position) == editor.position
    assert (editor.position.by_id, editor.position.fallen) == (first.by_id, ())


def test_an_owner_that_comes_back_takes_its_place_from_its_minion():
    scenario = skirmish(foe("A1"), foe("B1", "other"), foe("C1", "pup", owner="foe"))
    assert order(play(scenario, "remove:foe", "add:foe:A1").position) == ["foe", "pup", "other"]


@pytest.mark.parametrize("gone", list(permutations(["orc", "wolf", "imp"])))
@pytest.mark.parametrize("way", [1, -1])
def test_the_fallen_come_back_to_their_places_in_the_row(gone, way):
    hexes = {"orc": "A1", "wolf": "B1", "imp": "C1", "bat": "D1"}
    scenario = skirmish(*(foe(at, key) for key, at in hexes.items()), foe("E1", "pup", owner="wolf"))
    position = play(scenario, *(f"remove:{key}" for key in gone)).position
    returns = (f"add:{key}:{hexes[key]}" for key in gone[::way])
    position = play(replace(scenario, position=reloaded(position)), *returns).position
    assert order(position) == ["orc", "wolf", "pup", "imp", "bat"]


@pytest.mark.parametrize("room", [0, 1])
def test_no_minion_comes_out_beyond_the_limit_on_units(room):
    rows = " / ".join([" ".join("." * 26)] * 80)
    spots = [f"{column}{row}" for row in range(3, 81) for column in ascii_uppercase]
    crowd = [hero(at, f"hero-{at}") for at in spots[: MOST_UNITS - 1 - room]]
    scenario = skirmish(foe("A1", move=0, minions=[{"id": "pup"}]), *crowd, rows=rows)
    assert len(play(scenario).position.units) == MOST_UNITS
    if not room:
        with pytest.raises(Refusal, match="limit"):
            play(scenario, "bring-out:foe")


def test_a_copy_of_a_held_minion_is_a_minion():
    position = play(skirmish(foe("A1", minions=[{"id": "pup"}])), "add:pup:C1").position
    assert reloaded(position).by_hex[2].owner == "foe"


def test_a_kind_is_stamped_with_its_gold_and_minions():
    kinds = [{"id": "witch", "gold": 3, "minions": [{"id": "cat"}]}]
    position = reloaded(play(skirmish(kinds=kinds), "add:witch:A1", "add:witch:C1").position)
    assert [(unit.gold, [it.kind for it in unit.minions]) for unit in position.units] == [(3, ["cat"])] * 2


def test_a_kinds_change_reaches_units_minions_and_a_used_ability():
    kinds = [{"id": "imp", "special": {"radius": 1}}]
    held = {"id": "pup", "kind": "imp", "special": {"radius": 1}}
    editor = Editor(
        skirmish(foe("A1", kind="imp", special={"radius": 1, "used": True}, minions=[held]), kinds=kinds)
    )
    editor.change("kinds", 0, attack=7, special={"radius": 4})
    (owner,) = editor.position.units
    seen = [(it.attack, it.special.radius, it.special.used) for it in (owner, *owner.minions)]
    assert seen == [(7, 4, True), (7, 4, False)]


def test_an_owner_that_turns_hero_leaves_its_minion_in_the_order():
    editor = Editor(skirmish(foe("A1"), foe("C1", "pup", owner="foe")))
    editor.change("units", 0, side="player")
    assert (order(editor.position), editor.position.by_id["pup"].is_minion) == (["pup"], True)


@pytest.mark.parametrize(("who", "words"), [("foes", "captured"), ("heroes", "captured by the heroes")])
def test_a_captured_adventure_is_compared_in_a_players_words(who, words):
    scenario = skirmish(adventures=[{"at": "A1", "name": "Guild hall"}])
    taken = play(scenario, f"adventure:A1:{who}").position
    ((name, captured, _),) = difference_rows(differences(ruleset_for, taken, scenario.position))
    assert (name, captured) == ("Guild hall", words)
