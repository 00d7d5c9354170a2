"""The five options of the Attack goal."""

from collections.abc import Callable
from functools import cache, partial

from webapp.engine import Criterion, Explainer, Flow, Unfit
from webapp.hexes.graphs import connected
from webapp.hexes.ground import ground_for
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, Selection, criteria, filters, select_piece
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.ambush import ambush
from webapp.rulesets.skirmish.melee import hit
from webapp.rulesets.skirmish.model import TARGETABLE, Figure, Skirmish, rules
from webapp.rulesets.skirmish.options import (
    Attempt,
    Destination,
    MovePlan,
    OptionTable,
    StandingPlan,
    gap_in_words,
    gap_to,
    possible,
    select_hero,
    target_criteria,
    toward,
)
from webapp.words import count


def shoot(actor: SkirmishActor) -> Attempt:
    game, foe = actor.position, actor.unit
    if why := actor.why_no_shot():
        return Unfit(why)
    in_its_sights: Filter[Figure] = Filter(
        rules.SHOOT,
        lambda hero: actor.can_hit(foe.at, hero.at),
        lambda hero: actor.why_cannot_hit(foe.at, hero.at, hero.label),
    )
    if not (heroes := select_hero(game, in_its_sights, near=(foe.at, foe.range.most))):
        return Weighed(f"No hero is in sight within range {foe.range}", (heroes,))

    def fire(chosen: Selection[Figure], explainer: Explainer) -> Flow[Skirmish]:
        noted = game.with_progress(shot=(*game.progress.shot, foe.id))
        return hit(noted, foe, chosen, "shoots", (rules.SHOOT,), explainer)

    return possible(
        StandingPlan((rules.SHOOT,), heroes, fire, f"These heroes tie. Whom does {foe.label} shoot?")
    )


def engage(actor: SkirmishActor) -> Attempt:
    game, foe, rule = actor.position, actor.unit, rules.ENGAGE
    if not (heroes := select_hero(game, actor.can_get_beside(rule))):
        note = foe.why_unable("cannot-move") or f"Its move of {foe.move} gets it next to no hero"
        return Weighed(note, (heroes,))
    fewest: Criterion[int] = criteria.least(
        "fewest adjacent heroes",
        rule,
        lambda at: len(game.heroes_beside(at)),
        lambda many: f"is next to {count(many, 'hero', 'heroes')}",
    )

    def next_to(hero: Figure) -> Destination:
        purpose = f"to engage {hero.label}"
        return Destination(
            [filters.beside(game, hero, rule)], purpose, [fewest], cheapest_by=rule, tied_by=rule
        )

    return possible(MovePlan((rule,), heroes, next_to, "engage"))


def _key_of(game: Skirmish, hero: Figure) -> tuple[int, ...]:
    return next((key.hexes for key in game.dome_keys if hero.at in key.hexes), ())


def _seals(actor: SkirmishActor, hero: Figure) -> Callable[[int], bool]:
    """Whether the foe, on some hex, would leave the hero no way out of its Dome key."""
    board, key = actor.position.board, set(_key_of(actor.position, hero))
    others = {foe.at for foe in actor.position.enemies if foe.id != actor.unit.id}
    costs = ground_for(board, False, NO_ROUTE).costs

    def seals(stop: int) -> bool:
        def onward(at: int) -> list[int]:
            around = board.links[at] if at in key else ()
            return [near for near in around if costs[near] and near != stop and near not in others]

        return key.issuperset(connected(hero.at, onward))

    return cache(seals)


def shut_in(actor: SkirmishActor) -> Attempt:
    game, foe, rule = actor.position, actor.unit, rules.WAY_OUT
    seals = cache(lambda hero_id: _seals(actor, game.by_id[hero_id]))
    heroes = select_hero(
        game,
        Filter(rule, partial(_key_of, game), lambda hero: f"{hero.label} is in no Dome key."),
        Filter(
            rule,
            lambda hero: not seals(hero.id)(foe.at),
            lambda hero: f"{hero.label} already has no way out of its Dome key.",
        ),
        Filter(
            rule,
            lambda hero: any(map(seals(hero.id), actor.stops)),
            lambda hero: f"Wherever {foe.label} moves, {hero.label} still has a way out of its Dome key.",
        ),
    )
    if not heroes:
        is_any_inside = any(_key_of(game, hero) for hero in game.valid_targets)
        return Weighed("It can shut no hero in" if is_any_inside else "No hero is in a Dome key", (heroes,))

    def sealing(hero: Figure) -> Destination:
        def says(at: int) -> str:
            return f"With {foe.label} on {game.hex_name(at)}, {hero.label} still has a way out."

        closest = criteria.nearest(game, hero.at, rule, hero.label)
        return Destination([Filter(rule, seals(hero.id), says)], f"to shut {hero.label} in", [closest])

    return possible(MovePlan((rules.SHUT_IN, rule), heroes, sealing))


def go_toward(actor: SkirmishActor) -> Attempt:
    """K7: a minion goes for the nearest hero, even one in a Dome."""
    game = actor.position
    if actor.unit.is_minion:
        nearest: Criterion[Figure] = criteria.least(
            "nearest in move points",
            rules.MINIONS,
            lambda hero: gap_to(actor, hero)(actor.unit.at),
            lambda gap: f"is {gap_in_words(gap)} away{', with no route' * gap[0]}",
        )
        heroes = select_piece(game.heroes, [TARGETABLE], [nearest, *target_criteria(game)])
    else:
        heroes = select_hero(game)
    if not heroes:
        is_hiding = any(hero.is_targetable for hero in game.players)
        return Weighed("Every hero is in a Dome" if is_hiding else "There is no hero to target", (heroes,))
    return possible(MovePlan((rules.GO_TOWARD,), heroes, partial(toward, actor)))


OPTIONS: OptionTable = {
    "Shoot a hero": shoot,
    "Engage a hero": engage,
    "Shut a hero in its Dome key": shut_in,
    "Lay an ambush at an adventure": ambush,
    "Go toward a hero": go_toward,
}
