"""What the page always shows of a voyage: ships, spawn hexes, ship boards, decks and the turn order."""

from collections.abc import Iterator, Sequence

from webapp.engine import ActingGroup, EntryGroup, Marker, Panel, Result, Token, last_side_standing
from webapp.engine.display.widgets import Action, Actions, Entry, EntryList, LaidCard, Mat, Pile, Piles, Stats
from webapp.hexes.headings import degrees
from webapp.mechanics.panels import switch
from webapp.rulesets.voyage import cards, decks
from webapp.rulesets.voyage.controls import CORRECTIONS
from webapp.rulesets.voyage.model import DECK_MODES, LAST_ACT, NUMERALS, Boarder, Enemy, Sea, Ship


def tokens(sea: Sea) -> list[Token]:
    def token(ship: Ship) -> Token:
        heading, aboard = degrees(sea.board.grid, ship.facing), str(len(ship.on_deck) or "")
        return Token.of(sea, ship, shape=f"{ship.side}-hull", heading=heading, pip=aboard)

    return [*map(token, sea.units)]


def markers(sea: Sea) -> list[Marker]:
    """No unit's id holds a colon, so these cannot clash with one."""
    names = map(sea.hex_name, sorted(set(sea.voyage.spawns)))
    return [Marker(f"spawn:{name}", "Spawn hex", name, "compass", "neutral") for name in names]


def health(sea: Sea, enemy: Enemy) -> str:
    return f"{enemy.hp}/{sea.full_health(enemy)} health"


def result(sea: Sea) -> Result | None:
    """More enemies are to come until the last Act."""
    return last_side_standing(sea, bool(sea.all_enemies) or sea.voyage.act < LAST_ACT)


def acting_groups(sea: Sea) -> list[ActingGroup]:
    groups = [ActingGroup.of(f"Aboard {ship.label}", ship.on_deck) for ship in sea.players if ship.on_deck]
    groups.append(ActingGroup.of("Enemy ships", sea.enemies, "in any order"))
    return [group for group in groups if group.members]


def on_deck(sea: Sea) -> list[EntryGroup]:
    return [
        EntryGroup(f"Aboard {ship.label}", "", [_laid_card(sea, boarder).entry for boarder in ship.on_deck])
        for ship in sea.players
        if ship.on_deck
    ]


def panels(sea: Sea) -> list[Panel]:
    act = sea.voyage.act
    standing = Stats([("Act", NUMERALS[act]), ("Agenda", str(sea.voyage.agenda))])
    events = [Action("Spawn a ship", "spawn-ship")]
    events += [Action(f"Begin Act {NUMERALS[act + 1]}", "act", (str(act + 1),))] if act < LAST_ACT else []
    boards = [_ship_board(sea, ship) for ship in sea.players]
    piles = [Piles([*_piles(sea)]), switch(DECK_MODES, sea.voyage.ship_deck, "ship-deck")]
    left = f"{len(sea.voyage.deck)} to draw, {len(sea.voyage.discards)} discarded"
    return [
        Panel("Voyage", widgets=[standing, Actions(events, "row")]),
        *([Panel("Ship boards", widgets=boards)] if boards else []),
        Panel("Decks", left, [*piles, EntryList([CORRECTIONS])], is_folded=True),
    ]


def _ship_board(sea: Sea, ship: Ship) -> Mat:
    return Mat(
        Entry(ship.id, ship.label, health(sea, ship)),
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
    if sea.voyage.has_ship_deck:
        yield face_down("Ship deck", decks.deck_for(sea, "ship"))
    yield Pile("Discards", len(sea.voyage.discards), "cards", decks.contents(sea, sea.voyage.discards))
    waiting = decks.waiting(sea)
    for act in range(sea.voyage.act + 1, LAST_ACT + 1):
        if group := [card_id for card_id in waiting if sea.card_by_id[card_id].act == act]:
            yield face_down(f"Act {NUMERALS[act]}, waiting", group)
