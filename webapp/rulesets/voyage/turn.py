"""V9: the enemy turn. What comes next follows from the turn's progress alone."""

from webapp.engine import Activation, Flow, Step, only
from webapp.mechanics import Selection, select_piece
from webapp.rulesets.voyage import on_deck, ships
from webapp.rulesets.voyage.actor import ShipActor
from webapp.rulesets.voyage.model import Enemy, Progress, Sea, Ship, rules
from webapp.rulesets.voyage.order import next_up


def next_activation(sea: Sea) -> Activation[Sea] | None:
    enemy = sea.enemy(sea.turn.acting.unit) if sea.turn and sea.turn.acting else None
    if enemy and sea.is_acting(enemy):
        return Activation(_act(sea, enemy), enemy.id, enemy.label)
    is_over = sea.all_enemies.keys() <= set(sea.turn.done if sea.turn else ())
    return None if is_over else Activation(_call_next(sea, next_up(sea)))


def _act(sea: Sea, enemy: Enemy) -> Flow[Sea]:
    """The runner skips a ship that must be skipped, but it knows nothing of those on deck."""
    if isinstance(enemy, Ship):
        return ships.act(ShipActor(sea, enemy))
    if why := enemy.why_unable("skips-turn"):
        return only(Step("wait", f"{why}.", sea.with_done(enemy.id).with_acted([enemy.id]), enemy.id))
    return on_deck.act(sea, enemy)


def _call_next(sea: Sea, order: Selection[Enemy]) -> Flow[Sea]:
    """The tie is asked without the order's house defaults, which play no part in it."""
    tied = select_piece(order.winners)
    chosen = yield from tied.settle("Which enemy ship acts next?", [rules.ACTING_ORDER], [order])
    return sea.with_progress(acting=Progress(unit=chosen.winner.id))
