"""Why a hero, an adventure, loot or a hex was never a candidate."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from webapp.engine import Explainer, Explanation, Query, Rule, centre_to_centre, marks
from webapp.mechanics import Filter, first_failure, passing
from webapp.rulesets.skirmish.model import Adventure, Fighter, Loot, Skirmish, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.words import capitalised, hexes, move_points

T = TypeVar("T", Fighter, Adventure, Loot)


def explain_by_filters(game: Skirmish, things: Iterable[T], filters: Sequence[Filter[T]]) -> Explainer:
    """It is silent on other things, and on those that pass."""

    def explainer(query: Query) -> Explanation | None:
        thing = next((one for one in things if game.id_of(one) == query.id), None)
        return first_failure(thing, filters) if thing else None

    return explainer


def screen(game: Skirmish, things: Sequence[T], *filters: Filter[T]) -> tuple[list[T], Explainer]:
    """Those that pass the gates, and the judge of those that do not."""
    return passing(things, filters), explain_by_filters(game, things, filters)


def screen_heroes(game: Skirmish, *filters: Filter[Fighter]) -> tuple[list[Fighter], Explainer]:
    """Among the valid targets."""
    return passing(game.valid_targets, filters), explain_by_filters(
        game, game.players, (*game.target_filters(), *filters)
    )


def or_else(
    explainer: Explainer, passed: Sequence[Fighter], says: Callable[[Fighter], str], rule: Rule
) -> Explainer:
    """For an option that counts units and picks none of them."""

    def counted(query: Query) -> Explanation | None:
        unit = next((one for one in passed if one.id == query.id), None)
        return Explanation(says(unit), rule, standing="unconcerned") if unit else explainer(query)

    return counted


def why_out_of_reach(mover: Mover, at: int) -> Explanation | None:
    unit, name = mover.unit, mover.game.hex_name(at)
    if at in mover.stops:
        return None
    if at == unit.at:
        return Explanation(f"{name} is a Dome, and {unit.label} has to leave it.", rules.DOMES)
    if closed := first_failure(at, mover.end_filters):
        holder = mover.game.by_hex.get(at)
        if holder and holder.id in mover.game.progress.absent and holder.id not in mover.game.acted:
            return Explanation(f"{holder.label} is on {name}, and sits this turn out.", rules.ONE_AT_A_TIME)
        return replace(closed, rule=rules.DOMES) if mover.game.is_dome(at) else closed
    if why := unit.why_unable("cannot-move"):
        return Explanation(f"{why}.", rules.MOVE_POINTS)
    if at not in mover.any_distance.spent:
        return Explanation(f"{unit.label} has no route to {name}: {_what_closes(unit)}.", rules.MOVE_POINTS)
    route = mover.any_distance.route(at)
    text = f"{name} is {_beyond_its_move(mover, at)}."
    return Explanation(text, rules.MOVE_POINTS, (marks.path(route, unit, "alternative"),))


def _what_closes(unit: Fighter) -> str:
    return f"{'terrain or walls' if unit.flying else 'terrain, walls or heroes'} close every way"


def _beyond_its_move(mover: Mover, at: int) -> str:
    unit, cost = mover.unit, mover.any_distance.spent[at]
    return f"{move_points(cost)} away{', even by air' if unit.flying else ''}; {unit.label} has {unit.move}"


def reach_filter(mover: Mover, label: Callable[[T], str]) -> Filter[T]:
    """For what a foe has to move onto."""

    def says(thing: T) -> str:
        explanation = why_out_of_reach(mover, thing.at)
        assert explanation is not None
        return f"{capitalised(label(thing))} is out of reach. {explanation.text}"

    return Filter(rules.MOVE_POINTS, lambda thing: thing.at in mover.stops, says)


def can_get_beside(mover: Mover, rule: Rule) -> Filter[Fighter]:
    links = mover.game.board.links
    return Filter(
        rule,
        lambda hero: any(place in mover.stops for place in links[hero.at]),
        lambda hero: " ".join([*_why_taken(mover, hero), _why_far(mover, hero)]),
    )


def _why_taken(mover: Mover, hero: Fighter) -> list[str]:
    """The nearest hex beside the hero is the one that players look at, so an ally on it is named."""
    if mover.unit.why_unable("cannot-move"):
        return []
    game, costs = mover.game, mover.any_distance.spent
    beside = (at for at in game.board.links[hero.at] if at in costs)
    nearest = min(beside, key=costs.__getitem__, default=None)
    is_held = any(ally.at == nearest and ally.id != mover.unit.id for ally in game.enemies)
    explanation = first_failure(nearest, mover.end_filters) if nearest is not None and is_held else None
    return [explanation.text] if explanation else []


def _why_far(mover: Mover, hero: Fighter) -> str:
    game, unit = mover.game, mover.unit
    if why := unit.why_unable("cannot-move"):
        return f"{why}, so it cannot get next to {hero.label}."
    if not (free := passing(game.board.links[hero.at], mover.end_filters)):
        return f"No hex next to {hero.label} is free for {unit.label} to stand on."
    costs = mover.any_distance.spent
    if not (connected := [place for place in free if place in costs]):
        return f"{unit.label} has no route to a free hex next to {hero.label}: {_what_closes(unit)}."
    nearest = min(connected, key=costs.__getitem__)
    where = f"The nearest free hex next to {hero.label}"
    return f"{where}, {game.hex_name(nearest)}, is {_beyond_its_move(mover, nearest)}."


def beside_filter(game: Skirmish, rule: Rule, centre: int, label: str) -> Filter[int]:
    return Filter(
        rule,
        lambda place: game.board.is_adjacent(centre, place),
        lambda place: why_not_beside(game, place, game.hex_name(place), centre, label),
    )


def why_not_beside(game: Skirmish, one: int, one_label: str, other: int, other_label: str) -> str:
    if one == other:
        return f"{other_label} is already on {one_label}."
    if game.board.has_wall(one, other):
        return f"A thin wall stands between {one_label} and {other_label}."
    return f"{one_label} is {hexes(game.distance(one, other))} from {other_label}, not next to it."


def why_not_covered(mover: Mover, start: int, end: int, label: str) -> str:
    game, unit = mover.game, mover.unit
    origin, far = unit.label if start == unit.at else game.hex_name(start), game.distance(start, end)
    if not unit.range.holds(far):
        return (
            f"{capitalised(label)} is {hexes(far)} from {origin}, and {unit.label}’s range is {unit.range}."
        )
    blocker = centre_to_centre(game, start, end).blocked_by
    return f"The line of sight from {origin} to {label} is blocked by {blocker}."
