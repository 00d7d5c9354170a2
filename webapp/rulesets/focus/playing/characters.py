"""What characters do at the table: give an initiative, take a turn, attack, heal and summon."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine import (
    EFFECT_WORDS,
    Answer,
    Asking,
    Flow,
    IdMaker,
    Option,
    Refusal,
    Step,
    kinds,
    marks,
    number_namesakes,
    only,
    placing,
    report,
)
from webapp.engine.model.fields import Range, parse_count
from webapp.mechanics import actions
from webapp.rulesets.focus.cards import card_words
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import blows, conditions
from webapp.words import capitalised, listing

LONG_REST = 99
MISS, MORE = "miss", "more"
_AMOUNTS = [Option(number, str(number)) for number in range(1, 9)]
_RETALIATES = [Option("retaliates", "Retaliates"), Option("pushed", "Is pushed away")]
_SUMMON_STATS = {"health": 4, "move": 2, "attack": 2, "range (0 for melee)": 0}


def require_character(figure: Figure) -> None:
    if not figure.is_character:
        raise Refusal(f"{figure.label} is not a character.")


def without_initiative(dungeon: Dungeon) -> list[Figure]:
    """Those who have yet to give one for this round."""
    return [
        it
        for it in dungeon.characters
        if dungeon.card_of(it).initiative is None
        and it.id not in dungeon.sealed
        and it.id not in dungeon.acted
    ]


def give_initiative(dungeon: Dungeon, character: Figure, number: int) -> Flow[Dungeon]:
    """R3. No step holds a number until all are in."""
    require_character(character)
    if number > LONG_REST:
        raise Refusal(f"An initiative is at most {LONG_REST}, which is a long rest.")
    dungeon = replace(dungeon, sealed={**dungeon.sealed, character.id: number})
    if not (missing := without_initiative(dungeon)):
        return show_initiatives(dungeon)
    text = (
        f"{character.label}’s initiative is in. Waiting for {listing([it.label for it in missing], most=4)}."
    )
    return only(Step("initiative", text, dungeon))


def ask_initiative(dungeon: Dungeon, character: Figure) -> Flow[Dungeon]:
    text = f"What is {character.label}’s initiative? A long rest is {LONG_REST}."
    given = yield from report(
        text, min(LONG_REST, character.initiative), rules=[rules.INITIATIVE], about="secret"
    )
    return (yield from give_initiative(dungeon, character, int(given)))


def show_initiatives(dungeon: Dungeon) -> Flow[Dungeon]:
    given = sorted((number, key) for key, number in dungeon.sealed.items() if key in dungeon.by_id)
    for number, key in given:
        dungeon = dungeon.with_card(
            dungeon.by_id[key], replace(dungeon.card_of(dungeon.by_id[key]), initiative=number)
        )
    numbers = listing([f"{dungeon.by_id[key].label} {number}" for number, key in given]) or "none"
    return only(
        Step("initiative", f"Initiative: {numbers}.", replace(dungeon, sealed={}), rules=(rules.INITIATIVE,))
    )


def take_turn(dungeon: Dungeon, character: Figure) -> Flow[Dungeon]:
    """Under `play` the enemies' turn ends here, though the round goes on. Otherwise it does nothing."""
    if not (dungeon.turn and dungeon.turn.stops):
        return dungeon.with_done(character.id)
    to_come = (*_cards_to_come(dungeon),)
    dungeon = replace(dungeon.with_acted(dungeon.turn.done), turn=None, round_begun=True)
    hindrance = next(filter(None, map(character.why_unable, EFFECT_WORDS)), None)
    advice = f"{hindrance}." if hindrance else "Tap it to move or attack, and then press Done."
    spot = marks.outline([character.at], "place")
    text = f"It is {character.label}’s turn. {advice}"
    yield Step("end", text, dungeon, character.id, rules=(rules.INITIATIVE,), reasons=to_come, marks=(spot,))
    return dungeon


def _cards_to_come(dungeon: Dungeon) -> Iterator[str]:
    """A character plans by them, and a small screen has no room for their panel."""
    for one in initiative.types(dungeon):
        if one.waiting and (card := dungeon.drawn_card(one.waiting[0])):
            name = kinds.kind_name(dungeon, one.waiting[0])
            yield f"{name} acts on {one.initiative}: {card_words.of_card(dungeon, card)}."


def attack(dungeon: Dungeon, character: Figure, monster: Figure, amount: str) -> Flow[Dungeon]:
    dungeon = yield from _strike(dungeon, character, monster, amount)
    if monster.id not in dungeon.by_id or not blows.retaliation_damage(dungeon, character, monster):
        return dungeon
    text = f"{monster.label} retaliates, unless the attack pushes it out of range. Which is it?"
    answer = yield from report(text, "retaliates", _RETALIATES, rules=[rules.RETALIATE], about="table")
    return (yield from blows.retaliate(dungeon, character, monster)) if answer == "retaliates" else dungeon


def _strike(dungeon: Dungeon, character: Figure, monster: Figure, amount: str) -> Flow[Dungeon]:
    """The amount includes the modifier. A miss deals nothing, even to a poisoned monster."""
    if character.side != "player" or monster.side != "enemy":
        raise Refusal("An attack is by a character or a summon, on a monster.")
    try:
        given = 0 if amount == MISS else parse_count(amount)
    except ValueError as error:
        raise Refusal(f"{error}, or {MISS}.") from None
    poison, poisoned = (0, []) if amount == MISS else blows.poison_on(monster)
    damage, shielded = blows.through_shield(dungeon, monster, given + poison)
    step = Step(
        "attack",
        f"{character.label} attacks {monster.label} for",
        dungeon,
        character.id,
        {"targets": [monster.id]},
        (rules.DAMAGE, *blows.rules_on(dungeon, monster)),
        (*only_if(poisoned or shielded, f"{', '.join([f'Attack {given}', *poisoned, *shielded])}."),),
        marks=(marks.line((character.at, monster.at), "attack"),),
    )
    return (yield from conditions.hurt(dungeon, monster, damage, step))


def _ask_amount(text: str, usual: int, *others: Option) -> Asking[Answer]:
    """A tap for the usual numbers, so that a phone needs no keyboard."""
    options = [*others, *_AMOUNTS, Option(MORE, "More")]
    answer = yield from report(text, min(len(_AMOUNTS), max(1, usual)), options, about="table")
    return (yield from report(text, len(_AMOUNTS) + 1, about="table")) if answer == MORE else answer


def ask_attack(dungeon: Dungeon, character: Figure, monster: Figure) -> Flow[Dungeon]:
    shield = blows.shield_of(dungeon, monster)
    text = f"{character.label} attacks {monster.label}. For how much, with the modifier?"
    text += f" Shield {shield} will come off, so add any pierce up to {shield}." * bool(shield)
    amount = yield from _ask_amount(text, character.attack, Option(MISS, "Miss"), Option(0, "0"))
    return (yield from attack(dungeon, character, monster, str(amount)))


def ask_heal(dungeon: Dungeon, figure: Figure) -> Flow[Dungeon]:
    amount = yield from _ask_amount(f"By how much is {figure.label} healed?", 2)
    return (yield from conditions.heal(dungeon, figure, int(amount)))


def ask_damage(dungeon: Dungeon, figure: Figure) -> Flow[Dungeon]:
    """Damage that is no attack. Unlike a correction to its health, it heeds ward, brittle and regenerate."""
    amount = yield from _ask_amount(f"How much damage does {figure.label} suffer?", 1)
    return (yield from conditions.suffer(dungeon, figure, int(amount), "suffers", rules.DAMAGE))


def summon(dungeon: Dungeon, character: Figure, at: int) -> Flow[Dungeon]:
    """R21."""
    require_character(character)
    placing.require_free(replace(dungeon, board=dungeon.walled_board), at)
    given = []
    for word, usual in _SUMMON_STATS.items():
        given.append(
            int((yield from report(f"{character.label} summons an ally. What is its {word}?", usual)))
        )
    hp, move, attack, reach = given
    name = capitalised(f"{character.label}’s summon"[-80:])
    fresh_id = IdMaker(it.id for it in kinds.units_in(dungeon)).make(name)
    ally = Figure(
        id=fresh_id,
        name=name,
        kind=fresh_id,
        side="player",
        owner=character.id,
        at=at,
        hp=max(1, hp),
        move=move,
        attack=attack,
        range=Range(1, max(1, reach)),
    )
    *_, ally = units = (*number_namesakes([*dungeon.units, ally]),)
    dungeon = replace(dungeon, units=units).with_acted([ally.id]).with_done(ally.id)
    text = f"{ally.label} now stands on {dungeon.hex_name(at)}. It acts from next round."
    yield actions.deploy_step(dungeon, ally, text, rules=(rules.SUMMONS,))
    return dungeon


def orphan(dungeon: Dungeon) -> Figure | None:
    for figure in dungeon.players if dungeon.has_summons else ():
        if figure.owner and figure.owner not in dungeon.by_id:
            return figure
    return None


def dismiss(dungeon: Dungeon, ally: Figure) -> Flow[Dungeon]:
    step = placing.fall(dungeon.without_unit(ally), ally, rules.EXHAUSTION)
    return only(
        replace(step, text=f"{ally.label} leaves with its owner. Take it off {dungeon.hex_name(ally.at)}.")
    )
