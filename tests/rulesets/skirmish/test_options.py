from tests.rulesets.skirmish.skirmishes import asked, foe, hero, skirmish, taken
from tests.support import play

KEY = {"dome_keys": [{"hexes": ["A1", "B1", "C1", "D1", "E1"]}]}


def test_attack_1_shoots_without_moving_at_a_hero_in_range_and_sight():
    units = hero("A1", "hidden", hp=1), hero("F1"), foe("C1", range=3)
    played = play(skirmish(*units, rows=". b . . . ."))
    assert (played.targets, played.of("move")) == (["hero"], [])


def test_attack_2_engages_from_the_hex_next_to_the_fewest_heroes():
    units = hero("C1", hp=5), hero("A2", "friend"), foe("A1", move=4)
    played = play(skirmish(*units, rows=". . . . / . . . -"))
    assert (played.at("foe"), played.targets) == ("C2", ["hero"])


def test_attack_3_shuts_a_hero_in_from_as_close_as_it_can():
    played = play(skirmish(hero("B1"), hero("L1", "weak", hp=1), foe("G1"), **KEY))
    assert (taken(played), played.at("foe")) == ("attack-3", "D1")


def test_attack_3_is_not_for_a_hero_who_is_shut_in_already_or_has_two_ways_out():
    assert taken(play(skirmish(hero("B1"), foe("E1", "blocker", move=0), foe("G1"), **KEY))) == "attack-5"
    assert (
        taken(play(skirmish(hero("B1"), foe("G1"), dome_keys=[{"hexes": ["B1", "C1", "D1"]}]))) == "attack-5"
    )


def test_attack_4_lays_an_ambush_from_the_cheapest_hex_that_covers_the_adventure():
    played = play(skirmish(hero("A1"), foe("I1", range=2, move=4), adventures=[{"at": "D1"}]))
    assert (taken(played), played.at("foe")) == ("attack-4", "F1")


def test_attack_4_needs_an_open_adventure_in_the_heros_reach_and_leaves_which_to_the_players():
    def played(*adventures):
        return play(skirmish(hero("A1"), foe("I1", range=2, move=4), adventures=adventures))

    assert taken(played({"at": "D1", "captured": True}, {"at": "E1"})) == "attack-5"
    assert asked(played({"at": "D1"}, {"at": "C1"})) == [["hero@C1", "hero@D1"]]


def test_attack_5_goes_toward_the_weakest_by_route_or_else_by_distance():
    assert play(skirmish(hero("A1", "weak", hp=1), hero("L1"), foe("H1", move=2))).at("foe") == "F1"
    assert play(skirmish(hero("A1"), foe("F1"), rows=". . # . . .")).at("foe") == "D1"
    assert play(skirmish(hero("D1"), foe("A1", move=1), rows=". f . . / . . . .")).at("foe") == "A2"


def adventurer(*adventures, **keys):
    return skirmish(hero("L1"), foe("D1", goal="adventure", **keys), adventures=adventures)


def test_adventure_1_pays_and_captures_before_any_free_adventure():
    played = play(
        adventurer({"at": "C1", "rating": 0}, {"at": "A1", "pay": 2}, {"at": "F1", "pay": 1}, gold=3)
    )
    assert asked(played) == [["A1", "F1"]]
    assert (played.position.by_id["foe"].gold, [one.captured for one in played.position.adventures]) == (
        1,
        [False, True, False],
    )


def test_adventure_2_attempts_the_best_and_the_table_reports_whether_it_passed():
    scenario = adventurer({"at": "C1", "rating": 6}, {"at": "G1", "rating": 4})
    assert [one.captured for one in play(scenario).position.adventures] == [False, True]
    assert [one.captured for one in play(scenario, answers=["no"]).position.adventures] == [False, False]


def test_adventure_3_goes_toward_the_best_valid_one():
    invalid = {"at": "C1", "captured": True}, {"at": "B1", "rating": 8}, {"at": "A1", "pay": 1}
    assert play(adventurer(*invalid, {"at": "K1", "rating": 7})).at("foe") == "G1"
    assert taken(play(adventurer(*invalid))) == "special-6 attack-5"


def test_special_1_uses_its_ability_once_and_only_with_a_hero_in_its_radius():
    def uses(hero_at):
        units = hero(hero_at), foe("A1", goal="special", move=0, special={"radius": 2})
        return len(play(skirmish(*units), "enemy-turn", "enemy-turn").of("special"))

    assert (uses("C1"), uses("D1")) == (1, 0)


def test_special_2_moves_next_to_the_most_trading_heroes():
    def played(*more, gold=1):
        units = hero("B1", gold=gold), hero("B2", "poor"), foe("D2", goal="special"), *more
        return play(skirmish(*units, rows=". . . . . / . . . . ."))

    assert (taken(played()), played().at("foe")) == ("special-2", "C1")
    assert taken(played(gold=0)) == taken(played(foe("A1", "watcher"))) == "special-6 attack-2"


def test_special_3_takes_the_richest_loot_in_reach():
    loot = [{"at": "B1", "gold": 3}, {"at": "F1", "cards": 2}, {"at": "L1", "gold": 9}]
    played = play(skirmish(foe("C1", goal="special"), loot=loot))
    assert (played.at("foe"), played.position.by_id["foe"].cards, len(played.position.loot)) == ("F1", 2, 2)


def test_special_4_covers_the_most_heroes_from_the_cheapest_hex():
    units = hero("A1"), hero("B1", "other"), foe("F1", goal="special", aura={"radius": 3})
    assert play(skirmish(*units)).at("foe") == "D1"


def test_special_4_a_helpful_aura_counts_only_allies_that_have_acted():
    healer = foe("F1", goal="special", aura={"radius": 1, "helpful": True})
    played = play(
        skirmish(foe("J1", "early"), healer, foe("D1", "late", "adventure"), foe("C1", "later", "adventure"))
    )
    assert played.at("foe") == "I1"


def test_special_5_waits_at_the_dome_that_the_players_pick():
    scenario = skirmish(hero("A1"), hero("G1", "other"), foe("C1", goal="special"), rows="D . . . . . D")
    assert play(scenario, answers=["G1"]).at("foe") == "F1"


def test_special_6_uses_the_attack_goal_and_says_why_each_option_was_impossible():
    played = play(skirmish(hero("A1"), foe("C1", goal="special")))
    assert played.targets == ["hero"]
    assert [bool(row["note"]) for row in played.only("goal")["rows"]] == [True] * 7 + [False] * 3
