"""The options of the Special goal."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import Criterion, Explainer, Flow, Rule, Step, Unfit, marks, only
from webapp.hexes.sight import is_in_sight
from webapp.mechanics import Filter, Selection, criteria, passing, select_piece
from webapp.mechanics.filters import beside
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import IN_A_DOME, SkirmishActor
from webapp.rulesets.skirmish.model import TARGETABLE, Figure, GoalPlace, Skirmish, rules, worth
from webapp.rulesets.skirmish.options import (
    Attempt,
    Destination,
    MovePlan,
    OptionTable,
    StandingPlan,
    in_reach,
    of_its_piece,
    only_counting,
    onto,
    possible,
    select_hero,
)
from webapp.words import capitalised, count, hexes, listing


def _radius_rule(game: Skirmish, counted: Iterable[tuple[int, int]]) -> tuple[Rule, ...]:
    """How a radius is measured matters only where something stands between its centre and a unit."""
    return () if all(is_in_sight(game.board, *pair) for pair in counted) else (rules.RADII,)


def ability(actor: SkirmishActor) -> Attempt:
    game, foe, special = actor.position, actor.unit, actor.unit.special
    if special is None or special.used:
        return Unfit("It has used it already" if special else "It has none")
    if game.is_dome(foe.at):
        return Unfit(IN_A_DOME)
    far, radius = partial(game.distance, foe.at), special.radius

    def how_far(hero: Figure) -> str:
        return f"{hero.label} is {hexes(far(hero.at))} from {foe.label}, whose ability reaches {radius}."

    if not (near := select_hero(game, Filter(rules.ABILITY, lambda hero: far(hero.at) <= radius, how_far))):
        return Weighed(f"No hero is within {hexes(radius)}", (near,))
    by = (rules.ABILITY, *_radius_rule(game, ((foe.at, hero.at) for hero in near.candidates)))

    def use(_targets: Selection[Any], explainer: Explainer) -> Flow[Skirmish]:
        used = game.with_unit(replace(foe, special=replace(special, used=True))).with_done(foe.id)
        text = f"{foe.label} uses its once-a-game ability. {special.text}".strip()
        drawn = (marks.area(game.around(foe.at, radius), "threat", "The ability’s radius"),)
        why = ("Resolve it on the table.",)
        return only(Step("special", text, used, foe.id, {}, by, why, marks=drawn, explainers=(explainer,)))

    counted = only_counting(near, lambda hero: f"{how_far(hero)} That sets it off.", rules.ABILITY)
    return possible(StandingPlan(by, counted, use), f"{near.candidates[0].label} is within {hexes(radius)}")


def _trading_heroes(game: Skirmish) -> Selection[Figure]:
    def watchers(hero: Figure) -> list[str]:
        return [foe.label for foe in game.within(hero.at, 1, game.enemies) if game.is_beside(hero.at, foe.at)]

    def partners(hero: Figure) -> list[Figure]:
        return [other for other in game.heroes_beside(hero.at) if not watchers(other)]

    def needs(admits: Callable[[Figure], object], why: Callable[[Figure], str]) -> Filter[Figure]:
        return Filter(rules.STOP_TRADE, admits, lambda hero: f"{hero.label} is not trading: {why(hero)}.")

    return select_hero(
        game,
        needs(lambda hero: game.heroes_beside(hero.at), lambda _: "no hero is next to it"),
        needs(lambda hero: not watchers(hero), lambda hero: f"it is next to {listing(watchers(hero))}"),
        needs(partners, lambda _: "each hero next to it has a foe beside it"),
        needs(
            lambda hero: any(map(worth, (hero, *partners(hero)))),
            lambda _: "neither it nor a hero that it could trade with holds loot",
        ),
    )


def _covering_most(
    actor: SkirmishActor,
    units: Selection[Figure],
    covers: Callable[[int, int], bool],
    rule: Rule,
    purpose_for: Callable[[int], str],
    reason: str,
) -> Attempt | None:
    """`reason` has {} for those that it covers."""
    game, foe = actor.position, actor.unit
    covered = {at: [it for it in units.candidates if covers(at, it.at)] for at in actor.stops}
    if not (best := max(map(len, covered.values()), default=0)):
        return None
    purpose = purpose_for(best)
    most: Filter[int] = Filter(
        rule,
        lambda at: len(covered[at]) == best,
        lambda at: f"{foe.label} can move {purpose}; on {game.hex_name(at)} it would be {len(covered[at])}.",
    )
    destination = Destination(
        [most],
        purpose,
        reasons=lambda at: (reason.format(listing([it.label for it in covered[at]], most=6)),),
        marks=lambda at: (marks.outline([it.at for it in covered[at]], "target"),),
        cheapest_by=rule,
        tied_by=rule if rule == rules.STOP_TRADE else rules.HEX_TIES,
    )
    instead = f"{foe.label} picks a hex, not a unit: it moves {purpose}"
    counted = only_counting(units, lambda it: f"{it.label} is one of those that count, but {instead}.", rule)
    centres = passing(covered, [most]) if rule == rules.AURA else []
    by = (rule, *_radius_rule(game, ((at, it.at) for at in centres for it in covered[at])))
    return possible(MovePlan(by, counted, lambda _: destination), f"It can move {purpose}")


def stop_trade(actor: SkirmishActor) -> Attempt:
    if not (traders := _trading_heroes(actor.position)):
        return Weighed("No heroes are trading", (traders,))
    too_far = only_counting(traders, lambda it: f"{it.label} is trading, but out of reach.", rules.STOP_TRADE)
    return _covering_most(
        actor,
        traders,
        actor.position.is_beside,
        rules.STOP_TRADE,
        lambda most: f"to stand next to {count(most, 'trading hero', 'trading heroes')}",
        "It ends next to {}.",
    ) or Weighed("It cannot get next to the trading heroes", (too_far,))


def loot(actor: SkirmishActor) -> Attempt:
    game, rule = actor.position, rules.LOOT
    has_worth: Filter[GoalPlace] = Filter(
        rule, lambda site: worth(site.piece), lambda site: f"{capitalised(site.label)} is worth nothing."
    )
    richest: Criterion[GoalPlace] = criteria.most(
        "richest", rule, lambda site: worth(site.piece), "is worth {}"
    )
    if not (found := select_piece(game.loot_sites, [has_worth, in_reach(actor)], [richest])):
        return Weighed("No loot is in reach" if game.loot else "No loot has been dropped", (found,))
    return possible(MovePlan((rule,), found, partial(onto, actor, rule, "to take the loot"), "loot"))


def _allies_to_help(game: Skirmish) -> Selection[Figure]:
    acted = {*game.progress.done} - {*game.progress.absent} | {*game.acted}
    has_acted: Filter[Figure] = Filter(
        rules.AURA,
        lambda foe: foe.id in acted,
        lambda foe: f"{foe.label} has yet to act, and a helpful aura counts only allies that have acted.",
    )
    return select_piece(game.enemies, [has_acted, game.outside_domes()])


def aura(actor: SkirmishActor) -> Attempt:
    game, glow = actor.position, actor.unit.aura
    if glow is None:
        return Unfit("It has no aura")
    one, many = ("ally", "allies") if glow.helpful else ("hero", "heroes")
    return _covering_most(
        actor,
        _allies_to_help(game) if glow.helpful else select_hero(game),
        lambda at, other: game.distance(at, other) <= glow.radius,
        rules.AURA,
        lambda most: f"to cover {count(most, one, many)} with its aura",
        "Its aura covers {}." + " Only allies that have acted count." * glow.helpful,
    ) or Unfit(f"Its aura could cover no {'ally that has acted' if glow.helpful else 'hero'}")


def watch_dome(actor: SkirmishActor) -> Attempt:
    game, rule = actor.position, rules.WATCH_DOME
    in_a_dome: Filter[Figure] = Filter(
        rule,
        lambda hero: game.is_dome(hero.at),
        lambda hero: f"{hero.label} is in no Dome for {actor.unit.label} to wait outside.",
    )
    filters = [*map(of_its_piece, (in_a_dome, TARGETABLE, actor.can_get_beside(rule)))]
    if not (domes := select_piece(game.dome_sites, filters)):
        is_hiding = passing(game.players, [in_a_dome, TARGETABLE])
        note = "It cannot get next to a Dome with a hero in it" if is_hiding else "No hero is in a Dome"
        return Weighed(note, (domes,))

    def outside(dome: GoalPlace) -> Destination:
        purpose = f"to wait outside {dome.label}"
        return Destination([beside(game, dome, rule)], purpose, cheapest_by=rules.WHICH_DOME)

    return possible(MovePlan((rule, rules.WHICH_DOME), domes, outside))


OPTIONS: OptionTable = {
    "Use its once-a-game ability": ability,
    "Move next to trading heroes": stop_trade,
    "Take the richest loot": loot,
    "Cover the most with its aura": aura,
    "Wait outside a hero’s Dome": watch_dome,
}
