"""V6 and V19: a drawn card comes into play, aboard a ship or on the sea."""

from collections.abc import Generator
from dataclasses import replace
from itertools import count

from webapp.engine import marks
from webapp.engine.errors import Refusal
from webapp.engine.fields import LARGEST_NUMBER, Answer
from webapp.engine.picks import Criterion, narrow
from webapp.engine.questions import Question
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count as counted
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, poses_on
from webapp.rulesets.voyage import decks, rules, sailing
from webapp.rulesets.voyage.model import Boarder, Card, Kind, Sea, Ship


def free_spawns(sea: Sea) -> list[int]:
    return [place for place in sea.voyage.spawns if place not in sea.by_hex]


def _none_to_draw(sea: Sea, kind: Kind) -> Step:
    text = f"No {decks.KIND_WORDS[kind]} is left in the deck or the discards, so nothing changes."
    return Step("note", text, sea, rules=(rules.DRAWING,))


def _christen(sea: Sea, card: Card) -> tuple[Sea, str, int]:
    """An id that has never been used, and a number that no namesake in play has."""
    serial = sea.voyage.spawned.get(card.id, 0) + 1
    labels = {piece.label for piece in (*sea.players, *sea.foes.values())}
    number = next(
        n for n in count(serial if serial < LARGEST_NUMBER else 1) if f"{card.name} {n}" not in labels
    )
    return sea.with_voyage(spawned={**sea.voyage.spawned, card.id: serial}), f"{card.id}-{serial}", number


def spawn_on_deck(sea: Sea, host: Ship) -> Flow[Sea]:
    if host.side != "player":
        raise Refusal(f"{host.label} is an enemy, and only a player’s ship has an On Deck area.")
    if not decks.can_draw(sea, "on-deck"):
        yield _none_to_draw(sea, "on-deck")
        return sea
    drawn = yield from decks.draw(sea, "on-deck")
    card = drawn.card
    sea, new_id, number = _christen(drawn.sea, card)
    boarder = Boarder(id=new_id, card=card.id, name=card.name, number=number, hp=card.health)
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
    )
    return sea


def spawn_ship(sea: Sea) -> Flow[Sea]:
    if not decks.can_draw(sea, "ship"):
        yield _none_to_draw(sea, "ship")
        return sea
    if not free_spawns(sea):
        why = "Every spawn hex holds a ship" if sea.voyage.spawns else "This sea has no spawn hex"
        yield Step("note", f"{why}, so no ship appears.", sea, rules=(rules.NEW_SHIP,))
        return sea
    drawn = yield from decks.draw(sea, "ship")
    card = drawn.card
    sea, new_id, number = _christen(drawn.sea, card)
    ship = Ship(
        id=new_id,
        name=card.name,
        number=number,
        side="enemy",
        card=card.id,
        hp=card.health,
        max_hp=card.health,
    )
    pose, why = yield from _launch(sea, ship, card.destination)
    sea = sea.with_unit(ship.posed(pose))
    yield Step(
        "deploy",
        f"{ship.label} appears on {sea.pose_words(pose)}.",
        sea,
        ship.id,
        {"name": card.name, "card": card.id, "at": sea.hex_name(pose.at)},
        rules=(rules.NEW_SHIP, *drawn.rules),
        reasons=(why, *drawn.reasons),
    )
    return sea


def _launch(sea: Sea, ship: Ship, destination: int | None) -> Generator[Question, Answer, tuple[Pose, str]]:
    """Where the ship starts, and why it faces that way."""
    bound = "" if destination is None else f", bound for {sea.hex_name(destination)}"
    place = yield from sailing.choose_hex(
        sea, f"You drew {ship.name}{bound}. Where does it appear?", free_spawns(sea)
    )
    poses, why = sorted(poses_on(place)), "It has no destination, so any heading will do."
    if destination is not None:
        field, name = sailing.destination_field(sea, ship, destination), sea.hex_name(destination)
        fewest = Criterion("fewest moves", rules.NEW_SHIP, field.left, None)
        poses = list(narrow(poses, [fewest], sea.pose_words).winners)
        why = f"No heading gets it to {name} in fewer than {counted(field.left(poses[0]), 'move')}."
        if field.left(poses[0]) == NO_ROUTE:
            why = f"No route leads to its destination, {name}, so any heading will do."
    text = f"{ship.label} appears on {sea.hex_name(place)}, where headings tie. Which way does it face?"
    return (yield from sailing.choose_heading(sea, text, poses)), why
