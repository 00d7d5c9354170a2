"""The engine's corrections, made to keep track of cards and to reach the enemies on deck."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine import Flow, Refusal, Ruleset, Step, health, suggest
from webapp.engine.corrections import units
from webapp.rulesets.voyage import decks, harm
from webapp.rulesets.voyage.model import Boarder, Sea, Ship
from webapp.rulesets.voyage.scenario import set_up

Correction = Callable[..., Flow[Sea]]


def find(sea: Sea, piece_id: str) -> Ship | Boarder:
    pieces = {**sea.by_id, **sea.foes}
    if piece_id not in pieces:
        raise Refusal(f'No ship or enemy "{piece_id}" is in play{suggest(piece_id, pieces)}')
    return pieces[piece_id]


def also_on_deck(correction: Correction) -> Correction:
    """Lets a one-step change to a unit's health or conditions take an on-deck enemy too."""

    def run(sea: Sea, piece_id: str, *arguments: object) -> Flow[Sea]:
        if isinstance(piece := find(sea, piece_id), Ship):
            return (yield from correction(sea, piece, *arguments))
        stand_in = replace(piece.as_unit, max_hp=sea.full_health(piece))
        (step,) = correction(sea.with_unit(stand_in), stand_in, *arguments)
        assert isinstance(step, Step)
        changed = step.position.by_id[piece.id]
        sea = sea.replacing(piece, replace(piece, hp=changed.hp, conditions=changed.conditions))
        yield replace(step, position=sea, marks=())
        return sea

    return run


def wound(sea: Sea, piece_id: str, amount: int) -> Flow[Sea]:
    """Enemies take trauma, and the players' ships plain damage."""
    if isinstance(piece := find(sea, piece_id), Boarder) or piece.side == "enemy":
        return (yield from harm.give_trauma(sea, piece, amount))
    sea = yield from health.wound(sea, piece, amount, harm.taken_off)
    yield from harm.lost_with(sea, piece)
    return sea


def remove(ruleset: Ruleset[Sea], sea: Sea, piece_id: str) -> Flow[Sea]:
    if isinstance(piece := find(sea, piece_id), Ship):
        sea = yield from units.remove(ruleset, sea, piece)
        yield from harm.lost_with(sea, piece)
        return sea
    text = f"{piece.label} is taken off {sea.host_of(piece).label}. Its card is discarded, with no spoils."
    sea = harm.discarded(sea, piece)
    yield Step("remove", text, sea, piece.id)
    return sea


def add(sea: Sea, twin: Ship) -> Sea:
    """An enemy takes a copy of its card from the deck or the discards, if they have one."""
    with_card = decks.taking(sea, twin.card) if twin.card else sea
    return set_up((with_card or sea).with_unit(replace(twin, on_deck=(), extra=with_card is None)))


def restore(sea: Sea, ship: Ship) -> Sea:
    """An enemy's card comes back out of the discards, or the deck. An extra ship never had one."""
    if not ship.card or ship.extra:
        return sea.with_unit(ship)
    with_card = decks.taking(sea, ship.card, was_discarded=True)
    return (with_card or sea).with_unit(replace(ship, extra=with_card is None))


def carry_over(fresh: Sea, last: Sea) -> Sea:
    return set_up(fresh.with_voyage(ship_deck=last.voyage.ship_deck, spawned=last.voyage.spawned))
