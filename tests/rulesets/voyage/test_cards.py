"""Decks, spawning, trauma and on-deck enemies."""

from collections import Counter

import pytest

from tests.rulesets.voyage.seas import OPEN_SEA, brig, drowned, foe, reaver, sea
from tests.support import play
from webapp.engine.model.errors import Refusal
from webapp.rulesets.voyage import decks

GROUPS = [drowned("horror", act=3), drowned("siren", act=2), drowned(), reaver()]
BOARD = "spawn-on-deck:brig"
MIXED = {"ship_deck": "mixed", "spawns": ["J1"]}


def drawn(played):
    return [step["card"] for step in played.of("deploy")]


def test_v1_cards_come_in_four_groups():
    position = sea(cards=GROUPS).position
    assert (decks.deck_for(position, "on-deck"), decks.deck_for(position, "ship")) == (
        ["drowned"],
        ["reaver"],
    )
    assert decks.waiting(position) == ["horror", "siren"]


def test_v2_each_act_is_shuffled_in_when_it_begins():
    played = play(sea(brig("A1"), cards=GROUPS), "next-act", BOARD, BOARD, BOARD, "next-act", BOARD)
    assert drawn(played) == ["drowned", "siren", "horror"]
    assert [step["act"] for step in played.of("act")] == [2, 3]


def test_v2_a_later_act_starts_with_every_group_up_to_it():
    assert sea(cards=GROUPS, voyage={"act": 2}).position.voyage.deck == ("siren", "drowned", "reaver")


def test_v2_there_is_no_act_after_the_third():
    scenario = sea(cards=GROUPS, voyage={"act": 3})
    assert play(scenario, "next-act").position == scenario.position


def test_v3_an_empty_deck_is_remade_from_the_discards():
    scenario = sea(brig("A1"), cards=[drowned(), drowned("crab"), reaver()])
    played = play(scenario, BOARD, "wound:drowned-1:2", BOARD, BOARD)
    assert played.units("deploy") == ["drowned-1", "crab-1", "drowned-2"]
    assert [("remade" in str(step.get("reasons"))) for step in played.of("deploy")] == [False, False, True]


@pytest.mark.parametrize(
    ("mode", "deck", "discards"), [("separate", ("reaver",), ()), ("mixed", (), ("reaver",))]
)
def test_v4_a_discarded_ship_goes_straight_back_into_its_own_deck(mode, deck, discards):
    voyage = play(sea(foe("A1"), cards=[reaver()], voyage={"ship_deck": mode}), "wound:foe:5").position.voyage
    assert (voyage.deck, voyage.discards) == (deck, discards)


def test_v4_setting_the_ships_apart_takes_them_out_of_the_discards():
    scenario = sea(brig("A1"), cards=[reaver(), drowned()], voyage=MIXED)
    assert play(scenario, BOARD).position.voyage.discards == ("reaver",)
    voyage = play(scenario, BOARD, "ship-deck:separate").position.voyage
    assert (voyage.deck, voyage.discards) == (("reaver",), ())


def test_v5_one_deck_is_drawn_until_the_kind_turns_up():
    played = play(sea(cards=[drowned(count=2), reaver(), drowned("crab")], voyage=MIXED), "spawn-ship")
    assert drawn(played) == ["reaver"]
    assert (played.position.voyage.deck, played.position.voyage.discards) == (("crab",), ("drowned",) * 2)


def test_v5_drawing_goes_on_through_a_remade_deck():
    scenario = sea(cards=[drowned(), reaver()], voyage={**MIXED, "discards": ["reaver"]})
    played = play(scenario, "spawn-ship")
    assert (drawn(played), played.position.voyage.deck) == (["reaver"], ("drowned",))


def test_v5_with_none_to_be_had_nothing_changes(snapshot):
    scenario = sea(cards=[drowned()], voyage=MIXED)
    played = play(scenario, "spawn-ship")
    assert played.position == scenario.position
    assert played.only("note")["text"] == snapshot


def test_a_shuffled_draw_is_a_chance_weighted_by_the_copies_left():
    scenario = sea(
        brig("A1", "d"), cards=[drowned(count=4), drowned("crab")], voyage={"shuffle": True}, rolls="crab"
    )
    played = play(scenario, BOARD)
    (question,) = played.questions
    assert {option.value: option.weight for option in question.options} == {"drowned": 3, "crab": 1}
    assert drawn(played) == ["crab"]


def test_seeded_draws_follow_the_counts():
    cards = [drowned(count=3), drowned("crab")]
    seas = (sea(brig("A1"), cards=cards, voyage={"shuffle": True}, seed=seed) for seed in range(200))
    assert 30 < Counter(drawn(play(scenario, BOARD))[0] for scenario in seas)["crab"] < 70


def test_v6_an_on_deck_enemy_is_aboard_a_ship_and_on_no_hex():
    played = play(sea(brig("A1")), BOARD)
    assert "at" not in played.only("deploy")
    assert [(boarder.id, boarder.hp) for boarder in played.position.by_id["brig"].on_deck] == [
        ("drowned-1", 2)
    ]
    assert list(played.position.by_id) == ["brig"]


def test_an_id_from_the_file_is_never_reused():
    played = play(sea(brig("A1", "drowned-4")), "wound:drowned-4:2", BOARD)
    assert played.units("deploy") == ["drowned-5"]


def test_v7_trauma_adds_up_and_each_point_of_spoils_is_a_fate_roll(snapshot):
    table = {"spoils": ["rope"] * 9 + ["a pearl"]}
    scenario = sea(brig("A1", "d"), cards=[drowned(health=3, spoils=2)], rolls="0 9", voyage=table)
    assert play(scenario, "wound:d:2").of("remove", "spoils") == []
    played = play(scenario, "wound:d:2", "wound:d:1")
    assert (played.units("remove"), played.position.voyage.discards) == (["d"], ("drowned",))
    assert played.only("spoils")["rolls"] == [0, 9]
    assert played.only("spoils")["text"] == snapshot


def test_v8_a_ship_has_its_cards_health_and_gives_no_spoils():
    scenario = sea(foe("A1"), foe("B1", name="hurt", hp=3))
    assert [(ship.hp, ship.max_hp) for ship in scenario.position.units] == [(5, 5), (3, 5)]
    played = play(scenario, "wound:foe:9")
    assert (played.units("remove"), played.of("spoils")) == (["foe"], [])


def test_v9_on_deck_enemies_act_first_and_the_players_order_the_ships():
    units = foe("J1", name="far"), foe("H1", name="near"), brig("A1", "a", "b"), brig("B1", "c", name="cog")
    assert play(sea(*units)).units("roll") == ["a", "b", "c", "near", "far"]
    scenario = sea(*units, rolls="move " * 6)
    assert play(scenario, answers=["far"]).units("roll") == ["a", "b", "c", "far", "near"]


def boarded(rolls, **ship):
    abilities = [{"faces": ["omen", "omen"], "damage": 2}, {"faces": ["omen", "damage"], "text": "Howls"}]
    return sea(
        brig("A1", "d", **ship), cards=[drowned(dice=len(rolls.split()), abilities=abilities)], rolls=rolls
    )


@pytest.mark.parametrize(
    ("rolls", "fired", "damage"),
    [
        ("omen omen omen omen", 1, [2]),
        ("omen damage omen", 2, [3]),
        ("damage damage move move", 0, [2]),
        ("omen move move", 0, []),
    ],
)
def test_v10_each_ability_fires_once_and_adds_to_the_damage_faces(rolls, fired, damage):
    played = play(boarded(rolls))
    assert len(played.of("ability")) == fired
    assert [step["damage"] for step in played.of("attack")] == damage
    assert played.units("wait") == ([] if damage else ["d"])


def test_v10_the_damage_is_a_report():
    played = play(boarded("damage damage"), answers=[1])
    assert (played.questions[-1].suggestion, played.position.by_id["brig"].hp) == (2, 19)


def test_a_sunk_ship_takes_its_on_deck_enemies_with_it():
    played = play(sea(brig("A1", "a", "b", hp=1), rolls="damage move"))
    assert (played.units("roll"), played.units("remove")) == (["a"], ["brig", "a", "b"])
    assert played.position.voyage.discards == ("drowned", "drowned")


def test_v19_a_ship_appears_on_a_free_spawn_facing_its_destination():
    scenario = sea(brig("A1"), cards=[reaver(destination="E1")], voyage={"spawns": ["J1", "A1", "B1"]})
    played = play(scenario, "spawn-ship", answers=["J1"])
    assert [option.value for option in played.questions[0].options] == ["B1", "J1"]
    assert played.position.pose_words(played.position.by_id["reaver-1"].pose) == "J1 facing west"


def test_v19_the_players_settle_a_tie_between_headings():
    scenario = sea(cards=[reaver(destination="D2")], rows=OPEN_SEA, voyage={"spawns": ["D4"]})
    played = play(scenario, "spawn-ship", answers=["nw"])
    assert [option.value for option in played.questions[0].options] == ["ne", "nw"]
    assert "facing north-west" in played.only("deploy")["text"]


def test_v19_with_no_free_spawn_no_card_is_drawn():
    scenario = sea(brig("A1"), voyage={"spawns": ["A1"]})
    assert play(scenario, "spawn-ship").position == scenario.position


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("wound:fo:1", 'No ship or enemy "fo" is in play; did you mean "foe"'),
        ("spawn-on-deck:foe", "only a player’s ship has an On Deck area"),
        ("move:brig:C1", "Foe is already on C1"),
        ("face:brig:n", "no direction on this board"),
        ("ship-deck:apart", "use separate or mixed"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(sea(brig("A1"), foe("C1")), call)
