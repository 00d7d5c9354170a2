"""E7 to E11: the groups of hexes that a deployment fills, and which hex of a group is next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from webapp.engine import Criterion, Rule
from webapp.mechanics import Filter, Selection, criteria, filters, select_hex
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.model import Battle, Deployment, Requirement, Special, Tile, rules
from webapp.words import hexes, listing, ordinal


@dataclass(frozen=True)
class HexGroup:
    battle: Battle
    title: str
    """As it reads inside a sentence."""
    rule: Rule
    hexes: Sequence[int]
    special: Special | None = None
    tile: Tile | None = None
    used: int = 0
    """As in `Deployment`."""

    @property
    def require(self) -> Requirement:
        holder = self.tile or self.special
        return holder.require if holder and holder.require is not None else self.battle.pool.require

    @property
    def own_ep(self) -> int | None:
        return self.special.ep if self.special else None

    @property
    def spends_leftovers(self) -> bool:
        return self.special is not None and self.special.ep is None

    @property
    def caps(self) -> Sequence[int]:
        return (self.tile.scale or {}).get(str(self.battle.pool.adventurers), ()) if self.tile else ()

    @property
    def cap(self) -> int | None:
        """On the next enemy's level."""
        return next(iter(self.caps[self.used :]), None)

    @property
    def skipped(self) -> Sequence[int]:
        """The listed hexes before the next one that are not free."""
        return () if self.tile else self.hexes[self.used : self.hexes.index(self.next_hex.winner)]

    @cached_property
    def next_hex(self) -> Selection[int]:
        battle, name, own = self.battle, self.battle.hex_name, frozenset(self.hexes)
        listed: Filter[int] = Filter(
            self.rule, own.__contains__, lambda at: f"{name(at)} is not {self._what(at)}."
        )
        vacant = filters.vacant(battle, self.rule if self.tile else rules.LEFTOVERS)
        if self.tile:
            return self._farthest_from(self.tile.entry, [listed, vacant])
        numbers = {at: number for number, at in enumerate(self.hexes, 1)}
        ahead: Filter[int] = Filter(
            self.rule,
            lambda at: numbers[at] > self.used,
            lambda at: f"{name(at)} has had its turn to be filled." if vacant.admits(at) else vacant.says(at),
        )
        first = Criterion("listed first", self.rule, numbers.__getitem__, lambda n: f"is {self._nth(n)}")
        return select_hex(battle, own - battle.hidden, [listed, ahead, vacant], [first])

    def _farthest_from(self, entry: int, free: Sequence[Filter[int]]) -> Selection[int]:
        """It cites the house default only if counting as range would give another hex."""
        battle, walker = self.battle, PoolActor.on(self.battle, entry)

        def by(far: Callable[[int], int], rule: Rule) -> Selection[int]:
            farthest = criteria.most(
                "farthest from the entry", rule, far, lambda n: f"is {hexes(n)} from the entry"
            )
            return select_hex(battle, set(self.hexes) - battle.hidden, free, [farthest])

        plain = by(partial(battle.distance, entry), self.rule)
        is_alike = by(lambda at: walker.range_between(at, entry), self.rule).winners == plain.winners
        return plain if is_alike else by(partial(battle.distance, entry), rules.FROM_ENTRY)

    def _what(self, stray: int) -> str:
        if self.tile:
            return f"an enemy hex of {self.title}" if stray in self.tile.hexes else f"in {self.title}"
        if self.special:
            return f"one of {self.title}" if len(self.hexes) > 1 else self.title
        return "a numbered hex, and the pool is being spent on those alone"

    def _nth(self, number: int) -> str:
        if self.special:
            return f"the {ordinal(number)} of {self.title}" if len(self.hexes) > 1 else self.title
        return f"numbered hex {number}"

    def why_full(self) -> str | None:
        """A clause, if it has no place for another enemy."""
        if self.tile and self.next_hex:
            return None if self.cap else "the challenge scale allows no more enemies"
        if self.tile:
            return "no enemy hex is empty"
        return None if self.next_hex else "there is no room left" if self.hexes else "there is no hex to fill"

    def why_next(self, at: int) -> str:
        battle, name = self.battle, self.battle.hex_name
        if self.tile:
            rank = "ties for farthest" if self.next_hex.is_open else "is the farthest empty enemy hex"
            return f"{name(at)} {rank} from the entry, at {hexes(battle.distance(self.tile.entry, at))}."
        seen = [name(other) for other in self.skipped if other not in battle.hidden]
        taken = f"; {listing(seen, most=4)} {'is' if len(seen) == 1 else 'are'} not free" if seen else ""
        return f"{name(at)} is {self._nth(self.hexes.index(at) + 1)}{taken}."


def tile_group(battle: Battle, tile: Tile) -> HexGroup:
    walkable = (at for at in tile.hexes if battle.board.terrain(at).enter == "all")
    places = sorted(set(walkable if tile.enemy_hexes is None else tile.enemy_hexes))
    return HexGroup(battle, tile.name, rules.FARTHEST_FIRST, places, tile=tile)


def special_group(battle: Battle, special: Special) -> HexGroup:
    noun = "hex" if len(special.hexes) == 1 else "hexes"
    title = f"the star {noun}" if special.is_star else f"the {noun} marked {special.mark}"
    return HexGroup(battle, title, rules.DUNGEON, special.hexes, special)


def groups_of(battle: Battle, deployment: Deployment) -> list[HexGroup]:
    pool = battle.pool
    if pool.mode == "delve":
        return [tile_group(battle, battle.tiles_by_id[tile]) for tile in deployment.tiles]
    specials = [special_group(battle, it) for it in pool.special if pool.mode == "dungeon"]
    return [HexGroup(battle, "the numbered hexes", rules.CLASH, pool.numbered), *specials]


def current_group(battle: Battle, deployment: Deployment) -> HexGroup:
    return replace(groups_of(battle, deployment)[deployment.stage], used=deployment.used)
