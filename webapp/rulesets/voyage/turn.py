"""V9: the enemy turn. What comes next follows from the turn's progress alone."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Activation, Flow, Option, Rationale, choose
from webapp.engine.turns.rounds import skip
from webapp.rulesets.voyage import boarders
from webapp.rulesets.voyage.model import Boarder, Enemy, Progress, Sea, Ship, VoyageTurn, rules
from webapp.rulesets.voyage.order import explain_order, next_up
from webapp.rulesets.voyage.ships import Captain


def begin(sea: Sea) -> Sea:
    return replace(sea, turn=VoyageTurn())


def next_activation(sea: Sea) -> Activation[Sea] | None:
    assert sea.turn is not None
    enemy = sea.foes.get(sea.turn.acting.unit) if sea.turn.acting else None
    if enemy and sea.is_acting(enemy):
        return Activation(_act(sea, enemy), enemy.id, enemy.label)
    winners = next_up(sea).winners
    return Activation(_call_next(sea, winners)) if winners else None


def _act(sea: Sea, enemy: Enemy) -> Flow[Sea]:
    """The runner skips a ship that must be skipped, but it knows nothing of those on deck."""
    if isinstance(enemy, Ship):
        return Captain(sea, enemy).act()
    why = enemy.why_unable("skips-turn")
    return skip(sea, enemy.id, f"{why}.") if why else boarders.act(sea, enemy)


def _call_next(sea: Sea, tied: Sequence[Enemy]) -> Flow[Sea]:
    if isinstance(tied[0], Boarder):
        return sea.with_progress(acting=Progress(unit=tied[0].id))
    ships = sorted((enemy for enemy in tied if isinstance(enemy, Ship)), key=lambda ship: ship.at)
    options = [Option(ship.id, ship.label, ship.at) for ship in ships]
    rationale = Rationale((rules.ACTING_ORDER,), ("Ships act in any order, after the enemies on deck.",))
    chosen = yield from choose(
        "Which enemy ship acts next?", options, explainers=[explain_order(sea)], rationale=rationale
    )
    return sea.with_progress(acting=Progress(unit=str(chosen)))
