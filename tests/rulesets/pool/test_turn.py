import pytest

from tests.rulesets.pool.encounters import adventurer, crypt, delve, encounter, enemy
from tests.support import MemoryGame, play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner, answering

FIELD = ". . . . . . / . . . . . . / . . . . . ."


def endings(scenario):
    outcomes = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")])
    return sorted(end.position.hex_name(end.position.by_id["wolf"].at) for end in outcomes)


def test_e12_objectives_act_first_then_levels_from_the_top_and_the_players_order_equals():
    ranks = {"a": {}, "b": {}, "c": {"level": 5}, "d": {"level": 20}, "e": {"objective": True}}
    units = [enemy(f"{name.upper()}1", name, **keys) for name, keys in ranks.items()]
    scenario = encounter(adventurer("J1"), *units)
    assert play(scenario).units("order") == list("edcab")
    assert play(scenario, answers=["b"]).units("order") == list("edcba")


def test_e13_range_goes_through_units_but_round_impassable_hexes():
    def targets(rows, span, *others, **keys):
        archer = enemy("A1", range=span, move=0, **keys)
        return play(encounter(adventurer("C1"), archer, *others, rows=rows)).targets

    assert targets(". . .", 2, adventurer("B1", "shield", hp=30)) == ["hero"]
    assert (targets(". # . / . . .", 2), targets(". # . / . . .", 3)) == ([], ["hero"])
    assert (targets(". ~ .", 2), targets(". ~ .", 2, flying=True)) == ([], ["hero"])


@pytest.mark.parametrize(("at", "targets"), [("B1", ["hero"]), ("D1", ["hero"]), ("E1", [])])
def test_e13_sight_is_the_same_tile_or_a_touching_one(at, targets):
    tiles = [{"id": pair, "hexes": [f"{column}1" for column in pair]} for pair in ("AB", "CD", "EF")]
    assert play(encounter(adventurer("A1"), enemy(at, range=9, move=0), tiles=tiles)).targets == targets


def test_e13_every_step_costs_one_and_none_goes_through_a_unit():
    assert play(encounter(adventurer("A1"), enemy("E1"), rows=". . f b .")).at("wolf") == "C1"
    post = enemy("D1", "post", move=0)
    assert play(encounter(adventurer("A1"), enemy("E1", flying=True), post)).at("wolf") == "E1"


def test_e14_an_enemy_with_a_target_stays():
    played = play(encounter(adventurer("A1", "weak", hp=1), adventurer("D1"), enemy("C1")))
    assert (played.of("move"), played.targets) == ([], ["hero"])


@pytest.mark.parametrize(("priority", "to"), [("weakest", "B1"), ("strongest", "F1")])
def test_e14_priority_breaks_a_tie_between_the_nearest_hexes(priority, to):
    units = adventurer("A1", "weak", hp=3, max_hp=30), adventurer("G1"), enemy("D1", priority=priority)
    assert endings(encounter(*units)) == [to]


def test_e14_the_nearest_hex_comes_before_priority():
    assert endings(encounter(adventurer("A1", "weak", hp=3), adventurer("H1"), enemy("E1"))) == ["G1"]


def test_e14_the_players_settle_tied_hexes_and_where_it_stops():
    assert endings(encounter(adventurer("A1", "twin"), adventurer("I1"), enemy("E1"))) == ["C1", "G1"]
    scenario = encounter(adventurer("A3"), enemy("F1"), rows=FIELD)
    assert endings(scenario) == ["D1", "D2", "E3"]
    assert play(scenario, answers=["B3", "E3"]).only("move")["path"] == ["F1", "E2", "E3"]


def test_e14_an_enemy_that_is_too_close_steps_back():
    played = play(encounter(adventurer("A1"), enemy("B1", range=[3, 4])))
    assert (played.at("wolf"), played.targets) == ("D1", ["hero"])


def test_e15_with_no_such_hex_it_gets_as_near_as_it_can_to_the_nearest_adventurer():
    guards = enemy("B1", "left", move=0), enemy("I1", "right", move=0)
    scenario = encounter(adventurer("A1", "weak", hp=9), adventurer("J1"), *guards, enemy("G1"))
    assert play(scenario).at("wolf") == "H1"


def test_e15_ties_go_to_the_shorter_walk():
    guards = [enemy(at, at, move=0) for at in ("B1", "A2")]
    played = play(encounter(adventurer("A1"), *guards, enemy("D1"), rows=FIELD))
    assert (played.at("wolf"), played.only("move")["picks"][0]["runners_up"][0]["lost_on"]) == (
        "C1",
        "shortest walk",
    )


def test_e15_an_enemy_that_is_cut_off_goes_by_plain_distance_and_then_waits(snapshot):
    played = play(encounter(adventurer("A1"), enemy("E1"), rows=". # . . ."), "enemy-turn", "enemy-turn")
    assert (played.at("wolf"), played.only("move")["source"]) == ("C1", "house")
    assert played.only("wait")["text"] == snapshot


def test_e16_one_roll_hits_each_target_less_its_defence():
    party = [
        adventurer("A1", "a", hp=3),
        adventurer("B1", "b", hp=5, defence=1),
        adventurer("C1", "c", hp=6, defence=4),
        adventurer("D1", "d", hp=7),
    ]
    played = play(encounter(*party, enemy("E1", range=4, dice=2, targets=3), rolls=[2, 1]))
    assert (played.targets, played.only("attack")["damage"]) == (["a", "b", "c"], 3)
    assert {unit.id: unit.hp for unit in played.position.players} == {"b": 3, "c": 6, "d": 7}
    assert played.units("remove") == ["a"]
    assert [option.value for option in played.questions[0].options for _ in range(option.weight)] == [
        *(0, 1, 1, 1, 1, 2)
    ]


@pytest.mark.parametrize(
    ("targets", "answers", "hit"),
    [(1, ["c"], "c"), (2, ["c", "b"], "cb"), (3, [], "abc"), ("all", [], "abc")],
)
def test_e16_the_players_settle_only_the_ties_that_matter(targets, answers, hit):
    party = [adventurer(f"{name.upper()}1", name) for name in "abc"]
    played = play(encounter(*party, enemy("D1", range=3, targets=targets)), answers=answers)
    assert played.targets == list(hit)
    assert sum(asked.kind == "choice" for asked in played.questions) == len(answers)


def test_an_edit_between_two_dice_keeps_the_first():
    scenario = encounter(adventurer("A1"), enemy("B1", dice=2))
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(("damage",)))
    table.run("enemy-turn", runner)
    table.go("last")
    table.answer(2, runner)
    table.run("wound:hero:1", runner)
    assert "die 2 of 2" in table.go("last").view.step["text"]
    assert table.answer(1, runner).view.step["damage"] == 3


def test_an_overruled_move_is_followed_by_an_attack():
    table = MemoryGame(encounter(adventurer("A1"), enemy("H1")))
    table.run("enemy-turn")
    table.go("next")
    kinds = [node.step["kind"] for node in table.run("place:wolf:B1").chapter]
    assert kinds == ["order", "move", "place", "attack", "end"]


def test_a_hidden_tile_is_out_of_play():
    units = enemy("C1", "lurker"), enemy("H1")
    played = play(delve(0, crypt(), units=units))
    assert (played.units("order"), played.at("wolf")) == (["wolf"], "F1")
    assert play(delve(0, crypt(), units=units), "reveal:C1", "enemy-turn").targets == ["hero"]


def test_wounds_and_healing():
    played = play(encounter(adventurer("A1"), enemy("C1")), "wound:hero:3", "heal:hero:9", "wound:wolf:7")
    assert (played.units("heal"), played.units("remove")) == (["hero"], ["wolf"])
    assert [(unit.id, unit.hp) for unit in played.position.units] == [("hero", 20)]
