"""The controls for `corrections`. They are rare, so they show only once they are asked for."""

from collections import Counter
from collections.abc import Iterator

from webapp.engine import Panel
from webapp.engine.display.widgets import Action, Actions, Drawer, Entry, Heading, NumberInput, Text, Widget
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.model import NUMERALS, Card, Sea, Ship

CORRECTIONS = Entry("table:corrections", "Correct the Act, agenda or discards…", tone="quiet")


def _by_name(sea: Sea) -> list[Card]:
    """So that the order of an unshuffled deck stays a secret."""
    return sorted(sea.cards, key=lambda card: (card.name, card.id))


def correction_panel(sea: Sea) -> Panel:
    voyage = sea.voyage
    acts = [
        Action(f"Act {it}", "act", (str(act),), pressed=act == voyage.act) for act, it in NUMERALS.items()
    ]
    agenda = NumberInput("Agenda", voyage.agenda, 0, LARGEST_NUMBER, "agenda")
    advice = Text("To bring in a particular card, pick a free hex, or pick your ship and open More.")
    return Panel(
        "Corrections", "to match the real table", [Actions(acts, "row"), agenda, *_discards(sea), advice]
    )


def _discards(sea: Sea) -> Iterator[Widget]:
    discarded, loose = Counter(sea.voyage.discards), Counter((*sea.voyage.deck, *sea.voyage.discards))
    yield Heading("In the discards", "the rest are in the deck")
    for card in _by_name(sea):
        if loose[card.id] and (card.kind == "on-deck" or decks.is_mixed(sea)):
            yield NumberInput(card.name, discarded[card.id], 0, loose[card.id], "discards", (card.id,))


def boarding_drawer(sea: Sea, ship: Ship) -> Drawer:
    playing, widgets = decks.in_play(sea), list[Widget]()
    spare = {it.id: it.name for it in _by_name(sea) if it.kind == "on-deck" and playing[it.id] < it.count}
    fallen = {boarder.id: boarder.label for boarder in sea.fallen_on_deck if boarder.card in spare}
    for title, labels in (("Bring back aboard", fallen), ("Put a card aboard", spare)):
        actions = [Action(label, "put-aboard", (word, ship.id)) for word, label in labels.items()]
        widgets += [Heading(title), Actions(actions, "row")] if actions else []
    return Drawer([*widgets, Heading(ship.label)] if widgets else [])
