"""What makes a voyage scenario valid, and the defaults that depend on the rest of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Answer, Fault, KeyPath, Unit, checks, number_namesakes
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.dice import FACES, FATE_DIE
from webapp.rulesets.voyage.model import MOST_DICE, Boarder, CardKind, EnemyCard, Sea, Ship

MOST_CARDS = 2000
"""Counting every copy."""
MOST_ABILITIES = 30
LARGEST_PATTERN = 500
"""More than the hexes that the longest walks can reach."""
LONGEST_CARD_ID = 70
"""Leaves room in an id for a spawned enemy's count."""

_A_CARD: dict[CardKind, str] = {"on-deck": "an on-deck card", "ship": "a ship card"}
_NEEDED: dict[CardKind, dict[str, str]] = {
    "on-deck": {"act": "belongs to Act 1, 2 or 3"},
    "ship": {"engagement": "needs an engagement range", "pattern": 'needs a firing pattern, like ["1", "5"]'},
}
BARRED: dict[CardKind, dict[str, str]] = {
    "on-deck": {"engagement": "engagement range", "pattern": "firing pattern", "destination": "destination"},
    "ship": {"act": "Act", "spoils": "spoils", "abilities": "abilities"},
}


def faults(sea: Sea) -> Iterator[Fault]:
    if too_large := list(_size_faults(sea)):
        yield from too_large
        return
    yield from checks.unit_faults(replace(sea, units=tuple(_with_health(sea, ship) for ship in sea.units)))
    ships = checks.located(sea.units, "units")
    aboard: list[Any] = [it for path, ship in ships for it in checks.located(ship.on_deck, *path, "on_deck")]
    yield from checks.repeated_ids([*ships, *aboard])
    yield from checks.repeated_ids(checks.located(sea.cards, "cards"))
    for index, card in enumerate(sea.cards):
        yield from _card_faults(sea, ("cards", index), card)
    for path, ship in ships:
        yield from _ship_faults(sea, path, ship)
    yield from _voyage_faults(sea)
    yield from _pile_faults(sea)


def _size_faults(sea: Sea) -> Iterator[Fault]:
    """Found by counting alone, as the other checks would take long."""
    playing = decks.in_play(sea)
    copies = sum(max(card.count, playing[card.id]) for card in sea.cards)
    if (total := max(copies, len(sea.voyage.deck) + len(sea.voyage.discards))) > MOST_CARDS:
        yield Fault(("cards",), f"there are {total:,} cards, counting copies; the limit is {MOST_CARDS:,}")
        return
    for index, card in enumerate(sea.cards):
        limits = {
            "abilities": (card.abilities, MOST_ABILITIES),
            "pattern": (card.pattern or (), LARGEST_PATTERN),
        }
        for key, (entries, most) in limits.items():
            if len(entries) > most:
                yield Fault(("cards", index, key), f"has {len(entries):,} entries; the limit is {most}")


def _card_faults(sea: Sea, path: KeyPath, card: EnemyCard) -> Iterator[Fault]:
    for key, need in _NEEDED[card.kind].items():
        if getattr(card, key) is None:
            yield Fault((*path, key), f"is missing; {_A_CARD[card.kind]} {need}")
    for key, thing in BARRED[card.kind].items():
        if getattr(card, key) not in (None, ()):
            yield Fault((*path, key), f"{_A_CARD[card.kind]} has no {thing}, so leave this out")
    for index, ability in enumerate(card.abilities):
        if not 0 < len(ability.faces) <= MOST_DICE:
            need = f"should list the die faces that trigger it, up to the limit of {MOST_DICE}"
            yield Fault((*path, "abilities", index, "faces"), need)
    if card.destination is not None and (cause := checks.why_unstandable(sea.board, card.destination)):
        yield Fault((*path, "destination"), cause)
    if len(card.id) > LONGEST_CARD_ID:
        yield Fault((*path, "id"), f"should be at most {LONGEST_CARD_ID} characters long")


def _ship_faults(sea: Sea, path: KeyPath, ship: Ship) -> Iterator[Fault]:
    if ship.side == "player" and ship.card:
        yield Fault((*path, "card"), "only an enemy ship has a card, so leave this out")
    elif ship.card:
        yield from _reference_faults(sea, (*path, "card"), ship.card, "ship")
    elif ship.side == "enemy":
        yield Fault((*path, "card"), "is missing; an enemy ship needs the id of a ship card")
    if ship.side == "player" and ship.extra:
        yield Fault((*path, "extra"), "only an enemy ship can be an extra, so leave this out")
    if ship.side == "enemy" and ship.on_deck:
        yield Fault((*path, "on_deck"), "only a player’s ship has an On Deck area")
    for index, boarder in enumerate(ship.on_deck):
        yield from _reference_faults(sea, (*path, "on_deck", index, "card"), boarder.card, "on-deck")
        if (card := sea.card_by_id.get(boarder.card)) and boarder.hp > card.health:
            cause = f"{boarder.hp} is more than its card’s health of {card.health}"
            yield Fault((*path, "on_deck", index, "hp"), cause)


def _reference_faults(sea: Sea, path: KeyPath, card_id: str, kind: CardKind | None = None) -> Iterator[Fault]:
    yield from checks.reference_faults(path, card_id, sea.card_by_id, "no card has the id")
    if kind and (card := sea.card_by_id.get(card_id)) and card.kind != kind:
        yield Fault(path, f'"{card_id}" is {_A_CARD[card.kind]}, and this needs {_A_CARD[kind]}')


def _voyage_faults(sea: Sea) -> Iterator[Fault]:
    for index, spawn in enumerate(sea.voyage.spawns):
        if cause := checks.why_unstandable(sea.board, spawn):
            yield Fault(("voyage", "spawns", index), cause)
    if len(sea.voyage.spoils) not in (0, len(FATE_DIE.results)):
        cause = f"should have ten entries, for Fate rolls of 0 to 9, but has {len(sea.voyage.spoils)}"
        yield Fault(("voyage", "spoils"), cause)


def _pile_faults(sea: Sea) -> Iterator[Fault]:
    placed = decks.in_play(sea)
    for pile in ("deck", "discards"):
        for index, card_id in enumerate(getattr(sea.voyage, pile)):
            yield from _reference_faults(sea, ("voyage", pile, index), card_id)
            placed[card_id] += 1
            if (card := sea.card_by_id.get(card_id)) and placed[card_id] > card.count:
                cause = f"{card.name} has a count of {card.count}, and every copy is already somewhere else"
                yield Fault(("voyage", pile, index), cause)


def roll_results(sea: Sea) -> list[Answer]:
    return [*FACES, *FATE_DIE.results, *(sea.card_by_id if sea.voyage.shuffle else ())]


def set_up(sea: Sea) -> Sea:
    sea = replace(sea, units=_numbered([_with_card_details(sea, ship) for ship in sea.units]))
    sea = replace(sea, kinds=tuple(_with_health(sea, kind) for kind in sea.kinds))
    playing = decks.in_play(sea)
    cards = tuple(replace(card, count=max(card.count, playing[card.id])) for card in sea.cards)
    on_deck = {card.id: card.health for card in cards if card.kind == "on-deck"}
    fallen = tuple(
        replace(it, name=it.name or sea.card_of(it).name, hp=on_deck[it.card])
        for it in sea.fallen_on_deck
        if it.card in on_deck and it.id not in sea.all_enemies and it.id not in sea.by_id
    )
    return decks.deal(replace(sea, cards=cards, fallen_on_deck=fallen).with_voyage(spawned=_counts_used(sea)))


def carry_over(fresh: Sea, last: Sea) -> Sea:
    return set_up(fresh.with_voyage(ship_deck=last.voyage.ship_deck, spawned=last.voyage.spawned))


def _with_health(sea: Sea, ship: Ship) -> Ship:
    card = sea.card_by_id.get(ship.card or "")
    hp = ship.hp or (card.health if card else Unit.hp)
    return replace(ship, hp=hp, max_hp=ship.max_hp or max(hp, card.health if card else 0))


def _with_card_details(sea: Sea, ship: Ship) -> Ship:
    def filled(boarder: Boarder) -> Boarder:
        card = sea.card_of(boarder)
        return replace(boarder, name=boarder.name or card.name, hp=boarder.hp or card.health)

    return replace(_with_health(sea, ship), on_deck=tuple(map(filled, ship.on_deck)))


def _numbered(ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """Only where labels clash, so that "Eel" is not renamed when a saved game has drawn "Eel 1"."""
    pieces: list[Any] = [*ships, *(boarder for ship in ships for boarder in ship.on_deck)]
    labels = Counter(piece.label for piece in pieces)
    pairs = zip(pieces, number_namesakes(pieces), strict=True)
    by_id = {old.id: new if labels[old.label] > 1 else old for old, new in pairs}
    return tuple(
        replace(by_id[ship.id], on_deck=tuple(by_id[it.id] for it in ship.on_deck)) for ship in ships
    )


def _counts_used(sea: Sea) -> dict[str, int]:
    """A file's own "drowned-2" uses up that count, even after it has left play."""
    used = dict(sea.voyage.spawned)
    for piece_id in (*sea.by_id, *sea.all_enemies, *(it.id for it in sea.fallen_on_deck)):
        card_id, _, number = piece_id.rpartition("-")
        if card_id in sea.card_by_id and number.isascii() and number.isdigit() and len(number) < 9:
            used[card_id] = max(used.get(card_id, 0), int(number))
    return used
