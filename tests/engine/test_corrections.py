import pytest

from tests.rulesets.squads.battles import battle, battle_file, hero, orc
from tests.support import MemoryGame, faults, load, play
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples


def test_an_added_unit_is_a_fresh_copy_with_its_own_id_and_number():
    scenario = battle(orc("A1", "wolf-1", hp=2, max_hp=6, conditions=["stunned"]), orc("B1", "wolf-2"))
    twin = play(scenario, "add:wolf-1:F1").position.units[-1]
    assert (twin.id, twin.label, twin.hp, twin.conditions, twin.post) == ("wolf-3", "Wolf 3", 6, (), twin.at)


@pytest.mark.parametrize("name", samples())
def test_in_every_sample_any_unit_can_be_corrected_and_the_result_saved(name):
    scenario = samples()[name]
    board = scenario.ruleset.visible_board(scenario.position)
    free = next(
        at for at in range(board.grid.size) if at not in scenario.position.by_hex and board.symbols[at] == "."
    )
    checked = 0
    for token in scenario.ruleset.display.tokens(scenario.position):
        unit, to = token.id, board.grid.name(free)
        for calls in (
            [f"add:{unit}:{to}"],
            [f"move:{unit}:{to}"],
            [f"mark:{unit}:rooted"],
            [f"remove:{unit}"],
        ):
            position = play(scenario, *calls).position
            assert load(write_position(position)).position == position != scenario.position
            checked += 1
    assert checked


def test_a_condition_is_put_on_and_taken_off_and_a_table_can_make_its_own(snapshot):
    scenario = battle(hero("A1"), orc("B1"))
    played = play(scenario, "mark-as:hero:Frozen:cannot-move", "mark:orc:Frozen", "unmark:hero:Frozen")
    assert [unit.move_now for unit in played.position.units] == [3, 0]
    assert played.steps[1]["text"] == snapshot


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("mark:orc:stuned", 'did you mean "stunned"'),
        ("mark-as:orc:wet:soggy", "cannot mean"),
        ("mark-as:orc: :reminder", "name is 1 to 80"),
        ("unmark:orc:stunned", "is not stunned"),
        ("add:orc:A1", "already on A1"),
        ("heal:orc:1", "full health"),
        ("wound:orc:x", "not a whole number"),
        ("activate:hero", "takes a turn"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(call, cause):
    with pytest.raises(Refusal, match=cause):
        play(battle(hero("A1"), orc("B1")), call)


def test_a_misspelt_condition_in_a_file_is_a_fault():
    assert 'did you mean "rooted"' in faults(battle_file(hero("A1", conditions=["roted"])))[0]


def test_stepping_can_stop_only_where_the_real_board_changes():
    table = MemoryGame(samples()["the-ford"])
    table.run("enemy-turn")
    assert [table.go("next-change").view.step["kind"] for _ in range(4)] == [
        "move",
        "attack",
        "counter",
        "move",
    ]


def test_everything_undone_can_be_redone_until_something_new_is_done():
    table = MemoryGame(battle(hero("A1"), orc("H1")))
    positions = [table.game.position, table.run("wound:hero:1").position]
    table.run("enemy-turn")
    positions.append(table.go("last").position)
    assert [table.do(table.game.undo()).position for _ in range(2)] == positions[1::-1]
    assert [table.do(table.game.redo()).position for _ in range(2)] == positions[1:]
    table.do(table.game.undo())
    with pytest.raises(Refusal, match="nothing to redo"):
        table.run("wound:hero:1").redo()


def test_the_next_battle_keeps_the_party_and_sets_the_enemies_up_again():
    scenario = battle(hero("A1"), hero("B1", "fallen"), orc("H1"), trait={"rows": [{"do": "advance"}]})
    (table := MemoryGame(scenario)).run("enemy-turn")
    table.go("last")
    for call in (
        "wound:hero:3",
        "mark:hero:hidden",
        "place:hero:K1",
        "add:hero:L1",
        "remove:fallen",
        "remove:orc",
    ):
        table.run(call)
    fresh = table.do(table.game.next_battle()).position
    assert [(unit.id, fresh.hex_name(unit.at), unit.hp, unit.conditions) for unit in fresh.units] == [
        ("hero", "A1", 17, ()),
        ("fallen", "B1", 20, ()),
        ("orc", "H1", 5, ()),
        ("hero-2", "C1", 20, ()),
    ]
    assert (fresh.traits, fresh.squads) == (scenario.position.traits, scenario.position.squads)


@pytest.mark.parametrize("ending", ["remove:other", "skip:other"])
def test_a_round_of_single_activations_ends_when_nobody_is_left_to_act(ending):
    played = play(battle(hero("A1"), orc("L1"), orc("F1", "other")), "activate:orc", ending, "enemy-turn")
    assert (played.units("move").count("orc"), played.position.round) == (2, 3)


def test_skipping_the_only_enemy_leaves_it_out_of_the_turn():
    assert play(battle(hero("A1"), orc("L1")), "skip:orc", "enemy-turn").of("move") == []


def test_a_table_started_from_a_file_saved_mid_turn_carries_on():
    table = MemoryGame(battle(hero("A1"), orc("H1"), orc("L1", "late"), turn={"done": ["orc"]}))
    assert [node.step["unit"] for node in table.run("enemy-turn").chapter if node.step["kind"] == "move"] == [
        "late"
    ]


def test_changing_the_automatic_answers_keeps_a_fall_that_is_due():
    table = MemoryGame(battle(hero("A1", hp=2), orc("B1")))
    table.run("enemy-turn")
    game = table.do(table.go("next").rethink(Runner(table.ruleset)))
    assert [node.step["kind"] for node in game.chapter] == ["check", "attack", "remove", "end"]


def test_the_next_battle_saves_as_it_is():
    table = MemoryGame(battle(hero("A1")))
    table.run("add:hero:B1")
    position = table.do(table.run("remove:hero").next_battle()).position
    assert load(write_position(position)).position == position
