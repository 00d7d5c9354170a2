"""Attack option 3: shutting a hero in its Dome key."""

from functools import cache

from webapp.engine import Criterion
from webapp.hexes.ground import ground_for
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.errands import Aim, Barred, Destinations, Errand, Verdict, pick_hero, possible
from webapp.rulesets.skirmish.model import Fighter, Skirmish, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import screen_heroes
from webapp.words import hexes


def _key_of(game: Skirmish, hero: Fighter) -> set[int]:
    return next((set(key.hexes) for key in game.dome_keys if hero.at in key.hexes), set())


def _has_way_out(game: Skirmish, hero: Fighter, key: set[int], foes: set[int]) -> bool:
    costs = ground_for(game.board, False, NO_ROUTE).costs
    found, edge = {hero.at}, {hero.at}
    while edge and edge <= key:
        edge = {near for place in edge for near in game.board.links[place] if costs[near]} - foes - found
        found |= edge
    return bool(edge)


def _sealing(mover: Mover, hero: Fighter) -> Filter[int]:
    """It admits the hexes from which the foe would leave the hero no way out."""
    game, key = mover.game, _key_of(mover.game, hero)
    others = {foe.at for foe in game.enemies if foe.id != mover.unit.id}
    return Filter(
        rules.WAY_OUT,
        cache(lambda place: not _has_way_out(game, hero, key, others | {place})),
        lambda place: f"With {mover.unit.label} on {game.hex_name(place)}, {hero.label} still has a way out.",
    )


def shut_in(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    sealing = cache(lambda hero_id: _sealing(mover, game.by_id[hero_id]))
    in_a_key: Filter[Fighter] = Filter(
        rules.WAY_OUT, lambda hero: bool(_key_of(game, hero)), lambda hero: f"{hero.label} is in no Dome key."
    )
    still_free: Filter[Fighter] = Filter(
        rules.WAY_OUT,
        lambda hero: not sealing(hero.id).admits(foe.at),
        lambda hero: f"{hero.label} already has no way out of its Dome key.",
    )
    can_be_sealed: Filter[Fighter] = Filter(
        rules.WAY_OUT,
        lambda hero: any(map(sealing(hero.id).admits, mover.stops)),
        lambda hero: f"Wherever {foe.label} moves, {hero.label} still has a way out of its Dome key.",
    )
    heroes, why_out = screen_heroes(game, in_a_key, still_free, can_be_sealed)
    if not heroes:
        is_any_inside = any(map(in_a_key.admits, game.valid_targets))
        return Barred("It can shut no hero in" if is_any_inside else "No hero is in a Dome key", why_out)

    def ends(aim: Aim) -> Destinations:
        return Destinations([sealing(aim.key)], f"to shut {aim.label} in", then=[_closest_to(game, aim)])

    return possible(Errand((rules.SHUT_IN, rules.WAY_OUT), pick_hero(game, heroes), ends, why_out=why_out))


def _closest_to(game: Skirmish, aim: Aim) -> Criterion[int]:
    return Criterion(
        "closest",
        rules.WAY_OUT,
        lambda to: game.distance(to, aim.at),
        lambda far: f"is {hexes(far)} from {aim.label}",
    )
