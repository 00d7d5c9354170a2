"""Making the bags, the tiles and a deployment match the real table. Nothing here applies a rule."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, look_up
from webapp.mechanics.actions import correction
from webapp.rulesets.pool import bags, deployment
from webapp.rulesets.pool.hex_groups import current_group
from webapp.rulesets.pool.model import Battle, Fighter, Tile
from webapp.rulesets.pool.naming import with_newcomer
from webapp.words import count, listing

PILE_WORDS = {"defeated": "defeated", "aside": "set aside"}


def add(battle: Battle, twin: Fighter) -> Battle:
    """It takes a chip with its face from the bag. If none is to spare, it stands for no chip."""
    bagged, held = bags.in_bags(battle), bags.in_hand(battle)
    spare = [
        entry
        for entry, chip in enumerate(battle.chips, 1)
        if (entry == twin.chip or any(face.kind == twin.kind for face in chip.faces))
        and bagged[entry - 1] > (held == entry - 1)
        and twin.side == "enemy"
    ]
    chip = twin.chip if twin.chip in spare else next(iter(spare), None)
    return with_newcomer(battle, replace(twin, chip=chip))


def restore(battle: Battle, unit: Fighter) -> Battle:
    """Its chip is no longer defeated. If it has had its turn in this round, that stands."""
    if unit.chip and unit.chip <= len(battle.chips) and (defeated := battle.chips[unit.chip - 1].defeated):
        battle = battle.with_chip(unit.chip - 1, defeated=defeated - 1)
    if any(named.id == unit.id for named in battle.pool.objectives):
        battle = replace(battle, placed=tuple(dict.fromkeys([*battle.placed, unit.id])))
    return replace(add(battle, unit) if unit.chip else with_newcomer(battle, unit), acted=battle.acted)


def set_pile(pile: str, battle: Battle, key: str, many: int) -> Flow[Battle]:
    """The difference comes out of the bag, or goes back in it."""
    index = look_up(key, dict(sorted(bags.chip_keys(battle).items())), "No chip has a face {}")
    chip = battle.chips[index]
    if many > (most := most_in_pile(battle, index, pile, bags.in_bags(battle)[index])):
        raise Refusal(f"Only {count(most, f'{chip.label} chip')} can be {PILE_WORDS[pile]}.")
    battle = battle.with_chip(index, **{pile: many})
    chips = count(many, f"{chip.label} chip is", f"{chip.label} chips are")
    return correction(
        battle, None, f"{chips} {PILE_WORDS[pile]}, with {bags.in_bags(battle)[index]} in the bag."
    )


def most_in_pile(battle: Battle, index: int, pile: str, bagged: int) -> int:
    held: int = getattr(battle.chips[index], pile)
    return held + max(0, bagged - (bags.in_hand(battle) == index))


def _revealed_tile(battle: Battle, word: str) -> Tile:
    deployment.refuse_during_turn(battle)
    if not (tile := deployment.find_tile(battle, word)).revealed:
        raise Refusal("That tile is hidden.")
    return tile


def _undeployed(battle: Battle) -> Battle:
    return replace(bags.with_aside_returned(battle), deployment=None, purse=None)


def hide(battle: Battle, word: str) -> Flow[Battle]:
    """As before it was revealed: the chips on it go back, and it waits to be filled."""
    tile = _revealed_tile(battle, word)
    if battle.deployment and current_group(battle, battle.deployment).tile == tile:
        battle = _undeployed(battle)
    deployment.refuse_during_deployment(battle)
    on_it = [battle.by_hex[place] for place in sorted(set(tile.hexes)) if place in battle.by_hex]
    if party := [unit.label for unit in on_it if unit.side == "player"]:
        raise Refusal(f"Move {listing(party)} off {tile.name} first.")
    drawn = [unit for unit in on_it if unit.chip]
    units = tuple(unit for unit in battle.units if unit not in drawn)
    battle = replace(battle.with_tile(replace(tile, revealed=False, filled=False)), units=units, purse=None)
    deployment.require_scale_row(battle, battle.pool.adventurers)
    yield Step("hide", f"{tile.name} is hidden again.", battle, facts={"tile": tile.id})
    for unit in drawn:
        yield Step("remove", f"Put {unit.label} back in the {bags.bag_name(unit.level)}.", battle, unit.id)
    return battle


def set_filled(battle: Battle, word: str, answer: str) -> Flow[Battle]:
    deployment.refuse_during_deployment(battle)
    tile = replace(_revealed_tile(battle, word), filled=answer == "yes")
    battle = battle.with_tile(tile)
    deployment.require_scale_row(battle, battle.pool.adventurers)
    state = "has had its enemies" if tile.filled else "waits for its enemies"
    return correction(battle, None, f"{tile.name} {state}.")


def set_placed(battle: Battle, piece_id: str, answer: str) -> Flow[Battle]:
    """One that is to deploy again leaves the board, and is not among the fallen."""
    named = {unit.id: unit for unit in battle.pool.objectives if unit.at not in battle.hidden}
    piece = look_up(piece_id, named, "The encounter names no {}")
    others = tuple(other for other in battle.placed if other != piece_id)
    if answer == "yes":
        battle, state = replace(battle, placed=(*others, piece_id)), "counts as deployed"
    else:
        units = tuple(it for it in battle.units if it.id != piece_id)
        fallen = tuple(it for it in battle.fallen if it.id != piece_id)
        battle = replace(battle, placed=others, units=units, fallen=fallen)
        state = "is off the board, and waits to be deployed"
    return correction(battle, None, f"{piece.label} {state}.")


def set_ep(battle: Battle, left: int) -> Flow[Battle]:
    if not (battle.deployment and battle.deployment.is_funded and (purse := battle.purse)):
        raise Refusal("No EP is being spent. Set the party’s XP for the next deployment.")
    battle = replace(battle, purse=replace(purse, left=left, total=max(left, purse.total)))
    return correction(battle, None, f"{left} EP is left to spend.")


def stop_deploying(battle: Battle) -> Flow[Battle]:
    if not battle.deployment:
        raise Refusal("No deployment is under way.")
    if tile := current_group(battle, battle.deployment).tile:
        battle = battle.with_tile(replace(tile, filled=True))
    battle = _undeployed(battle)
    return correction(battle, None, "The deployment stops here. Any set-aside chips go back in their bags.")
