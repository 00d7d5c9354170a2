"""Turn order, waking, sight, damage and victory, and how the table corrects them."""

import pytest

from tests.gamefiles.playing import battle, game, hero, orc
from tests.support import MemoryGame, load, play
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.study.grading import grade_guess, solve

SHOUT = {"do": "say", "says": "Hi."}


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([], "abc"),
        (["most hp"], "cab"),
        (["closest-to-a-foe"], "bca"),
        (["least min(distance(self, it) for it in foes)"], "bca"),
        (["most count(it for it in foes if sees(it))", "fewest-hp"], "bca"),
    ],
)
def test_turn_order(order, expected):
    units = hero("A1"), orc("F1", "a", hp=2), orc("C1", "b", hp=1), orc("D1", "c", hp=3)
    assert "".join(play(battle(game(SHOUT, turn={"order": order}), *units)).units("say")) == expected


def test_the_players_settle_a_tie_in_the_order():
    scenario = battle(
        game(SHOUT, turn={"order": ["most hp"], "ties": "players"}), orc("A1", "a"), orc("B1", "b")
    )
    assert play(scenario, answers=["b"]).units("say") == ["b", "a"]


@pytest.mark.parametrize(("acts", "expected"), [("whole-turn", "aabb"), ("one-action", "abba")])
def test_with_one_action_the_order_is_read_after_each(acts, expected):
    file = game(turn={"acts": acts, "order": ["most min(distance(self, it) for it in foes)"]})
    played = play(battle(file, hero("E1"), orc("I1", "a"), orc("B1", "b")))
    assert "".join(step["unit"] for step in played.of("move", "attack")) == expected


@pytest.mark.parametrize(
    ("wakes", "calls", "wakes_up"),
    [
        (["sees-foe"], [], True),
        (["sees-prey"], [], False),
        (["attacked"], [], False),
        (["attacked"], ["attack:hero:orc"], True),
        (["round >= 2"], [], False),
        (["round >= 2"], ["enemy-turn"], True),
        (["squadmate"], [], False),
        (["squadmate"], ["wake:mate"], True),
        (["attacked"], ["wake:orc", "sleep:orc"], False),
    ],
)
def test_waking(wakes, calls, wakes_up):
    units = (
        hero("A1", range=3, defence=1),
        hero("L1", "prey"),
        orc("D1", squad="s"),
        orc("F1", "mate", squad="s"),
    )
    scenario = battle(game(SHOUT, trait={"wakes": wakes}), *units, squads=[{"id": "s"}])
    assert ("orc" in play(scenario, *calls, "enemy-turn").units("say")) == wakes_up


@pytest.mark.parametrize(
    ("sight", "rows", "sees"),
    [
        ({}, ". . . .", True),
        ({"range": 2}, ". . . .", False),
        ({}, ". b . .", False),
        ({}, ". f . .", True),
        ({"by": "costs"}, ". f . .", False),
        ({"by": "costs", "range": 4}, ". f . .", True),
    ],
)
def test_sight_goes_by_a_line_or_by_costs(sight, rows, sees):
    file = game(trait={"wakes": ["sees-foe"]}, sight=sight, terrain={"f": {"sight": 2}})
    assert bool(play(battle(file, hero("A1"), orc("D1"), rows=rows)).of("wake")) == sees


@pytest.mark.parametrize("is_needed", [False, True])
def test_an_attack_may_need_sight(is_needed):
    file = game({"do": "attack"}, sight={"needed_to_attack": is_needed})
    assert bool(play(battle(file, hero("A1"), orc("C1", range=2), rows=". b .")).targets) != is_needed


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ("attack * 2 - target.defence", 5),
        ("attack / 2", 2),
        ("0 - attack", 0),
        ("attack + d6", 7),
        ("blow", 2),
        ("count(lucky) + d6", 5),
    ],
)
def test_damage_is_a_formula(formula, damage):
    keys = {"formulas": {"blow": "attack - target.defence"}, "targets": {"lucky": {"where": ["d6 == 4"]}}}
    file = game(combat={"damage": formula}, dice={"d6": 6}, **keys)
    scenario = battle(file, hero("A1", defence=1), orc("B1", attack=3), rolls=[4])
    assert play(scenario).only("attack")["damage"] == damage


def test_damage_can_be_left_to_the_table():
    scenario = battle(game(combat={"damage": "table"}), hero("A1"), orc("B1"))
    assert play(scenario, answers=[7]).position.by_id["hero"].hp == 13


@pytest.mark.parametrize(("simultaneous", "left"), [(False, 5), (True, 3)])
def test_a_unit_that_falls_strikes_back_only_if_blows_are_simultaneous(simultaneous, left):
    file = game(combat={"counters": "true", "simultaneous": simultaneous})
    assert play(battle(file, hero("A1", hp=1), orc("B1"))).position.by_id["orc"].hp == left


def test_rows_go_only_for_foes_that_can_be_harmed():
    file = game(combat={"can_harm": "not target.flying"})
    assert play(battle(file, hero("A1", "bird", flying=True), orc("B1"), hero("E1"))).targets == ["hero"]


def test_a_unit_may_move_on_after_attacking():
    file = game({"do": "attack"}, {"do": "retreat"}, movement={"moves_after_attack": "hp > 1"})
    assert [play(battle(file, hero("A1"), orc("B1", hp=hp))).at("orc") for hp in (1, 2)] == ["B1", "E1"]


def test_stats_change_as_each_unit_begins_its_turn():
    file = game(SHOUT, turn={"begins": {"hp": "hp - terrain.cost"}})
    played = play(battle(file, hero("A1"), orc("B1"), orc("C1", "frail", hp=1), rows="f . ."))
    assert {it.id: it.hp for it in played.position.units} == {"hero": 18, "orc": 4}
    assert played.units("say") == ["orc"]


def ended(victory, *calls, **keys):
    scenario = battle(game(victory=victory), hero("A1", hp=5), orc("B1"), orc("L1", "boss", move=0), **keys)
    return [step["result"] for step in play(scenario, *calls).of("victory")]


def test_victory():
    assert ended(None, *["enemy-turn"] * 3) == []
    assert ended({}, *["enemy-turn"] * 3) == ["lost"]
    assert ended({}, "wound:orc:9") == []
    assert ended({}, "wound:orc:9", "wound:boss:9") == ["won"]
    assert ended({"bosses": ["boss"]}, "wound:boss:9") == ["won"]
    assert ended({"limit": 2}, "enemy-turn") == []
    assert ended({"limit": 2}, "enemy-turn", "enemy-turn") == ["lost"]
    assert ended({"lost": "any(it.hp < 4 for it in players)"}, "enemy-turn") == ["lost"]
    assert ended({"won": "round > 1"}, "enemy-turn") == ["won"]


def test_a_scenarios_victory_replaces_the_games():
    scenario = battle(game(victory={"limit": 1}), hero("A1"), orc("B1"), victory={"limit": 5})
    assert play(scenario).of("victory") == []


def test_the_table_can_play_on_even_after_saving():
    scenario = battle(game(victory={"won": "count(enemies) < 2"}), hero("A1"), orc("B1"), orc("C1", "mate"))
    saved = load(write_position(play(scenario, "wound:mate:9", "play-on").position))
    assert (play(saved).targets, play(saved).of("victory")) == (["hero"], [])
    with pytest.raises(Refusal):
        play(scenario, "play-on")


def scoring(**keys):
    file = game(
        stats={"xp": 0, "blooded": False}, after={"attack": {"xp": "xp + 1", "blooded": "true"}}, **keys
    )
    return battle(file, hero("A1"), orc("B1"))


@pytest.mark.parametrize(("resets", "xp"), [([], 1), (["xp"], 0)])
def test_a_stat_carries_into_the_next_battle_unless_it_resets(resets, xp):
    table = MemoryGame(scoring(resets=resets))
    table.run("attack:hero:orc")
    assert table.do(table.game.next_battle()).position.by_id["hero"].xp == xp


def test_a_step_never_gives_more_than_full_health():
    file = game(after={"attack": {"hp": "hp + 10"}})
    played = play(battle(file, hero("A1"), orc("B1", hp=2, max_hp=5)))
    assert played.only("attack")["hp"] == played.position.by_id["orc"].hp == 5


def test_the_table_can_set_what_the_rules_change():
    unit = play(scoring(), "set:orc:xp:-3", "set:orc:blooded:1").position.by_id["orc"]
    assert (unit.xp, unit.blooded) == (-3, True)


@pytest.mark.parametrize(
    "call",
    [
        "set:orc:move:1",
        "set:orc:xp:many",
        "set:orc:xp:10000",
        "set:orc:blooded:2",
        "sleep:orc",
        "wake:hero",
        "attack:orc:hero",
        "cast:hero:orc",
        "clear-effect:orc:web",
        "owner:orc:player",
        "enter:hero",
        "bring-out:orc:C1",
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(call):
    with pytest.raises(Refusal):
        play(scoring(), call)


def test_the_table_can_end_an_effect_and_its_condition():
    file = game({"do": "cast", "skill": "web"}, skills={"web": {"turns": 3, "condition": "rooted"}})
    freed = play(battle(file, hero("A1"), orc("B1")), "enemy-turn", "clear-effect:hero:web").position.by_id[
        "hero"
    ]
    assert (freed.effects, freed.conditions) == ((), ())


def test_the_table_can_work_bases_and_transports_by_hand():
    bases = [{"id": "fort", "at": "C1", "reserves": [{"id": "guard"}]}]
    units = hero("A1", captures=True), hero("E1", "cart", capacity=1), orc("L1")
    scenario = battle(game(uses=["bases", "transports"]), *units, bases=bases)

    def fort(*calls):
        return play(scenario, *calls).position.bases[0]

    assert [fort(call).side for call in ("move:hero:B1", "move:hero:C1", "owner:fort:neutral")] == [
        "enemy",
        "player",
        "neutral",
    ]
    assert [it.id for it in fort("move:hero:C1", "enter:hero").reserves] == ["guard", "hero"]
    assert play(scenario, "bring-out:guard:D1").at("guard") == "D1"
    assert "hero" not in play(scenario, "move:hero:E1").position.by_id
    assert play(scenario, "move:hero:E1", "bring-out:hero:F1").at("hero") == "F1"


def test_the_table_can_set_a_units_post_and_waypoint():
    squads = [{"id": "watch", "waypoints": ["A1", "L1"]}]
    guard = battle(game({"do": "advance", "on": "post"}), orc("F1"))
    patrol = battle(game({"do": "advance", "on": "waypoint"}), orc("F1", squad="watch"), squads=squads)
    assert play(guard, "post:orc:H1", "enemy-turn").at("orc") == "H1"
    assert [play(patrol, f"waypoint:orc:{n}", "enemy-turn").at("orc") for n in (1, 2)] == ["C1", "I1"]
    with pytest.raises(Refusal):
        play(patrol, "waypoint:orc:3")


@pytest.mark.parametrize(
    ("lesson", "right", "wrong"),
    [
        ({"step": "attack", "answer": "targets"}, "weak", "hero"),
        ({"step": "move", "answer": "to"}, "F1", "D1"),
        ({"step": "draw", "answer": "card", "choices": ["hunt", "rest"]}, "hunt", "rest"),
        ({"step": "say", "answer": "target"}, "hero", "weak"),
        ({"step": "roll", "answer": "roll", "choices": ["1", "2"]}, "2", "1"),
    ],
)
def test_a_lesson_works_for_any_game(lesson, right, wrong):
    glare = {"do": "say", "says": "It glares at {target}.", "uses": "nothing"}
    hunt = [glare, {"do": "attack"}, {"do": "advance", "prefer": ["least hp"], "roll": 2}]
    file = game(
        trait={"rows": [], "draws": {"hunt": 1, "rest": 1}},
        traits={"hunt": {"rows": hunt}, "rest": {}},
        dice={"d2": 2},
    )
    units = hero("A1"), hero("G1", "weak", hp=9), orc("C1")
    scenario = battle(file, *units, rolls=["hunt", 2], lesson={"question": "Well?", **lesson})
    solutions = solve(scenario.ruleset, scenario.position)
    grades = [grade_guess(scenario.ruleset, scenario.position, solutions, it) for it in (right, wrong)]
    assert [it.is_right for it in grades] == [True, False]


def test_the_overlays_follow_the_game_and_show_a_whole_move_in_mid_turn():
    file = game(movement={"gaits": ["foot"]}, terrain={"s": {"costs": "3/1"}})
    scenario = battle(file, hero("A1"), orc("H1"), rows=". . . . . s . . . .")
    table, geometry = MemoryGame(scenario), scenario.ruleset.geometry
    table.run("enemy-turn")
    position = table.go("next").position
    unit = position.by_id["orc"]
    assert position.progress_of("orc").moved
    assert sorted(map(position.hex_name, geometry.reach(position, unit))) == ["F1", "G1", "H1", "I1", "J1"]
    assert min(map(position.hex_name, geometry.threat(position, unit))) == "E1"
