"""A lesson at a table: its question stands until someone guesses, and then the answer is played."""

from dataclasses import replace

from webapp.engine.errors import Refusal
from webapp.engine.game import Change
from webapp.engine.history import Cursor
from webapp.engine.why_not import write_finding
from webapp.study.marking import mark_guess, solve
from webapp.study.sitting import REAL, Sitting, Verdict


def standing_verdict(sitting: Sitting) -> Verdict | None:
    """Undoing the guess takes its verdict back too."""
    verdict, history = sitting.state.verdict, sitting.history
    is_played = verdict and history.leads_to(history.node(verdict.shown_at), sitting.state.cursor.head)
    return verdict if is_played else None


def is_asking(sitting: Sitting) -> bool:
    game = sitting.game
    is_at_rest = game.cursor.view == game.cursor.tip and not game.is_under_way and not game.view.is_stepped
    return bool(
        game.position.lesson and sitting.state.line == REAL and is_at_rest and not standing_verdict(sitting)
    )


def with_guess(sitting: Sitting, guess: str | None) -> Sitting:
    """With None, the answer is just shown."""
    if not is_asking(sitting):
        raise Refusal("No lesson is waiting for a guess.")
    ruleset, position = sitting.history.ruleset, sitting.game.position
    result = mark_guess(ruleset, position, solve(ruleset, position, sitting.breathe), guess)
    change = sitting.game.play(result.solution.steps, result.solution.index + 1)
    verdict = Verdict(
        sitting.game.cursor.head,
        change.cursor.head,
        result.is_right,
        result.text,
        write_finding(result.finding, position) if result.finding else None,
    )
    played = sitting.after(change)
    return played.with_state(replace(played.state, verdict=verdict))


def asking_again(sitting: Sitting) -> Sitting:
    if (verdict := standing_verdict(sitting)) is None:
        raise Refusal("No lesson has been answered.")
    real, start = sitting.switched_to(REAL), verdict.asked_at
    return real.after(Change(Cursor(start, start, start), redo=(real.state.cursor,)))
