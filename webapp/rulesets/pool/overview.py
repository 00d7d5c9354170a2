"""What the page always shows of a battle: tokens, the pool and the bags."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from webapp.engine import Panel, Result, Token, last_side_standing
from webapp.engine.display.widgets import (
    Action,
    EntryList,
    Equation,
    Meter,
    NumberInput,
    Pile,
    Piles,
    Text,
    Widget,
)
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics.draw_piles import contents
from webapp.mechanics.panels import buttons
from webapp.mechanics.turn_orders import distance_to_players
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.controls import CORRECTIONS
from webapp.rulesets.pool.deployment import waiting_tiles
from webapp.rulesets.pool.hex_groups import HexGroup, current_group
from webapp.rulesets.pool.markers import charted_tiles, reveal_action, scale_chart
from webapp.rulesets.pool.model import Battle, Chip, Fighter
from webapp.words import capitalised


def tokens(battle: Battle) -> list[Token]:
    return [_token(battle, unit) for unit in battle.in_play]


def _token(battle: Battle, unit: Fighter) -> Token:
    token = Token.of(battle, unit)
    if unit.side == "player":
        return token
    if unit.objective:
        return replace(token, pip="!", pip_shade="gray")
    return replace(token, pip=str(unit.level), pip_shade="black" if unit.level in bags.BAGS[1] else "white")


def panels(battle: Battle) -> list[Panel]:
    """An enemy turn needs the room for its turn order."""
    if battle.turn:
        return [_bags_panel(battle)]
    return [Panel("Enemy pool", "", list(_pool_widgets(battle))), *_scale_panel(battle), _bags_panel(battle)]


def _group_being_filled(battle: Battle) -> HexGroup | None:
    deployment = battle.deployment
    return current_group(battle, deployment) if deployment and deployment.is_funded else None


def _pool_widgets(battle: Battle) -> Iterator[Widget]:
    pool, purse = battle.pool, battle.purse
    yield Equation([(pool.xp, "XP"), (pool.adventurers, "in party"), (pool.total, "EP")], ["×", "="])
    if not battle.deployment:
        yield NumberInput("Party XP", pool.xp, 0, LARGEST_NUMBER, "xp")
        yield NumberInput("Adventurers", pool.adventurers, 1, LARGEST_NUMBER, "adventurers")
    if pool.mode == "clash" and not pool.numbered:
        yield Text("Enemies deploy on numbered hexes, and this board has none. Add some in Edit.")
    elif purse:
        group = _group_being_filled(battle)
        left = "Separate EP left" if group and group.own_ep is not None else "EP left"
        yield Meter("EP lost" if purse.left and not battle.deployment else left, purse.left, purse.total)
    if not battle.deployment:
        yield from _buttons(battle)


def _is_deployment_due(battle: Battle) -> bool:
    if battle.pool.mode == "delve":
        return bool(waiting_tiles(battle))
    has_fallen = any(chip.defeated for chip in battle.chips)
    return not (battle.placed or bags.on_board(battle) or has_fallen)


def next_action(battle: Battle) -> Action | None:
    """With no enemy left in a delve, the party goes on to the nearest tile."""
    if battle.turn:
        return None
    if battle.deployment or (_is_deployment_due(battle) and (waiting_tiles(battle) or not battle.enemies)):
        return Action("Deploy", "deploy")
    if battle.enemies or not (hidden := [tile for tile in battle.tiles if not tile.revealed]):
        return None
    nearest = min(hidden, key=lambda tile: min(distance_to_players(battle, at) for at in tile.hexes))
    return reveal_action(battle, nearest)


def result(battle: Battle) -> Result | None:
    return last_side_standing(battle, bool(battle.enemies or next_action(battle)))


def _buttons(battle: Battle) -> list[Widget]:
    """Those that the primary button does not have."""
    has_begun = bool(battle.enemies or battle.placed or any(chip.defeated for chip in battle.chips))
    actions = [reveal_action(battle, tile) for tile in battle.tiles if not tile.revealed]
    if battle.pool.mode != "delve":
        actions.append(Action("Deploy" if _is_deployment_due(battle) else "Deploy again", "deploy"))
    actions += [Action("End battle", "end-battle")] if has_begun else []
    return buttons(action for action in actions if action != next_action(battle))


def _scale_panel(battle: Battle) -> list[Panel]:
    tiles = charted_tiles(battle)
    if deployment := battle.deployment:
        tiles = [tile for tile in tiles if tile.id in deployment.tiles[deployment.stage :]]
    return [
        Panel("Challenge scale", f"Level caps in {it.name}", [scale_chart(battle, it)]) for it in tiles[:1]
    ]


def _tally(chips: Iterable[tuple[Chip, int]]) -> tuple[int, str]:
    names = [name for chip, many in chips for name in [chip.label] * many]
    return len(names), contents(names, most=len(names))


def _bags_panel(battle: Battle) -> Panel:
    bagged, piles = list(zip(battle.chips, bags.in_bags(battle), strict=True)), []
    for bag in bags.BAGS:
        total, names = _tally(pair for pair in bagged if pair[0].levels == bag)
        piles.append(Pile(bags.bag_name(bag[0]), total, "bag", "" if battle.turn else names))
    total, names = _tally((chip, chip.aside) for chip in battle.chips)
    piles += [] if battle.turn else [Pile("Set aside", total, "chips", names)]
    total, names = _tally((chip, chip.defeated) for chip in battle.chips)
    piles += [Pile("Defeated", total, "chips", names)] if total else []
    require = (_group_being_filled(battle) or battle.pool).require
    note = [Text(capitalised(f"{require} is required."))] if require and not battle.turn else []
    return Panel("Bags", widgets=[Piles(piles), *note, EntryList([CORRECTIONS])])
