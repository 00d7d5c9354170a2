"""K9 and K10: what becomes of a newcomer once its ally has acted."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Criterion, Explainer, Explanation, Flow, Pick, Query, Step, marks, pick_best
from webapp.mechanics import Filter, first_failure, passing
from webapp.rulesets.skirmish.model import Fighter, Skirmish, Stack, rules
from webapp.rulesets.skirmish.movement import footing_filter, vacancy_filter
from webapp.rulesets.skirmish.ties import Choice, settle_hex
from webapp.words import hexes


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
    pick, filters = _back_along_its_path(game, stack)
    if not pick.candidates:
        pick, filters = _nearest_free(game, newcomer)
    text = f"{newcomer.label} is pushed back, and its path is full. To which hex?"
    choice = yield from settle_hex(
        game, pick, text, _explain_push(pair, Choice(pick), filters), [rules.PUSHING_BACK]
    )
    to = choice.winner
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
        rules=(rules.STACKING, rules.PUSHING_BACK),
        marks=(marks.line((ally.at, to), "sight"), marks.badge(to, "pushed back", "chosen")),
        explainers=(_explain_push(pair, choice, filters),),
    )
    return game


def _back_along_its_path(game: Skirmish, stack: Stack) -> tuple[Pick[int], Sequence[Filter[int]]]:
    back, label = stack.came_by[::-1], game.by_id[stack.newcomer].label
    on_path: Filter[int] = Filter(
        rules.STACKING,
        back.__contains__,
        lambda place: (
            f"{label} is pushed back the way that it came, and it did not come by {game.hex_name(place)}."
        ),
    )
    filters = (on_path, vacancy_filter(game, rules.PUSHING_BACK), footing_filter(game, rules.PUSHING_BACK))
    shortest: Criterion[int] = Criterion(
        "shortest push",
        rules.PUSHING_BACK,
        lambda place: back.index(place) + 1,
        lambda far: f"is {hexes(far)} back along {label}’s path",
    )
    return pick_best(passing(dict.fromkeys(back), filters), [shortest], game.hex_name), filters


def _nearest_free(game: Skirmish, newcomer: Fighter) -> tuple[Pick[int], Sequence[Filter[int]]]:
    """Water or a Dome is the last resort, on a board with no other room."""
    board, everywhere = game.board, range(game.board.grid.size)
    vacant, footing = vacancy_filter(game, rules.PUSHING_BACK), footing_filter(game, rules.PUSHING_BACK)
    filters = (vacant, footing)
    if not passing(everywhere, filters):
        filters = (vacant, replace(footing, admits=lambda place: board.terrain(place).enter != "none"))
    nearest: Criterion[int] = Criterion(
        "nearest",
        rules.PUSHING_BACK,
        lambda place: game.distance(newcomer.at, place),
        lambda far: f"is {hexes(far)} from {newcomer.label}",
    )
    return pick_best(passing(everywhere, filters), [nearest], game.hex_name), filters


def _explain_push(
    pair: tuple[Fighter, Fighter], choice: Choice[int], filters: Sequence[Filter[int]]
) -> Explainer:
    newcomer, ally = pair

    def explainer(query: Query) -> Explanation | None:
        if query.id == newcomer.id:
            text = f"{newcomer.label} is the newcomer, so it gives way when {ally.label} stays."
            return Explanation(text, rules.STACKING, standing="picked")
        if query.at == ally.at:
            why = ally.why_unable("skips-turn") or f"{ally.label} has acted without moving off"
            return Explanation(f"{why}, and two foes cannot stay on one hex.", rules.PUSHING_BACK)
        if query.at is None:
            return None
        return first_failure(query.at, filters) or choice.standing_of([query.at])

    return explainer
