"""Making the bags, the tiles and a deployment match the real table. Nothing here applies a rule."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, suggest
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.deployment import (
    find_tile,
    refuse_during_deployment,
    refuse_during_turn,
    require_scale_row,
)
from webapp.rulesets.pool.groups import groups_of
from webapp.rulesets.pool.model import Battle, Tile
from webapp.words import count, listing

PILE_WORDS = {"defeated": "defeated", "aside": "set aside"}


def set_pile(pile: str, battle: Battle, key: str, many: int) -> Flow[Battle]:
    """The difference comes out of the bag, or goes back in it."""
    if (index := (keys := bags.chip_keys(battle)).get(key)) is None:
        raise Refusal(f'No chip has a face "{key}"{suggest(key, sorted(keys))}')
    chip = battle.chips[index]
    if many > (most := most_in_pile(battle, index, pile, bags.in_bags(battle)[index])):
        raise Refusal(f"Only {count(most, f'{chip.label} chip')} can be {PILE_WORDS[pile]}.")
    battle = battle.with_chip(index, **{pile: many})
    chips = count(many, f"{chip.label} chip is", f"{chip.label} chips are")
    yield Step("note", f"{chips} {PILE_WORDS[pile]}, with {bags.in_bags(battle)[index]} in the bag.", battle)
    return battle


def most_in_pile(battle: Battle, index: int, pile: str, bagged: int) -> int:
    held: int = getattr(battle.chips[index], pile)
    return held + max(0, bagged - (bags.in_hand(battle) == index))


def _revealed_tile(battle: Battle, word: str) -> Tile:
    refuse_during_turn(battle)
    if not (tile := find_tile(battle, word)).revealed:
        raise Refusal("That tile is hidden.")
    return tile


def _undeployed(battle: Battle) -> Battle:
    return replace(bags.with_aside_returned(battle), deployment=None, purse=None)


def hide(battle: Battle, word: str) -> Flow[Battle]:
    """As before it was revealed: the chips on it go back, and it waits to be filled."""
    tile, deployment = _revealed_tile(battle, word), battle.deployment
    if deployment and groups_of(battle, deployment)[deployment.stage].tile == tile:
        battle = _undeployed(battle)
    refuse_during_deployment(battle)
    on_it = [battle.by_hex[place] for place in sorted(set(tile.hexes)) if place in battle.by_hex]
    if party := [unit.label for unit in on_it if unit.side == "player"]:
        raise Refusal(f"Move {listing(party)} off {tile.name} first.")
    drawn = [unit for unit in on_it if unit.chip]
    units = tuple(unit for unit in battle.units if unit not in drawn)
    battle = replace(battle.with_tile(replace(tile, revealed=False, filled=False)), units=units, purse=None)
    require_scale_row(battle, battle.pool.adventurers)
    yield Step("hide", f"{tile.name} is hidden again.", battle, facts={"tile": tile.id})
    for unit in drawn:
        text = f"Put {unit.label} back in the {bags.bag_name(unit.level)}."
        yield Step("remove", text, battle, unit.id)
    return battle


def _is_yes(word: str) -> bool:
    if word not in ("yes", "no"):
        raise Refusal(f'"{word}" is not an answer; use yes or no.')
    return word == "yes"


def set_filled(battle: Battle, word: str, answer: str) -> Flow[Battle]:
    refuse_during_deployment(battle)
    tile = replace(_revealed_tile(battle, word), filled=_is_yes(answer))
    battle = battle.with_tile(tile)
    require_scale_row(battle, battle.pool.adventurers)
    state = "has had its enemies" if tile.filled else "waits for its enemies"
    yield Step("note", f"{tile.name} {state}.", battle)
    return battle


def set_placed(battle: Battle, piece_id: str, answer: str) -> Flow[Battle]:
    """One that is to deploy again leaves the board, and is not among the fallen."""
    named = {unit.id: unit for unit in battle.pool.objectives if unit.at not in battle.hidden}
    if piece_id not in named:
        raise Refusal(f'The encounter names no "{piece_id}"{suggest(piece_id, named)}')
    others = tuple(other for other in battle.placed if other != piece_id)
    if _is_yes(answer):
        battle, state = replace(battle, placed=(*others, piece_id)), "counts as deployed"
    else:
        units, fallen = (
            tuple(it for it in them if it.id != piece_id) for them in (battle.units, battle.fallen)
        )
        battle = replace(battle, placed=others, units=units, fallen=fallen)
        state = "is off the board, and waits to be deployed"
    yield Step("note", f"{named[piece_id].label} {state}.", battle)
    return battle


def set_ep(battle: Battle, left: int) -> Flow[Battle]:
    if not (battle.deployment and battle.deployment.is_funded and (purse := battle.purse)):
        raise Refusal("No EP is being spent. Set the party’s XP for the next deployment.")
    battle = replace(battle, purse=replace(purse, left=left, total=max(left, purse.total)))
    yield Step("note", f"{left} EP is left to spend.", battle)
    return battle


def stop_deploying(battle: Battle) -> Flow[Battle]:
    if not battle.deployment:
        raise Refusal("No deployment is under way.")
    if tile := groups_of(battle, battle.deployment)[battle.deployment.stage].tile:
        battle = battle.with_tile(replace(tile, filled=True))
    battle = _undeployed(battle)
    yield Step("note", "The deployment stops here. Any set-aside chips go back in their bags.", battle)
    return battle
