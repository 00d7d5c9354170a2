"""The buttons for playing a round, in the panels of figures, doors and hexes."""

from collections.abc import Iterator

from webapp.engine import checks
from webapp.engine.display.widgets import Action, Actions, Heading, NumberInput, SecretNumber, Widget
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics import panels
from webapp.rulesets.focus.fields import AFFLICTIONS
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.playing import characters, corrections, rounds
from webapp.words import capitalised

_MOST_STANDEES = 99


def next_action(dungeon: Dungeon) -> Action | None:
    if dungeon.turn or not dungeon.plays_rounds:
        return None
    if character := rounds.acting_character(dungeon):
        return Action("Done", "play", note=f"Ends {character.label}’s turn")
    if dungeon.round_begun:
        return Action("Carry on", "play")
    if missing := characters.without_initiative(dungeon):
        whose = f"{missing[0].label}’s initiative" if len(missing) == 1 else "initiatives"
        return Action("Start the round", "play", note=f"Asks for {whose}")
    return Action("Draw cards", "play")


def is_choosing(dungeon: Dungeon) -> bool:
    """Whether the characters are giving their initiatives."""
    return dungeon.plays_rounds and not dungeon.turn and bool(characters.without_initiative(dungeon))


def initiative_input(dungeon: Dungeon, character: Figure, label: str) -> SecretNumber:
    is_given = character not in characters.without_initiative(dungeon)
    return SecretNumber(label, is_given, characters.LONG_REST, "initiative", (character.id,))


def turn_actions(dungeon: Dungeon, figure: Figure) -> list[Widget]:
    """Any monster, the nearest first, and any door, as only its cards say what a character can reach."""
    if dungeon.turn or not dungeon.plays_rounds or is_choosing(dungeon):
        return []
    if figure.side == "enemy":
        attacker = rounds.acting_character(dungeon)
        return panels.buttons(
            Action(f"Attack with {it.label}", "ask-attack", (it.id, figure.id))
            for it in filter(None, [attacker])
        )
    foes = sorted(dungeon.enemies, key=lambda it: dungeon.distance(figure.at, it.at))
    each = (
        Action(f"Attack {it.label}", "ask-attack", (figure.id, it.id), at=dungeon.hex_name(it.at))
        for it in foes
    )
    doors = (dungeon.hex_name(at) for at in dungeon.doors if at not in dungeon.hidden and figure.is_character)
    entering = (Action(f"Enter the door on {name}", "move", (figure.id, name), at=name) for name in doors)
    return panels.buttons([*each, *entering])


def heal_or_damage(dungeon: Dungeon, figure: Figure) -> list[Action]:
    """The one that its side more often needs comes first."""
    both = [Action("Heal", "ask-cure", (figure.id,)), Action("Damage", "ask-damage", (figure.id,))]
    return (both if figure.side == "player" else both[::-1]) * dungeon.plays_rounds


def of_figure(dungeon: Dungeon, figure: Figure) -> Iterator[Widget]:
    """For its drawer."""
    if figure.monster:
        yield Actions(
            [
                Action(it.capitalize(), "mark", (figure.id, name))
                for name in ("cursed", "blessed")
                for it in [AFFLICTIONS[name]]
            ],
            "row",
        )
        yield Heading("Its standee")
        yield panels.switch(
            {"normal": "Normal", "elite": "Elite"}, "elite" if figure.elite else "normal", "rank", figure.id
        )
        yield NumberInput("Standee", figure.number or 1, 1, _MOST_STANDEES, "standee", (figure.id,))
    elif dungeon.plays_rounds and figure.side == "player":
        bonus = dungeon.bonus_of(figure)
        for key, amount in (("shield", bonus.shield), ("retaliate", sum(it for it, _ in bonus.retaliate))):
            yield NumberInput(
                f"{capitalised(key)} this round", amount, 0, LARGEST_NUMBER, "grant", (figure.id, key)
            )


def other_cards(dungeon: Dungeon, monster: Figure) -> Iterator[Widget]:
    if (deck := dungeon.deck_of(monster)) and (drawn := dungeon.drawn_card(monster)):
        yield Heading("If the real deck gave another card")
        yield Actions(
            [
                Action(f"{it.initiative}: {it.name}", "draw", (monster.id, it.id), pressed=it is drawn)
                for it in sorted(deck.cards, key=lambda it: it.initiative)
            ],
            "row",
        )


def of_hex(dungeon: Dungeon, at: int) -> list[Widget]:
    name, character = dungeon.hex_name(at), rounds.acting_character(dungeon)
    if at in dungeon.hidden:
        return panels.buttons([Action("Reveal this room", "reveal", (name,))])
    if at in dungeon.doors:
        entering = (
            Action(f"Move {it.label} here", "move", (it.id, name)) for it in filter(None, [character])
        )
        return panels.buttons([*entering, Action("Open the door", "open", (name,))])
    is_free = at not in dungeon.by_hex and not checks.why_unstandable(dungeon.board, at)
    summons = [Action("Summon here", "summon", (character.id, name))] if character and is_free else []
    return [*panels.buttons(summons), *corrections.ground_controls(dungeon, at)]
