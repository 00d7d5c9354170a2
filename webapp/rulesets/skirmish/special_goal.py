"""The options of the Special goal."""

from collections.abc import Callable, Sequence

from webapp.engine import marks
from webapp.engine.picks import Criterion
from webapp.engine.rules import Rule, Unfit
from webapp.engine.words import count, hexes
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.attack_goal import IN_A_DOME
from webapp.rulesets.skirmish.errands import (
    Aim,
    Deed,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    hex_aim,
    pick_aim,
    possible,
)
from webapp.rulesets.skirmish.model import Fighter, Skirmish, worth
from webapp.rulesets.skirmish.movement import Mover


def ability(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    if foe.special is None or foe.special.used:
        return Unfit("It has used it already" if foe.special else "It has none")
    if game.is_dome(foe.at):
        return IN_A_DOME
    near = [hero for hero in game.valid_targets if game.distance(foe.at, hero.at) <= foe.special.radius]
    if not near:
        return Unfit(f"No hero is within {hexes(foe.special.radius)}")
    plan = Deed((rules.ABILITY,), pick_aim([hex_aim(game, foe.at)]), "ability")
    return possible(plan, f"{near[0].label} is within {hexes(foe.special.radius)}")


def trading_heroes(game: Skirmish) -> list[Fighter]:
    unwatched = [
        hero
        for hero in game.heroes_in_the_open
        if not any(game.is_beside(hero.at, foe.at) for foe in game.enemies)
    ]
    return [
        hero
        for hero in unwatched
        if hero.is_targetable
        and any(game.is_beside(hero.at, other.at) and worth(hero) + worth(other) for other in unwatched)
    ]


def _covering_most(
    mover: Mover,
    units: Sequence[Fighter],
    covers: Callable[[int, int], bool],
    rule: Rule,
    purpose: Callable[[int], str],
) -> Verdict | None:
    counts = {place: sum(covers(place, unit.at) for unit in units) for place in mover.stops}
    if not (most := max(counts.values(), default=0)):
        return None
    best = [place for place, covered in counts.items() if covered == most]
    ends = Destinations(best, purpose(most), marks=(marks.outline([unit.at for unit in units], "target"),))
    plan = Errand((rule,), pick_aim([hex_aim(mover.game, mover.unit.at)]), lambda _: ends)
    return possible(plan, f"It can move {purpose(most)}")


def stop_trade(mover: Mover) -> Verdict:
    if not (traders := trading_heroes(mover.game)):
        return Unfit("No heroes are trading")

    def purpose(most: int) -> str:
        return f"to stand next to {count(most, 'trading hero', 'trading heroes')}"

    verdict = _covering_most(mover, traders, mover.game.is_beside, rules.STOP_TRADE, purpose)
    return verdict or Unfit("It cannot get next to the trading heroes")


def loot(mover: Mover) -> Verdict:
    game = mover.game
    if not (piles := {pile.at: worth(pile) for pile in game.loot if pile.at in mover.stops and worth(pile)}):
        return Unfit("No loot is in reach" if game.loot else "No loot has been dropped")
    richest: Criterion[Aim] = Criterion(
        "richest", rules.LOOT, lambda aim: -piles[aim.at], lambda it: f"is worth {-it}"
    )
    aims = pick_aim([hex_aim(game, place, f"the loot on {game.hex_name(place)}") for place in piles], richest)
    return possible(
        Errand((rules.LOOT,), aims, lambda aim: Destinations([aim.at], "to take the loot"), "loot")
    )


def aura(mover: Mover) -> Verdict:
    game, glow = mover.game, mover.unit.aura
    if glow is None:
        return Unfit("It has no aura")
    acted = {*game.progress.done} - {*game.progress.absent} | {*game.acted}
    allies = [foe for foe in game.enemies if foe.id in acted and not game.is_dome(foe.at)]
    one, many = ("ally that has acted", "allies that have acted") if glow.helpful else ("hero", "heroes")
    verdict = _covering_most(
        mover,
        allies if glow.helpful else game.valid_targets,
        lambda place, other: game.distance(place, other) <= glow.radius,
        rules.AURA,
        lambda most: f"to cover {count(most, one, many)} with its aura",
    )
    return verdict or Unfit(f"Its aura could cover no {one}")


def watch_dome(mover: Mover) -> Verdict:
    game, links = mover.game, mover.game.board.links
    hiding = [hero for hero in game.players if game.is_dome(hero.at) and hero.is_targetable]
    if not (near := [hero for hero in hiding if mover.stops_among(links[hero.at])]):
        return Unfit("It cannot get next to a Dome with a hero in it" if hiding else "No hero is in a Dome")

    def beside(aim: Aim) -> Destinations:
        return Destinations(mover.stops_among(links[aim.at]), f"to wait outside {aim.label}")

    aims = pick_aim(hex_aim(game, hero.at, f"{hero.label}’s Dome") for hero in near)
    return possible(Errand((rules.WATCH_DOME, rules.WHICH_DOME), aims, beside))


OPTIONS = (
    GoalOption("Use its once-a-game ability", ability),
    GoalOption("Move next to trading heroes", stop_trade),
    GoalOption("Take the richest loot", loot),
    GoalOption("Cover the most with its aura", aura),
    GoalOption("Wait outside a hero’s Dome", watch_dome),
)
