"""A house default is named where it decided something, and nowhere else."""

from dataclasses import replace

import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.rulesets.stepping import at_step
from tests.support import play, why_not_on

PASSAGE = "# # # # # / . . . . . / # # # # #"
PILLAR = {"p": {"name": "pillar", "enter": "none"}}
SCREENED = ". . . . . / . . # . . / . . . . ."


def house(played):
    """The house defaults on each kind of step that has any."""
    found = {}
    for step in played.steps:
        if ids := {rule["id"] for rule in step.get("rules", ()) if not rule["printed"]}:
            assert step["source"] == "house"
            found[step["kind"]] = ids
    return found


def hidden(at, name="bo"):
    return character(at, name, conditions=["hidden"])


@pytest.mark.parametrize(
    ("rule", "kinds", "decided", "undecided"),
    [
        (
            "neighbours",
            "focus hex move attack",
            dungeon(PASSAGE, monster("A2"), character("D2")),
            dungeon("# # # # # / . . . . . / . . . . .", monster("A2"), character("D2")),
        ),
        (
            "melee-sight",
            "wait hex",
            dungeon(SCREENED, monster("A2", move=0, range=9, ranged=False), character("E2")),
            dungeon(SCREENED, monster("A2", move=0, range=9), character("E2")),
        ),
        (
            "inside-cover",
            "hex attack",
            dungeon(". . . b", monster("A1", range=3), character("D1")),
            dungeon(". . . . b", monster("A1", range=3), character("D1")),
        ),
        (
            "solid-terrain",
            "wait",
            dungeon(". p .", monster("A1", range=2), character("C1"), terrain=PILLAR),
            dungeon(". . . p", monster("A1", range=2), character("C1"), terrain=PILLAR),
        ),
        (
            "staying-put",
            "focus hex",
            dungeon("o .", monster("A1"), character("B1")),
            dungeon("o . .", monster("A1"), character("C1")),
        ),
    ],
)
def test_a_default_labels_the_steps_that_it_decided_and_no_others(rule, kinds, decided, undecided):
    assert house(play(decided)) == {kind: {rule} for kind in kinds.split()}
    assert house(play(undecided)) == {}


@pytest.mark.parametrize(
    ("scenario", "rule", "kinds"),
    [
        (dungeon(field(6, 1), hidden("A1"), monster("B1"), character("E1")), "R31", "focus"),
        (dungeon(field(4, 1), monster("A1"), hidden("B1"), character("D1")), "R31", "wait"),
        (
            dungeon(field(4, 1), monster("A1", range=3, conditions=["disarmed"]), character("D1")),
            "R28",
            "focus",
        ),
        (dungeon(". .", monster("A1", conditions=["disarmed"]), character("B1")), "R28", "focus wait"),
        (dungeon(". .", monster("A1", targets=0), character("B1")), "R28", ""),
    ],
)
def test_a_condition_is_cited_as_a_printed_rule(scenario, rule, kinds):
    played = play(scenario)
    citing = [step["kind"] for step in played.steps if rule in [it["id"] for it in step.get("rules", ())]]
    assert (citing, house(played)) == (kinds.split(), {})


def test_the_suggested_damage_of_a_trap_is_a_default_and_the_tables_own_is_not():
    scenario = dungeon(". t .", monster("A1"), character("C1"))
    trap, attack = play(scenario).questions
    assert [[rule.id for rule in it.rationale.rules] for it in (trap, attack)] == [
        ["F15", "harm-damage"],
        ["F15"],
    ]
    assert house(play(scenario)) == {"harm": {"harm-damage"}}
    assert house(play(scenario, answers=[3])) == {}


@pytest.mark.parametrize(("row", "labels"), [("z z -", {"move": {"equal-hazards"}}), ("z o -", {})])
def test_board_order_picks_among_equal_hazards(row, labels):
    scenario = dungeon(f"- . - / {row} / o . o / o . o", monster("B1"), character("B4"))
    assert house(play(scenario, answers=[2])) == labels


@pytest.mark.parametrize(
    ("rows", "to", "is_house"),
    [(". t . / o o o", "B1", True), (". t . / o o o", "C1", True), (". t . / . . .", "C1", False)],
)
def test_moving_a_character_says_when_it_was_spared_harm(rows, to, is_house):
    played = play(dungeon(rows, character("A1")), f"move:anna:{to}")
    assert (played.at("anna"), house(played)) == (to, {"place": {"character-harm"}} if is_house else {})


@pytest.mark.parametrize(("correction", "kinds"), [("move:ogre:G1", "focus hex attack"), ("wound:bo:1", "")])
def test_a_monster_that_thinks_again_after_a_correction_says_so(correction, kinds):
    scenario = dungeon(field(8, 1), monster("D1"), character("A1"), character("H1", "bo"))
    played = play(
        replace(scenario, position=at_step(scenario, "move").game.position), correction, "enemy-turn"
    )
    assert played.targets
    assert house(played) == {kind: {"thinking-again"} for kind in kinds.split()}


@pytest.mark.parametrize(
    ("guards", "sources"),
    [
        ([{"number": 2}, {"number": 1}], "printed printed"),
        ([{"number": 1}, {"number": 1}], "house printed"),
        ([{"name": "Guard 3"}, {}], "house printed"),
        ([{"initiative": 10}, {"initiative": 30}], "house house"),
        ([{"initiative": 10}, {"initiative": 15}], "printed printed"),
    ],
)
def test_the_first_step_says_when_a_default_set_the_order(guards, sources):
    pair = [
        monster(at, f"guard-{at}") | {"name": "Guard"} | keys
        for at, keys in zip(("A1", "B1"), guards, strict=True)
    ]
    played = play(dungeon(field(3, 1), *pair, monster("C1", initiative=20)))
    assert [step["source"] for step in played.of("wait")] == [*sources.split(), "printed"]


@pytest.mark.parametrize(("change", "labels"), [("-4", {"card": {"card-floor"}}), ("-3", {})])
def test_a_card_that_would_go_below_0_says_so(change, labels):
    assert house(play(dungeon(".", monster("A1", move=3)), f"card:ogre:move:{change}")) == labels


def test_a_question_names_a_default_only_if_that_made_the_tie():
    def rules_of(rows):
        question = play(dungeon(rows, character("A2"), monster("C2"), character("E2", "bo"))).questions[0]
        return [rule.id for rule in question.rationale.rules if not rule.is_printed]

    assert (rules_of(PASSAGE), rules_of(field(5, 3))) == (["neighbours"], [])


@pytest.mark.parametrize(
    ("scenario", "subject", "rule"),
    [
        (dungeon(PASSAGE, monster("A2"), character("D2")), "C2", "neighbours"),
        (dungeon(PASSAGE, monster("A2"), character("D2")), "B2", "F5"),
        (dungeon(field(6, 1), hidden("A1"), monster("B1"), character("E1")), "bo", "R31"),
        (dungeon(SCREENED, monster("A2", range=9, ranged=False), character("E2")), "A2", "melee-sight"),
        (dungeon(SCREENED, monster("A2", range=9), character("E2")), "A2", "F6"),
    ],
)
def test_why_not_names_a_default_only_if_that_decided(scenario, subject, rule):
    assert why_not_on(scenario, subject, "hex").rule.id == rule
