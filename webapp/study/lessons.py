"""A lesson at a table: its question stands until someone guesses, and then the answer is played."""

from dataclasses import replace

from webapp.engine.history.game import Change
from webapp.engine.history.tree import Cursor
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.explaining import write_explanation
from webapp.study.grading import grade_guess, solve
from webapp.study.table_state import REAL, Grade, TableState


def standing_grade(state: TableState) -> Grade | None:
    """Undoing the guess takes its verdict back too."""
    verdict, history = state.saved.verdict, state.history
    is_played = verdict and history.leads_to(history.node(verdict.shown_at), state.saved.cursor.head)
    return verdict if is_played else None


def is_asking(state: TableState) -> bool:
    game = state.game
    is_playing = game.view.is_stepped or (game.is_under_way and game.view.id != 0)  # It may be set mid-turn.
    is_at_rest = game.cursor.view == game.cursor.tip and not is_playing
    return bool(
        game.position.lesson and state.saved.line == REAL and is_at_rest and not standing_grade(state)
    )


def with_guess(state: TableState, guess: str | None) -> TableState:
    """With None, the answer is just shown."""
    if not is_asking(state):
        raise Refusal("No lesson is waiting for a guess.")
    ruleset, position = state.game.ruleset, state.game.position
    result = grade_guess(ruleset, position, solve(ruleset, position), guess)
    change = state.game.play(result.solution.steps, result.solution.index + 1)
    verdict = Grade(
        state.game.cursor.head,
        change.cursor.head,
        result.is_right,
        result.text,
        write_explanation(result.explanation, position) if result.explanation else None,
    )
    played = state.after(change)
    return played.with_saved(replace(played.saved, verdict=verdict))


def asking_again(state: TableState) -> TableState:
    if (verdict := standing_grade(state)) is None:
        raise Refusal("No lesson has been answered.")
    real, start = state.switched_to(REAL), verdict.asked_at
    return real.after(Change(Cursor(start, start, start), redo=(real.saved.cursor,)))
