"""Whom a row targets, when it fits, and what it does."""

import pytest

from tests.gamefiles.playing import FIGHT, battle, game, hero, orc
from tests.support import play, why_not_on
from webapp.engine.model.errors import Refusal

SHOOTER = orc("F1", range=9)


def row(do, **keys):
    return {"do": do, **{key.rstrip("_"): value for key, value in keys.items()}}


def victim(attack, *heroes, **keys):
    return play(battle(game(attack, **keys), SHOOTER, *heroes)).targets


def end_of(move, *units, rows=". . . . . . . . . . . .", scenario=(), **keys):
    return play(battle(game(move, **keys), *units, rows=rows, **dict(scenario))).at("orc")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "near"),
        ({"prefer": ["least hp"]}, "weak"),
        ({"prefer": ["most distance"]}, "weak"),
        ({"prefer": ["most gold"]}, "rich"),
        ({"prefer": ["least defence", "most gold + hp"]}, "rich"),
        ({"where": ["holy"]}, "weak"),
        ({"where": ["role == 'mage'"]}, "rich"),
        ({"where": ["gold > self.gold and not holy"]}, "rich"),
        ({"where": ["distance(self, target) in [3, 4]"]}, "rich"),
    ],
)
def test_stats_and_tags_filter_and_order_targets(keys, expected):
    heroes = hero("E1", "near"), hero("I1", "rich", gold=5, role="mage"), hero("A1", "weak", hp=3, holy=True)
    stats = {"gold": 0, "holy": False, "role": ["knight", "mage"]}
    assert victim(row("attack", **keys), *heroes, stats=stats) == [expected]


@pytest.mark.parametrize(("margin", "expected"), [(0, "far"), (1.5, "far"), (2, "near")])
def test_a_margin_keeps_those_near_the_least(margin, expected):
    heroes = hero("E1", "near", hp=7), hero("A1", "far", hp=5)
    targets = {"weaklings": {"least": "hp", "margin": margin}}
    assert victim(row("attack", on="weaklings"), *heroes, targets=targets) == [expected]


def test_terrain_has_stats_and_tags_of_its_own():
    keys = {
        "terrain_stats": {"lit": False, "height": 0},
        "terrain": {"h": {"stats": {"lit": True, "height": 2}}},
    }
    file = game(row("attack", where=["terrain.lit"]), combat={"damage": "1 + target.terrain.height"}, **keys)
    played = play(battle(file, orc("C1", range=3), hero("B1", "dark"), hero("A1", "lit"), rows="h . ."))
    assert (played.targets, played.only("attack")["damage"]) == (["lit"], 3)


def test_a_row_can_go_for_friends_bases_or_a_terrain():
    units = hero("A1"), orc("F1"), orc("L1", "mate", move=0)
    assert end_of(row("advance", on="friends"), *units) == "I1"
    town = {"bases": [{"id": "town", "at": "H1", "side": "player"}]}
    assert end_of(row("advance", on="other-bases"), *units, scenario=town) == "H1"
    woods, rows = {"woods": {"terrain": "f"}}, ". . . . . . . f . . . ."
    assert end_of(row("move-onto", on="woods"), *units, rows=rows, targets=woods) == "H1"
    assert end_of(row("move-onto", on="centre"), hero("A1"), orc("D1")) == "F1"


def test_a_row_can_go_for_the_last_attacker():
    scenario = battle(
        game(row("attack", on="last-attacker")), SHOOTER, hero("E1"), hero("C1", "bow", range=3)
    )
    assert play(scenario).targets == []
    assert play(scenario, "attack:hero:orc", "attack:bow:orc", "enemy-turn").targets[-1] == "bow"


def tied(ties, **keys):
    return battle(game(turn={"ties": ties}), orc("B1"), hero("A1", "left"), hero("C1", "right"), **keys)


def test_a_tie_goes_to_board_order_the_players_or_a_die():
    assert (play(tied("board-order")).targets, play(tied("board-order")).questions) == (["left"], [])
    assert play(tied("players"), answers=["right"]).targets == ["right"]
    assert [play(tied("die", rolls=[it])).targets for it in ("left", "right")] == [["left"], ["right"]]
    assert {play(tied("die", seed=seed)).targets[0] for seed in range(8)} == {"left", "right"}


def test_an_open_tie_favours_nobody_and_the_step_says_who_settled_it():
    played = play(tied("players"), answers=["right"])
    assert played.questions[0].reading.fit.note == "Left or Right"
    assert "the players to settle, and it went to Right" in played.only("check")["reasons"][0]


def test_a_row_names_every_hex_that_ties():
    file = game(row("run"), turn={"ties": "players"})
    scenario = battle(
        file, orc("B2", move=1), hero("B3", move=0), rows=". # . / . . . / . . .", layout="odd-q"
    )
    played = play(scenario, answers=["C2"])
    assert played.questions[0].reading.fit.note.startswith("A2 or C2")
    assert "went to C2" in played.only("move")["reasons"][0]


@pytest.mark.parametrize("to", ["B1", "B2"])
def test_the_players_settle_a_tie_between_hexes(to):
    scenario = battle(
        game(turn={"ties": "players"}), orc("C2"), hero("A2"), rows=". . . / . . .", layout="odd-q"
    )
    assert play(scenario, answers=[to]).at("orc") == to


@pytest.mark.parametrize(
    ("condition", "fits"),
    [
        ("hp <= 5", True),
        ("worn", False),
        ("not-worn and round == 1", True),
        ("count(foes) >= 2", True),
        ("count(it for it in foes if distance(self, it) <= 1) >= 2", False),
        ("d6 >= 4", True),
        ("d6 > 4", False),
        ("any(has(it, 'rooted') for it in foes)", True),
    ],
)
def test_conditions_on_stats_counts_and_rolls(condition, fits):
    file, heroes = (
        game(row("attack", if_=condition), dice={"d6": 6}),
        [hero("E1"), hero("A1", "far", conditions=["rooted"])],
    )
    assert bool(play(battle(file, SHOOTER, *heroes, rolls=[4])).targets) == fits


@pytest.mark.parametrize(("gait", "end"), [("foot", "C1"), ("wheels", "B1"), ("skis", "D1")])
def test_each_gait_has_its_cost_for_a_terrain(gait, end):
    keys = {"movement": {"gaits": ["foot", "wheels", "skis"]}, "terrain": {"s": {"costs": "2/x/1/1"}}}
    assert end_of(row("advance"), hero("G1"), orc("A1", gait=gait), rows=". . s s . . .", **keys) == end


@pytest.mark.parametrize(("zone", "end"), [(False, "E1"), (True, "B1")])
def test_a_zone_of_control_ends_a_move(zone, end):
    units, move = (
        (orc("A1", move=4), hero("B2", "guard"), hero("G1", hp=1)),
        row("advance", prefer=["least hp"]),
    )
    assert (
        end_of(move, *units, rows=". . . . . . . / # . # # # # #", movement={"zone_of_control": zone}) == end
    )


@pytest.mark.parametrize(("keys", "end"), [({}, "A1"), ({"passes_foes": True}, "E1")])
def test_a_game_says_whether_units_can_be_passed(keys, end):
    units = orc("A1", move=4), hero("B1", "guard"), hero("H1", hp=1)
    assert end_of(row("advance", prefer=["least hp"]), *units, movement=keys) == end
    units = orc("A1"), orc("B1", "mate", move=0), hero("H1")
    assert end_of(row("advance"), *units, movement={"passes_friends": bool(keys)}) == ("D1" if keys else "A1")


@pytest.mark.parametrize(
    ("move", "end"),
    [
        (row("advance"), "B1"),
        (row("retreat"), "H1"),
        (row("run"), "H1"),
        (row("hold-range", range=[2, 5]), "F1"),
        (row("advance", avoid=["zones"]), "C1"),
        (row("advance", avoid=["threat"]), "D1"),
        (row("keep-distance"), "D1"),
        (row("wait"), "E1"),
    ],
)
def test_moves(move, end):
    assert end_of(move, hero("A1", move=1), orc("E1")) == end


@pytest.mark.parametrize("do", ["run", "retreat", "kite"])
def test_what_a_game_avoids_holds_for_moves_away_too(do):
    keys = {"movement": {"avoid": ["pits"]}, "targets": {"pits": {"terrain": "p"}}, "terrain": {"p": {}}}
    assert end_of(row(do), hero("A1", move=0), orc("B1", range=9), rows=". . . . p .", **keys) == "D1"


def test_a_retreat_can_be_from_the_one_that_it_prefers():
    units = hero("D1", "weak", attack=1), hero("L1", "strong", attack=5), orc("G1", move=2)
    assert end_of(row("retreat"), *units) == "H1"
    assert end_of(row("retreat", prefer=["most attack"]), *units) == "E1"


def test_a_wait_ends_the_turn_before_later_rows():
    played = play(battle(game(row("wait"), *FIGHT), hero("A1"), orc("B1")))
    assert (played.units("wait"), played.targets) == (["orc"], [])


@pytest.mark.parametrize(
    ("uses", "kinds"), [("attack", ["say"]), ("move", ["say"]), ("nothing", ["say", "move", "attack"])]
)
def test_words_for_the_table_take_a_part_of_the_turn(uses, kinds):
    say = row("say", says="{unit} glares at {target}.", uses=uses)
    played = play(battle(game(say, *FIGHT), hero("A1"), orc("C1")))
    assert [step["kind"] for step in played.of("say", "move", "attack")] == kinds
    assert played.only("say")["text"] == "Orc glares at Hero."


def test_words_reach_only_as_far_as_their_range():
    file = game(row("say", says="Boo, {target}.", range=2))
    assert [len(play(battle(file, hero("A1"), orc(at))).of("say")) for at in ("C1", "D1")] == [1, 0]


def test_a_spawned_unit_comes_out_toward_the_foe_and_acts_from_the_next_turn():
    file = game(row("spawn", kind="imp"), traits={"fighter": {"rows": FIGHT}})
    scenario = battle(file, hero("A1"), orc("H1"), kinds=[{"id": "imp", "trait": "fighter"}])
    assert (play(scenario).at("imp-1"), play(scenario).of("move")) == ("G1", [])
    assert [step["unit"] for step in play(scenario).steps if "rows" in step] == ["orc"]
    later = play(scenario, "enemy-turn", "enemy-turn")
    assert (later.at("imp-1"), later.at("imp-2")) == ("D1", "I1")


def test_a_skill_sets_stats_and_may_throw_a_die():
    file = game(
        row("cast", skill="zap", range=3), dice={"d6": 6}, skills={"zap": {"sets": {"hp": "target.hp - d6"}}}
    )
    scenario = battle(file, hero("A1", skill="zap"), orc("B1", hp=9), rolls=[5])
    assert play(scenario).position.by_id["hero"].hp == 15
    assert play(scenario, "cast:hero:orc").position.by_id["orc"].hp == 4


def test_an_effect_acts_each_turn_and_takes_its_condition_with_it():
    web = {"turns": 2, "condition": "rooted", "each_turn": {"hp": "hp - 1"}}
    scenario = battle(
        game(row("cast", if_="round == 1", skill="web"), skills={"web": web}), hero("A1"), orc("B1")
    )
    heroes = [play(scenario, *["enemy-turn"] * turns).position.by_id["hero"] for turns in (1, 2, 3)]
    assert [(it.hp, it.move_now) for it in heroes] == [(19, 0), (18, 0), (18, 3)]


@pytest.mark.parametrize(("roll", "kind"), [(1, "move"), (3, "move"), (4, "say"), (5, "wait"), (6, "wait")])
def test_a_die_is_thrown_once_for_its_table(roll, kind):
    file = game(
        row("advance", roll=[1, 3]), row("say", says="Hm.", roll=4), row("wait", roll=6), dice={"d6": 6}
    )
    played = play(battle(file, hero("A1"), orc("H1"), rolls=[roll]))
    assert [step["kind"] for step in played.of("roll", "move", "say", "wait")] == ["roll", kind]


def with_cards(charge=(), **keys):
    cards = {"charge": {"rows": FIGHT, "adds": {"move": 2, "attack": 1}, **dict(charge)}, "rest": {}}
    file = game(trait={"rows": [], "draws": {"charge": 1, "rest": 1}}, traits=cards)
    return battle(file, hero("A1"), orc("G1"), **keys)


def test_a_card_gives_rows_and_stats_for_one_turn():
    played = play(with_cards(rolls=["charge"]))
    assert (played.at("orc"), played.only("attack")["damage"], played.position.by_id["orc"].move) == (
        "B1",
        3,
        3,
    )


def test_a_deck_is_drawn_through_and_then_shuffled_back():
    played = play(with_cards(rolls=["rest", "rest"]), *["enemy-turn"] * 3)
    assert [step["card"] for step in played.of("draw")] == ["rest", "charge", "rest"]
    played = play(with_cards({"reshuffles": True}, rolls=["charge", "charge"]), *["enemy-turn"] * 2)
    assert [step["card"] for step in played.of("draw")] == ["charge", "charge"]


def test_the_table_can_shuffle_the_discards_back():
    assert play(with_cards(rolls=["rest"]), "enemy-turn", "reshuffle:own").position.discards == {"own": ()}
    with pytest.raises(Refusal):
        play(with_cards(), "reshuffle:own")


def test_a_unit_follows_its_own_trait_its_squads_or_the_games():
    traits = {it: {"rows": [row("say", says=it)]} for it in ("mine", "ours", "usual")}
    units = orc("C1", "a", trait="mine", squad="band"), orc("D1", "b", squad="band"), orc("E1", "c")
    scenario = battle(
        game(traits=traits, turn={"trait": "usual"}), *units, squads=[{"id": "band", "trait": "ours"}]
    )
    assert [step["text"] for step in play(scenario).of("say")] == ["Mine", "Ours", "Usual"]


def test_a_trait_reads_on_into_another_and_a_verb_can_have_a_condition():
    file = game(
        row("attack"),
        trait={"then": "chase"},
        traits={"chase": {"rows": FIGHT}},
        only_if={"attack": "hp > 5"},
    )
    played = play(battle(file, hero("A1"), orc("C1")))
    assert (played.at("orc"), played.targets) == ("B1", [])


@pytest.mark.parametrize(
    ("keys", "source"),
    [
        ({}, "house"),
        ({"text": "It bites."}, "house"),
        ({"text": "It bites.", "source": "Page 4"}, "printed"),
        ({"rule": "bite"}, "printed"),
    ],
)
def test_a_row_is_printed_only_with_a_source(keys, source):
    file = game(
        row("attack", prefer=["least hp"], **keys), rules={"bite": {"text": "It bites.", "source": "FAQ"}}
    )
    scenario = battle(file, orc("B1"), hero("A1"), hero("C1", "weak", hp=9))
    assert play(scenario).only("check")["source"] == source
    assert why_not_on(scenario, "hero", "check").rule.is_printed == (source == "printed")


def test_a_printed_row_is_still_a_house_default_where_one_decides():
    file = game(row("attack", text="It bites.", source="Page 4"))
    played = play(battle(file, orc("B1"), hero("A1"), hero("C1", "twin")))
    assert (played.only("check")["source"], played.only("attack")["source"]) == ("house", "house")
