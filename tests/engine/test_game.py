import pytest

from tests import invariants
from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame
from webapp.engine.history.game import LookingBack
from webapp.engine.history.tree import WHOLE_EVERY
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner, answering

ASKS_ALL = Runner(RULESET, answering(()))
ROLLS_ITSELF = Runner(RULESET, answering(["chance"]))


def texts(game):
    return [node.step["text"] for node in game.chapter]


def kinds(game):
    return [node.step["question"]["kind"] if node.bookmark else node.step["kind"] for node in game.chapter]


def test_a_turn_shows_its_first_step_and_the_rest_are_provisional():
    game = MemoryGame(duel(rolls=[3, 1])).run("enemy-turn")
    assert game.view.step["text"] == "Orc rolls 3."
    assert game.head == game.view
    assert len(game.chapter) == 5


def test_previous_moves_the_view_and_leaves_the_real_game():
    table = MemoryGame(duel())
    table.run("enemy-turn")
    head = table.go("last").head
    game = table.go("previous")
    assert (game.head, game.view.id) == (head, head.parent)


def test_start_looks_at_the_game_as_it_was_set_up():
    table = MemoryGame(duel())
    for _ in range(2):
        table.run("enemy-turn")
        head = table.go("last").head
    game = table.go("start")
    assert (game.position, game.head) == (duel().position, head)


@pytest.mark.parametrize("to", ["next", "previous", 0, 2])
def test_there_is_no_stepping_off_either_end(to):
    with pytest.raises(Refusal):
        MemoryGame(duel()).go(to)


def test_provisional_steps_end_at_the_first_open_question():
    assert texts(MemoryGame(duel(rolls=[3])).run("enemy-turn", ROLLS_ITSELF)) == ["Orc rolls 3.", "Who?"]


def test_an_open_question_resumes_from_what_was_stored(snapshot):
    table = MemoryGame(duel())
    table.run("enemy-turn", ASKS_ALL)
    table.answer(5, ASKS_ALL)
    table.go("next")
    assert table.answer("bob", ASKS_ALL).view.step["question"]["suggestion"] == 5
    game = table.answer(2, ASKS_ALL)
    assert kinds(game) == ["chance", "roll", "choice", "report", "attack", "chance"]
    assert texts(game) == snapshot
    assert game.position.by_id["bob"].hp == 18


def test_pausing_changes_nothing():
    invariants.pausing_at_each_question_changes_nothing(duel(seed=3))


def test_overruling_carries_on_from_the_edit_and_keeps_the_dice_rolled(snapshot):
    table = MemoryGame(duel(rolls=[4, 2]))
    table.run("enemy-turn")
    game = table.run("place:ann:F1")
    assert game.view.step["kind"] == "place"
    assert kinds(game)[:4] == ["roll", "place", "attack", "roll"]
    assert [unit.hp for unit in table.go("last").position.players] == [20, 20 - 4 - 2]
    assert texts(game)[:4] == snapshot


def test_overruling_at_an_open_question_asks_afresh():
    table = MemoryGame(duel(rolls=[4]))
    table.run("enemy-turn", ROLLS_ITSELF)
    table.go("next")
    assert kinds(table.run("place:ann:F1", ROLLS_ITSELF)) == ["roll", "choice", "place", "report"]


def test_an_edit_from_an_earlier_view_must_be_confirmed_and_can_be_undone():
    table = MemoryGame(duel())
    table.run("enemy-turn")
    before = table.go("last").cursor
    table.go("first")
    with pytest.raises(LookingBack):
        table.run("place:ann:F1")
    assert table.run("place:ann:F1", correcting=True).position.by_id["ann"].hp == 20
    assert table.do(table.game.undo()).cursor == before


def test_undo_never_rerolls():
    table = MemoryGame(duel(seed=9))
    first = texts(table.run("enemy-turn"))
    assert table.do(table.game.undo()).position == duel(seed=9).position
    assert texts(table.run("enemy-turn")) == first


def test_a_turn_cannot_begin_inside_another():
    table = MemoryGame(duel())
    table.run("enemy-turn")
    with pytest.raises(Refusal, match="under way"):
        table.run("enemy-turn")


def test_rethinking_turns_a_provisional_roll_into_a_question():
    table = MemoryGame(duel(rolls=[4, 2]))
    table.run("enemy-turn")
    head = table.go("next").head
    game = table.do(table.game.rethink(ASKS_ALL))
    assert (game.head, texts(game)[2:]) == (head, ["Roll a die."])


def test_a_long_game_is_opened_without_reading_all_of_it():
    table = MemoryGame(duel())
    for number in range(3 * WHOLE_EVERY - 1):
        game = table.run(f"place:ann:{'EF'[number % 2]}1")
    assert game.position.hex_name(game.position.by_id["ann"].at) == "E1"
    assert game.history._fetch.cache_info().misses <= WHOLE_EVERY
