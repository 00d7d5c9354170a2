"""V9: the enemy turn. What comes next follows from the turn's progress alone."""

from dataclasses import replace

from webapp.engine.questions import Option, choose
from webapp.engine.ruleset import Activation
from webapp.engine.steps import Flow
from webapp.rulesets.voyage import boarders
from webapp.rulesets.voyage.model import Boarder, Enemy, Progress, Sea, Ship, VoyageTurn
from webapp.rulesets.voyage.ships import Captain


def begin(sea: Sea) -> Sea:
    return replace(sea, turn=VoyageTurn())


def next_activation(sea: Sea) -> Activation[Sea] | None:
    assert sea.turn is not None
    enemy = sea.foes.get(sea.turn.acting.unit) if sea.turn.acting else None
    if enemy and sea.is_acting(enemy):
        flow = Captain(sea, enemy).act() if isinstance(enemy, Ship) else boarders.act(sea, enemy)
        return Activation(flow, enemy.id, enemy.label)
    done = set(sea.turn.done)
    waiting = [enemy for enemy in sea.foes.values() if enemy.id not in done]
    return Activation(_call_next(sea, waiting)) if waiting else None


def _call_next(sea: Sea, waiting: list[Enemy]) -> Flow[Sea]:
    if isinstance(waiting[0], Boarder):
        return sea.with_progress(acting=Progress(unit=waiting[0].id))
    ships = sorted((enemy for enemy in waiting if isinstance(enemy, Ship)), key=lambda ship: ship.at)
    options = [Option(ship.id, ship.label, ship.at) for ship in ships]
    chosen = yield from choose("Which enemy ship acts next?", options)
    return sea.with_progress(acting=Progress(unit=str(chosen)))
