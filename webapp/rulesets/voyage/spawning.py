"""V6 and V19: a drawn card comes into play, aboard a ship or on the sea."""

from dataclasses import replace
from functools import partial
from itertools import count

from webapp.engine import Explainer, Explanation, Flow, Query, Refusal, Step, marks
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.engine.model.position import numbered_name
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.launching import explain_spawns, free_spawns, launch
from webapp.rulesets.voyage.model import KIND_WORDS, Boarder, Card, Kind, Sea, Ship, rules
from webapp.rulesets.voyage.undrawn import explain_cards, why_not_in_deck


def _none_to_draw(sea: Sea, kind: Kind) -> Step:
    text = f"No {KIND_WORDS[kind]} is left in the deck or the discards, so nothing changes."
    explainer = explain_cards(sea, lambda card: why_not_in_deck(sea, card, kind))
    return Step("note", text, sea, rules=(rules.DRAWING,), explainers=(explainer,))


def _explain_newcomer(newcomer: Ship | Boarder) -> Explainer:
    picked = Explanation(f"{newcomer.label} is the one that was drawn.", standing="picked")
    return lambda query: picked if query.id == newcomer.id else None


def _explain_host(sea: Sea, host: Ship, query: Query) -> Explanation:
    if query.id not in sea.by_id:
        return Explanation("An on-deck enemy goes on a ship board, never on a hex.", rules.ON_DECK)
    text = f"The players drew this card for {host.label}."
    return Explanation(text, rules.ON_DECK, standing="picked" if query.id == host.id else "lost")


def _christen(sea: Sea, card: Card) -> tuple[Sea, str, int]:
    """An id that has never been used, and a number that no namesake in play has."""
    serial = sea.voyage.spawned.get(card.id, 0) + 1
    labels = {piece.label for piece in (*sea.players, *sea.foes.values())}
    numbers = count(serial if serial < LARGEST_NUMBER else 1)
    number = next(n for n in numbers if numbered_name(card.name, n) not in labels)
    return sea.with_voyage(spawned={**sea.voyage.spawned, card.id: serial}), f"{card.id}-{serial}", number


def require_deck(host: Ship) -> None:
    if host.side != "player":
        raise Refusal(f"{host.label} is an enemy, and only a player’s ship has an On Deck area.")


def new_boarder(sea: Sea, card: Card) -> tuple[Sea, Boarder]:
    sea, new_id, number = _christen(sea, card)
    return sea, Boarder(id=new_id, card=card.id, name=card.name, number=number, hp=card.health)


def spawn_on_deck(sea: Sea, host: Ship) -> Flow[Sea]:
    require_deck(host)
    if not decks.can_draw(sea, "on-deck"):
        yield _none_to_draw(sea, "on-deck")
        return sea
    drawn = yield from decks.draw(sea, "on-deck")
    card = drawn.card
    sea, boarder = new_boarder(drawn.sea, card)
    sea = sea.with_unit(replace(host, on_deck=(*host.on_deck, boarder)))
    yield Step(
        "deploy",
        f"{boarder.label} climbs aboard {host.label}.",
        sea,
        boarder.id,
        {"name": card.name, "card": card.id},
        rules=(rules.ON_DECK, *drawn.rules),
        reasons=drawn.reasons,
        marks=(marks.outline([host.at], "target"),),
        explainers=(_explain_newcomer(boarder), drawn.explainer, partial(_explain_host, sea, host)),
    )
    return sea


def spawn_ship(sea: Sea) -> Flow[Sea]:
    if not decks.can_draw(sea, "ship"):
        yield _none_to_draw(sea, "ship")
        return sea
    if not free_spawns(sea):
        why = "Every spawn hex holds a ship" if sea.voyage.spawns else "This sea has no spawn hex"
        explainers = (explain_spawns(sea),)
        yield Step("note", f"{why}, so no ship appears.", sea, rules=(rules.NEW_SHIP,), explainers=explainers)
        return sea
    drawn = yield from decks.draw(sea, "ship")
    card = drawn.card
    sea, new_id, number = _christen(drawn.sea, card)
    ship = Ship(
        id=new_id,
        kind=card.id,
        name=card.name,
        number=number,
        side="enemy",
        card=card.id,
        hp=card.health,
        max_hp=card.health,
    )
    pose, why, of_launch = yield from launch(sea, ship, drawn.explainer)
    sea = sea.with_unit(ship.posed(pose))
    yield Step(
        "deploy",
        f"{ship.label} appears on {sea.pose_words(pose)}.",
        sea,
        ship.id,
        {"name": card.name, "card": card.id, "at": sea.hex_name(pose.at)},
        rules=(rules.NEW_SHIP, *drawn.rules),
        reasons=(why, *drawn.reasons),
        explainers=(_explain_newcomer(ship), *of_launch),
    )
    return sea
