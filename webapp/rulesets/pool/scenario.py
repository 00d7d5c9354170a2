"""What makes a pool scenario valid, and the defaults that depend on the rest of it."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine import MOST_UNITS, Answer, Fault, KeyPath, checks
from webapp.rulesets.pool.bags import BAGS, in_bags, possible_draws
from webapp.rulesets.pool.engaging import DIE
from webapp.rulesets.pool.hex_groups import groups_of
from webapp.rulesets.pool.model import Battle, Chip, Deployment, Fighter, Requirement, Tile
from webapp.rulesets.pool.naming import named, numbered, with_ids
from webapp.words import count, listing

MOST_CHIPS = MOST_UNITS // 2
MOST_LISTED = 500
"""Of tiles, objectives, special groups, or a requirement's words."""
LARGEST_SCALE = 5000
"""Its rows times its longest row, as it is shown as a chart."""


def set_up(battle: Battle) -> Battle:
    pool = battle.pool
    units = tuple(with_ids(battle.units, pool.objectives))
    pool = replace(
        pool,
        adventurers=pool.adventurers or max(1, len(battle.players)),
        objectives=tuple(with_ids(pool.objectives, units)),
    )
    chips = tuple(replace(chip, faces=tuple(map(named, chip.faces))) for chip in battle.chips)
    return numbered(
        replace(battle, units=units, kinds=tuple(with_ids(battle.kinds, ())), pool=pool, chips=chips)
    )


def faults(battle: Battle) -> Iterator[Fault]:
    if too_large := list(_size_faults(battle)):
        yield from too_large
        return
    battle = set_up(battle)
    yield from checks.unit_faults(battle)
    yield from _bag_faults(battle)
    yield from checks.hex_faults(battle.board, checks.located(battle.pool.numbered, "pool", "numbered"))
    for path, special in checks.located(battle.pool.special, "pool", "special"):
        yield from checks.hex_faults(battle.board, checks.located(special.hexes, *path, "hexes"))
    yield from _objective_faults(battle)
    yield from checks.repeated_ids(checks.located(battle.tiles, "tiles"))
    yield from _overlap_faults(battle)
    for index, tile in enumerate(battle.tiles):
        yield from _tile_faults(battle, ("tiles", index), tile)
    if battle.deployment:
        yield from _progress_faults(battle, battle.deployment)


def roll_results(battle: Battle) -> list[Answer]:
    return [*DIE.results, *possible_draws(battle)]


def _size_faults(battle: Battle) -> Iterator[Fault]:
    """Found by counting alone, as the other checks would take long."""
    pool = battle.pool
    if (total := max(len(battle.chips), sum(chip.count for chip in battle.chips))) > MOST_CHIPS:
        yield Fault(("chips",), f"there are {total} chips; the limit is {MOST_CHIPS}")
    lists: dict[KeyPath, int] = {
        ("tiles",): len(battle.tiles),
        ("pool", "objectives"): len(pool.objectives),
        ("pool", "special"): len(pool.special),
    }
    requirements: dict[KeyPath, Requirement | None] = {("pool",): pool.require}
    requirements |= {("tiles", index): tile.require for index, tile in enumerate(battle.tiles)}
    requirements |= {("pool", "special", index): it.require for index, it in enumerate(pool.special)}
    lists |= {(*path, "require"): len(it.type) + len(it.name) for path, it in requirements.items() if it}
    for path, length in lists.items():
        if length > MOST_LISTED:
            yield Fault(path, f"has {length} entries; the limit is {MOST_LISTED}")
    for index, tile in enumerate(battle.tiles):
        if tile.scale and (cells := len(tile.scale) * max(map(len, tile.scale.values()))) > LARGEST_SCALE:
            cause = f"its rows times its longest row make {cells}; the limit is {LARGEST_SCALE}"
            yield Fault(("tiles", index, "scale"), cause)


def _bag_faults(battle: Battle) -> Iterator[Fault]:
    for index, (chip, bagged) in enumerate(zip(battle.chips, in_bags(battle), strict=True)):
        yield from _chip_faults(("chips", index, "faces"), chip)
        if bagged < 0:
            cause = f"is {chip.count}, but {chip.count - bagged} are on the board, set aside or defeated"
            yield Fault(("chips", index, "count"), cause)
    for index, unit in enumerate(battle.units):
        if unit.chip and unit.chip > len(battle.chips):
            yield Fault(("units", index, "chip"), f"chips has no entry {unit.chip}")


def _chip_faults(path: KeyPath, chip: Chip) -> Iterator[Fault]:
    if chip.levels not in BAGS:
        levels = f"levels {listing([str(level) for level in chip.levels])}"
        has = levels if len(chip.faces) == 2 else count(len(chip.faces), "face")
        yield Fault(path, f"a chip has two faces, of levels 1 and 5 or of 10 and 20, but this has {has}")
    for index, face in enumerate(chip.faces):
        yield from _newcomer_faults((*path, index), face)
        if face.at is not None:
            yield Fault((*path, index, "at"), "a chip gets its hex when it is deployed, so leave this out")
        if face.side != "enemy":
            yield Fault((*path, index, "side"), "a chip is always an enemy, so leave this out")


def _newcomer_faults(path: KeyPath, unit: Fighter) -> Iterator[Fault]:
    yield from checks.health_faults(path, unit)
    if unit.chip:
        yield Fault((*path, "chip"), "only a unit on the board was drawn from a bag, so leave this out")


def _objective_faults(battle: Battle) -> Iterator[Fault]:
    located = checks.located(battle.pool.objectives, "pool", "objectives")
    yield from checks.repeated_ids(located)
    for path, unit in located:
        yield from _newcomer_faults(path, unit)
        if unit.id in battle.by_id and unit.id not in battle.placed:
            yield Fault((*path, "id"), f'the id "{unit.id}" is used twice')
        if unit.at is None:
            yield Fault((*path, "at"), 'is missing; give the hex that it deploys on, like "C4"')
        elif cause := checks.why_unstandable(battle.board, unit.at):
            yield Fault((*path, "at"), cause)


def _overlap_faults(battle: Battle) -> Iterator[Fault]:
    owners: dict[int, Tile] = {}
    for index, tile in enumerate(battle.tiles):
        for place in tile.hexes:
            if (owner := owners.setdefault(place, tile)) is not tile:
                cause = f'{battle.hex_name(place)} is already on the tile "{owner.id}"'
                yield Fault(("tiles", index, "hexes"), cause)


def _tile_faults(battle: Battle, path: KeyPath, tile: Tile) -> Iterator[Fault]:
    if not tile.hexes:
        yield Fault((*path, "hexes"), "should list at least one hex")
    yield from checks.hex_faults(battle.board, checks.located(tile.enemy_hexes or (), *path, "enemy_hexes"))
    if strays := [*map(battle.hex_name, sorted(set(tile.enemy_hexes or ()).difference(tile.hexes)))]:
        yield Fault((*path, "enemy_hexes"), f"the tile’s hexes do not include {listing(strays, 'or')}")
    if tile.scale is not None and tile.entry is None:
        yield Fault(
            (*path, "entry"), "is missing; a tile with a scale needs the hex that the party enters by"
        )
    party = battle.pool.adventurers
    if battle.awaits_enemies(tile) and str(party) not in (tile.scale or ()):
        yield Fault((*path, "scale"), f"has no row for a party of {party}; add one, like {party} = [5, 1]")


def _progress_faults(battle: Battle, deployment: Deployment) -> Iterator[Fault]:
    if battle.turn:
        yield Fault(("deployment",), "a deployment and an enemy turn cannot both be under way")
    if unknown := [tile for tile in deployment.tiles if tile not in battle.tiles_by_id]:
        yield Fault(("deployment", "tiles"), f'no tile has the id "{unknown[0]}"', missing=unknown[0])
    elif deployment.stage >= len(groups_of(battle, deployment)):
        yield Fault(("deployment", "stage"), "is past the last group of hexes")
