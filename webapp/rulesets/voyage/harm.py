"""Damage to the players' ships, and V7: trauma and spoils."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from webapp.engine import Answer, Flow, Question, Rule, Step, Unit, health, marks
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.dice import roll_fate
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship, holds_card, rules
from webapp.words import count, listing


def damaged(sea: Sea, ship: Ship, damage: int) -> Sea:
    return health.hurt(sea, ship, damage, taken_off)


def taken_off(sea: Sea, unit: Unit) -> Sea:
    """An enemy ship's card is discarded, and so are those on a player's deck."""
    ship = sea.by_id[unit.id]
    if ship.side == "enemy":
        return discarded(sea, ship)
    for boarder in ship.on_deck:
        sea = discarded(sea, boarder)
    return sea.without_unit(sea.by_id[ship.id])


def unshielded(sea: Sea, ship: Ship, damage: int) -> tuple[Rule, ...]:
    """The house default, if defence or cover could have spared it some of this."""
    return (rules.NO_DEFENCE,) if damage and (ship.defence or sea.board.terrain(ship.at).cover) else ()


def attack_step(sea: Sea, attacker: Enemy, verb: str, target: Ship, damage: int) -> Step:
    """`sea` already has the damage."""
    text = f"{attacker.label} {verb} {target.label} for {damage} damage, {health.leaving(target, damage)}."
    facts = {"targets": [target.id], "damage": damage}
    return Step("attack", text, sea, attacker.id, facts, marks=health.harm_marks(target, damage))


def sinking(sea: Sea, ship: Ship) -> Iterator[Step]:
    """Announces a player's ship, if `sea` no longer holds it."""
    if ship.id in sea.by_id:
        return
    text = f"{ship.label} sinks. Take it off {sea.hex_name(ship.at)}."
    yield Step("remove", text, sea, ship.id, marks=(marks.cross(ship),))
    yield from lost_with(sea, ship)


def lost_with(sea: Sea, ship: Ship) -> Iterator[Step]:
    """Announces the enemies on its deck, if `sea` no longer holds it."""
    for boarder in () if ship.id in sea.by_id else ship.on_deck:
        text = f"{boarder.label} goes down with {ship.label}. Its card is discarded, with no spoils."
        yield Step("remove", text, sea, boarder.id, rules=(rules.SINKING,))


def discarded(sea: Sea, enemy: Enemy) -> Sea:
    without = sea.without_unit(enemy) if isinstance(enemy, Ship) else _without_boarder(sea, enemy)
    return decks.discard(without, sea.card_of(enemy)) if holds_card(enemy) else without


def _without_boarder(sea: Sea, boarder: Boarder) -> Sea:
    card = sea.card_of(boarder)
    gone = (*sea.fallen_on_deck, replace(boarder, hp=card.health, conditions=()))
    oldest = [other for other in gone if other.card == card.id][: -card.count]
    return replace(sea.replacing(boarder), fallen_on_deck=tuple(it for it in gone if it not in oldest))


def give_trauma(sea: Sea, enemy: Enemy, trauma: int) -> Flow[Sea]:
    if trauma >= enemy.hp:
        return (yield from _destroy(sea, enemy, trauma))
    left = f"leaving {enemy.hp - trauma} of {sea.full_health(enemy)} health"
    sea = _with_health(sea, enemy, enemy.hp - trauma)
    yield _trauma_step(sea, enemy, trauma, f"{enemy.label} takes {trauma} trauma, {left}.")
    return sea


def _with_health(sea: Sea, enemy: Enemy, hp: int) -> Sea:
    if isinstance(enemy, Ship):
        return sea.with_unit(replace(enemy, hp=hp))
    return sea.replacing(enemy, replace(enemy, hp=hp))


def _trauma_step(sea: Sea, enemy: Enemy, trauma: int, text: str) -> Step:
    drawn = (marks.badge(enemy.at, f"−{trauma}", "harm"),) if isinstance(enemy, Ship) else ()
    by = (rules.TRAUMA, *(unshielded(sea, enemy, trauma) if isinstance(enemy, Ship) else ()))
    return Step("wound", text, sea, enemy.id, {"trauma": trauma}, rules=by, marks=drawn)


def _destroy(sea: Sea, enemy: Enemy, trauma: int) -> Flow[Sea]:
    """The spoils are rolled first, so that no step is left with a roll still owed."""
    fate = yield from _roll_spoils(enemy, sea.card_of(enemy).spoils or 0)
    sea = discarded(sea, enemy)
    yield _trauma_step(sea, enemy, trauma, f"{enemy.label} takes {trauma} trauma and is destroyed.")
    drawn = (marks.cross(enemy),) if isinstance(enemy, Ship) else ()
    yield Step("remove", decks.where_discarded(sea, enemy), sea, enemy.id, rules=(rules.TRAUMA,), marks=drawn)
    if fate:
        yields = sea.voyage.spoils
        found = listing([f"{n} ({yields[n]})" if yields and yields[n] else str(n) for n in fate], most=30)
        text = f"Spoils: the Fate Die shows {found}."
        yield Step("spoils", text, sea, enemy.id, {"rolls": fate}, rules=(rules.TRAUMA,))
    return sea


def _roll_spoils(enemy: Enemy, spoils: int) -> Generator[Question, Answer, list[int]]:
    fate = []
    for number in range(1, spoils + 1):
        earned = f"{enemy.label} is destroyed, which earns {count(spoils, 'roll')} for spoils."
        which = f" on roll {number}" if spoils > 1 else ""
        fate.append((yield from roll_fate(f"{earned} What does the Fate Die show{which}?", rules.TRAUMA)))
    return fate
