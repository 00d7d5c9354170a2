"""What a drawn card makes a monster do."""

import pytest

from tests.rulesets.focus.rounds import ATTACK, MOVE, ROW, conditions, duel, hero, hp, kind, round_of, typed
from tests.support import outcome, play, why_not_on

ROOM = " / ".join([". . . . . . ."] * 5)


@pytest.mark.parametrize(("elite", "at", "left"), [(False, "C1", 20), (True, "B1", 18)])
def test_r6_a_card_adjusts_each_ranks_own_stats(elite, at, left):
    played = play(duel({"move": "+1"}, {"attack": "-1"}, at="F1", guard={"elite": elite}))
    assert (played.at("guard"), hp(played)) == (at, left)


@pytest.mark.parametrize(("edition", "left"), [("first", 18), ("jaws", 18), ("frosthaven", 20)])
def test_r6_an_attack_with_no_range_is_melee_only_in_frosthaven(edition, left):
    assert hp(play(duel(ATTACK, at="D1", stats={"range": 3}, edition=edition))) == left


def test_r6_a_number_replaces_and_stats_add_to_every_attack():
    stats = {"pierce": 1, "conditions": ["poisoned"]}
    played = play(duel({"attack": 5}, stats=stats, anna={"defence": 2}))
    assert (hp(played), conditions(played)) == (16, {"poisoned"})


def test_r7_lines_are_played_in_order():
    played = play(duel(ATTACK, MOVE, {"shield": 1}, ATTACK, at="C1"))
    assert [it["kind"] for it in played.of("pass", "move", "ability", "attack")] == [
        "pass",
        "move",
        "ability",
        "attack",
    ]
    assert (len(played.of("focus")), hp(played)) == (1, 18)


def test_r7_with_no_move_it_stays_and_waits():
    played = play(duel(ATTACK, at="C1"))
    assert (played.at("guard"), played.units("wait")) == ("C1", ["guard"])


def test_r7_with_no_attack_an_archer_moves_as_for_melee():
    assert play(duel(MOVE, at="D1", stats={"range": 3})).at("guard") == "B1"


def test_r7_with_no_focus_it_does_the_rest():
    played = play(duel(MOVE, ATTACK, {"heal": 2}, guard={"hp": 1}, anna={"conditions": ["hidden"]}))
    assert (hp(played), hp(played, "guard"), played.of("wait")) == (20, 3, [])


def test_r7_it_keeps_its_focus_until_that_falls():
    units = hero("A1", hp=4, initiative=10), hero("C1", "bo"), typed("B1")
    assert play(round_of(ROW, [kind("guard", *[ATTACK] * 3)], *units)).targets == ["anna", "anna", "bo"]


def test_r7_a_focus_that_is_pushed_away_is_still_the_focus():
    lines = {"attack": "+0", "push": 1}, {"attack": "+0", "range": 3}
    scenario = round_of(
        ROW, [kind("guard", *lines)], hero("B1", initiative=10), hero("D1", "bo"), typed("C1")
    )
    assert play(scenario).targets == ["anna", "anna"]
    assert outcome(why_not_on(scenario, "bo", "attack", nth=2)) == ("barred", "R7")


def test_a_later_attack_that_cannot_hit_the_focus_finds_another():
    lines = {"attack": "+0", "push": 1}, ATTACK
    played = play(
        round_of(ROW, [kind("guard", *lines)], hero("B1", initiative=10), hero("D1", "bo"), typed("C1"))
    )
    assert (played.targets, played.of("focus")[1]["source"]) == (["anna", "bo"], "house")


@pytest.mark.parametrize(
    ("card", "left"), [("+1", 17), ("-2", 20), ("miss", 20), ("double", 15), ("curse", 20), ("blessing", 15)]
)
def test_r8_poison_comes_before_the_modifier_and_shield_after(card, left):
    assert hp(play(duel(ATTACK, anna={"defence": 1, "conditions": ["poisoned"]}, draws=[card]))) == left


def test_r8_each_target_has_its_own_modifier_and_conditions_follow_a_miss():
    line = {"attack": "+0", "targets": 2, "conditions": ["wounded"]}
    units = hero("A1", initiative=10), hero("C1", "bo", initiative=20), typed("B1")
    played = play(round_of(ROW, [kind("guard", line)], *units, draws=["miss", "+2"]))
    assert (hp(played), hp(played, "bo"), conditions(played), played.questions[-1].kind) == (
        20,
        16,
        {"wounded"},
        "chance",
    )


def test_r8_the_players_order_the_targets_where_it_matters():
    units = hero("A1", initiative=10, retaliate=6), hero("C1", "bo", initiative=20), typed("B1")
    scenario = round_of(ROW, [kind("guard", {"attack": "+0", "targets": 2})], *units)
    assert play(scenario).targets == ["anna"]
    assert play(scenario, answers=["bo"]).targets == ["bo", "anna"]


def test_all_attacks_can_go_to_one_target():
    assert hp(play(duel({"attack": "+0", "same_target": True}, stats={"targets": 3}))) == 14


def test_r9_the_deck_keeps_its_discards_until_a_miss_or_a_double():
    assert play(duel(ATTACK, draws=["+1"])).position.modifiers.discards == ("+1",)
    assert play(duel(ATTACK, ATTACK, draws=["+1", "double"])).position.modifiers.discards == ()


def test_r9_twenty_draws_are_the_whole_deck_and_then_it_is_shuffled():
    played = play(duel(*[{"attack": 10}] * 21, anna={"hp": 999}, draws=()))
    damages = sorted(step["damage"] for step in played.of("attack")[:20])
    assert (damages, len(played.of("attack"))) == ([0, 8, *[9] * 5, *[10] * 6, *[11] * 5, 12, 20], 21)


def test_r9_a_curse_joins_the_deck_and_leaves_when_drawn():
    scenario = duel(ATTACK, draws=["curse"])
    assert play(scenario, *["mark:guard:cursed"] * 11).position.modifiers.curses == 10
    left = play(scenario, "mark:guard:cursed", "enemy-turn").position.modifiers
    assert (left.curses, left.discards) == (0, ())


@pytest.mark.parametrize(
    ("has", "line", "left"),
    [
        (["strengthened"], ATTACK, 17),
        (["muddled"], ATTACK, 20),
        (["strengthened", "muddled"], ATTACK, 19),
        ([], {"attack": "+0", "range": 2}, 20),
    ],
)
def test_r11_advantage_and_disadvantage(has, line, left):
    draws = ["-1", "+1" if "strengthened" in has else "miss"]
    assert hp(play(duel(line, guard={"conditions": has}, draws=draws))) == left


def test_r12_shields_add_up_and_pierce_ignores_some():
    played = play(duel({"attack": 6, "pierce": 1}, anna={"defence": 2}), "grant:anna:shield:2", "enemy-turn")
    assert hp(played) == 17


@pytest.mark.parametrize(
    ("line", "anna", "left"),
    [
        (ATTACK, {}, 4),
        ({"attack": 20}, {}, 6),
        ({"attack": "+0", "push": 1}, {}, 6),
        ({"attack": "+0", "push": 1}, {"retaliate_range": 2}, 4),
    ],
)
def test_r13_a_target_that_lives_retaliates_after_any_push(line, anna, left):
    scenario = duel(line, at="C1", anna={"at": "B1", "retaliate": 2, **anna}, stats={"defence": 5})
    assert hp(play(scenario), "guard") == left


def test_r13_retaliation_can_end_the_card():
    assert play(duel(ATTACK, ATTACK, anna={"retaliate": 6})).targets == ["anna"]


def test_r14_a_cards_shield_and_retaliate_end_with_the_round():
    scenario = duel({"shield": 2}, {"retaliate": 1})
    during, after = (play(scenario, turn, "attack:anna:guard:3") for turn in ("play", "enemy-turn"))
    assert (hp(during, "guard"), hp(during), hp(after, "guard"), hp(after)) == (5, 19, 3, 20)


def test_r14_a_cards_retaliate_has_its_range():
    assert hp(play(duel({"retaliate": 2, "range": 3}, at="D1"), "play", "attack:anna:guard:1")) == 18


def healer(*units, rows=ROW, **line):
    return round_of(rows, [kind("guard", {"heal": 3, "range": 2, **line})], hero(), *units)


def test_r15_a_heal_goes_to_whoever_in_range_has_lost_most():
    units = typed("C1", hp=5), typed("E1", "near", hp=2, elite=True), typed("H1", "far", hp=1, elite=True)
    scenario = healer(*units)
    played = play(scenario, "activate:guard")
    assert [hp(played, it) for it in ("guard", "near", "far")] == [5, 5, 1]
    assert outcome(why_not_on(scenario, "far", "heal", calls=["activate:guard"])) == ("barred", "R15")


def test_r15_a_heal_needs_sight_and_stops_at_full_health():
    played = play(healer(typed("C1", hp=5), typed("E1", "beyond", hp=1), rows=". . . # ."), "activate:guard")
    assert (hp(played, "guard"), hp(played, "beyond")) == (6, 1)


def test_an_ability_can_be_for_all_in_range_on_either_side():
    lines = (
        {"conditions": ["strengthened"], "on": "allies", "range": 2, "targets": "all"},
        {"conditions": ["poisoned"], "range": 2, "targets": "all"},
    )
    units = hero(), hero("F1", "bo"), typed("C1"), typed("D1", "mate")
    played = play(round_of(ROW, [kind("guard", *lines)], *units), "activate:guard")
    assert [conditions(played, it) for it in ("anna", "bo", "guard", "mate")] == [
        {"poisoned"},
        set(),
        set(),
        {"strengthened"},
    ]


def summoner(rows=ROW, **imp):
    return round_of(
        rows, [kind("guard", {"summon": "imp"}), kind("imp", MOVE, ATTACK, **imp)], hero(), typed("D1")
    )


def test_r16_a_summon_lands_nearest_an_enemy_and_waits_a_round():
    played = play(summoner())
    assert (played.only("deploy")["at"], played.of("move"), played.position.round) == ("C1", [], 2)


def test_r16_it_needs_an_empty_hex_and_a_standee():
    assert play(summoner(". . t . .")).only("deploy")["at"] == "E1"
    assert not play(summoner(". . t . o")).of("deploy")
    units = hero(), typed("D1"), typed("H1", "imp", "imp")
    assert not play(round_of(ROW, [kind("guard", {"summon": "imp"}), kind("imp", standees=1)], *units)).of(
        "deploy"
    )


def shover(rows, *more, edition="first", at="C1", **line):
    units = hero(at), typed("B1"), *more
    return round_of(rows, [kind("guard", {"attack": 0, **line})], *units, edition=edition)


def test_r17_a_push_crosses_allies_and_difficult_ground_and_suffers_harm():
    played = play(shover(". . . r . t .", hero("E1", "bo"), push=4))
    assert (played.at("anna"), hp(played), played.position.board.symbols) == ("G1", 18, "...r...")


def test_r17_a_push_does_not_end_on_an_ally_or_pass_an_obstacle():
    assert play(shover(". . . . . o", hero("E1", "bo"), push=4)).at("anna") == "D1"


def test_r17_a_pull_comes_nearer():
    assert play(shover(ROW, at="F1", range=4, pull=9)).at("anna") == "C1"


@pytest.mark.parametrize(("edition", "ends"), [("first", {"C2", "E1"}), ("frosthaven", {"E1"})])
def test_r17_only_frosthaven_forbids_a_dead_end(edition, ends):
    scenario = shover(". . . . . / # # . # #", edition=edition, push=2)
    choices = [it for it in play(scenario).questions if it.kind == "choice"]
    answers = [[option.value] for option in choices[0].options] if choices else [[]]
    assert {play(scenario, answers=it).at("anna") for it in answers} == ends


@pytest.mark.parametrize(
    ("ground", "edition", "level", "damage"),
    [
        ("t", "first", 3, 5),
        ("z", "first", 1, 1),
        ("z", "first", 4, 3),
        ("z", "frosthaven", 1, 2),
        ("z", "frosthaven", 0, 1),
    ],
)
def test_r18_harm_goes_by_the_level(ground, edition, level, damage):
    played = play(duel(MOVE, at="D1", rows=f". . {ground} .", edition=edition, level=level))
    assert (played.only("harm")["damage"], [it.kind for it in played.questions]) == (damage, ["chance"])


def test_r18_a_trap_of_its_own_can_hold_a_monster():
    traps = [{"hexes": ["C1"], "damage": 1, "conditions": ["rooted"]}]
    played = play(duel(MOVE, ATTACK, at="D1", rows=". . t .", traps=traps))
    assert (played.at("guard"), hp(played, "guard"), conditions(played, "guard"), played.targets) == (
        "C1",
        5,
        {"rooted"},
        [],
    )


FIERY = {"consume": ["fire"], "bonus": True, "attack": "+2"}


def test_r22_one_element_serves_the_whole_type():
    scenario = round_of(
        ROW,
        [kind("guard", ATTACK, FIERY)],
        hero("B1"),
        typed("A1"),
        typed("C1", "mate"),
        elements={"fire": "waning"},
    )
    played = play(scenario, "play")
    assert (hp(played), played.position.elements) == (12, {})


def test_r22_a_later_arrival_misses_out():
    played = play(
        duel(ATTACK, FIERY, at="C1", anna={"at": "B1"}, elements={"fire": "strong"}),
        "play",
        "add:guard:A1",
        "play",
    )
    assert [step["damage"] for step in played.of("attack")] == [4, 2]


def test_r22_elements_wane_and_the_players_pick_wild_ones():
    line = {"consume": ["any"], "infuse": ["dark"]}
    played = play(duel(line, elements={"fire": "strong", "ice": "strong", "air": "waning"}), answers=["ice"])
    assert played.position.elements == {"fire": "waning", "dark": "waning"}


@pytest.mark.parametrize(("edition", "left"), [("first", {"fire", "ice"}), ("frosthaven", {"fire"})])
def test_r23_an_idle_type_consumes_nothing_and_infuses_only_in_the_first_edition(edition, left):
    scenario = duel(ATTACK, FIERY, {"infuse": ["ice"]}, at="D1", elements={"fire": "strong"}, edition=edition)
    assert set(play(scenario).position.elements) == left


@pytest.mark.parametrize(("edition", "left"), [("first", {"fire"}), ("frosthaven", set())])
def test_r23_in_frosthaven_any_ability_will_do(edition, left):
    scenario = duel(MOVE, ATTACK, FIERY, at="H1", elements={"fire": "strong"}, edition=edition)
    assert set(play(scenario).position.elements) == left


def test_r23_a_type_cannot_use_what_it_infuses():
    lines = {"infuse": ["fire"]}, ATTACK, FIERY
    assert (
        hp(play(round_of(ROW, [kind("guard", *lines)], hero("B1"), typed("A1"), typed("C1", "mate")))) == 16
    )


def test_text_is_handed_over_before_the_rest_of_its_line():
    played = play(duel({"move": "+0", "text": "Drop a trap."}, at="D1"))
    assert [step["kind"] for step in played.of("hand-over", "move")] == ["hand-over", "move"]
    assert [it.topic for it in played.questions if "Drop a trap." in it.text] == ["table"]


def test_the_table_gives_the_damage_of_an_attack_with_text():
    (asked,) = (
        it for it in play(duel({"attack": "+0", "text": "More by night."})).questions if it.topic == "table"
    )
    assert (asked.suggestion, "More by night." in asked.text) == (2, True)


@pytest.mark.parametrize(("at", "stops"), [("B1", 0), ("D1", 0), ("H1", 1)])
def test_the_text_of_an_attack_that_is_not_made_is_still_handed_over(at, stops):
    played = play(duel({"move": "+0"}, {"attack": "+0", "text": "Drop a trap."}, at=at))
    assert len(played.of("hand-over")) == stops
    assert sum("Drop a trap." in it.text for it in played.questions if it.topic == "table") == 1


def test_a_boss_plays_its_special_and_one_that_is_not_given_is_handed_over():
    played = play(duel({"special": 1}, {"special": 2}, stats={"specials": [[{"attack": "+3"}]]}))
    assert (hp(played), played.only("hand-over")["words"]) == (15, "Special 2")
