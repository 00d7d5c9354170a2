from dataclasses import replace
from itertools import combinations

import pytest

from tests.rulesets.focus.dungeons import character, dungeon, dungeon_file, ending, field, monster
from tests.rulesets.stepping import at_step
from tests.support import MemoryGame, faults, play
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import details_of
from webapp.study.rerun import other_outcomes, why_not_at


def test_a_files_faults_name_their_keys():
    targets, area = faults(dungeon_file(". .", monster("A1", targets="many", area=["6"])))
    assert 'targets: should be a whole number from 0 to 9999, or "all"' in targets
    assert "digits from 0 to 5" in area


def test_an_activation_steps_through_the_focus_the_group_the_hex_and_the_move():
    units = monster("A1", range=2, area=["", "0"]), character("E1"), character("F1", "bo")
    played = play(dungeon(field(6, 1), *units))
    assert [step["kind"] for step in played.steps] == ["focus", "group", "hex", "move", "attack", "end"]
    badges = [mark["text"] for mark in played.only("focus")["marks"] if mark["kind"] == "badge"]
    assert badges == ["1", "2"]
    drawn = [(mark["kind"], mark["hexes"]) for mark in played.only("hex")["marks"]]
    assert ("area", ["E1", "F1"]) in drawn
    assert [hexes for kind, hexes in drawn if kind == "ray"] == [["C1", "E1"], ["C1", "F1"]]


def test_the_group_step_says_why_a_cheaper_hex_will_not_do():
    party = character("C3"), character("E3", "bo", initiative=90)
    played = play(dungeon(field(7, 5), monster("A3", move=5, range=2, targets=2, muddled=True), *party))
    step = played.only("group")
    assert played.only("focus")["text"].endswith("from where it stands.")
    assert step["reasons"][1].endswith("; A3 hits 1 target.")
    assert {it["lost_on"] for it in step["picks"][0]["runners_up"]} == {"most targets"}


def test_the_group_step_says_why_a_hex_that_hits_more_will_not_do():
    party = character("C1", initiative=10), character("D1", "bo", initiative=90)
    step = play(dungeon(field(6, 1), monster("A1", move=2, range=2, targets=2), *party)).only("group")
    assert step["reasons"][1].endswith("B1 is next to Anna, which gives disadvantage.")


def test_every_target_of_a_wide_attack_is_named():
    party = [character(f"{column}1", f"hero-{column.lower()}") for column in "CDEFGHIJ"]
    played = play(dungeon(field(10, 1), monster("A1", move=0, range=9, targets="all"), *party))
    for kind in ("group", "hex", "attack"):
        assert played.only(kind)["text"].count("Hero") == len(party)


def stepped_to(scenario, kind):
    return at_step(scenario, kind).game


def pressing(game, subject, label):
    """The call that a button in its panel makes, in the drawer or not."""
    widgets = details_of(game, subject)["unit"]["widgets"]
    widgets += [inner for widget in widgets for inner in widget.get("widgets", ())]
    (action,) = [it for widget in widgets for it in widget.get("actions", ()) if it["label"] == label]
    return ":".join([action["procedure"], *action["arguments"]])


def test_the_table_can_take_a_trap_off_and_put_one_back_under_a_figure_too():
    table = MemoryGame(dungeon(". t . .", monster("A1"), character("D1")))
    for subject, label, row in (
        ("hex:B1", "Open", "...."),
        ("hex:C1", "Trap", "..t."),
        ("anna", "Ice", "..ti"),
    ):
        assert table.run(pressing(table.game, subject, label)).position.board.rows == (row,)
    assert pressing(table.game, "hex:B1", "Add Ogre") == "add:ogre:B1"


@pytest.mark.parametrize(("call", "cause"), [("B1:open", "nothing can enter"), ("A1:tarp", "use open, trap")])
def test_bad_ground_is_refused(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(dungeon(". #"), f"ground:{call}")


def test_a_trap_that_is_taken_off_in_mid_move_does_no_harm():
    scenario = dungeon(". t . .", monster("A1"), character("D1"))
    moved = replace(scenario, position=stepped_to(scenario, "move").position)
    played = play(moved, "ground:B1:open", "enemy-turn")
    assert (played.position.by_id["ogre"].hp, played.targets) == (20, ["anna"])


def test_a_turn_that_was_stored_after_the_move_and_before_the_traps_damage_asks_for_it():
    plan = {"unit": "ogre", "stage": "moved", "focus": "anna", "start": "A1", "to": "C1", "harms": ["B1"]}
    turn = {"plan": plan | {"targets": ["anna"]}}
    played = play(dungeon(". t . .", monster("C1"), character("D1"), turn=turn), answers=[4, 1])
    assert [unit.hp for unit in played.position.units] == [16, 19]


def test_a_step_says_when_it_draws_only_some_of_its_lines_of_sight():
    party = [character(f"{column}{row}", f"hero-{column}{row}") for column in "CDEFG" for row in range(1, 6)]
    step = play(dungeon(field(7, 5), monster("A1", move=0, range=9, targets="all"), *party)).only("hex")
    assert sum(mark["kind"] == "ray" for mark in step["marks"]) == 24
    assert any("24 of its 25" in reason for reason in step["reasons"])


def test_the_chart_keeps_the_numbers_that_decided_after_the_move():
    scenario = dungeon(". t . . . .", monster("A1"), character("D1", initiative=30), character("F1", "bo"))
    for kind in ("focus", "attack"):
        chart = details_of(stepped_to(scenario, kind), "ogre")["trait"]["widgets"][0]
        assert (chart["rows"], chart["lit"]) == ([["Anna", "2!", "3", "30"], ["Bo", "–", "5", "0"]], 0)


def overruled(kind, *calls):
    scenario = dungeon(field(8, 1), monster("D1"), character("A1"), character("H1", "bo"))
    return play(replace(scenario, position=stepped_to(scenario, kind).position), *calls, "enemy-turn")


def test_it_finds_a_new_focus_if_its_focus_is_taken_away():
    played = overruled("hex", "remove:anna")
    assert (played.at("ogre"), played.targets) == ("G1", ["bo"])


def test_overruled_after_its_move_it_attacks_from_there_and_does_not_move_again():
    assert overruled("move", "move:ogre:G1").targets == ["bo"]
    played = overruled("move", "move:ogre:E1")
    assert (played.at("ogre"), played.targets) == ("E1", [])


def test_the_ruler_counts_round_walls_and_names_what_blocks_sight():
    scenario = dungeon(". . . / . # . / . r .", monster("A2"), character("C2"))
    position, geometry = scenario.position, scenario.ruleset.geometry
    ogre, anna = position.units
    assert geometry.distance(position, ogre.at, anna.at) == 3
    assert geometry.route(position, ogre, ogre.at, anna.at).cost == 3
    line = geometry.sight(position, ogre.at, anna.at)
    assert (line.blocked_by, [mark.tone for mark in line.marks]) == ("the wall on B2", ["blocker", "blocked"])


def test_a_character_may_cross_a_trap_that_a_monster_would_go_round():
    for mover, reaches in ((character, True), (monster, False)):
        scenario = dungeon(". t . / . . -", mover("A1", move=2))
        position = scenario.position
        assert (
            position.board.grid.parse("C1") in scenario.ruleset.geometry.reach(position, *position.units)
        ) == reaches


def test_a_table_lists_each_outcome_once_whichever_focus_led_to_it():
    game = stepped_to(
        dungeon(field(3, 1), monster("B1", targets=2), character("A1"), character("C1", "bo")), "hex"
    )
    assert len(list(other_outcomes(game.history, game.view))) == 1


def surrounded():
    around = (character(at, at.lower()) for at in ("B1", "C1", "A2", "C2", "B3", "C3"))
    return dungeon(field(3, 3), monster("B2", targets=4), *around)


def test_listing_outcomes_follows_each_set_of_tied_targets_and_not_each_order_of_them():
    scenario, runs = surrounded(), []
    found = every_outcome(
        scenario.ruleset, scenario.position, [Call("activate", ("ogre",))], lambda: runs.append(1)
    )
    assert [*map(ending, found)] == [
        f"B2 {' '.join(hit)}" for hit in combinations(["a2", "b1", "b3", "c1", "c2", "c3"], 4)
    ]
    assert len(runs) <= 1 + 6 * (1 + 10) + 15  # Its start, each focus and its sets, and each end.


def test_people_pick_tied_targets_one_at_a_time_and_each_pick_is_kept_in_the_position():
    scenario, kept = surrounded(), []
    runner = Runner(scenario.ruleset, answering(()))
    *_, pause = runner.run(scenario.position, Call("activate", ("ogre",)))
    for answer in ("c3", "b1", "c2", "a2"):
        *_, pause = runner.resume(pause.bookmark.answered(Reply(answer)))
        kept.append(" ".join(pause.position.turn.plan.targets))
    assert kept == ["", "b1 c3", "b1 c2 c3", "a2 b1 c2 c3"]


def test_a_stored_attack_can_be_questioned_after_the_move_that_sprang_a_trap():
    game = stepped_to(
        dungeon(". . . t . .", monster("C1"), character("F1"), character("A1", "bo", conditions=["hidden"])),
        "attack",
    )
    trap, hidden = (why_not_at(game.history, game.view, subject) for subject in ("D1", "bo"))
    assert (trap.rule.id, hidden.rule.id) == ("F5", "R31")
    assert "2 hexes from D1" in trap.text


def test_a_monster_that_has_not_moved_follows_a_character_corrected_at_the_damage_question():
    scenario = dungeon(". . . . .", monster("B1", move=3), character("A1"))
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(()))
    table.run("enemy-turn", runner)
    assert table.go("last").view.step["question"]["kind"] == "report"
    table.run("place:anna:D1", runner)
    assert [node.step["to"] for node in table.go("last").chapter if node.step["kind"] == "move"] == ["C1"]
