"""Where Frosthaven and Jaws of the Lion differ from the first edition."""

import pytest

from tests.rulesets.focus.dungeons import character, dungeon, ending, field, in_edition, monster, outcomes
from tests.support import play, why_not_on
from webapp.rulesets.focus.deciding import other_editions
from webapp.rulesets.focus.model import EDITIONS

ROUGH_LANDING = dungeon(". . r .", monster("A1", move=2, jumping=True), character("D1"))
NEAR_AND_QUICK = dungeon(
    field(4, 1),
    monster("A1", move=0, range=3),
    character("C1", initiative=50),
    character("D1", "bo", initiative=10),
)
THREE_IN_RANGE = dungeon(
    field(5, 1),
    monster("A1", move=0, range=4, targets=2),
    character("C1", initiative=10),
    character("D1", "bo", initiative=50),
    character("E1", "cy", initiative=20),
)
STEP_BACK_OR_HIT_TWO = dungeon(
    field(4, 1),
    monster("B1", move=1, range=2, targets=2),
    character("C1"),
    character("D1", "bo", initiative=9),
)


def by_edition(scenario):
    """The endings in the first edition, in Frosthaven and in Jaws of the Lion."""
    return [", ".join(sorted({*map(ending, outcomes(in_edition(scenario, key)))})) for key in EDITIONS]


def citing(rule, scenario, edition):
    """The kinds of step that cite it."""
    steps = play(in_edition(scenario, edition), "activate:ogre").steps
    return [step["kind"] for step in steps if rule in [it["id"] for it in step.get("rules", ())]]


def answer(scenario, subject, kind, edition="first"):
    return why_not_on(in_edition(scenario, edition), subject, kind, calls=["activate:ogre"])


def test_a_file_names_its_edition_and_is_otherwise_of_the_first():
    assert dungeon(".").position.edition.name == "Gloomhaven (first edition)"
    scenario = dungeon(".", options={"edition": "jaws"})
    shown = [(it.title, it.note) for it in scenario.ruleset.display.panels(scenario.position)]
    assert ("Edition", "Jaws of the Lion") in shown


def test_e1_sight_needs_no_corner():
    scenario = dungeon("# # # # # / . . . . . / # # # # #", monster("A2", move=0, range=3), character("D2"))
    assert by_edition(scenario) == ["A2", "A2 anna", "A2 anna"]
    assert citing("E1", scenario, "jaws") == ["focus", "hex", "attack"]
    assert citing("E1", NEAR_AND_QUICK, "jaws") == []


@pytest.mark.parametrize(("targets", "kinds"), [(1, []), (2, ["group", "hex", "attack"])])
def test_e1_is_cited_only_for_a_line_that_the_step_rests_on(targets, kinds):
    party = character("A2"), character("E2", "bo", initiative=90)
    ogre = monster("B2", move=0, range=3, targets=targets)
    scenario = dungeon("# # # # # / . . . . . / # # # # #", ogre, *party)
    assert by_edition(scenario)[::2] == ["B2 anna", "B2 anna" + " bo" * (targets > 1)]
    assert citing("E1", scenario, "jaws") == kinds


def test_e1_is_cited_for_a_move_to_a_hex_that_needs_it():
    scenario = dungeon("# # # # # / . . . . . / # # # # #", monster("A2", range=3), character("E2"))
    assert citing("E1", scenario, "jaws") == ["focus", "hex", "move", "attack"]


def test_e1_neighbours_in_a_passage_need_no_house_default():
    scenario = dungeon("# # # / . . . / # # #", monster("A2"), character("B2"))
    assert citing("neighbours", scenario, "first") != citing("neighbours", scenario, "frosthaven") == []


def test_e1_an_answer_names_what_blocks_every_line():
    scenario = dungeon(". . . . . / . . # . . / . . . . .", monster("A2", range=9), character("E2"))
    found = answer(scenario, "A2", "hex", "frosthaven")
    assert (found.rule.id, found.text.partition(": ")[2]) == (
        "E1",
        "no line between the two hexes clears the wall on C2.",
    )


def test_e2_a_jump_lands_on_difficult_ground_for_no_more():
    assert by_edition(ROUGH_LANDING) == ["B1", "C1 anna", "C1 anna"]
    assert citing("E2", ROUGH_LANDING, "frosthaven") == ["move"]
    assert citing("E2", dungeon(". r . .", monster("A1", jumping=True), character("D1")), "jaws") == []


def test_e3_the_focus_goes_by_initiative_and_not_proximity():
    assert by_edition(NEAR_AND_QUICK) == ["A1 anna", "A1 anna", "A1 bo"]
    assert (citing("E3", NEAR_AND_QUICK, "jaws"), citing("F8", NEAR_AND_QUICK, "jaws")) == (["focus"], [])


def test_e4_further_targets_rank_by_initiative():
    assert by_edition(THREE_IN_RANGE) == ["A1 anna bo", "A1 anna bo, A1 anna cy", "A1 anna cy"]
    assert citing("E4", THREE_IN_RANGE, "jaws") == ["group"]
    assert answer(THREE_IN_RANGE, "bo", "group", "jaws").rule.id == "E4"


@pytest.mark.parametrize(("move", "rule", "other"), [(3, "E6", "E7"), (2, "E7", "E6")])
def test_e5_the_route_to_the_focus_settles_which_rule_picks_the_hex(move, rule, other):
    scenario = dungeon(field(5, 1), monster("A1", move=move), character("E1"))
    assert [citing(it, scenario, "frosthaven") for it in ("E5", rule, other, "F12")] == [
        ["hex"],
        ["hex"],
        [],
        [],
    ]


def test_e6_most_targets_comes_before_disadvantage():
    assert by_edition(STEP_BACK_OR_HIT_TWO) == ["A1 anna", "B1 anna bo", "A1 anna"]


def test_e7_out_of_reach_it_heads_for_its_focus_alone():
    party = character("E2"), character("G2", "bo")
    scenario = dungeon(field(7, 3), monster("A2", move=1, targets=2), *party)
    goals = [play(in_edition(scenario, key), "activate:ogre").only("hex")["at"] for key in EDITIONS]
    assert goals == ["F2", "D2", "F2"]


@pytest.mark.parametrize(
    ("rows", "goal", "kinds"), [(". . o . . . .", "G1", ["hex"]), (field(7, 1), "C1", [])]
)
def test_that_a_distant_hex_shuns_disadvantage_is_a_house_default_where_it_decides(rows, goal, kinds):
    scenario = dungeon(rows, monster("A1", move=1, range=2, jumping=True), character("E1"))
    assert play(in_edition(scenario, "frosthaven")).only("hex")["at"] == goal
    assert citing("distant-disadvantage", scenario, "frosthaven") == kinds


def test_in_frosthaven_a_teleport_crosses_a_thin_wall():
    scenario = dungeon(field(3, 1), monster("A1", teleporting=True), character("C1"), walls=[["A1", "B1"]])
    assert by_edition(scenario) == ["A1", "B1 anna", "A1"]
    assert "move" in citing("free-teleport", scenario, "frosthaven")


@pytest.mark.parametrize(("move", "end"), [(2, "C1 anna"), (1, "A1")])
def test_in_frosthaven_a_monster_passes_a_hidden_character_but_cannot_stop_there(move, end):
    hidden = character("B1", "bo", conditions=["hidden"])
    scenario = dungeon(field(4, 1), monster("A1", move=move), hidden, character("D1"))
    assert by_edition(scenario) == ["A1", end, "A1"]
    assert "focus" in citing("passing-hidden", scenario, "frosthaven")


def test_in_frosthaven_a_tie_for_focus_asks_about_the_second_card():
    scenario = dungeon(field(3, 1), monster("B1"), character("A1"), character("C1", "bo"))
    asked = [play(in_edition(scenario, key)).questions[0].text for key in EDITIONS]
    assert [("second card" in it, "proximity" in it) for it in asked] == [
        (False, True),
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("scenario", "edition", "subject", "kind", "note"),
    [
        (
            NEAR_AND_QUICK,
            "first",
            "bo",
            "focus",
            "In Jaws of the Lion, Ogre would focus on Bo, and attack Bo from A1.",
        ),
        (
            ROUGH_LANDING,
            "first",
            "C1",
            "move",
            "In Frosthaven and Jaws of the Lion, Ogre would attack Anna from C1.",
        ),
        (
            ROUGH_LANDING,
            "jaws",
            "B1",
            "move",
            "In Gloomhaven (first edition), Ogre would end its move on B1.",
        ),
        (STEP_BACK_OR_HIT_TWO, "first", "B1", "hex", "In Frosthaven, Ogre would attack Anna and Bo from B1."),
        (
            dungeon(
                "# # # # # / . . . . . / # # # # #", monster("C2", range=3, muddled=True), character("D2")
            ),
            "first",
            "A2",
            "hex",
            "In Frosthaven and Jaws of the Lion, Ogre could hit Anna from A2, but would decide the same.",
        ),
    ],
)
def test_why_not_says_what_another_edition_would_do(scenario, edition, subject, kind, note):
    text = answer(scenario, subject, kind, edition).text
    assert text[text.index(" In ") + 1 :] == note


def test_why_not_names_no_edition_on_a_step_that_all_decide_alike():
    assert " In " not in answer(STEP_BACK_OR_HIT_TWO, "bo", "focus").text


def test_no_other_edition_is_tried_until_someone_asks(monkeypatch):
    tried = []
    monkeypatch.setattr(other_editions, "_elsewhere", lambda actor: tried.append(actor) or [])
    assert (play(NEAR_AND_QUICK).targets, tried) == (["anna"], [])
    answer(NEAR_AND_QUICK, "bo", "focus")
    assert len(tried) == 1
