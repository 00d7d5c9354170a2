from tests.rulesets.labels import house_rules, rule_ids
from tests.rulesets.squads.battles import base, battle, hero, orc
from tests.support import play
from webapp.rulesets.squads.model import rules

FORT = base("C1", "cub", trait="charge")
TOWN = base("A1", name="town", side="player")
TWO_SQUADS = [{"id": "band", "trait": "charge"}, {"id": "rear", "trait": "charge"}]

STEPS = {
    "S10": (battle(hero("A1"), orc("C1"), trait="ambush"), "wake"),
    "S16": (battle(hero("A1"), orc("F1"), orc("H1", "mate")), "squad"),
    "S17": (battle(hero("A1"), orc("H1")), "move"),
    "S18": (battle(hero("A1"), orc("H1"), trait="ambush"), "sleep"),
    "S19": (battle(hero("A1"), orc("B1")), "attack"),
    "S20": (battle(orc("B1", captures=True), bases=[TOWN]), "capture"),
    "targets": (battle(hero("A1"), orc("H1"), trait="predator"), "sleep"),
    "advance": (battle(hero("A1"), orc("H1")), "check"),
    "kite": (battle(hero("A1"), orc("B1", range=3)), "move"),
    "keep-distance": (battle(hero("A1"), orc("L1"), trait="standoff"), "move"),
    "run": (battle(hero("A1"), orc("C1"), trait="flee"), "move"),
    "threat": (battle(hero("A1"), orc("C1"), trait="flee"), "move"),
    "healing": (battle(orc("C1", hp=1, max_hp=5), bases=[base("C1")]), "heal"),
    "rows": (battle(orc("C1")), "wait"),
    "spent-move": (battle(hero("A1"), orc("C1"), rows=". # ."), "wait"),
    "worn": (battle(hero("A1"), orc("F1", hp=2, max_hp=4), trait="withdraw", bases=[base("L1")]), "move"),
    "blockers": (battle(hero("C1"), orc("D1"), trait="raid", bases=[TOWN]), "check"),
    "waypoints": (battle(orc("A1"), trait="patrol", squad={"waypoints": ["L1"]}), "move"),
    "post": (battle(orc("A1", post="F1", awake=True), trait="guard"), "move"),
    "reserve-hex": (battle(hero("A1"), bases=[FORT], rows=". ~ . ."), "deploy"),
}
ANSWERS = [
    (
        "squad-order",
        battle(orc("F1"), orc("H1", "mate"), orc("L1", "late", squad="rear"), squads=TWO_SQUADS),
        "late",
        "squad",
    ),
    ("S16", battle(hero("A1"), orc("F1"), orc("H1", "mate")), "mate", "squad"),
    ("S16", battle(hero("A1"), bases=[FORT]), "D1", "deploy"),
    ("reserve-hex", battle(hero("A1"), bases=[FORT], walls=[["B1", "C1"]]), "B1", "deploy"),
    ("S12", battle(hero("A1"), bases=[FORT]), "F1", "deploy"),
    (
        "targets",
        battle(hero("A1"), hero("G1", "tank", defence=1), orc("H1"), trait="predator"),
        "tank",
        "sleep",
    ),
]


def test_only_the_rules_that_the_game_prints_are_labelled_printed():
    assert rule_ids(rules, is_printed=True) == {f"S{number}" for number in (*range(1, 10), *range(11, 16))}


def test_every_house_default_has_a_case_here():
    assert rule_ids(rules, is_printed=False) <= {*STEPS, *(case[0] for case in ANSWERS)}


def test_a_step_cites_no_default_that_had_no_part_in_it():
    assert house_rules(play(battle(hero("A1"), orc("H1"))).only("move")) == {"advance", "S17"}
    assert house_rules(play(battle(hero("A1"), bases=[FORT])).only("deploy")) == {"S16"}
