"""Setting by hand what the rules can change. Nothing here applies a rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from webapp.engine import Flow, Refusal, Step, marks
from webapp.engine.model.checks import why_unstandable
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics import passing
from webapp.rulesets.skirmish import pieces
from webapp.rulesets.skirmish.model import HOLDERS, ROWS, Fighter, Loot, Row, Skirmish, rules, worth
from webapp.rulesets.skirmish.movement import footing_filter, vacancy_filter
from webapp.rulesets.skirmish.prizes import holdings
from webapp.rulesets.skirmish.rows import seated_in
from webapp.rulesets.skirmish.tactics import goals_in_words
from webapp.words import capitalised, count, listing, ordinal

Word = TypeVar("Word", bound=str)
Treasure = Literal["gold", "cards"]


def _one_of(word: str, allowed: Sequence[Word]) -> Word:
    if (found := next((one for one in allowed if one == word), None)) is None:
        raise Refusal(f'"{word}" does not fit here; use {listing(allowed, "or")}.')
    return found


def _told(game: Skirmish, focus: str | None, text: str, *reasons: str) -> Flow[Skirmish]:
    yield Step("correct", text, game, focus if focus in game.by_id else None, reasons=reasons, focus=focus)
    return game


def _settled(game: Skirmish, unit: str | None = None, at: int | None = None) -> Skirmish:
    """The table has had its say on this unit or hex, so overruling a move no longer takes its gain back."""
    return game.with_progress(
        gains=tuple(it for it in game.progress.gains if it.unit != unit and it.at != at)
    )


def set_adventure(game: Skirmish, at: int, word: str) -> Flow[Skirmish]:
    if (adventure := game.adventure_at(at)) is None:
        raise Refusal(f"There is no adventure on {game.hex_name(at)}.")
    adventure = adventure.held_by(_one_of(word, [*HOLDERS]))
    text = f"{capitalised(game.adventure_label(adventure))} is {HOLDERS[adventure.holder]}."
    return _told(_settled(game.with_adventure(adventure), at=at), game.id_of(adventure), text)


def _with_amount(holder: Loot | Fighter, what: str, amount: int) -> dict[Treasure, int]:
    kinds: tuple[Treasure, ...] = ("gold", "cards")
    return {"gold": holder.gold, "cards": holder.cards, _one_of(what, kinds): amount}


def set_held(game: Skirmish, unit: Fighter, what: str, amount: int) -> Flow[Skirmish]:
    held = _with_amount(unit, what, amount)
    unit = replace(unit, gold=held["gold"], cards=held["cards"])
    return _told(_settled(game.with_unit(unit), unit.id), unit.id, f"{unit.label} holds {holdings(unit)}.")


def set_loot(game: Skirmish, at: int, what: str, amount: int) -> Flow[Skirmish]:
    if cause := why_unstandable(game.board, at):
        raise Refusal(f"{cause}.")
    held = _with_amount(game.loot_at(at) or Loot(at=at), what, amount)
    pile = Loot(at=at, gold=held["gold"], cards=held["cards"])
    text = f"The loot on {game.hex_name(at)} is {holdings(pile)}."
    return _told(_settled(game.with_loot(pile), at=at), game.id_of(pile), text)


def remove_loot(game: Skirmish, at: int) -> Flow[Skirmish]:
    if (pile := game.loot_at(at)) is None:
        raise Refusal(f"There is no loot on {game.hex_name(at)}.")
    return _told(game.without_loot(pile), None, f"The loot is taken off {game.hex_name(at)}.")


def drop_loot(game: Skirmish, unit: Fighter) -> Flow[Skirmish]:
    if not worth(unit):
        raise Refusal(f"{unit.label} holds nothing.")
    pile = game.loot_at(unit.at) or Loot(at=unit.at)
    pile = replace(pile, gold=pile.gold + unit.gold, cards=pile.cards + unit.cards)
    if max(pile.gold, pile.cards) > LARGEST_NUMBER:
        raise Refusal(f"A hex holds at most {LARGEST_NUMBER} gold and as many cards.")
    game = _settled(game.with_unit(replace(unit, gold=0, cards=0)).with_loot(pile), unit.id, unit.at)
    return _told(game, unit.id, f"{unit.label} drops {holdings(unit)} on {game.hex_name(unit.at)}.")


def set_ability(game: Skirmish, unit: Fighter, word: str) -> Flow[Skirmish]:
    if unit.special is None:
        raise Refusal(f"{unit.label} has no once-a-game ability.")
    special = replace(unit.special, used=_one_of(word, ["used", "unused"]) == "used")
    text = f"{unit.label}’s once-a-game ability is {word}."
    return _told(game.with_unit(replace(unit, special=special)), unit.id, text)


def put_back(game: Skirmish, minion: Fighter) -> Flow[Skirmish]:
    if (owner := game.by_id.get(minion.owner or "")) is None:
        raise Refusal(f"{minion.label} has no owner on the board.")
    held = replace(minion, at=None, owner=None, fallen_owner=None)
    game = pieces.lift(game, minion).with_unit(replace(owner, minions=(held, *owner.minions)))
    text = f"{minion.label} goes back to {owner.label}. Take it off {game.hex_name(minion.at)}."
    yield Step("correct", text, game, owner.id, marks=(marks.ghost(minion),))
    return game


def bring_out(game: Skirmish, owner: Fighter) -> Flow[Skirmish]:
    if not owner.minions or owner.side != "enemy":
        raise Refusal(f"{owner.label} has no minion to unleash.")
    filters = [footing_filter(game, rules.MINION_HEX), vacancy_filter(game, rules.MINION_HEX)]
    if not (free := passing(game.board.links[owner.at], filters)):
        raise Refusal(f"No hex beside {owner.label} is free.")
    minion = replace(owner.minions[0], at=free[0], owner=owner.id)
    game = game.with_unit(replace(owner, minions=owner.minions[1:])).with_unit(minion)
    text = f"{minion.label} comes out on {game.hex_name(minion.at)}."
    return _told(game, minion.id, text, "Drag it if it stands elsewhere.")


def set_row(game: Skirmish, foe: Fighter, word: str) -> Flow[Skirmish]:
    row = _one_of(word, ROWS)
    return _seat(game, foe, row, sum(other.id != foe.id for other in seated_in(game, row)) + 1)


def set_seat(game: Skirmish, foe: Fighter, place: int) -> Flow[Skirmish]:
    return _seat(game, foe, foe.row, place)


def _seat(game: Skirmish, foe: Fighter, row: Row, place: int) -> Flow[Skirmish]:
    if foe.side != "enemy" or foe.owner:
        raise Refusal(f"{foe.label} has no place of its own in a row.")
    mates = [other for other in seated_in(game, row) if other.id != foe.id]
    if not 1 <= place <= len(mates) + 1:
        raise Refusal(f"The {row} row has {count(len(mates) + 1, 'place')}, so none is number {place}.")
    units = [unit for unit in game.units if unit.id != foe.id]
    units.insert(units.index(mates[place - 1]) if mates[place - 1 :] else len(units), replace(foe, row=row))
    text = f"{foe.label} is {ordinal(place)} in the {row} row."
    return _told(replace(game, units=tuple(units)), foe.id, text)


def set_luck(game: Skirmish, luck: int) -> Flow[Skirmish]:
    """For this round, whether its turn is under way or still to come. 0 leaves it to be drawn."""
    if luck == 0 and not game.turn:
        game = replace(game, skirmish=replace(game.skirmish, luck=None, luck_round=None))
        return _told(game, None, "The Luck will be drawn when the foes next act.")
    if not 1 <= luck <= 6:
        raise Refusal("A Luck is 1 to 6.")
    game = replace(game, skirmish=replace(game.skirmish, luck=luck, luck_round=game.round))
    if game.progress.phase == "luck":
        game = game.with_progress(phase="action")
    stands = ["What foes have done so far stands."] if game.progress.begun or game.round_begun else []
    return _told(
        game, None, f"The Luck for round {game.round} is {luck}. It gives {goals_in_words(game)}.", *stands
    )
