"""One small position for each rule. Most boards are a single row, on which hexes run A1, B1, C1 and on."""

import pytest

from tests.rulesets.labels import house_rules
from tests.support import document, faults, load, play
from webapp.engine import Refusal

ROW = ". . . . . . . . . ."
FIELD = " / ".join([". . . . ."] * 5)
TROOPS = {"hp": 8, "max_hp": 8, "attack": 20, "defence": 20}


def held(unit_id, **keys):
    return {"id": unit_id, **TROOPS, **keys}


def enemy(at, unit_id="e", **keys):
    return held(unit_id, **{"side": "enemy", "at": at, "squad": "s", **keys})


def player(at, unit_id="p", **keys):
    return held(unit_id, side="player", at=at, **keys)


def base(at, side="player", base_id="b", **keys):
    return {"id": base_id, "at": at, "side": side, **keys}


def file(rows, *units, trait="charge", squad=(), squads=(), **keys):
    return document(
        "armies", rows, *units, squads=[{"id": "s", "trait": trait, **dict(squad)}, *squads], **keys
    )


def turn(rows, *units, calls=("enemy-turn",), **keys):
    return play(load(file(rows, *units, **keys)), *calls)


def deeds(played):
    """Each step that changes something, as "e move C1"."""

    def detail(step):
        keys = ("to", "at", "target", "transport", "base", "hp", "result")
        return [*step.get("targets", ()), *(str(step[key]) for key in keys if key in step)]

    steps = [
        it for it in played.steps if it["kind"] not in ("check", "counter", "sleep", "end", "wait", "note")
    ]
    return [" ".join([step.get("unit") or "players", step["kind"], *detail(step)]) for step in steps]


def blows(rows, *units):
    """The damage of p's attack on e, and of any counter."""
    return [step["damage"] for step in turn(rows, *units, calls=["attack:p:e"]).of("attack", "counter")]


def big(make, at, unit_id, **keys):
    """With 1000 health, damage shows a strength to three figures."""
    return make(at, unit_id, hp=1000, max_hp=1000, **keys)


def effects(*skills, **keys):
    return [{"skill": skill, **keys} for skill in skills]


def test_t1_gaits_pay_their_own_costs_and_a_foes_neighbour_ends_a_move():
    assert turn(". f f f . . .", enemy("A1"), player("G1")).at("e") == "B1"
    assert turn(". f f f . . .", enemy("A1", gait="wood"), player("G1")).at("e") == "D1"
    flier, watcher = enemy("A1", flying=True, move=6), player("C2", "q", flying=True)
    assert turn(". . . . . . . / # # . # # # #", flier, watcher, player("G1")).at("e") == "C1"


def test_t2_only_hit_and_run_moves_on_and_with_the_points_left():
    foes = player("C1", hp=1, attack=0), player("J1", "q")
    assert deeds(turn(ROW, enemy("A1"), *foes)) == ["e move B1", "e attack p", "p remove"]
    assert deeds(turn(ROW, enemy("A1", hit_and_run=True), *foes))[3:] == ["e move D1"]


def test_t3_reach_passes_friends_but_ends_on_none():
    friends = enemy("B1", "f", move=0), enemy("D1", "g", move=0)
    assert turn(ROW, enemy("A1"), *friends, player("J1")).at("e") == "C1"


@pytest.mark.parametrize(
    ("rows", "sight", "sees"),
    [(". f .", 3, True), (". f f", 3, False), (". - .", 2, True), (". o .", 99, False), (". . .", 0, False)],
)
def test_t4_sight_adds_up_the_costs_of_its_line(rows, sight, sees):
    played = turn(f". {rows}", enemy("B1"), player("D1"), trait="ambush", squad={"sight": sight})
    assert bool(played.of("wake")) == sees


def test_t4_a_line_along_a_border_may_take_either_side():
    def sees(middle):
        return turn(f". . . / {middle} . / . . .", enemy("B1"), player("B3"), trait="ambush").of("wake")

    assert (bool(sees("# .")), bool(sees(". #")), bool(sees("# #"))) == (True, True, False)


def test_t5_a_hex_dearer_than_the_whole_move_is_no_route():
    def goes(move):
        return turn(". . . . . . . e . .", enemy("G1", move=move), player("A1"), player("J1", "q")).at("e")

    assert (goes(2), goes(3)) == ("E1", "H1")


def test_t6_a_detour_keeps_off_foes_neighbours_and_a_walk_does_not():
    def goes(trait):
        units = enemy("A1", hp=1, move=1), player("D2", flying=True)
        return turn(". . . . . . / # # # . # #", *units, trait=trait, bases=[base("F1", "enemy")]).at("e")

    assert (goes("flee"), goes("withdraw")) == ("A1", "B1")


def test_t7_a_target_costs_what_its_cheapest_goal_hex_does():
    units = enemy("E1", range=3, move=1), player("A1"), player("J1", "q")
    assert deeds(turn(". ~ ~ . . . . . . .", *units)) == ["e move D1", "e attack p"]


def test_t8_fliers_take_air_attack():
    assert not turn(". .", enemy("A1"), player("B1", flying=True)).of("attack")
    assert turn(". .", enemy("A1", air_attack=40), player("B1", flying=True)).only("attack")["damage"] == 6
    with pytest.raises(Refusal, match="cannot harm"):
        blows(". .", player("A1"), enemy("B1", flying=True))


@pytest.mark.parametrize(
    ("rows", "keys", "damage"),
    [
        (". .", {}, 500),
        (". .", {"level": 51}, 692),
        ("p .", {}, 590),
        (". e", {}, 308),
        (". .", {"effects": effects("weaken", "weaken")}, 396),
    ],
)
def test_t9_strength_goes_by_level_terrain_and_weakening(rows, keys, damage):
    assert blows(rows, big(player, "A1", "p", **keys), big(enemy, "B1", "e"))[0] == damage


def test_t10_two_opposite_foes_leave_68_percent():
    units = big(player, "B3", "p"), big(enemy, "C3", "e"), player("D3", "q", attack=0)
    assert blows(FIELD, *units)[0] == round(1000 / (1 + 0.68**2))


def test_t11_support_counts_only_between_neighbours():
    friend = big(player, "D1", "q", attack=40)
    assert blows(". . . .", big(player, "A1", "p", range=2), big(enemy, "C1", "e"), friend) == [500]
    assert blows(". . . .", big(player, "B1", "p"), big(enemy, "C1", "e"), friend)[0] == round(
        1000 * 1.5**2 / (1.5**2 + 0.84**2)
    )


def test_t12_defence_is_capped_and_then_pierced_and_may_be_negative():
    def damage(amount, pierce):
        target = enemy("B1", effects=effects("boost", amount=amount))
        return blows(". .", player("A1", pierce=pierce), target)[0]

    assert (damage(999, 0), damage(999, 0.5), damage(-160, 0), damage(-320, 0)) == (2, 4, 8, 4)


def test_t13_halves_round_up_and_no_attack_deals_nothing():
    assert blows(". .", player("A1", hp=5), enemy("B1", hp=5))[0] == 3
    assert blows(". .", player("A1", effects=effects("drain", amount=-400)), enemy("B1"))[0] == 0


def test_t14_a_counter_is_struck_at_full_strength_and_only_from_next_door():
    assert blows(". .", player("A1", defence=0), enemy("B1", defence=0)) == [8, 8]
    assert blows(". . .", player("A1", range=2), enemy("C1", range=2)) == [4]
    assert blows(". .", player("A1"), enemy("B1", range=[2, 3])) == [4]


def test_t15_levels_rise_to_99():
    played = turn(". .", player("A1", level=5), enemy("B1", level=99, defence=0), calls=["attack:p:e"])
    assert [step["level"] for step in played.of("attack", "counter")] == [7, 99]
    assert turn(". .", enemy("A1", skill="weaken"), player("B1")).only("cast")["level"] == 2
    assert turn(". .", enemy("A1", captures=True), bases=[base("B1")]).only("capture")["level"] == 11


def test_t16_squads_by_order_then_the_nearest_with_transports_and_the_squadless_last():
    units = [
        enemy("E1", "loner", squad=None),
        enemy("F1", "cart", capacity=2),
        enemy("H1", "far"),
        enemy("G1", "near"),
    ]
    units += [enemy("J1", "first", squad="t"), enemy("I1", "guest", squad="b"), player("A1")]
    squads, bases = [{"id": "t", "trait": "charge", "order": -1}], [base("J1", "enemy", order=-2)]
    played = turn(ROW, *({**it, "move": 0} for it in units), squads=squads, bases=bases)
    assert played.units("wait") == ["first", "near", "far", "cart", "loner", "guest"]


def test_t17_one_that_had_no_action_acts_later():
    gunner = enemy("E1", "g", range=2, air_attack=99, move=0, squad=None)
    played = turn(". . . . .", enemy("D1"), gunner, player("C1", "q", flying=True), player("A1"))
    assert deeds(played) == ["g attack q", "q remove", "e move B1", "e attack p"]


def test_t18_a_stuck_unit_neither_casts_nor_wakes():
    assert deeds(turn(". . .", enemy("A1", move=0, skill="boost"), player("C1"))) == []
    assert deeds(turn(". . .", enemy("A1", move=0), player("C1"), trait="ambush")) == []


def test_t19_a_sleeper_acts_as_it_wakes_before_the_order_is_read_again():
    units = enemy("J1", "blind", flying=True), enemy("E1"), player("H1")
    played = turn(". . . . . . . . o .", *units, trait="ambush")
    assert deeds(played)[:3] == ["e wake", "e move G1", "e attack p"]
    assert played.units("wake") == ["e", "blind"]


def test_t20_an_attack_wakes_its_target_but_a_skill_and_a_fall_wake_nobody():
    def wakers(call, **keys):
        units = player("A1", skill="poison"), enemy("B1", **keys), enemy("D1", "f")
        return turn(ROW, *units, trait="ambush", squad={"sight": 0}, calls=[call, "enemy-turn"]).units("wake")

    assert (wakers("attack:p:e"), wakers("cast:p:e"), wakers("attack:p:e", hp=1)) == (["e", "f"], [], [])


def test_t21_the_first_row_that_fits_spends_the_move():
    played = turn(ROW, enemy("C1", captures=True), player("A1"), bases=[base("E1")])
    assert deeds(played) == ["e move E1", "e capture b"]


@pytest.mark.parametrize(
    ("trait", "hp", "to"),
    [
        ("charge", 8, "B1"),
        ("ambush", 8, "E1"),
        ("raid", 8, "H1"),
        ("predator", 8, "B1"),
        ("swarm", 8, "B1"),
        ("flee", 8, "H1"),
        ("flee", 4, "F1"),
        ("withdraw", 8, "B1"),
        ("withdraw", 4, "F1"),
        ("standoff", 8, "D1"),
    ],
)
def test_t22_each_trait_goes_its_own_way(trait, hp, to):
    bases = [base("J1"), base("F1", "enemy", "home")]
    assert turn(ROW, enemy("E1", hp=hp), player("A1", move=1), trait=trait, bases=bases).at("e") == to


@pytest.mark.parametrize(
    ("trait", "own", "near", "far", "target"),
    [
        ("charge", {"air_attack": 20}, {}, {"flying": True}, "far"),
        ("charge", {"air_attack": 19}, {"range": [2, 2]}, {"flying": True}, "near"),
        ("standoff", {}, {"hp": 1}, {}, "far"),
        ("predator", {}, {"defence": 30, "hp": 2}, {}, "near"),
        ("predator", {}, {"defence": 31, "hp": 6}, {}, "far"),
        ("swarm", {}, {"hp": 5}, {"hp": 1, "max_hp": 2}, "far"),
    ],
)
def test_t23_the_words_that_pick_a_target(trait, own, near, far, target):
    units = enemy("C1", range=2, move=0, **own), player("D1", "near", **near), player("A1", "far", **far)
    assert turn(ROW, *units, trait=trait).targets == [target]


def test_t23_a_raider_attacks_only_what_blocks_it():
    def targets(at):
        return turn(ROW, enemy("C1"), player(at), trait="raid", bases=[base("J1")]).targets

    assert (targets("D1"), targets("B1")) == (["p"], [])


def test_t24_capture_takes_the_nearest_empty_base_and_not_the_cheapest():
    bases = [base("B1"), base("G1", base_id="c"), base("D1", base_id="under")]
    played = turn(". f f . . . .", enemy("D1", captures=True, move=4), bases=bases)
    assert deeds(played) == ["e move B1", "e capture b"]


def test_t25_kiting_goes_to_the_farthest_firing_hex_and_its_own_wins_a_tie():
    assert deeds(turn(ROW, enemy("B1", range=3), player("A1"))) == ["e move D1", "e attack p"]
    assert deeds(turn(FIELD, enemy("E3", range=2), player("C3"))) == ["e attack p"]


def test_t26_a_unit_that_cannot_better_its_hex_reads_no_more_rows():
    units = enemy("C1", air_attack=20, hit_and_run=True), player("D1", "q", flying=True), player("A1")
    assert deeds(turn(ROW, *units)) == ["e attack q"]


def test_t27_pursuit_goes_by_walk_then_terrain_then_distance():
    def goes(rows, *more):
        return turn(rows, enemy("D1", move=1), player("A1"), player("J1", "q"), *more).at("e")

    assert goes(ROW, enemy("B1", "f", move=0, attack=0)) == "E1"
    assert goes(ROW, enemy("B1", "f", move=0, attack=0), enemy("I1", "g", move=0, attack=0)) == "C1"
    assert goes(". # . . . . . . # .") == "C1"


def test_t28_keeping_distance_backs_out_of_danger():
    assert turn(ROW, enemy("C1"), player("A1", move=2), trait="standoff").at("e") == "E1"
    assert turn(ROW, enemy("C1"), player("A1", move=9), trait="standoff").at("e") == "C1"


@pytest.mark.parametrize(
    ("skill", "stack", "borne", "casts"),
    [
        ("drain", None, 5, True),
        ("drain", 2, 1, True),
        ("drain", 2, 2, False),
        ("cleanse", None, 0, False),
        ("cleanse", 2, 1, False),
        ("cleanse", 2, 2, True),
        ("boost", 1, 2, True),
        ("boost", 0, 0, False),
    ],
)
def test_t29_a_skill_needs_an_open_unit(skill, stack, borne, casts):
    bearing = {"effects": effects(*["weaken"] * borne)}
    played = turn(". .", enemy("A1", skill=skill, **bearing), player("B1", **bearing), squad={"stack": stack})
    assert (bool(played.of("cast")), bool(played.of("attack"))) == (casts, not casts)


def test_t30_poison_bites_three_times_and_never_takes_the_last():
    def health(hp):
        calls = ["enemy-turn", "place:e:J1", *["enemy-turn"] * 4]
        units = enemy("A1", skill="poison", move=0), player("B1", hp=hp)
        return [step["hp"] for step in turn(ROW, *units, calls=calls).of("poison")]

    assert (health(8), health(2)) == ([7, 6, 5], [1])


def test_t30_a_boost_goes_by_its_casters_health():
    (effect,) = turn(". .", enemy("A1", skill="boost", hp=3)).position.by_id["e"].effects
    assert (effect.skill, effect.amount, effect.turns) == ("boost", 30, 3)


def test_t31_a_transport_only_counters_and_its_passengers_fall_with_it():
    cart = enemy("B1", capacity=2, defence=0, passengers=[held("rider")])
    played = turn(
        ". .", cart, player("A1"), calls=["enemy-turn", "attack:p:e"], victory={"bosses": ["rider"]}
    )
    assert (deeds(played), played.units("counter")) == (
        ["p attack e", "e remove", "players victory won"],
        ["e"],
    )
    assert turn(". . .", enemy("A1", capacity=2), trait="raid", bases=[base("C1")]).at("e") == "B1"


def test_t32_a_raider_boards_to_save_two_turns():
    def boards(move):
        units = enemy("A1", move=move), enemy("B1", "cart", capacity=2, move=8)
        return bool(turn(ROW, *units, trait="raid", bases=[base("J1")]).of("board"))

    assert (boards(4), boards(5), boards(0)) == (True, False, True)


def cart(at, *passengers, **keys):
    return enemy(at, "cart", capacity=2, passengers=list(passengers), **keys)


def test_t33_a_passenger_lands_next_door_at_any_cost_and_may_then_attack():
    played = turn(
        ". m .", cart("A1", held("r", move=1, captures=True)), player("C1"), trait="raid", bases=[base("B1")]
    )
    assert deeds(played) == ["r unload B1", "r capture b", "r attack p"]
    assert not played.of("wait")


def test_t34_a_capturer_lands_first_and_others_need_a_base_that_they_could_enter():
    def landings(rows):
        aboard = held("r", squad="s"), held("c", squad="s", captures=True)
        return deeds(
            turn(rows, cart("A1", *aboard, move=0), trait="raid", bases=[base("C1"), base("E1", base_id="d")])
        )

    assert landings(". . . . .") == ["c unload C1", "c capture b", "r unload D1"]
    assert landings(". . u . u") == []


def test_t35_a_transport_ferries_to_the_nearest_hex_that_serves():
    played = turn(ROW, cart("A1", held("r", move=1, squad="s"), move=9), trait="raid", bases=[base("H1")])
    assert deeds(played) == ["cart move F1", "r unload G1"]


def test_t36_any_move_that_ends_on_a_rival_base_takes_it():
    played = turn(
        ". . .", enemy("A1", captures=True), player("C1"), trait="swarm", bases=[base("B1", "neutral")]
    )
    assert deeds(played) == ["e move B1", "e capture b", "e attack p"]


def test_t37_a_unit_enters_behind_the_reserves_and_before_its_passengers():
    home = base("A1", "enemy", reserves=[held("old")])
    played = turn(". .", cart("A1", held("r"), hp=1), trait="flee", bases=[home])
    assert [unit.id for unit in played.position.bases[0].reserves] == ["old", "cart", "r"]
    assert not turn(". .", enemy("A1", hp=1), player("B1"), trait="flee", bases=[home]).of("enter")


@pytest.mark.parametrize(
    ("home", "loyalty", "heals"),
    [
        ("enemy", "enemy", True),
        ("neutral", "neutral", True),
        ("enemy", "player", False),
        ("player", "enemy", False),
    ],
)
def test_t38_free_reserves_heal_unless_the_base_is_the_other_sides_home(home, loyalty, heals):
    bases = [base("A1", "enemy", home=home, reserves=[held("r", hp=1, loyalty=loyalty)])]
    assert deeds(turn(".", enemy("A1", hp=1), bases=bases)) == ["r heal 8"] * heals


def test_t39_a_base_counts_every_foe_as_prey_and_needs_a_trait():
    def does(**keys):
        return deeds(
            turn(
                ". . .", player("C1", flying=True), bases=[base("A1", "enemy", reserves=[held("r")], **keys)]
            )
        )

    assert (does(trait="predator"), does()) == (["b wake", "r deploy B1"], [])


def test_t40_the_first_free_reserve_that_has_a_place_deploys():
    reserves = [held("locked", loyalty="player"), held("foot"), held("bird", flying=True), held("late")]
    bases = [base("B1", "enemy", trait="charge", reserves=reserves)]
    played = turn(". . ~ .", cart("A1", held("r"), move=0), player("D1"), bases=bases)
    assert deeds(played) == ["foot deploy", "bird deploy C1"]


def test_t40_a_captured_base_deploys_a_transport_with_its_passengers_on_its_new_side():
    reserves = [held("cart", capacity=2, loyalty="neutral", passengers=[held("r")])]
    played = turn(". .", enemy("A1", captures=True), bases=[base("B1", trait="charge", reserves=reserves)])
    assert [unit.side for unit in played.position.everyone()] == ["enemy"] * 3


def test_t41_a_reserve_that_could_come_out_keeps_its_side_alive():
    def result(rows, **keys):
        bases = [base("A1", "enemy", reserves=[held("r", **keys)])]
        return turn(rows, player("C1"), bases=bases, victory={}).position.victory.result

    assert (result(". . ."), result(". - ."), result(". . .", loyalty="player")) == ("ongoing", "won", "won")


@pytest.mark.parametrize(
    ("victory", "bases", "result"),
    [
        ({"limit": 2}, [], "ongoing"),
        ({"limit": 1}, [], "lost"),
        ({"limit": 1, "take_hq": True}, [base("B1", home="enemy", hq=True)], "won"),
        ({"take_hq": True}, [], "ongoing"),
        ({"bosses": ["gone"]}, [base("B1", "neutral", home="player", hq=True)], "lost"),
        ({"guard": [["b", "p"]]}, [base("B1", "enemy")], "ongoing"),
        ({"guard": [["b"], ["p"]]}, [base("B1", "enemy")], "lost"),
    ],
)
def test_t42_a_loss_comes_before_a_win_and_that_before_the_limit(victory, bases, result):
    played = turn(ROW, enemy("J1", move=0), player("A1"), bases=bases, victory=victory)
    assert played.position.victory.result == result


def test_t43_the_end_is_tested_after_each_action_by_a_house_rule():
    units = enemy("B1"), enemy("J1", "f"), player("A1", hp=1)
    played = turn(ROW, *units, victory={})
    assert deeds(played) == ["e attack p", "p remove", "players victory lost"]
    assert house_rules(played.only("victory")) == {"T43"}
    assert not turn(ROW, *units).of("victory")


def test_t43_thin_walls_are_a_fault():
    (fault,) = faults(file(". .", walls=[["A1", "B1"]]))
    assert "has no thin walls" in fault


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ({"capacity": 1}, "capacity"),
        ({"capacity": 2, "skill": "boost"}, "capacity"),
        ({"passengers": [held("r")]}, "passengers"),
        ({"pierce": 1.5}, "pierce"),
        ({"air_attack": -1}, "air_attack"),
        ({"gait": "flying"}, "gait"),
        ({"skill": "curse"}, "skill"),
    ],
)
def test_t44_a_units_faults(keys, key):
    (fault,) = faults(file(".", enemy("A1", **keys)))
    assert key in fault.partition(":")[0]


def test_t44_a_scenario_adds_and_changes_terrain():
    def damage(rows, **terrain):
        return turn(rows, enemy("A1"), player("C1"), terrain=terrain).only("attack")["damage"]

    assert (damage(". z z", z={"name": "bog"}), damage(". z .", z={"attack": 2})) == (4, 6)
    assert damage(". ~ f", **{"~": {"costs": "3/x/x/x/x/x/1"}, "f": {"defence": 0.5}}) == 6
    assert "should have 7 costs" in faults(file(".", terrain={"z": {"costs": "1/1"}}))[0]


def test_t44_after_a_result_only_corrections_do_anything():
    calls = ["enemy-turn", "attack:p:e", "move:p:A1", "place:e:J1"]
    played = turn(ROW, enemy("C1"), player("B1"), victory={"result": "won"}, calls=calls)
    assert (played.at("p"), played.at("e"), played.position.round, played.of("attack")) == ("B1", "J1", 1, [])


def test_the_boards_key_gives_each_gaits_cost():
    legend = load(file(".")).position.board.legend
    assert legend["f"].cost_words == "costs 2 (light, wood, fixed and flying: costs 1)"
    assert legend["u"].cost_words == "no entry (light: costs 4; fixed and flying: costs 1)"
    assert (legend["="].cost_words, legend["b"].stat_words) == (
        "",
        "attack ×1.2 · defence ×0.8 · sight cost 3",
    )


def test_a_blow_shows_its_working_and_leaves_out_what_does_not_apply():
    played = turn("p .", player("A1", pierce=0.5), enemy("B1"), calls=["attack:p:e"])
    assert played.only("attack")["reasons"] == [
        "All told, it strikes with 192 against a defence of 80.",
        "On the plateau, P attacks at 120%.",
        "It pierces 50% of the defence.",
        "P’s level is now 2.",
    ]
