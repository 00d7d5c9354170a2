"""V6 and V19: a drawn card comes into play, aboard a ship or on the sea."""

import itertools
from dataclasses import replace
from typing import TypeVar

from webapp.engine import Criterion, Explainer, Explanation, Flow, Query, Refusal, Step, marks
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, poses_on
from webapp.mechanics import Filter, Selection, as_picked, criteria, filters, select_hex
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.actor import ShipActor
from webapp.rulesets.voyage.headings import select_heading, settle_heading
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship, rules
from webapp.words import count

AnyEnemy = TypeVar("AnyEnemy", Ship, Boarder)


def numbered(sea: Sea, enemy: AnyEnemy) -> tuple[Sea, AnyEnemy]:
    """Gives one that has its card's id an id that has never been used, and a number that no namesake has."""
    serial = sea.voyage.spawned.get(enemy.id, 0) + 1
    labels = {piece.label for piece in (*sea.players, *sea.all_enemies.values())}
    numbers = itertools.count(serial if serial < LARGEST_NUMBER else 1)
    twins = (replace(enemy, id=f"{enemy.id}-{serial}", number=number) for number in numbers)
    sea = sea.with_voyage(spawned={**sea.voyage.spawned, enemy.id: serial})
    return sea, next(twin for twin in twins if twin.label not in labels)


def require_deck(host: Ship) -> None:
    if host.side != "player":
        raise Refusal(f"{host.label} is an enemy, and only a player’s ship has an On Deck area.")


def _newcomer(enemy: Enemy) -> Explainer:
    return as_picked(enemy, f"{enemy.label} is the one that was drawn.")


def spawn_on_deck(sea: Sea, host: Ship) -> Flow[Sea]:
    def explain_host(query: Query) -> Explanation:
        if query.id not in sea.by_id:
            return Explanation("An on-deck enemy goes on a ship board, never on a hex.", rules.ON_DECK)
        text = f"The players drew this card for {host.label}."
        return Explanation(text, rules.ON_DECK, standing="picked" if query.id == host.id else "lost")

    require_deck(host)
    if note := decks.none_to_draw(sea, "on-deck"):
        yield note
        return sea
    sea, card, drawn, explain_cards = yield from decks.draw(sea, "on-deck")
    sea, boarder = numbered(sea, Boarder.of(card))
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
        explainers=(_newcomer(boarder), explain_cards, explain_host),
    )
    return sea


def spawn_ship(sea: Sea) -> Flow[Sea]:
    by, hexes = (rules.NEW_SHIP,), set(sea.voyage.spawns)
    is_spawn = Filter[int](
        rules.NEW_SHIP, hexes.__contains__, lambda at: f"{sea.hex_name(at)} is not a spawn hex."
    )
    spawns = select_hex(sea, hexes, [is_spawn, filters.vacant(sea, rules.NEW_SHIP)])
    if note := decks.none_to_draw(sea, "ship"):
        yield note
        return sea
    if not spawns:
        why = "Every spawn hex holds a ship" if hexes else "This sea has no spawn hex"
        yield Step("note", f"{why}, so no ship appears.", sea, rules=by, explainers=(spawns,))
        return sea
    sea, card, drawn, explain_cards = yield from decks.draw(sea, "ship")
    sea, ship = numbered(sea, replace(Ship.of(card), kind=card.id))
    bound = "" if card.destination is None else f", bound for {sea.hex_name(card.destination)}"
    text = f"You drew {ship.name}{bound}. Where does it appear?"
    spawns = yield from spawns.settle(text, by, [explain_cards, spawns])
    headings, why = _best_headings(ShipActor(sea, ship), spawns.winner)
    news = f"{ship.label} appears"
    headings = yield from settle_heading(sea, headings, news, by, explain_cards, spawns)
    pose = headings.winner
    sea = sea.with_unit(ship.posed(pose))
    yield Step(
        "deploy",
        f"{news} on {sea.pose_words(pose)}.",
        sea,
        ship.id,
        {"name": card.name, "card": card.id, "at": sea.hex_name(pose.at)},
        rules=(*by, *drawn.rules),
        reasons=(why, *drawn.reasons),
        explainers=(_newcomer(ship), headings, explain_cards, spawns),
    )
    return sea


def _best_headings(actor: ShipActor, at: int) -> tuple[Selection[Pose], str]:
    """And why they are."""
    sea, poses = actor.position, list(poses_on(at))
    if (destination := actor.card.destination) is None:
        alike: Criterion[Pose] = criteria.least(
            "any", rules.NEW_SHIP, lambda _: 0, "will do, as it has no destination"
        )
        return select_heading(sea, poses, [alike]), "It has no destination, so any heading will do."
    field, name = actor.field_to(destination), sea.hex_name(destination)

    def says(moves: int) -> str:
        return f"has no route to {name}" if moves == NO_ROUTE else f"is {count(moves, 'move')} from {name}"

    headings = select_heading(sea, poses, [criteria.least("fewest moves", rules.NEW_SHIP, field.left, says)])
    if (fewest := field.left(headings.winner)) == NO_ROUTE:
        return headings, f"No route leads to its destination, {name}, so any heading will do."
    return headings, f"No heading gets it to {name} in fewer than {count(fewest, 'move')}."
