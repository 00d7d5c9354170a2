"""The five options of the Attack goal."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine import marks
from webapp.engine.picks import Criterion
from webapp.engine.rules import Unfit
from webapp.engine.words import count, hexes
from webapp.hexes.ground import ground_for
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.sight import is_in_sight
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.approach import gap_to, in_words, toward
from webapp.rulesets.skirmish.errands import (
    Aim,
    Deed,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    pick_hero,
    possible,
)
from webapp.rulesets.skirmish.model import Adventure, Fighter, Skirmish
from webapp.rulesets.skirmish.movement import Mover

NO_RANGED_WEAPON = Unfit("It has no ranged weapon")
IN_A_DOME = Unfit("It is in a Dome, and must leave")


def _covers(mover: Mover, start: int, end: int) -> bool:
    game = mover.game
    return mover.unit.range.holds(game.distance(start, end)) and is_in_sight(game.board, start, end)


def shoot(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    if foe.range.most < 2:
        return NO_RANGED_WEAPON
    if why := foe.why_not("cannot-attack"):
        return Unfit(why)
    if game.is_dome(foe.at):
        return IN_A_DOME
    if not (seen := [hero for hero in game.valid_targets if _covers(mover, foe.at, hero.at)]):
        return Unfit(f"No hero is in sight within range {foe.range}")
    return possible(Deed((rules.SHOOT,), pick_hero(game, seen), "shoot"))


def engage(mover: Mover) -> Verdict:
    game = mover.game
    if not (near := [hero for hero in game.valid_targets if mover.stops_among(game.board.links[hero.at])]):
        return Unfit(mover.unit.why_not("cannot-move") or f"Its move of {mover.unit.move} reaches no hero")
    fewest_heroes: Criterion[int] = Criterion(
        "fewest adjacent heroes",
        rules.ENGAGE,
        lambda place: len(game.heroes_beside(place)),
        lambda many: f"is next to {count(many, 'hero', 'heroes')}",
    )

    def beside(aim: Aim) -> Destinations:
        return Destinations(
            mover.stops_among(game.board.links[aim.at]), f"to engage {aim.label}", then=[fewest_heroes]
        )

    return possible(Errand((rules.ENGAGE,), pick_hero(game, near), beside, "engage"))


def _has_way_out(game: Skirmish, hero: Fighter, key: set[int], foes: set[int]) -> bool:
    costs = ground_for(game.board, False, NO_ROUTE).costs
    found, edge = {hero.at}, {hero.at}
    while edge and edge <= key:
        edge = {near for place in edge for near in game.board.links[place] if costs[near]} - foes - found
        found |= edge
    return bool(edge)


def _sealing_hexes(mover: Mover, hero: Fighter) -> list[int]:
    game = mover.game
    key = next((set(key.hexes) for key in game.dome_keys if hero.at in key.hexes), None)
    others = {foe.at for foe in game.enemies if foe.id != mover.unit.id}
    if key is None or not _has_way_out(game, hero, key, others | {mover.unit.at}):
        return []
    return [place for place in mover.stops if not _has_way_out(game, hero, key, others | {place})]


def shut_in(mover: Mover) -> Verdict:
    game = mover.game
    inside = [hero for hero in game.valid_targets if any(hero.at in key.hexes for key in game.dome_keys)]
    sealing = {hero.id: _sealing_hexes(mover, hero) for hero in inside}
    if not (heroes := [hero for hero in inside if sealing[hero.id]]):
        return Unfit("It can shut no hero in" if inside else "No hero is in a Dome key")

    def gates(aim: Aim) -> Destinations:
        closest: Criterion[int] = Criterion(
            "closest",
            rules.SHUT_IN,
            lambda to: game.distance(to, aim.at),
            lambda far: f"is {hexes(far)} from {aim.label}",
        )
        return Destinations(sealing[aim.key], f"to shut {aim.label} in", then=[closest])

    return possible(Errand((rules.SHUT_IN, rules.WAY_OUT), pick_hero(game, heroes), gates))


def _within_reach(game: Skirmish, hero: Fighter) -> list[Adventure]:
    stops = Mover(game, hero).stops
    return [adventure for adventure in game.adventures if not adventure.captured and adventure.at in stops]


def ambush(mover: Mover) -> Verdict:
    game = mover.game
    if mover.unit.range.most < 2:
        return NO_RANGED_WEAPON
    baits = {hero.id: _within_reach(game, hero) for hero in game.valid_targets}
    if not any(baits.values()):
        return Unfit("No hero could reach an open adventure next turn")
    clear = [place for place in mover.stops if not game.heroes_beside(place)]

    def posts(bait: Adventure) -> list[int]:
        return [place for place in clear if _covers(mover, place, bait.at)]

    covered = {hero: [bait for bait in reached if posts(bait)] for hero, reached in baits.items()}
    if not (heroes := [hero for hero in game.valid_targets if covered[hero.id]]):
        return Unfit("No hex in reach, clear of heroes, has such an adventure in range and sight")
    pick = pick_hero(game, heroes)
    traps = dict(trap for hero in pick.winners for trap in _traps(game, hero, covered[hero.key]))

    def hides(aim: Aim) -> Destinations:
        hero, bait = traps[aim]
        purpose = f"to ambush {hero.label} at {game.adventure_label(bait)}"
        lure = (marks.line((hero.at, bait.at), "sight"),) if hero.at != bait.at else ()
        return Destinations(posts(bait), purpose, marks=lure)

    return possible(Errand((rules.AMBUSH, rules.AMBUSH_HEX), replace(pick, winners=tuple(traps)), hides))


def _traps(game: Skirmish, hero: Aim, baits: list[Adventure]) -> Iterator[tuple[Aim, tuple[Aim, Adventure]]]:
    """K4: among several adventures the players choose, since the cheapest hex must not."""
    for bait in sorted(baits, key=lambda bait: bait.at):
        label = f"{hero.label} at {game.adventure_label(bait)}"
        aim = Aim(f"{hero.key}@{game.hex_name(bait.at)}", label, bait.at) if len(baits) > 1 else hero
        yield aim, (hero, bait)


def go_toward(mover: Mover) -> Verdict:
    game, links = mover.game, mover.game.board.links
    hunted = [hero for hero in game.players if hero.is_targetable]
    if not (heroes := hunted if mover.unit.is_minion else game.valid_targets):
        return Unfit("Every hero is in a Dome" if hunted else "There is no hero to target")
    nearest: Criterion[Aim] = Criterion(
        "nearest in move points",
        rules.MINIONS,
        lambda aim: gap_to(mover, aim, links[aim.at])(mover.unit.at),
        lambda gap: f"is {in_words(gap)} away{', with no route' if gap[0] else ''}",
    )
    aims = pick_hero(game, heroes, *([nearest] if mover.unit.is_minion else []))
    return possible(Errand((rules.GO_TOWARD,), aims, lambda aim: toward(mover, aim, links[aim.at])))


OPTIONS = (
    GoalOption("Shoot a hero", shoot),
    GoalOption("Engage a hero", engage),
    GoalOption("Shut a hero in its Dome key", shut_in),
    GoalOption("Lay an ambush at an adventure", ambush),
    GoalOption("Go toward a hero", go_toward),
)
