"""What becomes of the things that followed from a move, when the table moves that unit elsewhere."""

from dataclasses import replace

from webapp.engine import Flow, placing
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics import by_hand
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import HOLDERS, Claim, Figure, Gain, Loot, Skirmish, worth
from webapp.rulesets.skirmish.prizes import holdings
from webapp.words import capitalised


def move(game: Skirmish, unit: Figure, to: int) -> Flow[Skirmish]:
    is_legal, said = to in SkirmishActor(game, unit).stops, list[str]()
    if to != unit.at:
        gain = next((gain for gain in game.progress.gains if gain.unit == unit.id and gain.at != to), None)
        game, said = _take_back(game, unit, gain) if gain else (game, _what_stands(game, unit))
    if placing.is_overruled(game, unit) and game.progress.phase == "melee" and unit.id in game.progress.done:
        said.append("Any damage that it dealt stands.")
    return by_hand.also_saying(placing.place_and_note(game, game.by_id[unit.id], to, is_legal), *said)


def _take_back(game: Skirmish, foe: Figure, gain: Gain) -> tuple[Skirmish, list[str]]:
    """It then claims whatever it ends up on, as if it had gone there."""
    turn, said = game.progress, []
    game = game.with_progress(
        gains=tuple(other for other in turn.gains if other != gain),
        claims=(*turn.claims, Claim(unit=foe.id, prize=gain.prize)),
    )
    if gain.prize == "loot" and (gain.gold or gain.cards):
        pile = game.loot_at(gain.at) or Loot(at=gain.at)
        gold, cards = _given(foe.gold, gain.gold, pile.gold), _given(foe.cards, gain.cards, pile.cards)
        game = game.with_loot(replace(pile, gold=pile.gold + gold, cards=pile.cards + cards))
        game = game.with_unit(replace(foe, gold=foe.gold - gold, cards=foe.cards - cards))
        said.append(f"The loot goes back on {game.hex_name(gain.at)}.")
    elif (
        gain.prize != "loot" and (adventure := game.adventure_at(gain.at)) and adventure.holder != gain.holder
    ):
        game = game.with_adventure(adventure.held_by(gain.holder))
        said.append(
            f"Its capture is taken back: {game.adventure_label(adventure)} is {HOLDERS[gain.holder]}."
        )
        if gold := _given(gain.gold, gain.gold, foe.gold):
            game = game.with_unit(replace(foe, gold=foe.gold + gold))
            said.append(f"It has its {gold} gold back.")
    return game, said


def _given(held: int, due: int, already_there: int) -> int:
    """The editor may have changed either side's amount since."""
    return min(held, due, LARGEST_NUMBER - already_there)


def _what_stands(game: Skirmish, unit: Figure) -> list[str]:
    if unit.side != "enemy":
        return []
    said = [f"It keeps its {holdings(unit)}."] if worth(unit) else []
    if (adventure := game.adventure_at(unit.at)) and adventure.captured:
        said.append(
            f"{capitalised(game.adventure_label(adventure))} stays captured; select it to change that."
        )
    return said
