"""Voyage in the editor."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from webapp.engine import Json
from webapp.hexes.grid import grid_of
from webapp.hexes.headings import direction_names
from webapp.mechanics import editing_from
from webapp.rulesets.voyage.model import DECK_MODES, NUMERALS, Sea, Ship
from webapp.rulesets.voyage.scenario import BARRED
from webapp.words import capitalised, name_from_id

_IDLE_KEYS = {
    "player": ("card", "attack", "defence"),
    "enemy": ("move", "range", "attack", "defence"),
    **{str(kind): tuple(keys) for kind, keys in BARRED.items()},
}
"""By a ship's side or a card's kind. A number that no rule reads would seem to be changed to no effect."""


def _choices(sea: Sea) -> Mapping[str, Mapping[Any, str]]:
    names = direction_names(sea.board.grid)
    return {
        "facing": {name: capitalised(sea.facing_word(index)) for index, name in enumerate(names)},
        "card": {card.id: card.name for card in sea.cards if card.kind == "ship"},
        "act": NUMERALS,
        "ship_deck": DECK_MODES,
    }


def _follow_cards(before: Json, after: Json) -> None:
    """The editor passes a card's changes on to the ships of its kind. This does the rest."""
    old, new = ({card["id"]: card for card in it["cards"]} for it in (before, after))
    earlier = {(is_kind, it["id"]): it for is_kind, it in _card_holders(before)}
    for is_kind, holder in _card_holders(after):
        was = earlier.get((is_kind, holder["id"]))
        if not was or (card := was.get("card", "")) != holder.get("card") or card not in new:
            continue
        name, health = new[card].get("name") or name_from_id(card), new[card]["health"]
        if was["name"] == old[card]["name"] != name:
            holder["name"] = name
        if (gain := health - old[card]["health"]) and (not is_kind or was["hp"] == old[card]["health"]):
            holder["hp"] = max(1, was["hp"] + gain)
    cards = {ship["id"]: ship.get("card") for ship in before["units"]}
    for ship in after["units"]:
        if ship.get("kind") == cards.get(ship["id"]) != ship.get("card"):
            ship.pop("kind", None)


def _card_holders(document: Json) -> Iterator[tuple[bool, Json]]:
    """Entries of `kinds`, and then enemies that are or were on a deck."""
    yield from ((True, kind) for kind in document["kinds"])
    for deck in (*(ship.get("on_deck", ()) for ship in document["units"]), document["fallen_on_deck"]):
        yield from ((False, boarder) for boarder in deck)


def _tidy(before: Json, after: Json) -> None:
    _follow_cards(before, after)
    old, new = (direction_names(grid_of(it["board"]["layout"], 1, 1)) for it in (before, after))
    for ship in (*after["units"], *after["kinds"], *after["fallen"]) if old != new else ():
        ship["facing"] = new[old.index(ship["facing"])]
    # A card that is gone or has fewer copies leaves the piles: the deck first, then the discards.
    spare = Counter({card["id"]: card.get("count", 1) for card in after["cards"]})
    spare.subtract(
        it.get("card")
        for ship in after["units"]
        for it in (ship, *ship.get("on_deck", ()))
        if not it.get("extra")
    )
    for pile in ("discards", "deck"):
        kept = []
        for card in after["voyage"][pile]:
            spare[card] -= 1
            kept += [card] if spare[card] >= 0 else []
        after["voyage"][pile] = kept


EDITING = editing_from(
    __package__,
    _choices,
    more_kinds=lambda sea: [Ship.of(card) for card in sea.cards if card.kind == "ship"],
    tidy=_tidy,
    idle_keys=lambda entry: _IDLE_KEYS.get(entry.get("side") or entry.get("kind", ""), ()),
)
