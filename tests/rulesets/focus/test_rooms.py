import json
from dataclasses import replace

import pytest

from tests import invariants
from tests.rulesets.focus.rounds import ATTACK, MOVE, ROW, hero, kind, round_of, typed
from tests.support import MemoryGame, play
from webapp.engine import Refusal
from webapp.formats.picture import draw_step
from webapp.scenarios import samples
from webapp.server.scene import details_of, scene_of, selection_of

VAULT = samples()["the-tallow-vault"]
RANKS = ["none", "normal", "elite"]


def two_rooms(*units, kinds=None, rows=ROW, **keys):
    """A1 to C1, a door, and then a closed room."""
    room = {"id": "crypt", "closed": True, "hexes": ["E1", "F1", "G1", "H1"]}
    kinds = kinds or [kind("guard", MOVE, ATTACK), kind("wraith", MOVE, ATTACK, initiative=10)]
    return round_of(rows, kinds, *units, rooms=[room], doors=["D1"], draws=(), **keys)


def ranks(position):
    return ["elite" if it.elite else "normal" for it in position.enemies]


@pytest.mark.parametrize(
    ("size", "placed"), [(1, []), (2, []), (3, ["normal"]), (4, ["elite"]), (5, ["elite"])]
)
def test_r2_set_up_follows_the_party(size, placed):
    party = [hero(f"{'ABCDE'[n]}1", f"hero-{n}") for n in range(size)]
    assert ranks(round_of(ROW, [kind()], *party, typed("H1", ranks=RANKS)).position) == placed


def test_r2_it_follows_until_play_begins_and_then_counts_the_exhausted():
    scenario = two_rooms(hero(), hero("B1", "bo"), typed("H1", ranks=RANKS))
    assert ranks(play(scenario, "add:bo:C1", "open:D1").position) == ["normal"]
    assert ranks(play(scenario, "add:bo:C1", "open:D1", "remove:bo").position) == []
    assert ranks(play(scenario, "add:bo:C1", "enemy-turn", "remove:bo", "open:D1").position) == ["normal"]


def test_r2_standees_are_drawn_at_random_from_the_set():
    scenarios = (
        round_of(ROW, [kind(standees=6)], hero(), typed("G1"), typed("H1", "mate"), seed=n) for n in range(20)
    )
    pairs = [{it.number for it in scenario.position.enemies} for scenario in scenarios]
    assert (set().union(*pairs), {*map(len, pairs)}) == ({1, 2, 3, 4, 5, 6}, {2})


def test_r19_a_closed_door_is_a_wall_to_monsters_even_in_the_air():
    scenario = round_of(
        ROW,
        [kind("guard", MOVE, ATTACK, flying=True, normal={"hp": 1, "move": 9, "range": 9})],
        hero(),
        typed("F1"),
        doors=["D1"],
    )
    assert play(scenario).units("wait") == ["guard"]
    assert play(scenario, "open:D1", "enemy-turn").targets == ["anna"]
    with pytest.raises(Refusal, match="only a character"):
        play(scenario, "move:guard:D1")


@pytest.mark.parametrize("call", ["move:anna:D1", "place:anna:D1", "open:D1", "reveal:E1"])
def test_r19_opening_says_what_to_place_where(call):
    played = play(two_rooms(hero(), typed("G1", elite=True), rows=". . . . . t . ."), call)
    assert (played.only("deploy")["at"], "F1" in played.only("reveal")["text"], played.position.hidden) == (
        "G1",
        True,
        set(),
    )


@pytest.mark.parametrize(("edition", "placed"), [("first", "F1"), ("frosthaven", "H1")])
def test_r19_short_of_standees_the_nearest_or_the_elite_is_placed(edition, placed):
    scenario = two_rooms(
        hero(), typed("H1", "far", elite=True), typed("F1"), kinds=[kind(standees=1)], edition=edition
    )
    played = play(
        scenario, "play", "open:D1", f"remove:{'far' if placed == 'H1' else 'guard'}", "add:anna:B1"
    )
    assert (played.only("deploy")["at"], played.position.enemies) == (placed, [])


def test_r20_the_revealed_act_after_the_present_turn_if_their_initiative_has_passed():
    scenario = two_rooms(
        hero(), hero("B1", "bo", initiative=60), typed("G1"), typed("F1", "wraith", "wraith")
    )
    played = play(scenario, "play", "move:anna:D1", "play")
    assert [step["unit"] for step in played.of("focus", "wait", "end")] == ["anna", "wraith", "guard", "bo"]


def test_a_closed_rooms_monsters_reach_no_browser():
    def seen(rows, *hidden):
        table, shown = MemoryGame(two_rooms(hero(), typed("C1"), *hidden, rows=rows)), []
        for number in range(len(table.run("enemy-turn").chapter)):
            game = table.go(number + 1)
            subjects = ["anna", "guard", "wraith", "hex:D1", "door:D1", *(f"hex:{it}1" for it in "BCEFGH")]
            shown += [scene_of(game, ()), *(selection_of(game, it) for it in subjects)]
            shown.append(draw_step(game.ruleset, game.position, game.view.step, []))
        assert details_of(game, "hex:G1")
        return json.dumps(shown)

    one = seen(ROW, typed("G1", "wraith", "wraith"))
    assert one == seen(". . . . t o . .", typed("H1", "wraith", "wraith", elite=True), typed("E1", "mate"))
    assert "wraith" not in one.lower()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("edition", ["first", "frosthaven"])
def test_what_holds_of_every_ruleset_holds_in_the_open_vault(seed, edition):
    scenario = replace(VAULT, position=replace(VAULT.position.in_edition(edition), seed=seed))
    calls = (
        "open:F4",
        "open:L4",
        "place:warden:L4",
        "place:ranger:J4",
        "element:fire:strong",
        "mark:vault-1:wounded",
    )
    scenario = replace(scenario, position=play(scenario, *calls).position)
    invariants.any_step_can_be_saved_and_carried_on_from(scenario, "play" if seed % 2 else "enemy-turn")
    invariants.pausing_at_each_question_changes_nothing(scenario)
    if not seed:
        invariants.every_step_can_be_shown(scenario)
        assert invariants.every_unit_and_hex_gets_an_answer(scenario) == {"move", "attack", "deploy"}


def test_at_a_characters_turn_the_page_says_who_is_next_and_with_what_card():
    table = MemoryGame(two_rooms(hero(initiative=20), typed("C1"), typed("G1", "wraith", "wraith")))
    table.run("play")
    shown = scene_of(table.go("last"), ())
    statuses = {it["subject"]: it["status"] for group in shown["order"] for it in group["entries"]}
    assert statuses == {"anna": "acting", "guard": "next"}
    assert shown["step"]["reasons"] == ["Guard acts on 30: move +0; attack +0."]

    order = scene_of(table.run("move:anna:D1"), ())["order"]
    assert [it["subject"] for group in order for it in group["entries"] if it["status"] == "next"] == [
        "wraith"
    ]


def test_a_character_is_shown_no_reach_as_only_its_cards_know_it():
    table = MemoryGame(two_rooms(hero(), typed("C1")))
    shaded = [
        any(mark["tone"] == "reach" for mark in selection_of(table.game, it)["marks"])
        for it in ("anna", "guard")
    ]
    assert shaded == [False, True]
