"""The players' own moves and attacks, in a game whose rules cover them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Refusal, amended, only, placing
from webapp.engine.display.widgets import Action
from webapp.mechanics import actions
from webapp.mechanics.actor import Actor
from webapp.words import move_points


def move(actor: Actor, to: int) -> Flow[Any]:
    """One that the rules allow shows its route. Any other is made all the same."""
    position, unit = actor.position, actor.unit
    if to == unit.at or to not in actor.stops or placing.is_overruled(position, unit):
        return placing.place_and_note(position, unit, to, to in actor.stops)
    cost = f"for {actor.stops[to]} of its {move_points(unit.move)}"
    return only(actions.move_step(position, unit, actor.reach.route(to), cost, rules=(actor.rules.MOVING,)))


def also_saying(flow: Flow[Any], *sentences: str) -> Flow[Any]:
    return amended(flow, lambda step: replace(step, text=" ".join([step.text, *sentences])))


def require_attack(actor: Actor, target: Any) -> None:
    if actor.unit.side != "player":
        raise Refusal(f"{actor.unit.label} is an enemy, and attacks only in the enemies’ turn.")
    if why := actor.why_cannot_attack(target):
        raise Refusal(why)


def attack_buttons(actor: Actor, forecast: Callable[[Any, Any], str]) -> Iterator[Action]:
    """For the attacks that a selected player unit could make, or that could be made on a selected enemy.

    `forecast` takes the attacker's actor and the target.
    """
    position, unit, is_own = actor.position, actor.unit, actor.unit.side == "player"
    # In the enemies' turn the buttons would push the acting unit's rows out of view.
    for foe in position.foes_of(unit) if is_own or not position.turn else ():
        attacker, target = (actor, foe) if is_own else (actor.acting_as(foe), unit)
        if attacker.can_hit(attacker.unit.at, target.at) and not attacker.why_cannot_attack(target):
            label = f"Attack {foe.label}" if is_own else f"Attack with {foe.label}"
            at = position.hex_name(foe.at) if is_own else None
            yield Action(label, "attack", (attacker.unit.id, target.id), forecast(attacker, target), at)
