"""Voyage in the editor."""

from collections.abc import Mapping, Sequence

from webapp.engine.editing import Editing, Shelf, Wording
from webapp.engine.fields import Json
from webapp.engine.position import Unit
from webapp.engine.words import capitalised
from webapp.hexes.grid import grid_of
from webapp.hexes.headings import direction_names
from webapp.rulesets.voyage.model import NUMERALS, Sea, Ship
from webapp.rulesets.voyage.scenario import BARRED

_SHIP = {
    "name": "Raider",
    "kind": "ship",
    "count": 3,
    "health": 4,
    "dice": 4,
    "engagement": 4,
    "pattern": ["1", "2", "4", "5"],
}
_ON_DECK = {"name": "Boarder", "kind": "on-deck", "count": 3, "health": 2, "dice": 2, "act": 1}


def _wordings(sea: Sea) -> Mapping[str, Wording]:
    names = direction_names(sea.board.grid)
    return {
        "facing": Wording(
            choices={name: capitalised(sea.facing_word(index)) for index, name in enumerate(names)}
        ),
        "card": Wording(choices={card.id: card.name for card in sea.cards if card.kind == "ship"}),
        "count": Wording("Copies"),
        "act": Wording(choices=NUMERALS),
        "engagement": Wording("Engagement range"),
        "pattern": Wording("Firing pattern", "Tap the hexes that it fires on. It faces up.", look="pattern"),
        "faces": Wording("Dice needed", look="sequence"),
        "shuffle": Wording("Draw at random"),
    }


def _ships_on_cards(sea: Sea) -> Sequence[Unit]:
    ships = (card for card in sea.cards if card.kind == "ship")
    return [
        Ship(id=card.id, name=card.name, number=1, side="enemy", card=card.id, hp=card.health)
        for card in ships
    ]


def _tidy(before: Json, after: Json) -> None:
    old, new = (direction_names(grid_of(it["board"]["layout"], 1, 1)) for it in (before, after))
    for ship in (*after["units"], *after["kinds"]) if old != new else ():
        ship["facing"] = new[old.index(ship["facing"])]
    # A card that is gone or has fewer copies leaves the piles. Setting up deals what is left of it again.
    counts = {card["id"]: card.get("count", 1) for card in after["cards"]}
    cut = {card["id"] for card in before["cards"] if counts.get(card["id"], 0) < card["count"]}
    for pile in ("deck", "discards"):
        after["voyage"][pile] = [card for card in after["voyage"][pile] if card not in cut]


EDITING: Editing[Sea] = Editing(
    starter={
        "kinds": [{"id": "sloop", "side": "player", "hp": 20}],
        "cards": [{"id": "raider", **_SHIP}, {"id": "boarder", **_ON_DECK}],
    },
    shelves=(
        Shelf("Cards", ("cards",), "card", {"New ship card": _SHIP, "New on-deck card": _ON_DECK}),
        Shelf("Spawn hexes", ("voyage", "spawns"), "spawn hex", is_marker=True, glyph="compass"),
        Shelf("The voyage", ("voyage",)),
    ),
    kept=("extra", "on_deck", "deck", "discards", "spawned", "kind"),
    wordings=_wordings,
    more_kinds=_ships_on_cards,
    tidy=_tidy,
    idle_keys=lambda entry: BARRED.get(
        entry.get("kind", ""), ("card",) if entry.get("side") == "player" else ()
    ),
)
