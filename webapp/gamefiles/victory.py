"""When a battle ends."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from webapp.engine import Flow, Result, Step, last_side_standing
from webapp.gamefiles.bases import has_reinforcement
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.model import Victory
from webapp.gamefiles.phrases import naming
from webapp.gamefiles.position import GamePosition
from webapp.words import count, listing

Ending = tuple[Literal["won", "lost"], str]
"""For the players, and why."""


def _holds(position: GamePosition, formula: str | None) -> bool:
    """A formula here is about the players' first unit."""
    game = game_of(position)
    if formula is None or not position.players:
        return False
    if formula not in (tested := position.victory_tests):
        actor = game.actor(position, position.players[0])
        tested[formula] = bool(actor.evaluate(game.vocabulary.test(formula).holds))
    return tested[formula]


def _in_words(position: GamePosition, formula: str | None) -> str:
    return naming(game_of(position).vocabulary.test(formula or "").clause, position.players[0].label)


def _endings(position: GamePosition, victory: Victory) -> Iterator[Ending]:
    named: list[Any] = [*position.everyone(), *position.bases] if victory.guard or victory.bosses else []
    sides, names = {it.id: it.side for it in named}, {it.id: it.label for it in (*position.fallen, *named)}
    if not position.players and not has_reinforcement(position, "player"):
        yield "lost", "they are wiped out"
    yield from (
        ("lost", f"{it.name} has fallen") for it in position.bases if it.hq and it.home == "player" != it.side
    )
    for guarded in victory.guard:
        if guarded and all(sides.get(key, "enemy") == "enemy" for key in guarded):
            yield "lost", f"they have lost {listing([names.get(key, key) for key in guarded])}"
    if _holds(position, victory.lost):
        yield "lost", _in_words(position, victory.lost)
    if not position.enemies and not has_reinforcement(position, "enemy"):
        yield "won", "the enemy is wiped out"
    yield from (("won", f"{names.get(key, key)} has fallen") for key in victory.bosses if key not in sides)
    headquarters = [it for it in position.bases if it.hq and it.home == "enemy"]
    if victory.take_hq and headquarters and all(it.side == "player" for it in headquarters):
        yield "won", f"they hold {listing([it.name for it in headquarters])}"
    if _holds(position, victory.won):
        yield "won", _in_words(position, victory.won)
    if victory.limit and position.round > victory.limit:
        yield "lost", f"they have had their {count(victory.limit, 'round')}"


def ending(position: GamePosition, is_round_over: bool = False) -> Ending | None:
    if position.goals is None or position.is_over:
        return None
    tested = replace(position, round=position.round + 1) if is_round_over else position
    return next(_endings(tested, position.goals), None)


def decided(position: GamePosition, is_round_over: bool = False) -> tuple[GamePosition, list[Step]]:
    """Ends the battle, and any turn with it, if it is decided."""
    if (found := ending(position, is_round_over)) is None or position.goals is None:
        return position, []
    result, why = found
    position = replace(
        position, victory=replace(position.goals, result=result), round=position.round + is_round_over
    )
    position = replace(position, turn=None, acted=(), round_begun=False)
    rules = game_of(position).actor.rules
    by = (rules.VICTORY, rules.VICTORY_TEST)
    return position, [
        Step("victory", f"The players have {result}: {why}.", position, None, {"result": result}, by)
    ]


def result(position: GamePosition) -> Result | None:
    """A game with no goals of its own is won by the last side standing."""
    found = ending(position)
    if position.victory and position.is_over:
        said = position.victory.result
        whys = (why for it, why in _endings(position, position.victory) if it == said)
        found = "won" if said == "won" else "lost", next(whys, "the battle is over")
    if found:
        return Result("player" if found[0] == "won" else "enemy", f"The players have {found[0]}: {found[1]}.")
    if position.goals or (not position.players and has_reinforcement(position, "player")):
        return None
    return last_side_standing(position, bool(position.enemies) or has_reinforcement(position, "enemy"))


def after_the_end(position: GamePosition) -> Flow[GamePosition]:
    """After a result, only corrections do anything."""
    position = replace(position, turn=None)
    yield Step(
        "note",
        f"The battle is over: the players have {position.victory and position.victory.result}.",
        position,
    )
    return position
