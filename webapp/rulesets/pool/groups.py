"""E7 to E11: the groups of hexes that a deployment fills, and which hex of a group is next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from webapp.engine import Criterion, Pick, Rule, pick_best
from webapp.mechanics import Filter, passing
from webapp.rulesets.pool.model import Battle, Deployment, Fighter, Requirement, Special, Tile, rules
from webapp.rulesets.pool.reach import Actor
from webapp.words import hexes, listing, ordinal


@dataclass(frozen=True, kw_only=True)
class Group:
    title: str
    """As it reads inside a sentence."""
    rule: Rule
    hexes: Sequence[int]
    require: Requirement
    special: Special | None = None
    tile: Tile | None = None
    caps: Sequence[int] = ()

    @property
    def own_ep(self) -> int | None:
        return self.special.ep if self.special else None

    @property
    def spends_leftovers(self) -> bool:
        return self.special is not None and self.special.ep is None


@dataclass(frozen=True)
class Opening:
    """Where the next enemy can go."""

    pick: Pick[int]
    filters: Sequence[Filter[int]]
    used: int
    """What `Deployment.used` becomes once it is filled."""
    cap: int | None = None
    skipped: Sequence[int] = ()


def special_title(special: Special) -> str:
    noun = "hex" if len(special.hexes) == 1 else "hexes"
    return f"the star {noun}" if special.is_star else f"the {noun} marked {special.mark}"


def enemy_hexes(battle: Battle, tile: Tile) -> list[int]:
    if tile.enemy_hexes is not None:
        return sorted(tile.enemy_hexes)
    return sorted({place for place in tile.hexes if battle.board.terrain(place).enter == "all"})


def requirement_of(battle: Battle, holder: Tile | Special) -> Requirement:
    return battle.pool.require if holder.require is None else holder.require


def _tile_group(battle: Battle, tile: Tile) -> Group:
    return Group(
        title=tile.name,
        rule=rules.FARTHEST_FIRST,
        hexes=enemy_hexes(battle, tile),
        require=requirement_of(battle, tile),
        tile=tile,
        caps=(tile.scale or {}).get(str(battle.pool.adventurers), ()),
    )


def _special_group(battle: Battle, special: Special) -> Group:
    title, require = special_title(special), requirement_of(battle, special)
    return Group(title=title, rule=rules.DUNGEON, hexes=special.hexes, require=require, special=special)


def groups_of(battle: Battle, deployment: Deployment) -> list[Group]:
    pool = battle.pool
    if pool.mode == "delve":
        return [_tile_group(battle, battle.tiles_by_id[tile]) for tile in deployment.tiles]
    numbered = Group(title="the numbered hexes", rule=rules.CLASH, hexes=pool.numbered, require=pool.require)
    specials = pool.special if pool.mode == "dungeon" else ()
    return [numbered, *(_special_group(battle, special) for special in specials)]


def vacant(battle: Battle, rule: Rule) -> Filter[int]:
    """A hidden hex fails it too, but `why_not` answers for one before any judge is heard."""
    return Filter(
        rule, battle.is_free, lambda at: f"{battle.by_hex[at].label} is already on {battle.hex_name(at)}."
    )


def hex_filters(battle: Battle, group: Group, used: int) -> list[Filter[int]]:
    name, own, ahead = battle.hex_name, frozenset(group.hexes), frozenset(group.hexes[used:])
    listed: Filter[int] = Filter(
        group.rule, own.__contains__, lambda at: f"{name(at)} is {_stray(group, at)}."
    )
    free = vacant(battle, group.rule if group.tile else rules.LEFTOVERS)
    if group.tile:
        return [listed, free]

    def why_behind(at: int) -> str:
        return f"{name(at)} has had its turn to be filled." if free.admits(at) else free.says(at)

    return [listed, Filter(group.rule, ahead.__contains__, why_behind), free]


def _stray(group: Group, at: int) -> str:
    if group.tile:
        return f"not an enemy hex of {group.title}" if at in group.tile.hexes else f"not in {group.title}"
    if not group.special:
        return "not a numbered hex, and the pool is being spent on those alone"
    return f"not {'one of ' if len(group.hexes) > 1 else ''}{group.title}"


def _which(group: Group, number: int) -> str:
    if not group.special:
        return f"numbered hex {number}"
    return f"the {ordinal(number)} of {group.title}" if len(group.hexes) > 1 else group.title


def next_opening(battle: Battle, group: Group, used: int) -> Opening | str:
    """Or else why there is none, as a clause."""
    filters = hex_filters(battle, group, used)
    if group.tile:
        return _farthest_from_entry(battle, group, group.tile, filters, used)
    if not (free := passing(group.hexes, filters)):
        return "there is no room left" if group.hexes else "there is no hex to fill"
    numbers = {place: number for number, place in enumerate(group.hexes, 1)}
    first = Criterion("listed first", group.rule, numbers.__getitem__, lambda n: f"is {_which(group, n)}")
    pick = pick_best(free, [first], battle.hex_name)
    return Opening(pick, filters, numbers[pick.winner], skipped=group.hexes[used : numbers[pick.winner] - 1])


def _farthest_from_entry(
    battle: Battle, group: Group, tile: Tile, filters: Sequence[Filter[int]], used: int
) -> Opening | str:
    if not (free := passing(group.hexes, filters)):
        return "no enemy hex is empty"
    if used >= len(group.caps):
        return "the challenge scale allows no more enemies"
    farthest: Criterion[int] = Criterion(
        "farthest from the entry",
        rules.FARTHEST_FIRST,
        lambda place: -battle.distance(tile.entry, place),
        lambda far: f"is {hexes(-far)} from the entry",
    )
    pick = pick_best(free, [farthest], battle.hex_name)
    walker = Actor(battle, Fighter(side="player", at=tile.entry))
    as_range = replace(farthest, measure=lambda place: -walker.range_between(tile.entry, place))
    if pick_best(free, [as_range], battle.hex_name).winners != pick.winners:
        pick = pick_best(free, [replace(farthest, rule=rules.FROM_ENTRY)], battle.hex_name)
    return Opening(pick, filters, used + 1, cap=group.caps[used])


def why_this_hex(battle: Battle, group: Group, opening: Opening, place: int) -> str:
    name = battle.hex_name(place)
    if group.tile:
        far = hexes(battle.distance(group.tile.entry, place))
        tied = len(opening.pick.winners) > 1
        rank = (
            "ties for farthest from the entry" if tied else "is the farthest empty enemy hex from the entry"
        )
        return f"{name} {rank}, at {far}."
    seen = [battle.hex_name(other) for other in opening.skipped if other not in battle.hidden]
    skipped, verb = listing(seen, most=4), "is" if len(seen) == 1 else "are"
    return f"{name} is {_which(group, opening.used)}" + (f"; {skipped} {verb} not free." if skipped else ".")
