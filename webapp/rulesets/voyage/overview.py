"""What the page always shows of a voyage: ships, spawn hexes, ship boards, decks and the turn order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine import ActingGroup, EntryGroup, Marker, Panel, Token
from webapp.engine.display.widgets import Action, Actions, Entry, EntryList, LaidCard, Mat, Pile, Piles, Stats
from webapp.hexes.headings import degrees
from webapp.rulesets.voyage import cards, decks
from webapp.rulesets.voyage.correction_panel import CORRECTIONS
from webapp.rulesets.voyage.model import LAST_ACT, NUMERALS, Boarder, Enemy, Sea, Ship


def tokens(sea: Sea) -> list[Token]:
    return [
        replace(
            Token.of(sea, ship),
            shape=f"{ship.side}-hull",
            heading=degrees(sea.board.grid, ship.facing),
            pip=str(len(ship.on_deck) or ""),
        )
        for ship in sea.units
    ]


def markers(sea: Sea) -> list[Marker]:
    """No unit's id holds a colon, so these cannot clash with one."""
    names = map(sea.hex_name, sorted(set(sea.voyage.spawns)))
    return [Marker(f"spawn:{name}", "Spawn hex", name, "compass", "neutral") for name in names]


def health(sea: Sea, enemy: Enemy) -> str:
    return f"{enemy.hp}/{sea.full_health(enemy)} health"


def acting_groups(sea: Sea) -> list[ActingGroup]:
    groups = [ActingGroup.of(f"Aboard {ship.label}", ship.on_deck) for ship in sea.players]
    groups.append(ActingGroup.of("Enemy ships", sea.enemies, "in any order"))
    return [group for group in groups if group.members]


def on_deck(sea: Sea) -> list[EntryGroup]:
    return [
        EntryGroup(f"Aboard {ship.label}", "", [_laid_card(sea, boarder).entry for boarder in ship.on_deck])
        for ship in sea.players
        if ship.on_deck
    ]


def panels(sea: Sea) -> list[Panel]:
    return [
        Panel("Voyage", widgets=[_standing(sea), Actions(list(_events(sea)), "row")]),
        *(
            [Panel("Ship boards", widgets=[_ship_board(sea, ship) for ship in sea.players])]
            if sea.players
            else []
        ),
        Panel("Decks", widgets=[Piles(list(_piles(sea))), _deck_modes(sea), EntryList([CORRECTIONS])]),
    ]


def _standing(sea: Sea) -> Stats:
    return Stats([("Act", NUMERALS[sea.voyage.act]), ("Agenda", str(sea.voyage.agenda))])


def _events(sea: Sea) -> Iterator[Action]:
    yield Action("Spawn a ship", "spawn-ship")
    if sea.voyage.act < LAST_ACT:
        yield Action(f"Begin Act {NUMERALS[sea.voyage.act + 1]}", "act", (str(sea.voyage.act + 1),))


def _ship_board(sea: Sea, ship: Ship) -> Mat:
    return Mat(
        Entry(ship.id, ship.label, f"{ship.hp}/{ship.max_hp} health"),
        "On Deck",
        [_laid_card(sea, boarder) for boarder in ship.on_deck],
        Action("+ Draw", "spawn-on-deck", (ship.id,), f"Draw an enemy aboard {ship.label}"),
    )


def _laid_card(sea: Sea, boarder: Boarder) -> LaidCard:
    card = sea.card_of(boarder)
    status = ", ".join([health(sea, boarder), *(condition.name for condition in boarder.conditions)])
    return LaidCard(
        Entry(boarder.id, boarder.label, status, "acting" if sea.is_acting(boarder) else "plain"),
        cards.colour(card),
        cards.picture(card),
        Action("Trauma", "wound", (boarder.id, "1"), f"1 trauma to {boarder.label}"),
    )


def _piles(sea: Sea) -> Iterator[Pile]:
    def face_down(label: str, pile: Sequence[str]) -> Pile:
        return Pile(label, len(pile), "deck", decks.contents(sea, pile))

    yield face_down("Enemy deck", decks.deck_for(sea, "on-deck"))
    if not decks.is_mixed(sea):
        yield face_down("Ship deck", decks.deck_for(sea, "ship"))
    yield Pile("Discards", len(sea.voyage.discards), "cards", decks.contents(sea, sea.voyage.discards))
    waiting = decks.waiting(sea)
    for act in range(sea.voyage.act + 1, LAST_ACT + 1):
        if group := [card_id for card_id in waiting if sea.card_by_id[card_id].act == act]:
            yield face_down(f"Act {NUMERALS[act]}, waiting", group)


def _deck_modes(sea: Sea) -> Actions:
    modes = {"separate": "Two decks", "mixed": "One deck"}
    return Actions(
        [
            Action(label, "ship-deck", (mode,), pressed=mode == sea.voyage.ship_deck)
            for mode, label in modes.items()
        ],
        "row",
    )
