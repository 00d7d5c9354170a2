"""The options of the Special goal."""

from collections.abc import Callable, Iterable

from webapp.engine import Criterion, Explainer, Rule, Unfit, marks, pick_best
from webapp.hexes.sight import is_in_sight
from webapp.mechanics import Filter, passing
from webapp.rulesets.skirmish.errands import (
    Aim,
    Barred,
    Deed,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    hex_aim,
    marker_aim,
    onto,
    pick_aim,
    possible,
)
from webapp.rulesets.skirmish.model import TARGETABLE, Fighter, Loot, Skirmish, rules, worth
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import (
    beside_filter,
    can_get_beside,
    or_else,
    reach_filter,
    screen,
    screen_heroes,
)
from webapp.rulesets.skirmish.shooting import IN_A_DOME
from webapp.words import capitalised, count, hexes, listing


def _radius_rule(game: Skirmish, counted: Iterable[tuple[int, int]]) -> tuple[Rule, ...]:
    """How a radius is measured matters only where something stands between its centre and a unit."""
    return () if all(is_in_sight(game.board, *pair) for pair in counted) else (rules.RADII,)


def ability(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    if foe.special is None or foe.special.used:
        return Unfit("It has used it already" if foe.special else "It has none")
    if game.is_dome(foe.at):
        return IN_A_DOME
    radius = foe.special.radius

    def how_far(hero: Fighter) -> str:
        far = hexes(game.distance(foe.at, hero.at))
        return f"{hero.label} is {far} from {foe.label}, whose ability reaches {radius}."

    within: Filter[Fighter] = Filter(
        rules.ABILITY, lambda hero: game.distance(foe.at, hero.at) <= radius, how_far
    )
    near, why_out = screen_heroes(game, within)
    if not near:
        return Barred(f"No hero is within {hexes(radius)}", why_out)
    why_out = or_else(why_out, near, lambda hero: f"{how_far(hero)} That sets it off.", rules.ABILITY)
    by = (rules.ABILITY, *_radius_rule(game, ((foe.at, hero.at) for hero in near)))
    plan = Deed(by, pick_aim([hex_aim(game, foe.at)]), "ability", why_out)
    return possible(plan, f"{near[0].label} is within {hexes(radius)}")


def trading_heroes(game: Skirmish) -> tuple[list[Fighter], Explainer]:
    def watchers(hero: Fighter) -> list[str]:
        return [foe.label for foe in game.enemies if game.is_beside(hero.at, foe.at)]

    unwatched = {hero.id for hero in game.heroes_in_the_open if not watchers(hero)}

    def partners(hero: Fighter) -> list[Fighter]:
        return [other for other in game.heroes_beside(hero.at) if other.id in unwatched]

    def filter_(admits: Callable[[Fighter], object], why: Callable[[Fighter], str]) -> Filter[Fighter]:
        return Filter(
            rules.STOP_TRADE,
            lambda hero: bool(admits(hero)),
            lambda hero: f"{hero.label} is not trading: {why(hero)}.",
        )

    return screen_heroes(
        game,
        filter_(lambda hero: game.heroes_beside(hero.at), lambda _: "no hero is next to it"),
        filter_(lambda hero: hero.id in unwatched, lambda hero: f"it is next to {listing(watchers(hero))}"),
        filter_(partners, lambda _: "each hero next to it has a foe beside it"),
        filter_(
            lambda hero: any(map(worth, (hero, *partners(hero)))),
            lambda _: "neither it nor a hero that it could trade with holds loot",
        ),
    )


def _covering_most(
    mover: Mover,
    screened: tuple[list[Fighter], Explainer],
    covers: Callable[[int, int], bool],
    rule: Rule,
    purpose: Callable[[int], str],
    naming: Callable[[str], str],
) -> Verdict | None:
    (units, why_out), game, foe = screened, mover.game, mover.unit
    counts = {place: sum(covers(place, unit.at) for unit in units) for place in mover.stops}
    if not any(counts.values()):
        return None
    most: Criterion[int] = Criterion("most covered", rule, lambda place: -counts[place], None)
    best = counts[pick_best(counts, [most], game.hex_name).winner]
    filter_: Filter[int] = Filter(
        rule,
        lambda place: counts[place] == best,
        lambda place: (
            f"{foe.label} can move {purpose(best)}; on {game.hex_name(place)} it would be {counts[place]}."
        ),
    )

    def covered(place: int) -> list[Fighter]:
        return [unit for unit in units if covers(place, unit.at)]

    ends = Destinations(
        [filter_],
        purpose(best),
        reasons=lambda place: (naming(listing([unit.label for unit in covered(place)], most=6)),),
        marks=lambda place: (marks.outline([unit.at for unit in covered(place)], "target"),),
        cheapest_by=rule,
        tied_by=rule if rule == rules.STOP_TRADE else rules.HEX_TIES,
    )
    instead = f"{foe.label} picks a hex, not a unit: it moves {purpose(best)}"
    why_out = or_else(
        why_out, units, lambda unit: f"{unit.label} is one of those that count, but {instead}.", rule
    )
    fitting = passing(counts, [filter_]) if rule == rules.AURA else []
    by = (rule, *_radius_rule(game, ((place, unit.at) for place in fitting for unit in covered(place))))
    plan = Errand(by, pick_aim([hex_aim(game, foe.at)]), lambda _: ends, why_out=why_out)
    return possible(plan, f"It can move {purpose(best)}")


def stop_trade(mover: Mover) -> Verdict:
    traders, why_out = screened = trading_heroes(mover.game)
    if not traders:
        return Barred("No heroes are trading", why_out)

    def purpose(most: int) -> str:
        return f"to stand next to {count(most, 'trading hero', 'trading heroes')}"

    verdict = _covering_most(
        mover, screened, mover.game.is_beside, rules.STOP_TRADE, purpose, "It ends next to {}.".format
    )
    return verdict or Barred("It cannot get next to the trading heroes", why_out)


def loot(mover: Mover) -> Verdict:
    game = mover.game

    def label(pile: Loot) -> str:
        return f"the loot on {game.hex_name(pile.at)}"

    has_worth: Filter[Loot] = Filter(
        rules.LOOT, lambda pile: worth(pile) > 0, lambda pile: f"{capitalised(label(pile))} is worth nothing."
    )
    piles, why_out = screen(game, game.loot, has_worth, reach_filter(mover, label))
    if not piles:
        return Barred("No loot is in reach" if game.loot else "No loot has been dropped", why_out)
    values = {pile.at: worth(pile) for pile in piles}
    richest: Criterion[Aim] = Criterion(
        "richest", rules.LOOT, lambda aim: -values[aim.at], lambda it: f"is worth {-it}"
    )
    aims = pick_aim([marker_aim(game, pile, label(pile)) for pile in piles], richest)

    def ends(aim: Aim) -> Destinations:
        return onto(mover, aim, rules.LOOT, "to take the loot")

    return possible(Errand((rules.LOOT,), aims, ends, "loot", why_out=why_out))


def _allies_to_help(mover: Mover) -> tuple[list[Fighter], Explainer]:
    game = mover.game
    acted = {*game.progress.done} - {*game.progress.absent} | {*game.acted}
    has_acted: Filter[Fighter] = Filter(
        rules.AURA,
        lambda foe: foe.id in acted,
        lambda foe: f"{foe.label} has yet to act, and a helpful aura counts only allies that have acted.",
    )
    return screen(game, game.enemies, has_acted, game.outside_domes())


def aura(mover: Mover) -> Verdict:
    game, glow = mover.game, mover.unit.aura
    if glow is None:
        return Unfit("It has no aura")
    one, many = ("ally", "allies") if glow.helpful else ("hero", "heroes")
    proviso = " Only allies that have acted count." if glow.helpful else ""
    verdict = _covering_most(
        mover,
        _allies_to_help(mover) if glow.helpful else screen_heroes(game),
        lambda place, other: game.distance(place, other) <= glow.radius,
        rules.AURA,
        lambda most: f"to cover {count(most, one, many)} with its aura",
        lambda names: f"Its aura covers {names}.{proviso}",
    )
    return verdict or Unfit(f"Its aura could cover no {'ally that has acted' if glow.helpful else 'hero'}")


def watch_dome(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    in_a_dome: Filter[Fighter] = Filter(
        rules.WATCH_DOME,
        lambda hero: game.is_dome(hero.at),
        lambda hero: f"{hero.label} is in no Dome for {foe.label} to wait outside.",
    )
    hiding = (in_a_dome, TARGETABLE)
    near, why_out = screen(game, game.players, *hiding, can_get_beside(mover, rules.WATCH_DOME))
    if not near:
        is_hiding = bool(passing(game.players, hiding))
        note = "It cannot get next to a Dome with a hero in it" if is_hiding else "No hero is in a Dome"
        return Barred(note, why_out)

    def beside(aim: Aim) -> Destinations:
        filter_ = beside_filter(game, rules.WATCH_DOME, aim.at, aim.label)
        return Destinations([filter_], f"to wait outside {aim.label}", cheapest_by=rules.WHICH_DOME)

    aims = pick_aim(marker_aim(game, hero, f"{hero.label}’s Dome") for hero in near)
    return possible(Errand((rules.WATCH_DOME, rules.WHICH_DOME), aims, beside, why_out=why_out))


OPTIONS = (
    GoalOption("Use its once-a-game ability", ability),
    GoalOption("Move next to trading heroes", stop_trade),
    GoalOption("Take the richest loot", loot),
    GoalOption("Cover the most with its aura", aura),
    GoalOption("Wait outside a hero’s Dome", watch_dome),
)
