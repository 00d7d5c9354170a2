import pytest

from tests.rulesets.squads.battles import base, battle, battle_file, hero, orc
from tests.support import faults, play
from webapp.engine.model.errors import Refusal

FIELD = " / ".join([". . . . . . ."] * 5)
TWO_SQUADS = [{"id": "band", "trait": "ambush"}, {"id": "other", "trait": "ambush"}]


def states(step):
    return [row["state"] for row in step["rows"]]


def test_s1_a_trait_is_a_wake_condition_and_rows_and_asks_nothing():
    timid = {"wakes": ["sees-foe"], "rows": [{"do": "run"}]}
    played = play(battle(hero("A1"), orc("C1"), trait=timid))
    assert [step["kind"] for step in played.steps] == ["wake", "check", "move", "end"]
    assert (played.at("orc"), played.questions) == ("F1", [])


def test_s2_the_seed_notes_and_players_reserves_change_nothing():
    def steps(*reserves, **keys):
        return play(battle(hero("A1"), orc("F1"), bases=[base("H1", *reserves, side="player")], **keys)).steps

    assert steps() == steps({"id": "giant", "attack": 9}, seed=7, notes="The giant comes next turn.")


def test_s3_every_enemy_is_in_a_squad_and_selecting_it_names_both():
    assert "every enemy is in a squad" in faults(battle_file({"id": "orc", "side": "enemy", "at": "A1"}))[0]
    scenario = battle(orc("A1"), trait="ambush", squad={"name": "Red hand"})
    details = scenario.ruleset.display.details(scenario.position, "orc", None)
    assert (details.trait.title, details.squad.title) == ("Ambush", "Red hand")


def test_s4_the_first_row_that_fits_is_carried_out(snapshot):
    played = play(battle(hero("A1"), orc("B1")))
    assert states(played.only("attack")) == ["passed", "passed", "fired", "unread"]
    assert [row["note"] for row in played.only("check")["rows"][:2]] == snapshot


def test_s4_with_no_row_that_fits_it_waits():
    assert states(play(battle(hero("A1"), orc("C1"), trait="sentry")).only("wait")) == ["passed"]


def test_s5_a_spent_move_passes_over_the_rows_that_move(snapshot):
    stay_then_chase = {"rows": [{"do": "advance", "on": "post"}, {"do": "advance"}]}
    played = play(battle(hero("A1"), orc("F1"), trait=stay_then_chase))
    assert (played.at("orc"), states(played.only("wait"))[1]) == ("F1", "passed")
    assert played.only("wait")["rows"][1]["note"] == snapshot


def test_s6_a_second_pass_lets_it_attack_but_not_move_again():
    played = play(battle(hero("A1"), orc("D1"), orc("L1", "far")))
    assert [(s["kind"], s["unit"]) for s in played.of("move", "attack", "wait")] == [
        ("move", "orc"),
        ("attack", "orc"),
        ("move", "far"),
    ]


def test_s7_a_sleeper_does_nothing_until_its_condition_holds_then_stays_awake():
    scenario = battle(hero("A1"), orc("E1", move=1), trait="ambush")
    assert play(scenario).of("wake", "move", "wait") == []
    played = play(scenario, "place:hero:B1", "enemy-turn", "place:hero:L1", "enemy-turn")
    assert (played.units("wake"), [step["to"] for step in played.of("move")]) == (["orc"], ["D1", "E1"])


def test_s8_an_attack_wakes_it_at_once_from_any_distance():
    played = play(battle(hero("A1", range=9), orc("J1"), trait="sentry"), "attack:hero:orc")
    assert (played.units("wake"), played.only("wake")["source"]) == (["orc"], "printed")


def test_s9_one_member_wakes_its_squad_and_no_other():
    units = hero("A1"), orc("L1", "rear"), orc("D1"), orc("F1", "stranger", squad="other")
    assert play(battle(*units, squads=TWO_SQUADS)).units("wake") == ["orc", "rear"]
    assert play(battle(*units[:3], trait="sentry")).units("wake") == ["orc"]


def test_s10_all_are_tested_before_any_member_acts():
    played = play(battle(hero("C1", hp=1), orc("B1"), orc("F1", "far"), trait="sentry"))
    assert [step["kind"] for step in played.of("wake", "remove")] == ["wake", "wake", "remove"]


def test_s10_a_member_killed_in_one_blow_wakes_its_squad():
    scenario = battle(hero("A1", range=5, attack=9), orc("F1"), orc("L1", "mate"), trait="ambush")
    assert play(scenario, "attack:hero:orc").units("wake") == ["mate"]


def test_s11_the_closest_member_goes_first_worked_out_each_turn():
    scenario = battle(hero("A1"), orc("H1", "east", move=1), orc("F1", "west", move=1))
    assert play(scenario, "enemy-turn", "place:hero:L1", "enemy-turn").units("move") == [
        "west",
        "east",
        "east",
        "west",
    ]


def test_s11_squads_act_as_listed_unless_given_an_order():
    units = hero("F1"), orc("A1", "far", awake=True), orc("I1", "near", squad="other", awake=True)
    assert play(battle(*units, squads=TWO_SQUADS)).units("move") == ["far", "near"]
    ordered = [{**squad, "order": order} for squad, order in zip(TWO_SQUADS, (2, 1), strict=True)]
    assert play(battle(*units, squads=ordered)).units("move") == ["near", "far"]


def test_s12_a_base_wakes_and_deploys_until_its_neighbours_are_full():
    scenario = battle(hero("A1"), bases=[base("F1", "a", "b", "c", trait="ambush")])
    assert play(scenario).of("deploy") == []
    played = play(scenario, "place:hero:C1", "enemy-turn")
    assert (played.units("wake"), played.units("deploy")) == (["fort"], ["a", "b"])


def test_s13_each_reserve_goes_closest_to_the_nearest_foe():
    fort = base("D3", "a", "b", trait="charge")
    played = play(battle(hero("A3", "far"), hero("F3"), rows=FIELD, bases=[fort]))
    assert [step["at"] for step in played.of("deploy")] == ["E3", "D2"]


def test_s14_a_deployed_unit_acts_from_the_next_turn():
    scenario = battle(hero("A1"), bases=[base("C1", "a", trait="charge")])
    assert play(scenario).of("attack", "move", "wait") == []
    assert play(scenario, "enemy-turn", "enemy-turn").units("attack") == ["a"]


def test_s15_a_base_without_a_trait_keeps_its_reserves():
    played = play(battle(hero("A1"), bases=[base("C1", "a")]))
    assert (played.of("deploy"), played.only("hold")["source"]) == ([], "printed")


def test_s16_board_order_is_the_last_tie_break():
    assert play(battle(hero("C1", "east"), hero("A1", "west"), orc("B1"))).targets == ["west"]


def test_s16_a_bases_units_act_before_it_deploys():
    scenario = battle(hero("A1"), orc("K1", squad="fort"), bases=[base("L1", "a", trait="charge")])
    assert [(step["kind"], step["unit"]) for step in play(scenario).of("move", "deploy")] == [
        ("move", "orc"),
        ("deploy", "a"),
    ]


def test_s16_a_reserve_that_cannot_enter_holds_up_the_rest():
    def deployed(*reserves):
        return play(battle(hero("A1"), rows=". ~ . ~", bases=[base("C1", *reserves, trait="charge")])).units(
            "deploy"
        )

    bat = {"id": "bat", "flying": True}
    assert (deployed("walker", bat), deployed(bat, "walker")) == ([], ["bat"])


def test_s17_friends_are_crossed_but_not_stopped_on():
    assert play(battle(hero("A1"), orc("H1"), orc("G1", "post", move=0))).at("orc") == "E1"
    assert play(battle(hero("A1"), orc("H1"), orc("E1", "post", move=0))).at("orc") == "F1"


def test_s17_foes_block():
    scenario = battle(hero("C1"), orc("B1", post="F1"), trait={"rows": [{"do": "advance", "on": "post"}]})
    assert play(scenario).at("orc") == "B1"


@pytest.mark.parametrize(
    ("start", "keys", "end"),
    [
        ("A1", {}, "D1"),
        ("E1", {}, "H1"),
        ("A1", {"options": {"zone_of_control": False}}, "H1"),
        ("A1", {"walls": [["D1", "D2"], ["E1", "D2"]]}, "H1"),
    ],
)
def test_s17_entering_a_zone_of_control_ends_the_move(start, keys, end):
    rows, go_home = ". . . . . . . . / - - - . - - - -", {"rows": [{"do": "advance", "on": "post"}]}
    scenario = battle(hero("D2"), orc(start, move=7, post="H1"), rows=rows, trait=go_home, **keys)
    assert play(scenario).at("orc") == end


def test_s18_seeing_needs_a_clear_line_within_sight_and_attacking_does_not():
    def played(rows, **keys):
        return play(battle(hero("A1"), orc("C1", range=2, **keys), rows=rows, trait="sentry"))

    assert played(". f .").units("wake") == ["orc"]
    assert played(". # .").units("wake") == []
    assert played(". # .", awake=True).targets == ["hero"]
    assert play(battle(hero("A1"), orc("F1"), trait="sentry", squad={"sight": 5})).units("wake") == ["orc"]


def test_s18_a_thin_wall_stops_an_attack_between_neighbours(snapshot):
    scenario = battle(hero("A1"), orc("B1", awake=True), walls=[["A1", "B1"]], trait="sentry")
    played = play(scenario)
    assert played.targets == []
    assert played.only("wait")["rows"][0]["note"] == snapshot
    with pytest.raises(Refusal, match="thin wall"):
        play(scenario, "attack:hero:orc")


@pytest.mark.parametrize(("ground", "attack", "damage"), [(".", 5, 4), ("f", 5, 3), ("b", 5, 2), ("b", 1, 1)])
def test_s19_damage_is_attack_less_defence_and_cover_and_at_least_one(ground, attack, damage):
    played = play(battle(hero("A1", defence=1), orc("B1", attack=attack), rows=f"{ground} ."))
    assert (played.only("attack")["damage"], played.position.by_id["hero"].hp) == (damage, 20 - damage)


@pytest.mark.parametrize(
    ("target", "keys", "counters"),
    [
        (hero("B1"), {}, ["hero"]),
        (hero("A1", range=3), {}, []),
        (hero("B1", range=[2, 3]), {}, []),
        (hero("B1", hp=2), {}, []),
        (hero("B1"), {"options": {"counterattacks": False}}, []),
    ],
)
def test_s19_an_adjacent_survivor_strikes_back_once(target, keys, counters):
    assert play(battle(target, orc("C1", range=2), trait="sentry", **keys)).units("counter") == counters


def test_s20_ending_a_move_on_a_base_takes_it_for_good():
    fort = base("C1", "a", "b", trait="charge")
    played = play(
        battle(hero("A1", captures=True), bases=[fort]), "move:hero:C1", "move:hero:A1", "enemy-turn"
    )
    (taken,) = played.position.bases
    assert (taken.side, len(taken.reserves), played.of("deploy")) == ("player", 2, [])


def test_s20_only_a_move_by_a_unit_that_captures_takes_a_base():
    assert play(battle(hero("A1"), bases=[base("C1")]), "move:hero:C1").of("capture") == []
    assert play(battle(hero("A1", captures=True), bases=[base("C1")]), "place:hero:C1").of("capture") == []
