"""V9: the enemy turn. What comes next follows from the turn's progress alone."""

from dataclasses import replace

from webapp.engine.questions import Option, choose
from webapp.engine.rounds import skip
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
        return Activation(_act(sea, enemy), enemy.id, enemy.label)
    done = set(sea.turn.done)
    waiting = [enemy for enemy in sea.foes.values() if enemy.id not in done]
    return Activation(_call_next(sea, waiting)) if waiting else None


def _act(sea: Sea, enemy: Enemy) -> Flow[Sea]:
    """The runner skips a ship that must be skipped, but it knows nothing of those on deck."""
    if isinstance(enemy, Ship):
        return Captain(sea, enemy).act()
    why = enemy.why_not("skips-turn")
    return skip(sea, enemy.id, f"{why}.") if why else boarders.act(sea, enemy)


def _call_next(sea: Sea, waiting: list[Enemy]) -> Flow[Sea]:
    if isinstance(waiting[0], Boarder):
        return sea.with_progress(acting=Progress(unit=waiting[0].id))
    ships = sorted((enemy for enemy in waiting if isinstance(enemy, Ship)), key=lambda ship: ship.at)
    # Nobody need be asked when a ship skips its turn.
    ships = [ship for ship in ships if ship.why_not("skips-turn")][:1] or ships
    options = [Option(ship.id, ship.label, ship.at) for ship in ships]
    chosen = yield from choose("Which enemy ship acts next?", options)
    return sea.with_progress(acting=Progress(unit=str(chosen)))
