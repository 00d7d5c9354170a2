import re
from collections import Counter
from dataclasses import replace

import pytest

from tests import invariants
from tests.rulesets.pool.encounters import (
    RATS,
    THUG,
    adventurer,
    chip,
    clash,
    crypt,
    delve,
    dungeon,
    encounter,
    enemy,
    random_encounter,
)
from tests.rulesets.pool.test_properties import steps_from
from tests.support import lesson, play, while_asked, why_not_on
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.explaining import why_not
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples

FIELD = ". . . . . . / . . . . . . / . . . . . ."


@pytest.fixture
def check(snapshot):
    """Takes each subject's standing and rule, and leaves the sentences to the snapshot."""

    def check(scenario, kind, expected, nth=1, call="enemy-turn"):
        answers = {subject: why_not_on(scenario, subject, kind, nth, [call]) for subject in expected}
        found = {
            key: f"{it.standing} {it.rule.id}" if it.rule else it.standing for key, it in answers.items()
        }
        assert found == expected
        assert {subject: answer.text for subject, answer in answers.items()} == snapshot

    return check


def test_a_deployment_answers_for_hexes_levels_and_chips(check):
    hexes = {"E1": "picked", "C1": "lost E7", "B1": "barred E7", "hero": "barred E7"}
    levels = {"20": "barred E2", "level 10": "barred E6", "5": "picked", "1": "lost E2", "7": "barred E2"}
    chips = {"wolf": "picked E4", "Captain": "lost E4", "Troll": "barred E4"}
    check(clash(12, chips=[RATS, THUG]), "deploy", hexes | levels | chips, call="deploy")


def test_a_chip_that_is_out_of_the_bag_says_where_it_is(check):
    scenario = clash(15, chips=[chip("Mite pest", "Borer pest", 2), RATS])
    check(scenario, "deploy", {"Borer": "barred E4"}, 3, "deploy")


def test_an_answer_does_not_tell_the_order_of_a_bag():
    def answers(*later):
        scenario = clash(5, chips=[RATS, *later])
        return [why_not_on(scenario, name, "deploy", calls=["deploy"]) for name in ("Captain", "Borer")]

    borer = chip("Mite pest", "Borer pest")
    assert answers(THUG, borer) == answers(borer, THUG)


def test_a_delve_names_the_cap_and_the_distances_and_keeps_a_hidden_tile_hidden(check):
    vault = {"id": "vault", "hexes": ["F1", "G1"], "revealed": False}
    expected = {
        "10": "barred E8",
        "C1": "lost E9",
        "H1": "barred E9",
        "G1": "unconcerned",
        "lurker": "barred E4",
    }
    check(delve(12, crypt(), vault, units=[enemy("G1", "lurker")]), "deploy", expected, call="reveal:crypt")


def test_the_end_of_a_deployment_says_why_no_more_came(check):
    check(clash(10), "unspent", {"C1": "barred E7"}, call="deploy")
    check(clash(12, numbered=["E1"]), "unspent", {"1": "barred E7"}, call="deploy")


def test_a_named_piece_has_its_own_hex_or_the_nearest(check):
    warden = [{"id": "warden", "at": "G1"}]
    check(dungeon(0, objectives=warden), "deploy", {"H1": "barred E10", "5": "barred E10"}, call="deploy")
    displaced = dungeon(0, enemy("G1"), objectives=warden)
    check(displaced, "deploy", {"I1": "lost displaced", "H1": "tied displaced"}, call="deploy")
    assert while_asked(displaced, "H1", "deploy").standing == "tied"


def test_the_order_answers_by_level_and_by_choice(check):
    pack = enemy("E1", level=5), enemy("G1", "bear", level=5), enemy("I1", "rat")
    scenario = encounter(adventurer("A1"), *pack)
    check(scenario, "order", {"rat": "lost E12", "bear": "tied E12", "wolf": "picked E12"})
    check(scenario, "order", {"wolf": "barred E12"}, 2)
    assert while_asked(scenario, "bear").standing == while_asked(scenario, "wolf").standing == "tied"


def test_a_move_answers_for_every_kind_of_hex_and_foe(check):
    ghost = adventurer("P1", "ghost", conditions=["hidden"])
    party = adventurer("A1"), adventurer("L1", "scout"), adventurer("O1", "thief"), ghost
    scenario = encounter(*party, enemy("F1"), rows=". . . . . . . . . . . . # . . .")
    reachable = {"D1": "picked", "E1": "lost E14", "B1": "barred E14", "K1": "lost E14", "J1": "barred E13"}
    closed = dict.fromkeys(["A1", "M1", "N1"], "barred E13")
    check(scenario, "move", reachable | closed | {"thief": "barred E14", "ghost": "barred conditions"})


def test_a_foe_beyond_the_turns_own_search_is_measured_when_asked_about(check):
    scenario = encounter(adventurer("A1"), adventurer("T1", "scout"), enemy("C1"), rows=" ".join("." * 20))
    check(scenario, "move", {"scout": "lost E14"})


def test_the_loser_of_a_tie_between_stops_is_told_so(check):
    scenario = encounter(adventurer("A1"), enemy("E3", move=1), rows=FIELD)
    check(scenario, "move", {"D2": "picked E14", "D3": "tied E14"})
    assert while_asked(scenario, "B1").standing == "tied"


def test_closing_in_answers_by_range(check):
    scenario = encounter(adventurer("A1"), adventurer("J1", "scout"), enemy("E1"), rows=". # . . . . . . # .")
    check(scenario, "move", {"scout": "lost cut-off", "H1": "lost cut-off"})


def test_an_attack_answers_by_range_sight_and_priority(check):
    party = {
        "A1": ("hero", 3),
        "B1": ("twin", 3),
        "D1": ("knight", 9),
        "F1": ("scout", 1),
        "H1": ("thief", 1),
    }
    units = [adventurer(at, name, hp=hp) for at, (name, hp) in party.items()]
    tiles = [{"id": "hall", "hexes": ["A1", "B1", "C1", "D1"]}, {"id": "yard", "hexes": ["F1"]}]
    in_range = {"hero": "picked E16", "twin": "tied E16", "knight": "lost E16"}
    others = {"scout": "barred E13", "thief": "barred E13", "E1": "barred E14"}
    check(encounter(*units, enemy("C1", range=3), tiles=tiles), "attack", in_range | others)


def test_an_enemy_that_waits_says_why(check):
    pack = enemy("B1", conditions=["disarmed"]), enemy("E1", "rat", conditions=["rooted"])
    check(encounter(adventurer("A1"), *pack), "wait", {"hero": "barred conditions"})
    check(encounter(adventurer("A1"), *pack), "wait", {"D1": "barred conditions"}, 2)


def deployed(scenario, call="deploy"):
    return replace(scenario, position=play(scenario, call).position)


def test_every_unit_and_hex_gets_an_answer():
    encounters = [*map(random_encounter, range(4))]
    assert invariants.kinds_answered(encounters, "deploy") == {"deploy"}
    assert invariants.kinds_answered(map(deployed, encounters)) == {"move", "attack"}


@pytest.mark.parametrize(
    ("name", "call"), [("the-salt-mine", "reveal:gallery"), ("the-bell-crypt", "deploy")]
)
def test_every_unit_and_hex_of_a_sample_gets_an_answer(name, call):
    assert invariants.every_unit_and_hex_gets_an_answer(samples()[name], call) == {"deploy"}
    assert "move" in invariants.every_unit_and_hex_gets_an_answer(deployed(samples()[name], call))


def _false_claims(battle, unit, text, checked):
    """By breadth-first search, which shares no code with the ruleset's. `battle` is as the unit began."""
    parse, units = battle.board.grid.parse, {one.label: one for one in battle.units}
    walls = {at for at in range(battle.board.grid.size) if not battle.board.terrain(at).admits(unit.flying)}
    walls |= battle.hidden
    walk = steps_from(battle, unit.at, walls | set(battle.by_hex))
    claims = {
        r"([A-Z]\d) is (\d+) steps? away": lambda at, far: walk[parse(at)] == int(far),
        r"^([A-Z]\d) .* a walk of (\d+) hex": lambda at, far: walk[parse(at)] == int(far),
        r"no route to ([A-Z]\d)": lambda at: parse(at) not in walk,
        r"([A-Z]\d) is (\d+) hex(?:es)? short of ([A-Z]\d)": lambda at, far, goal: (
            steps_from(battle, parse(at), walls | set(battle.by_hex) - {unit.at})[parse(goal)] == int(far)
        ),
        r"(\w\d) is (\d+) hex\w* from (\w\d)[a-z ]*, and the range": lambda foe, far, at: (
            steps_from(battle, parse(at), walls - {units[foe].at})[units[foe].at] == int(far)
        ),
        r"([A-Z]\d) has (\d+) health": lambda foe, health: units[foe].hp == int(health),
    }
    for pattern, is_true in claims.items():
        for match in re.finditer(pattern, text):
            checked[pattern] += 1
            if not is_true(*match.groups()):
                yield match[0]


def test_the_numbers_in_a_turns_answers_are_true():
    checked = Counter()
    for seed in range(4, 12):
        for steps, subject, explanation in invariants.explanations(deployed(random_encounter(seed))):
            if steps[-1].kind == "move" or (steps[-1].kind == "attack" and ":" not in subject):
                before = steps[-2].position
                assert not [
                    *_false_claims(before, before.by_id[steps[-1].unit], explanation.text, checked)
                ], explanation
    assert len(checked) == 6, checked


def test_the_numbers_in_a_deployments_answers_are_true():
    checked = 0
    for seed in range(40):
        scenario, left = random_encounter(seed), None
        steps = list(Runner(scenario.ruleset).run(scenario.position, Call("deploy")))
        for count, step in enumerate(steps, 1):
            if step.kind in ("pool", "note"):
                left = step.facts.get("total")
            if step.kind == "deploy" and left is not None:
                for level in (1, 5, 10, 20):
                    explanation = why_not(scenario.ruleset, steps[:count], str(level))
                    is_too_dear = explanation.standing == "barred" and explanation.rule.id == "E2"
                    assert not is_too_dear or f"has {left} left" in explanation.text
                    assert is_too_dear == (level > left), explanation
                    assert (explanation.standing == "picked") == (level == step.facts["level"]), explanation
                    checked += is_too_dear
                left -= step.facts["level"]
    assert checked > 50


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "rule"),
    [
        ("lost-ep", "There is no third", "E3", "E7"),
        ("redraws", "Wolf", "Rat", "E2"),
        ("redraws", "Wolf", "Captain", "E5"),
        ("farthest-hex-first", "F1", "D2", "E9"),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, rule, snapshot):
    worked_out, grade = lesson(name)
    assert (worked_out, grade(wrong).is_right, grade(wrong).explanation.rule.id) == (answer, False, rule)
    assert grade(wrong).explanation.text == snapshot
