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


def on_deploying(scenario, subject, kind="deploy", nth=1, call="deploy"):
    return why_not_on(scenario, subject, kind, nth, [call]).text


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("E1", "E1 is the one that was picked."),
        ("C1", "E1 is numbered hex 1; C1 is numbered hex 2."),
        ("B1", "B1 is not a numbered hex, and the pool is being spent on those alone."),
        (
            "hero",
            "Deploying does nothing to Hero. "
            "A1 is not a numbered hex, and the pool is being spent on those alone.",
        ),
        ("20", "Level 20 costs 20 EP; the pool has 12 left."),
        ("level 10", "No chip is left for level 10."),
        ("1", "Level 5 comes before level 1: the pool buys the highest level that it can."),
        ("7", "There is no level 7: an enemy is level 20, 10, 5 or 1."),
        ("wolf", "Wolf is the one that was drawn."),
        ("Captain", "Captain was on 1 of the 10 chips in the draw, but Wolf came out."),
        ("Troll", "No chip has a face named “Troll”."),
    ],
)
def test_a_deployment_answers_for_hexes_levels_and_chips(subject, answer):
    assert on_deploying(clash(12, chips=[RATS, THUG]), subject) == answer


def test_a_chip_that_is_out_of_the_bag_says_where_it_is():
    scenario = clash(15, chips=[chip("Mite pest", "Borer pest", 2), RATS])
    assert on_deploying(scenario, "Borer", nth=3) == "No Borer chip is in the bag: 2 are on the board."


def test_an_answer_does_not_tell_the_order_of_a_bag():
    def answers(*later):
        scenario = clash(5, chips=[RATS, *later])
        return [on_deploying(scenario, name) for name in ("Captain", "Borer")]

    borer = chip("Mite pest", "Borer pest")
    assert answers(THUG, borer) == answers(borer, THUG)


def test_a_delve_names_the_cap_and_the_distances_and_keeps_a_hidden_tile_hidden():
    vault = {"id": "vault", "hexes": ["F1", "G1"], "revealed": False}
    scenario = delve(12, crypt(), vault, units=[enemy("G1", "lurker")])
    answers = {
        "10": "Level 10 is too high: the challenge scale caps the 1st enemy at 5.",
        "C1": "E1 is 3 hexes from the entry; C1 is 1 hex from the entry.",
        "H1": "H1 is not in Crypt.",
        "G1": "G1 is still hidden, so it plays no part.",
        "lurker": "No chip has a face named “lurker”.",
    }
    assert {word: on_deploying(scenario, word, call="reveal:crypt") for word in answers} == answers


def test_the_end_of_a_deployment_says_why_no_more_came():
    assert on_deploying(clash(10), "C1", "unspent") == "C1 is free, but no EP is left."
    assert (
        on_deploying(clash(12, numbered=["E1"]), "1", "unspent")
        == "The pool could pay for level 1, but there is no room left."
    )


def test_a_named_piece_has_its_own_hex_or_the_nearest():
    warden = [{"id": "warden", "at": "G1"}]
    assert on_deploying(dungeon(0, objectives=warden), "H1") == "The encounter puts Warden on G1, not on H1."
    displaced = dungeon(0, enemy("G1"), objectives=warden)
    assert on_deploying(displaced, "I1") == "F1 is 1 hex from G1; I1 is 2 hexes from G1."
    assert (
        on_deploying(displaced, "H1")
        == "F1 and H1 tie (each is 1 hex from G1), so the players’ choice picks F1."
    )
    assert while_asked(displaced, "H1", "deploy").standing == "tied"


def test_the_order_answers_by_level_and_by_choice():
    scenario = encounter(
        adventurer("A1"), enemy("E1", level=5), enemy("G1", "bear", level=5), enemy("I1", "rat")
    )
    assert why_not_on(scenario, "rat", "order").text == "Wolf is level 5; Rat is level 1."
    assert (
        why_not_on(scenario, "bear", "order").text
        == "Wolf and Bear tie (each is level 5), so the players’ choice picks Wolf."
    )
    assert why_not_on(scenario, "wolf", "order", 2).text == "Wolf has had its turn."
    assert while_asked(scenario, "bear").text == "Bear is as good as Wolf: no test parts them."


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("D1", "D1 is the one that was picked."),
        ("E1", "D1 is 2 hexes short of B1; E1 is 3 hexes short of B1."),
        ("B1", "B1 is where Wolf is heading, but is a walk of 4 hexes; Wolf moves 2."),
        ("A1", "Hero is already on A1."),
        ("K1", "B1 is 4 steps away; K1 is 5 steps away."),
        ("J1", "Wolf would have no target on J1. Scout is 2 hexes from J1, and the range of Wolf is 1."),
        ("M1", "Nothing moves into the rock on M1."),
        ("N1", "Wolf has no route to N1: terrain, walls or units close every way."),
        ("thief", "Wolf cannot walk to any free hex that has Thief in range and sight."),
        ("ghost", "Ghost is hidden and cannot be targeted."),
    ],
)
def test_a_move_answers_for_every_kind_of_hex_and_foe(subject, answer):
    others = [
        adventurer("L1", "scout"),
        adventurer("O1", "thief"),
        adventurer("P1", "ghost", conditions=["hidden"]),
    ]
    scenario = encounter(adventurer("A1"), *others, enemy("F1"), rows=". . . . . . . . . . . . # . . .")
    assert why_not_on(scenario, subject, "move").text == answer


def test_a_foe_beyond_the_turns_own_search_is_measured_when_asked_about():
    scenario = encounter(adventurer("A1"), adventurer("T1", "scout"), enemy("C1"), rows=" ".join("." * 20))
    assert why_not_on(scenario, "scout", "move").text == (
        "The best hex for attacking Scout is S1. B1 is 1 step away; S1 is 16 steps away."
    )


def test_the_loser_of_a_tie_between_stops_is_told_so():
    scenario = encounter(adventurer("A1"), enemy("E3", move=1), rows=FIELD)
    assert play(scenario).only("move")["to"] == "D2"
    assert why_not_on(scenario, "D3", "move").text.endswith("so the players’ choice picks D2.")
    assert while_asked(scenario, "B1").standing == "tied"


def test_closing_in_answers_by_range():
    scenario = encounter(adventurer("A1"), adventurer("J1", "scout"), enemy("E1"), rows=". # . . . . . . # .")
    assert why_not_on(scenario, "scout", "move").text == (
        "Hero is 4 hexes away, with no way round; Scout is 5 hexes away, with no way round."
    )
    assert why_not_on(scenario, "H1", "move").text == "C1 is 2 hexes from Hero; H1 is 7 hexes from Hero."


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("hero", "Hero is a target of Wolf."),
        (
            "twin",
            "Hero and Twin tie (each has 3 health), so the players’ choice picks Hero. "
            "Wolf picks 1 target, the weakest first.",
        ),
        ("knight", "Hero has 3 health; Knight has 9 health. Wolf picks 1 target, the weakest first."),
        ("scout", "Scout is in range of C1, but out of sight: Yard does not touch Hall."),
        ("thief", "Thief is 5 hexes from Wolf, and the range of Wolf is 3."),
        ("E1", "Wolf stays on C1: it has a target where it stands."),
    ],
)
def test_an_attack_answers_by_range_sight_and_priority(subject, answer):
    party = [
        ("A1", "hero", 3),
        ("B1", "twin", 3),
        ("D1", "knight", 9),
        ("F1", "scout", 1),
        ("H1", "thief", 1),
    ]
    tiles = [{"id": "hall", "hexes": ["A1", "B1", "C1", "D1"]}, {"id": "yard", "hexes": ["F1"]}]
    scenario = encounter(
        *(adventurer(at, name, hp=hp) for at, name, hp in party), enemy("C1", range=3), tiles=tiles
    )
    assert why_not_on(scenario, subject, "attack").text == answer


def test_an_enemy_that_waits_says_why():
    scenario = encounter(
        adventurer("A1"), enemy("B1", conditions=["disarmed"]), enemy("E1", "rat", conditions=["rooted"])
    )
    assert why_not_on(scenario, "hero", "wait").text == "Wolf is disarmed and cannot attack."
    assert why_not_on(scenario, "D1", "wait", 2).text == "Rat stays on E1: Rat is rooted and cannot move."


def deployed(scenario, call="deploy"):
    return replace(scenario, position=play(scenario, call).position)


@pytest.mark.parametrize("seed", range(4))
def test_every_unit_and_hex_gets_an_answer(seed):
    invariants.every_unit_and_hex_gets_an_answer(random_encounter(seed), "deploy")
    invariants.every_unit_and_hex_gets_an_answer(deployed(random_encounter(seed)))


@pytest.mark.parametrize(
    ("name", "call"), [("the-salt-mine", "reveal:gallery"), ("the-bell-crypt", "deploy")]
)
def test_every_unit_and_hex_of_a_sample_gets_an_answer(name, call):
    invariants.every_unit_and_hex_gets_an_answer(samples()[name], call)
    invariants.every_unit_and_hex_gets_an_answer(deployed(samples()[name], call))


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
                    is_too_dear = (
                        explanation.text == f"Level {level} costs {level} EP; the pool has {left} left."
                    )
                    assert is_too_dear == (level > left), explanation
                    assert (explanation.standing == "picked") == (level == step.facts["level"]), explanation
                    checked += is_too_dear
                left -= step.facts["level"]
    assert checked > 50


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "why"),
    [
        (
            "lost-ep",
            "There is no third",
            "E3",
            "E3 is not a numbered hex, and the pool is being spent on those alone.",
        ),
        (
            "redraws",
            "Wolf",
            "Rat",
            "Rat is level 1. Level 5 comes before level 1: the pool buys the highest level that it can.",
        ),
        ("redraws", "Wolf", "Captain", "Captain has the type “outlaw”, and the type “beast” is required."),
        ("farthest-hex-first", "F1", "D2", "F1 is 3 hexes from the entry; D2 is 1 hex from the entry."),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, why):
    worked_out, mark = lesson(name)
    assert (worked_out, mark(wrong).is_right, mark(wrong).explanation.text) == (answer, False, why)
