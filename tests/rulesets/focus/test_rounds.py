"""Types and their decks, the order of a round, and characters in it."""

import json
from dataclasses import replace

import pytest

from tests.rulesets.focus.dungeons import dungeon, dungeon_file
from tests.rulesets.focus.rounds import (
    ATTACK,
    GUARD,
    MOVE,
    ROW,
    conditions,
    duel,
    hero,
    hp,
    kind,
    round_of,
    typed,
)
from tests.support import MemoryGame, faults, load, play
from webapp.engine import Refusal, write_position
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.history.campaign import next_battle
from webapp.engine.history.differences import difference_rows, differences
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import details_of, scene_of
from webapp.study.forecast import forecast


def cards(*names, reshuffle=""):
    return [
        {"id": "deck", "cards": [{"id": it, "initiative": 30, "reshuffle": it == reshuffle} for it in names]}
    ]


def with_deck(decks, *names, edition="first", **keys):
    types = [{"id": it, "deck": "deck", **GUARD} for it in names]
    units = [typed(f"{'CDE'[n]}1", it, it) for n, it in enumerate(names)]
    return dungeon(ROW, hero(), *units, monsters=types, decks=decks, options={"edition": edition}, **keys)


def drawn(played):
    return [card for step in played.of("draw") for card in step["cards"].values()]


def test_the_level_picks_the_stats_and_a_change_of_level_keeps_wounds():
    levels = [{"level": 2, "normal": {"hp": 11, "attack": 4}}]
    scenario = round_of(
        ROW, [kind("guard", levels=levels)], hero(), typed("B1", hp=4), typed("C1", "big", elite=True)
    )
    higher = write_position(scenario.position) | {"options": {"level": 2}}
    numbers = [
        [(it.hp, it.max_hp, it.attack) for it in one.position.enemies] for one in (scenario, load(higher))
    ]
    assert numbers == [[(4, 6, 2), (9, 9, 3)], [(9, 11, 4), (9, 9, 3)]]


def test_a_monster_keeps_a_name_and_a_full_health_of_its_own():
    position = round_of(
        ROW, [kind()], hero(), typed("B1", "g", hp=30) | {"name": "Old Tom"}, typed("C1", "guard-4")
    ).position
    assert [(it.label, it.max_hp) for it in load(write_position(position)).position.enemies] == [
        ("Old Tom 1", 30),
        ("Guard 4", 6),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_r3_no_card_comes_twice_until_the_deck_is_shuffled(seed):
    assert sorted(drawn(play(with_deck(cards(*"abcd"), "guard", seed=seed), *["enemy-turn"] * 8))) == sorted(
        "abcd" * 2
    )


def test_r3_a_reshuffle_mark_returns_the_discards_as_the_round_ends():
    scenario = with_deck(cards(*"abcd", reshuffle="c"), "guard", rolls=[*"abc"])
    assert [play(scenario, *["enemy-turn"] * n).position.discards for n in (2, 3)] == [
        {"deck": ("a", "b")},
        {},
    ]


@pytest.mark.parametrize(("edition", "different"), [("first", 2), ("frosthaven", 1)])
def test_r3_only_in_frosthaven_do_types_share_their_decks_card(edition, different):
    assert len(set(drawn(play(with_deck(cards(*"ab"), "guard", "thug", edition=edition))))) == different


def test_r3_a_real_card_is_typed_in_or_corrected():
    table = MemoryGame(with_deck(cards(*"abc"), "guard"))
    runner = Runner(table.ruleset, answering(()))
    table.run("enemy-turn", runner)
    assert table.answer("c", runner).position.this_round.drawn["guard"].card == "c"
    assert table.run("draw:guard:a").position.this_round.drawn["guard"].card == "a"


def turns(played):
    return [step["unit"] for step in played.of("attack", "end") if "unit" in step]


def test_r4_play_stops_at_each_character_who_goes_before_a_type_that_ties():
    kinds = [kind("guard", ATTACK, initiative=30), kind("thug", ATTACK, initiative=10)]
    scenario = round_of(ROW, kinds, hero("B1"), hero("H1", "bo"), typed("A1"), typed("C1", "thug", "thug"))
    played = play(scenario, "initiative:anna:99", "initiative:bo:30", *["play"] * 3)
    assert (turns(played), played.position.round) == (["thug", "bo", "guard", "anna"], 2)


def test_r4_the_second_card_orders_tied_characters_and_settles_the_focus():
    scenario = round_of(ROW, [kind("guard", ATTACK)], hero("A1"), hero("C1", "bo"), typed("B1"))
    played = play(scenario, *["play"] * 3, answers=["bo"])
    assert (turns(played), played.targets) == (["guard", "bo", "anna"], ["bo"])


def test_r5_in_frosthaven_a_named_monster_goes_first():
    units = hero("B1"), typed("A1", elite=True), typed("C1", "tom") | {"name": "Old Tom"}
    order = [
        turns(play(round_of(ROW, [kind("guard", ATTACK)], *units, edition=it)))
        for it in ("first", "frosthaven")
    ]
    assert order == [["guard", "tom"], ["tom", "guard"]]


def test_enemy_turn_finishes_a_round_that_has_stopped():
    played = play(duel(ATTACK, anna={"initiative": 10}), "play", "enemy-turn")
    assert (turns(played), played.position.round) == (["anna", "guard"], 2)


def test_an_initiative_reaches_no_browser_until_all_are_in():
    scenario = round_of(ROW, [kind("guard", ATTACK)], hero("A1"), hero("C1", "bo"), typed("B1"))

    def seen(initiative, *more):
        table = MemoryGame(scenario)
        for call in (f"initiative:anna:{initiative}", *more):
            game = table.run(call)
        rows = difference_rows(differences(table.ruleset_for, scenario.position, game.position))
        panels = [details_of(game, it) for it in ("anna", "bo", "guard")]
        return json.dumps([scene_of(game, ()), panels, rows, game.last_command(), game.view.step])

    assert seen(7) == seen(77)
    assert seen(7, "initiative:bo:5") != seen(77, "initiative:bo:5")
    with pytest.raises(Refusal, match="hidden"):
        forecast(scenario.ruleset, play(scenario, "initiative:anna:7").position)


def test_play_asks_only_for_the_initiatives_that_are_missing():
    scenario = round_of(ROW, [kind()], hero("A1"), hero("C1", "bo", initiative=12), typed("B1"))
    played = play(scenario, "initiative:anna:7", "play")
    assert ([it.suggestion for it in played.questions if it.topic == "secret"], turns(played)) == (
        [12],
        ["anna"],
    )


@pytest.mark.parametrize(("amount", "left"), [("3", 3), ("0", 6), ("miss", 6), ("9", None)])
def test_a_characters_attack_meets_poison_shield_and_retaliate(amount, left):
    scenario = duel(guard={"conditions": ["poisoned"]}, stats={"defence": 1, "retaliate": 2})
    played = play(scenario, f"attack:anna:guard:{amount}")
    assert ([it.hp for it in played.position.enemies], hp(played)) == (([left], 18) if left else ([], 20))


def test_a_character_can_lose_cards_to_prevent_exhaustion():
    table = MemoryGame(duel({"attack": 30}))
    runner = Runner(table.ruleset, answering(("chance",)))
    table.run("enemy-turn", runner), table.go("last")
    assert table.answer("cards", runner).position.by_id["anna"].hp == 20
    assert not play(duel({"attack": 30})).position.players


def test_whoever_is_moved_onto_a_trap_in_a_round_springs_it():
    played = play(duel(rows=". . t t", level=1), "play", "move:guard:C1", "move:anna:D1")
    assert (hp(played, "guard"), hp(played), played.position.board.symbols) == (3, 17, "....")


def wolf(at, name="wolf", **keys):
    return hero(at, name, owner="anna", move=2, attack=2, **keys)


def test_r21_summons_play_as_monsters_just_before_their_owner_the_oldest_first():
    units = hero("A1"), wolf("H1", "old"), wolf("C1"), typed("E1", hp=9)
    played = play(round_of(ROW, [kind("guard", initiative=70)], *units), "play", answers=[3, 1])
    assert (turns(played), played.at("old"), played.at("wolf"), hp(played, "guard")) == (
        ["old", "wolf", "anna"],
        "F1",
        "D1",
        5,
    )


def test_r21_a_summon_comes_before_its_owner_as_a_focus_and_attacks_whoever_acts_first():
    scenario = round_of(
        ROW, [kind("guard", ATTACK)], hero("A1"), wolf("C1"), typed("B1"), typed("D1", "big", elite=True)
    )
    assert play(scenario).targets == ["wolf", "wolf", "big"]


def test_r21_a_new_summon_waits_a_round_and_leaves_with_its_owner():
    calls = "play", "summon:anna:C1", "play"
    assert not play(duel(draws=()), *calls).targets
    assert play(duel(draws=()), *calls, "enemy-turn").targets == ["guard"]
    assert not play(duel(draws=()), *calls, "wound:anna:20", "enemy-turn").position.players


def test_a_type_with_no_data_asks_for_its_stats_once_and_its_initiative_each_round():
    scenario = dungeon(ROW, hero(), typed("E1"), monsters=[{"id": "guard"}], rolls=["+0", "+0"])
    played = play(scenario, "enemy-turn", "enemy-turn", answers=[7, 3, 4, 0, 20, 60])
    assert (hp(played, "guard"), played.at("guard"), hp(played)) == (7, "B1", 12)


def test_a_type_that_names_no_deck_has_the_one_with_its_id():
    monster, deck = kind("guard", ATTACK)
    del monster["deck"]
    assert drawn(play(dungeon(ROW, hero(), typed("B1"), monsters=[monster], decks=[deck]))) == ["guard"]


def test_a_file_may_name_conditions_as_the_cards_do():
    line = {"attack": 0, "conditions": ["poison", "curse", "immobilize"]}
    played = play(duel(line, anna={"initiative": 10, "conditions": ["regenerate"]}))
    assert conditions(played) == {"poisoned", "rooted", "regenerating"}


def test_a_card_set_by_hand_adds_to_the_drawn_one():
    assert play(duel(MOVE, at="H1"), "card:guard:move:+1", "enemy-turn").at("guard") == "E1"


def test_a_rank_and_a_standee_can_be_corrected():
    scenario = round_of(ROW, [kind()], hero(), typed("B1", hp=4), typed("C1", "mate"))
    position = play(scenario, "rank:guard:elite", "standee:guard:2").position
    assert [(it.number, it.hp, it.attack) for it in position.enemies] == [(2, 7, 3), (1, 6, 2)]


def test_the_next_battle_has_fresh_decks():
    table = MemoryGame(replace(scenario := with_deck(cards(*"abcd"), "guard")))
    table.run("enemy-turn"), table.go("last")
    assert table.game.position.discards
    assert table.do(table.game.next_battle()).position == scenario.position.with_dice(
        table.game.position.dice
    )


@pytest.mark.parametrize(
    ("unit", "lines", "cause"),
    [
        (typed("B1", monster="gaurd"), [], 'no monster type "gaurd"; did you mean "guard"'),
        (hero("B1", "wolf", owner="nobody"), [], 'no character "nobody"'),
        (typed("B1", ranks=["elite"]), [], "three entries"),
        (typed("B1"), [MOVE | ATTACK], "a line of its own"),
        (typed("B1"), [{"bonus": True, "attack": 1}], "the first line"),
        (typed("B1"), [{"summon": "imp"}], 'no monster type "imp"'),
        (typed("B1"), [{"infuse": ["mud"]}], "should be one of fire"),
    ],
)
def test_a_fault_is_named(unit, lines, cause):
    monster, deck = kind("guard", *lines)
    (fault,) = faults(dungeon_file(ROW, hero(), unit, monsters=[monster], decks=[deck]))
    assert cause in fault


def test_the_next_battle_begins_at_full_health_and_with_no_summons():
    scenario = duel(ATTACK, at="H1")
    now = play(scenario, "summon:anna:B1", "wound:anna:3").position
    party = next_battle(scenario.ruleset, scenario.position, now).position.players
    assert (len(now.players), [(it.id, it.hp) for it in party]) == (2, [("anna", now.by_id["anna"].max_hp)])


def test_stats_can_follow_the_size_of_the_party():
    levels = [{"level": 0, "normal": {"hp": 20}}, {"level": 0, "characters": 3, "normal": {"hp": 30}}]
    scenario = round_of(ROW, [kind(levels=levels)], hero(), hero("B1", "bo"), typed("H1"))
    assert (scenario.position.by_id["guard"].hp, hp(play(scenario, "add:bo:C1"), "guard")) == (20, 30)


def answered(scenario, call, *answers):
    """With these answers to what only the table can say."""
    waiting = list(answers)
    runner = Runner(scenario.ruleset, lambda it: Reply(waiting.pop(0) if it.topic == "table" else None))
    *_, last = runner.run(scenario.position, Call.parse(call))
    assert not waiting
    return last.position


@pytest.mark.parametrize(
    ("move", "attack", "at", "lost"),
    [("+1", "+1", "B1", 3), ("+1", "none", "B1", 0), ("none", "+0", "E1", 0)],
)
def test_a_type_with_no_deck_plays_the_move_and_attack_that_the_table_gives(move, attack, at, lost):
    scenario = dungeon(ROW, hero(), typed("E1"), monsters=[{"id": "guard", **GUARD}], rolls=["+0"])
    after = answered(scenario, "enemy-turn", move, attack)
    anna = after.by_id["anna"]
    assert (after.hex_name(after.by_id["guard"].at), anna.max_hp - anna.hp) == (at, lost)


@pytest.mark.parametrize(("answer", "lost"), [("retaliates", 2), ("pushed", 0)])
def test_r13_a_monster_that_is_pushed_away_does_not_retaliate(answer, lost):
    anna = answered(duel(ATTACK, stats={"retaliate": 2}), "attack:anna:guard:1", answer).by_id["anna"]
    assert anna.max_hp - anna.hp == lost


def test_r33_damage_that_is_no_attack_heeds_brittle_and_ends_regenerate():
    guard = answered(duel(guard={"conditions": ["brittle", "regenerating"]}), "ask-damage:guard", 2).by_id[
        "guard"
    ]
    assert (guard.max_hp - guard.hp, guard.conditions) == (4, ())


@pytest.mark.parametrize(("to", "notes"), [("D1", 1), ("C1", 0)])
def test_a_monster_that_is_dragged_past_a_trap_gets_a_warning(to, notes):
    step = play(duel(rows=". . t . ."), f"move:guard:{to}").only("place")
    assert len(step.get("reasons", ())) == notes


@pytest.mark.parametrize(("edition", "changed"), [("first", ["guard"]), ("frosthaven", ["chief", "guard"])])
def test_r3_a_corrected_card_reaches_all_who_share_it(edition, changed):
    cards = [
        {"id": "slow", "initiative": 90},
        {"id": "slower", "initiative": 95},
        {"id": "other", "initiative": 99},
    ]
    scenario = dungeon(
        ROW,
        hero(),
        typed("G1"),
        typed("H1", "chief", "chief"),
        monsters=[{"id": name, "deck": "shared", **GUARD} for name in ("guard", "chief")],
        decks=[{"id": "shared", "cards": cards}],
        options={"edition": edition},
        rolls=["slow"] if edition == "frosthaven" else ["slow", "slower"],
    )
    drawn_now = play(scenario, "play", "draw:guard:other").position.this_round.drawn
    assert sorted(key for key, it in drawn_now.items() if it.card == "other") == changed
