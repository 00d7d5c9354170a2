"""Setting by hand what the rules can change. Nothing here applies a rule."""

from dataclasses import replace
from typing import Literal

from webapp.engine import MOST_UNITS, Flow, Refusal, Step, altered, checks, only
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics.actions import correction, go_inside
from webapp.rulesets.skirmish import minions
from webapp.rulesets.skirmish.model import HOLDERS, Figure, Holder, Loot, RowColour, Skirmish, rules, worth
from webapp.rulesets.skirmish.prizes import holdings
from webapp.rulesets.skirmish.rows import seated_in
from webapp.rulesets.skirmish.tactics_bar import goals_in_words, with_luck
from webapp.words import capitalised, count, ordinal


def _settled(game: Skirmish, unit: str | None = None, at: int | None = None) -> Skirmish:
    """The table has had its say on this unit or hex, so overruling a move no longer takes its gain back."""
    return game.with_progress(
        gains=tuple(it for it in game.progress.gains if it.unit != unit and it.at != at)
    )


def set_adventure(game: Skirmish, at: int, holder: Holder) -> Flow[Skirmish]:
    if (adventure := game.adventure_at(at)) is None:
        raise Refusal(f"There is no adventure on {game.hex_name(at)}.")
    adventure = adventure.held_by(holder)
    text = f"{capitalised(game.adventure_label(adventure))} is {HOLDERS[adventure.holder]}."
    return correction(_settled(game.with_adventure(adventure), at=at), game.id_of(adventure), text)


def set_held(game: Skirmish, unit: Figure, what: str, amount: int) -> Flow[Skirmish]:
    unit = altered(unit, **{what: amount})
    return correction(
        _settled(game.with_unit(unit), unit.id), unit.id, f"{unit.label} holds {holdings(unit)}."
    )


def set_loot(game: Skirmish, at: int, what: str, amount: int) -> Flow[Skirmish]:
    if cause := checks.why_unstandable(game.board, at):
        raise Refusal(f"{cause}.")
    pile = altered(game.loot_at(at) or Loot(at=at), **{what: amount})
    text = f"The loot on {game.hex_name(at)} is {holdings(pile)}."
    return correction(_settled(game.with_loot(pile), at=at), game.id_of(pile), text)


def remove_loot(game: Skirmish, at: int) -> Flow[Skirmish]:
    if (pile := game.loot_at(at)) is None:
        raise Refusal(f"There is no loot on {game.hex_name(at)}.")
    return correction(game.without_loot(pile), None, f"The loot is taken off {game.hex_name(at)}.")


def drop_loot(game: Skirmish, unit: Figure) -> Flow[Skirmish]:
    if not worth(unit):
        raise Refusal(f"{unit.label} holds nothing.")
    pile = game.loot_at(unit.at) or Loot(at=unit.at)
    pile = replace(pile, gold=pile.gold + unit.gold, cards=pile.cards + unit.cards)
    if max(pile.gold, pile.cards) > LARGEST_NUMBER:
        raise Refusal(f"A hex holds at most {LARGEST_NUMBER} gold and as many cards.")
    game = _settled(game.with_unit(replace(unit, gold=0, cards=0)).with_loot(pile), unit.id, unit.at)
    return correction(game, unit.id, f"{unit.label} drops {holdings(unit)} on {game.hex_name(unit.at)}.")


def set_ability(game: Skirmish, unit: Figure, word: str) -> Flow[Skirmish]:
    if unit.special is None:
        raise Refusal(f"{unit.label} has no once-a-game ability.")
    special = replace(unit.special, used=word == "used")
    text = f"{unit.label}’s once-a-game ability is {word}."
    return correction(game.with_unit(replace(unit, special=special)), unit.id, text)


def put_back(game: Skirmish, minion: Figure) -> Flow[Skirmish]:
    if (owner := game.by_id.get(minion.owner or "")) is None:
        raise Refusal(f"{minion.label} has no owner on the board.")
    held = replace(minion, at=None, owner=None, fallen_owner=None)
    game = minions.lift(game, minion).with_unit(replace(owner, minions=(held, *owner.minions)))
    return go_inside("correct", game, minion, f"goes back to {owner.label}", owner.id)


def bring_out(game: Skirmish, owner: Figure) -> Flow[Skirmish]:
    if not owner.minions or owner.side != "enemy":
        raise Refusal(f"{owner.label} has no minion to unleash.")
    if len(game.units) >= MOST_UNITS:
        raise Refusal(f"{minions.AT_THE_LIMIT}.")
    free = minions.free_beside(game, owner).candidates
    if (at := next((near for near in game.board.links[owner.at] if near in free), None)) is None:
        raise Refusal(f"No hex beside {owner.label} is free.")
    game, minion = minions.next_minion(game, owner, at)
    text = f"{minion.label} comes out on {game.hex_name(minion.at)}."
    return correction(game.with_unit(minion), minion.id, text, "Drag it if it stands elsewhere.")


def set_row(game: Skirmish, foe: Figure, row: RowColour) -> Flow[Skirmish]:
    return set_seat(game, replace(foe, row=row), sum(it.id != foe.id for it in seated_in(game, row)) + 1)


def set_seat(game: Skirmish, foe: Figure, place: int) -> Flow[Skirmish]:
    if foe.side != "enemy" or foe.owner:
        raise Refusal(f"{foe.label} has no place of its own in a row.")
    mates = [other for other in seated_in(game, foe.row) if other.id != foe.id]
    if not 1 <= place <= len(mates) + 1:
        raise Refusal(f"The {foe.row} row has {count(len(mates) + 1, 'place')}, so none is number {place}.")
    units = [unit for unit in game.units if unit.id != foe.id]
    units.insert(units.index(mates[place - 1]) if mates[place - 1 :] else len(units), foe)
    text = f"{foe.label} is {ordinal(place)} in the {foe.row} row."
    return correction(replace(game, units=tuple(units)), foe.id, text)


def set_route(game: Skirmish, word: Literal["least", "best"]) -> Flow[Skirmish]:
    if word == "best" and game.skirmish.campaign:
        raise Refusal("A campaign always uses Least Path.")
    text, rule = "Foes now take Least Path, the cheapest route.", rules.LEAST_PATH
    if word == "best":
        text, rule = "Foes now take Best Path, the unofficial route that keeps to cover.", rules.BEST_PATH
    return only(
        Step("setting", text, replace(game, skirmish=replace(game.skirmish, route=word)), rules=(rule,))
    )


def set_luck(game: Skirmish, luck: int) -> Flow[Skirmish]:
    """For this round, whether its turn is under way or still to come. 0 leaves it to be drawn."""
    if luck == 0 and not game.turn:
        game = replace(game, skirmish=replace(game.skirmish, luck=None, luck_round=None))
        return correction(game, None, "The Luck will be drawn when the foes next act.")
    if not 1 <= luck <= 6:
        raise Refusal("A Luck is 1 to 6.")
    game = with_luck(game, luck)
    stands = ["What foes have done so far stands."] if game.progress.begun or game.round_begun else []
    return correction(
        game, None, f"The Luck for round {game.round} is {luck}. It gives {goals_in_words(game)}.", *stands
    )
