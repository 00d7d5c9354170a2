"""E4 to E6: where the chips are, and which of them could supply a level."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from webapp.engine import Unit
from webapp.mechanics import DrawPile
from webapp.rulesets.pool.model import Battle, Requirement

BAGS = ((1, 5), (10, 20))


def bag_name(level: int) -> str:
    low, high = next(bag for bag in BAGS if level in bag)
    return f"{low}/{high} bag"


def on_board(battle: Battle) -> Counter[int]:
    """By index in `chips`, as every count here is."""
    return Counter(unit.chip - 1 for unit in battle.units if unit.chip)


def in_bags(battle: Battle) -> list[int]:
    out = on_board(battle)
    return [chip.count - out[index] - chip.aside - chip.defeated for index, chip in enumerate(battle.chips)]


def count_aside(battle: Battle) -> int:
    return sum(chip.aside for chip in battle.chips)


def drawable(battle: Battle, level: int, require: Requirement) -> dict[int, int]:
    """The copies of each. E6: one set aside counts again when its face for this level matches."""
    return {
        index: many
        for index, (chip, bagged) in enumerate(zip(battle.chips, in_bags(battle), strict=True))
        if level in chip.levels
        and (many := bagged + (chip.aside if require.is_met_by(chip.face(level)) else 0))
    }


def _chip_names(battle: Battle, level: int) -> dict[int, str]:
    """The face's name, with as much more as it takes to tell the chips of one bag apart."""
    chips = {index: chip for index, chip in enumerate(battle.chips) if level in chip.levels}
    names = {index: chip.face(level).name for index, chip in chips.items()}
    for fuller in ("{label}", "{label} #{entry}"):
        uses = Counter(names.values())
        names = {
            index: fuller.format(label=chips[index].label, entry=index + 1) if uses[name] > 1 else name
            for index, name in names.items()
        }
    return names


def chip_keys(battle: Battle) -> dict[str, int]:
    """A chip goes by the id of either face, as in "wolf", and a later one with that face by "wolf#2"."""
    keys, seen = {}, Counter[str]()
    for index, chip in enumerate(battle.chips):
        for face in chip.faces:
            seen[face.id] += 1
            keys[f"{face.id}#{seen[face.id]}" if seen[face.id] > 1 else face.id] = index
    return keys


def possible_draws(battle: Battle) -> list[str]:
    """What an entry of `rolls` can name. A draw that is not by chance takes none."""
    named = (_chip_names(battle, level) for bag in BAGS for level in bag)
    return sorted(
        {name for names in named if battle.pool.shuffle and len(names) > 1 for name in names.values()}
    )


def pile_of(battle: Battle, level: int, chips: Mapping[int, int]) -> DrawPile[int]:
    names = sorted(_chip_names(battle, level).items(), key=lambda pair: pair[1])
    return DrawPile(chips, {index: (name, name) for index, name in names}, battle.pool.shuffle)


def in_hand(battle: Battle) -> int | None:
    """The chip that has been drawn and has no hex yet. It still counts where it came from."""
    return battle.deployment.drawn - 1 if battle.deployment and battle.deployment.drawn else None


def with_aside_returned(battle: Battle) -> Battle:
    return replace(battle, chips=tuple(replace(chip, aside=0) for chip in battle.chips))


def with_defeated(battle: Battle, unit: Unit) -> Battle:
    """E4: its chip stays out of the bag."""
    if entry := battle.by_id[unit.id].chip:
        battle = battle.with_chip(entry - 1, defeated=battle.chips[entry - 1].defeated + 1)
    return battle.without_unit(unit)
