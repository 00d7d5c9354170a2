"""Attack option 4: lying in wait at an adventure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from webapp.engine import Explanation, Query, marks
from webapp.mechanics import Filter, passing
from webapp.rulesets.skirmish.errands import Aim, Barred, Destinations, Errand, Verdict, pick_hero, possible
from webapp.rulesets.skirmish.model import Adventure, Fighter, Skirmish, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import screen_heroes, why_not_covered
from webapp.rulesets.skirmish.shooting import NO_RANGED_WEAPON, covers
from webapp.words import capitalised, listing


@dataclass(frozen=True)
class _Ground:
    """The adventures that could serve as bait, and the hexes from which to watch them."""

    mover: Mover

    @cached_property
    def baits(self) -> dict[str, list[Adventure]]:
        """For each valid target, the open adventures that it could reach next turn."""
        game = self.mover.game
        uncaptured = [adventure for adventure in game.adventures if adventure.holder == "open"]
        stops = {hero.id: Mover(game, hero).stops for hero in game.valid_targets}
        return {hero: [one for one in uncaptured if one.at in reach] for hero, reach in stops.items()}

    def post_filters(self, bait: Adventure) -> tuple[Filter[int], ...]:
        mover, game = self.mover, self.mover.game

        def crowded(place: int) -> str:
            heroes = listing([hero.label for hero in game.heroes_beside(place)])
            return f"{game.hex_name(place)} is next to {heroes}, and an ambush is laid next to no hero."

        clear: Filter[int] = Filter(rules.AMBUSH_HEX, lambda place: not game.heroes_beside(place), crowded)
        covering: Filter[int] = Filter(
            rules.AMBUSH_HEX,
            lambda place: covers(mover, place, bait.at),
            lambda place: why_not_covered(mover, place, bait.at, game.adventure_label(bait)),
        )
        return clear, covering

    @cached_property
    def covered(self) -> dict[str, list[Adventure]]:
        """Of each hero's baits, those that the foe can cover."""
        baits = {bait for reached in self.baits.values() for bait in reached}
        watched = {bait for bait in baits if passing(self.mover.stops, self.post_filters(bait))}
        return {hero: [bait for bait in reached if bait in watched] for hero, reached in self.baits.items()}

    def no_post(self, baits: list[Adventure]) -> str:
        names = listing([self.mover.game.adventure_label(bait) for bait in baits], "or")
        return f"{self.mover.unit.label} can reach no hex, clear of heroes, with {names} in range and sight."

    def hero_filters(self) -> tuple[Filter[Fighter], ...]:
        tempted: Filter[Fighter] = Filter(
            rules.AMBUSH,
            lambda hero: bool(self.baits[hero.id]),
            lambda hero: (
                f"{hero.label} cannot be ambushed: its move of {hero.move_now} reaches no open adventure."
            ),
        )
        watched: Filter[Fighter] = Filter(
            rules.AMBUSH_HEX,
            lambda hero: bool(self.covered[hero.id]),
            lambda hero: f"{hero.label} cannot be ambushed: {self.no_post(self.baits[hero.id])}",
        )
        return tempted, watched

    def why_not_at(self, query: Query) -> Explanation | None:
        game = self.mover.game
        if (bait := next((one for one in game.adventures if game.id_of(one) == query.id), None)) is None:
            return None
        label = game.adventure_label(bait)
        if bait.holder != "open":
            return Explanation(f"{capitalised(label)} is already captured, so it is no bait.", rules.AMBUSH)
        if not (heroes := [hero for hero in game.valid_targets if bait in self.baits[hero.id]]):
            return Explanation(f"No hero that could be ambushed can reach {label} next turn.", rules.AMBUSH)
        if bait not in self.covered[heroes[0].id]:
            return Explanation(self.no_post([bait]), rules.AMBUSH_HEX)
        names = listing([hero.label for hero in heroes], "or")
        text = f"{capitalised(label)} is where {names} could be ambushed. The hero is picked first."
        return Explanation(text, rules.AMBUSH, standing="unconcerned")


def ambush(mover: Mover) -> Verdict:
    game, ground = mover.game, _Ground(mover)
    if mover.unit.range.most < 2:
        return NO_RANGED_WEAPON
    heroes, of_heroes = screen_heroes(game, *ground.hero_filters())
    if not any(ground.baits.values()):
        return Barred("No hero could reach an open adventure next turn", of_heroes)
    if not heroes:
        return Barred("No hex in reach, clear of heroes, has such an adventure in range and sight", of_heroes)
    pick = pick_hero(game, heroes)
    traps = dict(trap for hero in pick.winners for trap in _traps(game, hero, ground.covered[hero.key]))
    losers = (hero for hero in pick.candidates if hero not in pick.winners)
    aims = replace(pick, winners=tuple(traps), candidates=(*traps, *losers))

    def hides(aim: Aim) -> Destinations:
        hero, bait = traps[aim]
        purpose = f"to ambush {hero.label} at {game.adventure_label(bait)}"
        lure = (marks.line((hero.at, bait.at), "sight"),) if hero.at != bait.at else ()
        return Destinations(
            ground.post_filters(bait), purpose, marks=lambda _: lure, cheapest_by=rules.AMBUSH_HEX
        )

    def why_out(query: Query) -> Explanation | None:
        return of_heroes(query) or ground.why_not_at(query)

    return possible(Errand((rules.AMBUSH, rules.AMBUSH_HEX), aims, hides, why_out=why_out))


def _traps(game: Skirmish, hero: Aim, baits: list[Adventure]) -> Iterator[tuple[Aim, tuple[Aim, Adventure]]]:
    """K4: among several adventures the players choose, since the cheapest hex must not."""
    for bait in sorted(baits, key=lambda bait: bait.at):
        key, label = f"{hero.key}@{game.hex_name(bait.at)}", f"{hero.label} at {game.adventure_label(bait)}"
        yield Aim(key, label, bait.at, (hero.key, game.id_of(bait))) if len(baits) > 1 else hero, (hero, bait)
