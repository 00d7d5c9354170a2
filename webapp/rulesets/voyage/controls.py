"""The controls for `corrections`."""

from collections import Counter

from webapp.engine import Panel, condition_controls
from webapp.engine.display.widgets import Action, Actions, Drawer, Entry, Heading, NumberInput, Text, Widget
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.hexes.headings import direction_names, turned
from webapp.mechanics.panels import switch
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.model import NUMERALS, Boarder, EnemyCard, Sea, Ship
from webapp.words import listing

CORRECTIONS = Entry("table:corrections", "Correct the Act, agenda or discards…", tone="quiet")


def _by_name(sea: Sea) -> list[EnemyCard]:
    """So that the order of an unshuffled deck stays a secret."""
    return sorted(sea.cards, key=lambda card: (card.name, card.id))


def correction_panel(sea: Sea) -> Panel:
    voyage = sea.voyage
    discarded, loose = Counter(voyage.discards), Counter((*voyage.deck, *voyage.discards))
    cards = [card for card in _by_name(sea) if loose[card.id] and not decks.in_ship_deck(sea, card.kind)]
    widgets = [
        switch({act: f"Act {numeral}" for act, numeral in NUMERALS.items()}, voyage.act, "act"),
        NumberInput("Agenda", voyage.agenda, 0, LARGEST_NUMBER, "agenda"),
        Heading("In the discards", "the rest are in the deck"),
        *(NumberInput(it.name, discarded[it.id], 0, loose[it.id], "discards", (it.id,)) for it in cards),
        Text("To bring in a particular card, pick a free hex, or pick your ship and open More."),
    ]
    return Panel("Corrections", "to match the real table", widgets)


def ship_buttons(sea: Sea, ship: Ship) -> Actions:
    names, ways = direction_names(sea.board.grid), {"Turn left": -1, "Turn right": 1}
    turns = [Action(label, "face", (ship.id, names[turned(ship.facing, way)])) for label, way in ways.items()]
    aboard = ship.on_deck if ship.side == "player" else ()  # They have no token to tap.
    return Actions([*turns, *(Action(f"Hit {it.label}", "wound", (it.id, "1")) for it in aboard)], "row")


def boarder_controls(sea: Sea, boarder: Boarder) -> list[Widget]:
    """The engine gives these to units only."""
    own = [condition.name for condition in boarder.conditions]
    inside = [
        *condition_controls(sea, boarder, ("skips-turn", "cannot-attack")),
        Actions([Action("Remove from the ship", "remove", [boarder.id])], "row"),
    ]
    beside = [
        Action("+1 trauma", "wound", (boarder.id, "1")),
        Action("−1 trauma", "heal", (boarder.id, "1"), disabled=boarder.hp == sea.full_health(boarder)),
    ]
    return [*[Text("", f"It is {listing(own)}.")] * bool(own), Drawer(inside, beside)]


def boarding_drawer(sea: Sea, ship: Ship) -> Drawer:
    playing, widgets = decks.in_play(sea), list[Widget]()
    spare = {it.id: it.name for it in _by_name(sea) if it.kind == "on-deck" and playing[it.id] < it.count}
    fallen = {boarder.id: boarder.label for boarder in sea.fallen_on_deck if boarder.card in spare}
    for title, labels in (("Bring back aboard", fallen), ("Put a card aboard", spare)):
        actions = [Action(label, "put-aboard", (word, ship.id)) for word, label in labels.items()]
        widgets += [Heading(title), Actions(actions, "row")] if actions else []
    return Drawer([*widgets, Heading(ship.label)] if widgets else [])
