"""K9 and K10: what becomes of a newcomer once its ally has acted."""

from dataclasses import replace

from webapp.engine import Criterion, Explanation, Flow, Query, Step, marks
from webapp.mechanics import Filter, Selection, criteria, filters, passing, select_hex
from webapp.rulesets.skirmish.actor import footing
from webapp.rulesets.skirmish.model import Figure, Skirmish, Stack, rules
from webapp.rulesets.skirmish.options import settle
from webapp.words import hexes


def _sharing(game: Skirmish, stack: Stack) -> tuple[Figure, Figure] | None:
    newcomer, ally = game.by_id.get(stack.newcomer), game.by_id.get(stack.ally)
    return (newcomer, ally) if newcomer and ally and newcomer.at == ally.at else None


def is_decided(game: Skirmish, stack: Stack) -> bool:
    return stack.ally in game.progress.done or not _sharing(game, stack)


def resolve(game: Skirmish, stack: Stack) -> Flow[Skirmish]:
    game = game.with_progress(stacks=tuple(other for other in game.progress.stacks if other != stack))
    if not (pair := _sharing(game, stack)):
        return game
    newcomer, ally = pair
    free = _back_along_its_path(game, stack) or _nearest_free(game, newcomer)

    def explainer(query: Query) -> Explanation | None:
        if query.id == newcomer.id:
            text = f"{newcomer.label} is the newcomer, so it gives way when {ally.label} stays."
            return Explanation(text, rules.STACKING, standing="picked")
        if query.at == ally.at:
            why = ally.why_unable("skips-turn") or f"{ally.label} has acted without moving off"
            return Explanation(f"{why}, and two foes cannot stay on one hex.", rules.PUSHING_BACK)
        return free(replace(query, id=None))

    text = f"{newcomer.label} is pushed back, and its path is full. To which hex?"
    free = yield from settle(free, text, [rules.PUSHING_BACK], explainer)
    to = free.winner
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
        explainers=(explainer,),
    )
    return game


def _back_along_its_path(game: Skirmish, stack: Stack) -> Selection[int]:
    back, label, rule = stack.came_by[::-1], game.by_id[stack.newcomer].label, rules.PUSHING_BACK
    on_path: Filter[int] = Filter(
        rules.STACKING,
        back.__contains__,
        lambda at: (
            f"{label} is pushed back the way that it came, and it did not come by {game.hex_name(at)}."
        ),
    )
    shortest: Criterion[int] = criteria.least(
        "shortest push", rule, back.index, lambda index: f"is {hexes(index + 1)} back along {label}’s path"
    )
    return select_hex(game, set(back), [on_path, filters.vacant(game, rule), footing(game, rule)], [shortest])


def _nearest_free(game: Skirmish, newcomer: Figure) -> Selection[int]:
    """Water or a Dome is the last resort, on a board with no other room."""
    everywhere, rule = range(game.board.grid.size), rules.PUSHING_BACK
    vacant, firm = filters.vacant(game, rule), footing(game, rule)
    if not passing(everywhere, [vacant, firm]):
        firm = replace(firm, admits=lambda at: game.board.terrain(at).enter != "none")
    return select_hex(
        game, everywhere, [vacant, firm], [criteria.nearest(game, newcomer.at, rule, newcomer.label)]
    )
