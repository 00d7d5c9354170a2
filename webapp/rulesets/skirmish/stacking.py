"""K9 and K10: what becomes of a newcomer once its ally has acted."""

from dataclasses import replace

from webapp.engine import marks
from webapp.engine.picks import Criterion, narrow
from webapp.engine.steps import Flow, Step
from webapp.engine.words import hexes
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.model import Fighter, Skirmish, Stack
from webapp.rulesets.skirmish.movement import can_stand
from webapp.rulesets.skirmish.ties import Settling, settle_hex


def _sharing(game: Skirmish, stack: Stack) -> tuple[Fighter, Fighter] | None:
    newcomer, ally = game.by_id.get(stack.newcomer), game.by_id.get(stack.ally)
    return (newcomer, ally) if newcomer and ally and newcomer.at == ally.at else None


def is_decided(game: Skirmish, stack: Stack) -> bool:
    return stack.ally in game.progress.done or not _sharing(game, stack)


def resolve(game: Skirmish, stack: Stack) -> Flow[Skirmish]:
    game = game.with_progress(stacks=tuple(other for other in game.progress.stacks if other != stack))
    if not (pair := _sharing(game, stack)):
        return game
    newcomer, ally = pair
    free = (
        place
        for place in reversed(stack.came_by)
        if place not in game.by_hex and can_stand(game.board, place)
    )
    if (to := next(free, None)) is None:
        to = (yield from _nearest_free(game, newcomer)).winner
    is_entry = (to,) == stack.came_by[-1:]
    whence = "the hex that it entered from" if is_entry else "as the hex that it entered from is not free"
    claims = tuple(claim for claim in game.progress.claims if claim.unit != newcomer.id)
    game = game.with_unit(replace(newcomer, at=to)).with_progress(claims=claims)
    yield Step(
        "push-back",
        f"{ally.label} keeps its hex. {newcomer.label} is pushed back to {game.hex_name(to)}, {whence}.",
        game,
        newcomer.id,
        {"to": game.hex_name(to)},
        rules=(rules.STACKING,) if is_entry else (rules.STACKING, rules.PUSHING_BACK),
        marks=(marks.line((ally.at, to), "sight"), marks.badge(to, "pushed back", "chosen")),
    )
    return game


def _nearest_free(game: Skirmish, newcomer: Fighter) -> Settling[int]:
    """Water or a Dome is the last resort, on a board with no other room."""
    board = game.board
    empty = [
        place
        for place in range(board.grid.size)
        if place not in game.by_hex and board.terrain(place).enter != "none"
    ]
    nearest: Criterion[int] = Criterion(
        "nearest",
        rules.PUSHING_BACK,
        lambda place: game.distance(newcomer.at, place),
        lambda far: f"is {hexes(far)} away",
    )
    pick = narrow([place for place in empty if can_stand(board, place)] or empty, [nearest], game.hex_name)
    return settle_hex(game, pick, f"{newcomer.label} is pushed back, and its path is full. To which hex?")
