"""Damage to the players' ships, and V7: trauma and spoils."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from webapp.engine import Explainer, Flow, Mark, Refusal, Rule, Step, health, marks, only
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.dice import FATE_DIE
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship, holds_card, rules
from webapp.words import count, listing


def taken_off(sea: Sea, piece: Any) -> Sea:
    """An enemy's card is discarded, and so are those on a player's deck."""
    if isinstance(piece, Boarder):
        card = sea.card_of(piece)
        gone = (*sea.fallen_on_deck, replace(piece, hp=card.health, conditions=()))
        oldest = [other for other in gone if other.card == card.id][: -card.count]
        sea = replace(sea.replacing(piece), fallen_on_deck=tuple(it for it in gone if it not in oldest))
    else:
        sea = reduce(taken_off, piece.on_deck, sea).without_unit(piece)
    return decks.discard(sea, sea.card_of(piece)) if holds_card(piece) else sea


def defence_rules(sea: Sea, ship: Ship, damage: int) -> tuple[Rule, ...]:
    """The house default, if defence or cover could have spared it some of this."""
    return (rules.NO_DEFENCE,) if damage and (ship.defence or sea.board.terrain(ship.at).cover) else ()


def hit(
    sea: Sea,
    enemy: Enemy,
    ship: Ship,
    rolled: int,
    dealt: int,
    how: str,
    by: tuple[Rule, ...],
    explainers: tuple[Explainer, ...],
    *drawn: Mark,
) -> Flow[Sea]:
    """Unlike `actions.attack`, it takes an attacker that is on no hex, and a target with cards aboard."""
    sea = health.hurt(sea, ship, dealt, taken_off)
    verb = "fires on" if isinstance(enemy, Ship) else "attacks"
    text = f"{enemy.label} {verb} {ship.label} for {dealt} damage, {health.leaving(ship, dealt)}."
    how += f" The table made it {dealt}." if dealt != rolled else ""
    facts, drawn = {"targets": [ship.id], "damage": dealt}, (*drawn, *health.harm_marks(ship, dealt))
    yield Step("attack", text, sea, enemy.id, facts, by, (how,), marks=drawn, explainers=explainers)
    if ship.id not in sea.by_id:
        text = f"{ship.label} sinks. Take it off {sea.hex_name(ship.at)}."
        yield Step("remove", text, sea, ship.id, marks=(marks.cross(ship),))
    yield from lost_with(sea, ship)
    return sea


def lost_with(sea: Sea, ship: Ship) -> Iterator[Step]:
    """Announces the enemies on its deck, if `sea` no longer holds it."""
    for boarder in () if ship.id in sea.by_id else ship.on_deck:
        text = f"{boarder.label} goes down with {ship.label}. Its card is discarded, with no spoils."
        yield Step("remove", text, sea, boarder.id, rules=(rules.SINKING,))


def wound(sea: Sea, piece: Ship | Boarder, amount: int) -> Flow[Sea]:
    """Enemies take trauma, and the players' ships plain damage."""
    if isinstance(piece, Ship) and piece.side == "player":
        sea = yield from health.wound(sea, piece, amount, taken_off)
        yield from lost_with(sea, piece)
        return sea
    if amount >= piece.hp:
        return (yield from _destroy(sea, piece, amount))
    sea = sea.with_unit(hurt := replace(piece, hp=piece.hp - amount))
    yield _trauma_step(sea, piece, amount, f", leaving {hurt.hp} of {sea.full_health(piece)} health")
    return sea


def heal(sea: Sea, piece: Ship | Boarder, amount: int) -> Flow[Sea]:
    if isinstance(piece, Ship):
        return health.heal(sea, piece, amount)
    if piece.hp == (full := sea.full_health(piece)):
        raise Refusal(f"{piece.label} is already at full health.")
    sea = sea.with_unit(healed := replace(piece, hp=min(full, piece.hp + amount)))
    return only(Step("heal", f"{piece.label} heals to {healed.hp} of {full} health.", sea, piece.id))


def _trauma_step(sea: Sea, enemy: Enemy, trauma: int, outcome: str) -> Step:
    text = f"{enemy.label} takes {trauma} trauma{outcome}."
    drawn = (marks.badge(enemy.at, f"−{trauma}", "harm"),) if isinstance(enemy, Ship) else ()
    by = (rules.TRAUMA, *(defence_rules(sea, enemy, trauma) if isinstance(enemy, Ship) else ()))
    return Step("wound", text, sea, enemy.id, {"trauma": trauma}, by, marks=drawn)


def _destroy(sea: Sea, enemy: Enemy, trauma: int) -> Flow[Sea]:
    """The spoils are rolled first, so that no step is left with a roll still owed."""
    spoils, fate, by = sea.card_of(enemy).spoils or 0, [], (rules.TRAUMA,)
    earned = f"{enemy.label} is destroyed, which earns {count(spoils, 'roll')} for spoils."
    for number in range(1, spoils + 1):
        which = f" on roll {number}" if spoils > 1 else ""
        fate.append((yield from FATE_DIE.roll(f"{earned} What does the Fate Die show{which}?", by)))
    sea = taken_off(sea, enemy)
    yield _trauma_step(sea, enemy, trauma, " and is destroyed")
    drawn = (marks.cross(enemy),) if isinstance(enemy, Ship) else ()
    yield Step("remove", decks.where_discarded(sea, enemy), sea, enemy.id, rules=by, marks=drawn)
    if fate:
        yields = sea.voyage.spoils
        found = listing([f"{n} ({yields[n]})" if yields and yields[n] else str(n) for n in fate], most=30)
        yield Step("spoils", f"Spoils: the Fate Die shows {found}.", sea, enemy.id, {"rolls": fate}, by)
    return sea
