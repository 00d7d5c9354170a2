"""A whole ruleset from its priority lists, for a game in which each enemy moves and then attacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from webapp.engine import (
    ActingGroup,
    Activation,
    AnyPosition,
    Details,
    Display,
    Editing,
    Flow,
    Json,
    Marker,
    Panel,
    Ruleset,
    Topic,
    Unit,
    marks,
    usual_kinds,
)
from webapp.engine.display.widgets import Text
from webapp.mechanics import panels, turn_orders
from webapp.mechanics.activation import Pass, PriorityTurn
from webapp.mechanics.actor import Actor
from webapp.mechanics.priorities import PriorityList
from webapp.mechanics.turn_orders import TurnOrder

_ASKED: dict[str, tuple[Topic, ...]] = {"board-order": (), "players": ("choice",), "die": ("chance",)}


@dataclass(frozen=True)
class _Game:
    actor: type[Actor]
    priorities: Callable[[Any], PriorityList]
    order: TurnOrder
    stats: Sequence[str]
    markers: Callable[[Any], Sequence[Marker]]

    def in_order(self, position: AnyPosition) -> list[Unit]:
        return turn_orders.in_order(position.enemies, self.order(position, self.actor.rules.ACTING_ORDER))

    def next_activation(self, position: AnyPosition) -> Activation[Any] | None:
        turn = position.turn
        assert isinstance(turn, PriorityTurn)
        waiting = {unit.id: unit for unit in self.in_order(position) if unit.id not in turn.done}
        if (unit := waiting.get(turn.moved or "") or next(iter(waiting.values()), None)) is None:
            return None
        return Activation(self._act(self.actor(position, unit)), unit.id, unit.label)

    def _act(self, actor: Actor) -> Flow[Any]:
        return (yield from Pass.read(actor, self.priorities(actor.unit)).play(actor.position))

    def details(self, position: AnyPosition, subject: str, rows: Sequence[Json] | None) -> Details | None:
        if (unit := position.by_id.get(subject)) is None:
            found = (Panel(it.label, f"on {it.at}") for it in self.markers(position) if it.id == subject)
            return next((Details(it, Panel("No trait"), Panel("No squad")) for it in found), None)
        own = panels.unit_panel(position, unit, (f"Its {it} is {getattr(unit, it)}." for it in self.stats))
        if unit.side == "player":
            return panels.player_details(position, unit, own, self.actor(position, unit).foe_hexes_in_range)
        priorities, allies = self.priorities(unit), self.in_order(position)
        trait = [panels.rows_widget(rows, priorities.labels), *map(Text, priorities.meanings)]
        return Details(
            own,
            Panel(priorities.name, widgets=trait),
            Panel("The enemies", "in acting order", [panels.with_health(allies, subject)]),
            [marks.outline((it.at for it in allies if it is not unit), "mate")],
        )


def simple_game(
    title: str,
    position_type: type[AnyPosition],
    priorities: Callable[[Any], PriorityList],
    actor: type[Actor] = Actor,
    order: TurnOrder = turn_orders.as_listed,
    stats: Sequence[str] = (),
    markers: Callable[[Any], Sequence[Marker]] = lambda _position: (),
    **more: Any,
) -> Ruleset[Any]:
    """`priorities` takes an enemy. `stats` are its own to show, and `more` any fields of a `Ruleset`."""
    game = _Game(actor, priorities, order, stats, markers)
    usual: Ruleset[Any] = Ruleset(
        title=title,
        position_type=position_type,
        rules=actor.rules,
        acting_groups=lambda it: [ActingGroup.of("Enemies", game.in_order(it))] if it.enemies else [],
        begin_turn=lambda position: replace(position, turn=PriorityTurn()),
        next_activation=game.next_activation,
        geometry=actor.geometry(),
        editing=Editing(starter={"kinds": usual_kinds()}),
        asks=(*_ASKED[actor.ties], "damage"),
        display=Display(details=game.details, markers=markers),
    )
    return replace(usual, **more)
