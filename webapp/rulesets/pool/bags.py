"""E4 to E6: where the chips are, and which of them could supply a level."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import replace

from webapp.engine import Answer, Mark, Option, Question, Unit, chance
from webapp.rulesets.pool.model import Battle, Requirement, rules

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


def drawable(battle: Battle, level: int, require: Requirement) -> Iterator[tuple[int, int]]:
    """Each chip's index and copies. E6: one set aside counts again when its face for this level matches."""
    for index, (chip, bagged) in enumerate(zip(battle.chips, in_bags(battle), strict=True)):
        if level in chip.levels:
            returning = chip.aside if require.is_met_by(chip.face(level)) else 0
            if many := bagged + returning:
                yield index, many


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
    return sorted({name for names in named if is_by_chance(battle, names) for name in names.values()})


def is_by_chance(battle: Battle, chips: Collection[int]) -> bool:
    return battle.pool.shuffle and len(chips) > 1


def in_hand(battle: Battle) -> int | None:
    """The chip that has been drawn and has no hex yet. It still counts where it came from."""
    return battle.deployment.drawn - 1 if battle.deployment and battle.deployment.drawn else None


def draw_chip(
    battle: Battle, level: int, chips: Mapping[int, int], drawn: Sequence[Mark]
) -> Generator[Question, Answer, int]:
    if (held := in_hand(battle)) is not None and held in chips:
        return held
    if not is_by_chance(battle, chips):
        return min(chips)
    names = _chip_names(battle, level)
    indexes = {names[index]: index for index in chips}
    options = [Option(name, name, weight=chips[index]) for name, index in sorted(indexes.items())]
    returned = any(many > in_bags(battle)[index] for index, many in chips.items())
    first = "Put back the set-aside chips that would now do, and draw" if returned else "Draw"
    text = f"{first} a chip from the {bag_name(level)}. What is on its level {level} face?"
    return indexes[str((yield from chance(text, options, [rules.CHIPS, rules.HIGHEST_LEVEL], marks=drawn)))]


def with_chip_set_aside(battle: Battle, index: int) -> Battle:
    return battle.with_chip(index, aside=battle.chips[index].aside + 1)


def with_chip_taken(battle: Battle, index: int) -> Battle:
    """A chip leaves its bag by being on the board, so only one that was set aside needs counting off."""
    return battle.with_chip(index, aside=max(0, battle.chips[index].aside - 1))


def with_aside_returned(battle: Battle) -> Battle:
    return replace(battle, chips=tuple(replace(chip, aside=0) for chip in battle.chips))


def with_defeated(battle: Battle, unit: Unit) -> Battle:
    """E4: its chip stays out of the bag."""
    if entry := battle.by_id[unit.id].chip:
        battle = battle.with_chip(entry - 1, defeated=battle.chips[entry - 1].defeated + 1)
    return battle.without_unit(unit)
