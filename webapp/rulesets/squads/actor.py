"""S17 to S19: how a unit of a squad moves, and when it is struck back."""

from typing import Any

from webapp.engine import Flow, P
from webapp.mechanics import Actor
from webapp.rulesets.squads.model import Battle, Blow, Fighter, rules


class SquadActor(Actor):
    position: Battle
    unit: Fighter
    rules = rules

    @property
    def has_zone_of_control(self) -> bool:
        return self.position.options.zone_of_control

    @property
    def sight(self) -> int:
        return self.position.team_of(self.unit).sight

    @property
    def waypoints(self) -> tuple[int, ...]:
        return self.position.team_of(self.unit).waypoints

    def strike(self, position: P, target: Fighter, **more: Any) -> Flow[P]:
        blow = Blow(attacker=self.unit.id, target=target.id)
        return super().strike(position.with_progress(blow=blow), target, **more)

    @property
    def strikes_back(self) -> bool:
        """If it survives, against an adjacent attacker."""
        return self.position.options.counterattacks and self.unit.range.least == 1 and self.unit.can_attack

    def is_struck_back_by(self, target: Fighter) -> bool:
        is_open = self.position.board.is_adjacent(self.unit.at, target.at) and self.unit.is_targetable
        return is_open and self.acting_as(target).strikes_back and not self.is_lethal(target)

    def is_safe_from(self, foe: Fighter) -> bool:
        """A foe that is out of range is judged as if attacked from the unit's longest range."""
        if self.can_hit(self.unit.at, foe.at):
            return not self.is_struck_back_by(foe)
        return self.unit.range.most > 1 or not self.acting_as(foe).strikes_back or self.is_lethal(foe)
