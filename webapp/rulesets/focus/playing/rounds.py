"""The round: what comes next in it, and its end."""

from dataclasses import replace

from webapp.engine import Activation, Flow, Result, kinds, last_side_standing
from webapp.rulesets.focus.cards import ability_decks, modifiers
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.model import Dungeon, Figure, MonsterTurn, ThisRound
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import characters, conditions, effects, elements, turn
from webapp.words import listing

_NEW_TURN, _NOTHING_YET = MonsterTurn(kind=""), ThisRound()


def begin_turn(dungeon: Dungeon) -> Dungeon:
    return dungeon.with_turn(_NEW_TURN)


def acting_character(dungeon: Dungeon) -> Figure | None:
    return next((it for it in dungeon.characters if it.id in dungeon.this_round.acting), None)


def play(dungeon: Dungeon) -> Flow[Dungeon]:
    """Ends a character's turn, and plays on until the next one's or the end of the round."""
    yield from ()
    if dungeon.turn:
        return dungeon
    done = (*dungeon.acted, *(it.id for it in dungeon.characters if it.id in dungeon.this_round.acting))
    return replace(dungeon, turn=MonsterTurn(kind="", stops=True, done=done))


def next_activation(dungeon: Dungeon) -> Activation[Dungeon] | None:
    if dungeon.turn is None:
        return None
    if found := _left_over(dungeon, dungeon.turn) or _before_any_turn(dungeon, dungeon.turn):
        return found
    if (figure := initiative.next_figure(dungeon)) is None:
        return Activation(initiative.settle_tie(dungeon)) if initiative.is_any_type_waiting(dungeon) else None
    if (kind := kinds.kind_id(figure) if figure.side == "enemy" else "") != dungeon.turn.kind:
        dungeon = dungeon.with_progress(kind=kind)
    if conditions.is_yet_to_begin(dungeon, figure):
        return Activation(
            conditions.begin_turn_of(dungeon, figure), figure.id, figure.label, heeds_stun=False
        )
    if not figure.is_character:
        return Activation(turn.next_stage(dungeon, figure), figure.id, figure.label)
    return Activation(characters.take_turn(dungeon, figure), figure.id, figure.label, heeds_stun=False)


def _left_by(dungeon: Dungeon, unit: str, flow: Flow[Dungeon]) -> Activation[Dungeon]:
    return Activation(
        flow, unit, dungeon.by_id[unit].label if unit in dungeon.by_id else "", heeds_stun=False
    )


def _left_over(dungeon: Dungeon, progress: MonsterTurn) -> Activation[Dungeon] | None:
    """From the last figure's turn."""

    if progress.effects:
        return _left_by(dungeon, progress.effects[0].source, effects.resolve(dungeon))
    for unit in dungeon.this_round.acting:
        if unit not in dungeon.by_id or (unit in progress.done and unit not in progress.absent):
            return _left_by(dungeon, unit, conditions.end_turn_of(dungeon, unit))
    if ally := characters.orphan(dungeon):
        return _left_by(dungeon, ally.id, characters.dismiss(dungeon, ally))
    return Activation(elements.infuse(dungeon, kind)) if (kind := elements.type_to_infuse(dungeon)) else None


def _before_any_turn(dungeon: Dungeon, progress: MonsterTurn) -> Activation[Dungeon] | None:
    """R3, R4. Where characters do nothing, they are asked nothing."""
    is_asked = progress.stops and dungeon.plays_rounds
    if is_asked and (missing := characters.without_initiative(dungeon)):
        return Activation(characters.ask_initiative(dungeon, missing[0]))
    if dungeon.sealed:
        return Activation(characters.show_initiatives(dungeon))
    if is_asked and (tied := initiative.tied_characters(dungeon)):
        return Activation(initiative.settle_characters(dungeon, tied))
    return Activation(ability_decks.prepare(dungeon)) if ability_decks.is_unprepared(dungeon) else None


def result(dungeon: Dungeon) -> Result | None:
    """A closed room may hold more monsters, and whether it does is a secret."""
    return last_side_standing(dungeon, bool(dungeon.enemies or any(room.closed for room in dungeon.rooms)))


def end_round(dungeon: Dungeon) -> tuple[Dungeon, str]:
    """R3, R9, R14, R22."""
    has_parts = dungeon.plays_rounds or dungeon.decks or dungeon.modifiers.discards or dungeon.elements
    if not (has_parts or dungeon.sealed) and dungeon.this_round == _NOTHING_YET:
        return dungeon, ""
    dungeon, decks = ability_decks.discard(dungeon)
    decks = [f"the {name} deck" for name in decks]
    if modifiers.must_reshuffle(dungeon.modifiers):
        dungeon = replace(dungeon, modifiers=replace(dungeon.modifiers, discards=()))
        decks.append("the monsters’ modifier deck")
    dungeon, waned = elements.wane(dungeon)
    said = [f"Round {dungeon.round} is over.", *only_if(decks, f"Shuffle {listing(decks)}."), *waned]
    return replace(dungeon, this_round=_NOTHING_YET, sealed={}), " ".join(said) * dungeon.plays_rounds
