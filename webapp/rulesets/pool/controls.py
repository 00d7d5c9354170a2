"""The controls for `corrections`. They are rare, so they show only once they are picked."""

from collections import Counter
from collections.abc import Iterator

from webapp.engine import Panel
from webapp.engine.display.widgets import Action, Actions, Entry, Heading, NumberInput, Widget
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics.panels import toggle
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.corrections import most_in_pile
from webapp.rulesets.pool.model import Battle

CORRECTIONS = Entry("table:corrections", "Correct chips or tiles…", tone="quiet")


def correction_panel(battle: Battle) -> Panel:
    widgets = [*_deployment(battle), *_tiles(battle), *_objectives(battle), *_chips(battle, "defeated")]
    if battle.deployment or bags.count_aside(battle):
        widgets += _chips(battle, "aside")
    return Panel("Corrections", "to match the real table", widgets)


def _deployment(battle: Battle) -> Iterator[Widget]:
    if battle.deployment:
        if battle.deployment.is_funded and battle.purse:
            yield NumberInput("EP left", battle.purse.left, 0, max(LARGEST_NUMBER, battle.purse.left), "ep")
        yield Actions([Action("Stop deploying", "stop-deploying")], "row")


def _tiles(battle: Battle) -> Iterator[Widget]:
    held, actions = {unit.at for unit in battle.players}, []
    for tile in (tile for tile in battle.tiles if tile.revealed and not battle.turn):
        if held.isdisjoint(tile.hexes):
            actions.append(Action(f"Hide {tile.name}", "hide", (tile.id,)))
        if battle.pool.mode == "delve" and tile.scale is not None and not battle.deployment:
            actions.append(toggle(f"{tile.name} is filled", tile.filled, "filled", tile.id))
    if actions:
        yield from (Heading("Tiles"), Actions(actions, "row"))


def _objectives(battle: Battle) -> Iterator[Widget]:
    named = (unit for unit in battle.pool.objectives if unit.at not in battle.hidden)
    actions = [toggle(f"{it.label} has deployed", it.id in battle.placed, "placed", it.id) for it in named]
    if actions and battle.pool.mode == "dungeon":
        yield from (Heading("Named pieces"), Actions(actions, "row"))


def _chips(battle: Battle, pile: str) -> Iterator[Widget]:
    """By name, so that the order of an unshuffled bag stays a secret."""
    title, procedure = ("Set aside", "set-aside") if pile == "aside" else ("Defeated", "defeated")
    keys = {index: key for key, index in reversed(bags.chip_keys(battle).items())}
    bagged, seen = bags.in_bags(battle), Counter[str]()
    yield Heading(title, "the rest are in the bag or in play")
    for index, chip in sorted(enumerate(battle.chips), key=lambda pair: pair[1].label):
        seen[chip.label] += 1
        label = f"{chip.label} #{seen[chip.label]}" if seen[chip.label] > 1 else chip.label
        most = most_in_pile(battle, index, pile, bagged[index])
        yield NumberInput(
            label + " aside" * (pile == "aside"), getattr(chip, pile), 0, most, procedure, (keys[index],)
        )
