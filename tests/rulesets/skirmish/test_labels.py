import pytest

from tests.rulesets.labels import house_rules, rule_ids
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish
from tests.support import play, why_not_on
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.turns.runner import Runner
from webapp.rulesets.skirmish.model import rules

OWN_STRIP = {"strip": [["attack", "special", "adventure"]] * 6}
OWNER = foe("L1", minions=[{"id": "pup"}])
SEEKER = foe("H1", goal="adventure")
CASTER = foe("C1", goal="special", special={"radius": 2})
IN_A_DOME = skirmish(foe("A1"), rows="D . . .")
WATCHING = skirmish(hero("B1"), foe("D1", goal="special", flying=True), rows=". D . . / . . . .")
AMBUSHING = skirmish(hero("A1"), foe("H1", range=3), adventures=[{"at": "D1"}])
STACKED = skirmish(hero("A1"), foe("D1"), foe("B1", "ally"))

STEPS = {
    "K5": (skirmish(hero("A1", hp=3), hero("E1", "tank"), foe("C1")), "move"),
    "K8": (skirmish(hero("A1"), OWNER, rows=". " * 10 + "~ ."), "goal"),
    "K10": (STACKED, "push-back"),
    "K12": (skirmish(hero("A1"), foe("D1", flying=True), rows=". . ~ ."), "move"),
    "K15": (skirmish(hero("A1"), foe("D1"), skirmish={"route": "best"}), "move"),
    "K18": (skirmish(hero("A1"), foe("B1")), "attack"),
    "attack-5": (skirmish(hero("A1"), foe("L1")), "move"),
    "adventure-3": (skirmish(SEEKER, adventures=[{"at": "A1"}]), "move"),
    "special-6": (skirmish(hero("A1"), SEEKER), "goal"),
    "way-out": (skirmish(hero("A1"), foe("F1"), dome_keys=[{"hexes": ["A1", "B1", "C1"]}]), "move"),
    "ambush-hex": (AMBUSHING, "move"),
    "payment-in-hand": (skirmish(SEEKER, adventures=[{"at": "A1"}, {"at": "G1", "pay": 1}]), "goal"),
    "best-adventure": (skirmish(SEEKER, adventures=[{"at": "G1"}]), "capture"),
    "which-dome": (WATCHING, "move"),
    "stray-melee": (
        skirmish(hero("A1"), foe("B1", range=2), foe("D1", "other", flying=True), rows=". . . . / . . . ."),
        "melee",
    ),
    "strip": (skirmish(foe("A1")), "luck"),
    "hex-ties": (IN_A_DOME, "move"),
    "radii": (skirmish(hero("A1"), CASTER, rows=". # ."), "special"),
    "no-option": (skirmish(foe("A1")), "wait"),
}
ANSWERS = [
    ("move-points", skirmish(hero("A1"), foe("D1")), "L1", "move"),
    ("move-points", skirmish(hero("A1"), foe("D1"), rows=". . . . ~"), "E1", "goal"),
    ("K16", skirmish(hero("A1"), foe("D1"), rows=". . . . D"), "E1", "goal"),
    ("ambush-hex", AMBUSHING, "F1", "goal"),
    ("hex-ties", IN_A_DOME, "C1", "goal"),
    ("strip", skirmish(foe("A1")), "foe", "luck"),
    ("K2", skirmish(foe("A1"), skirmish=OWN_STRIP), "foe", "luck"),
    ("K8", skirmish(hero("A1"), foe("L1"), foe("J1", "pup", owner="foe")), "pup", "goal"),
    ("K10", STACKED, "B1", "push-back"),
]


def test_only_the_rules_that_the_game_prints_are_labelled_printed():
    assert rule_ids(rules, is_printed=True) == {
        *(f"K{number}" for number in (1, 2, 3, 4, 6, 7, 9, 11, 13, 14, 16, 17, 19)),
        *(f"attack-{number}" for number in range(1, 5)),
        *(f"special-{number}" for number in range(1, 6)),
        *("valid-adventure", "adventure-1", "adventure-2"),
    }


def test_every_house_default_has_a_case_here():
    others = rule_ids(rules, is_printed=False) - {*STEPS, *(case[0] for case in ANSWERS)}
    assert others == {"spare-places", "one-at-a-time", "forks"}  # Each has its own test below.


@pytest.mark.parametrize(
    ("scenario", "kinds"),
    [
        (skirmish(hero("A1"), foe("D1"), skirmish=OWN_STRIP), ("luck", "goal", "move", "melee")),
        (skirmish(hero("A1"), CASTER), ("goal", "special")),
    ],
)
def test_a_step_that_no_default_decided_is_printed(scenario, kinds):
    assert [house_rules(step) for step in play(scenario).of(*kinds)] == [set()] * len(kinds)


def test_a_tie_between_heroes_is_house_even_with_no_criteria():
    scenario = skirmish(hero("A1"), hero("E1", "tank"), foe("C1"), skirmish={"targets": []})
    played = play(scenario)
    assert rules.TARGETS in played.questions[1].rationale.rules
    assert house_rules(played.only("move")) == {"K5"}


def test_evening_the_rows_and_activating_one_foe_are_house():
    scenario = skirmish(hero("A1"), foe("D1"), foe("B1", "ally"))
    assert house_rules(play(scenario, "balance-rows").only("balance")) == {"spare-places"}
    assert "one-at-a-time" in house_rules(play(scenario, "activate:foe").only("goal"))
    assert why_not_on(scenario, "B1", "goal", calls=["activate:foe"]).rule.id == "one-at-a-time"


@pytest.mark.parametrize(("via", "is_open"), [("B1", True), ("A2", False)])
def test_a_fork_that_the_players_leave_open_is_house(via, is_open):
    scenario = skirmish(foe("A1", goal="special"), loot=[{"at": "C2", "gold": 1}], rows=". . . . / . . . .")
    runner = Runner(
        scenario.ruleset,
        lambda asked: Reply(via if asked.topic == "route" and not asked.is_follow_up else None),
    )
    (move,) = (step for step in runner.run(scenario.position, Call("enemy-turn")) if step.kind == "move")
    assert (rules.FORKS in move.rules) == is_open
