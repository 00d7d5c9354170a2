"""V13: where a ship's move ends, and why nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from webapp.engine import Criterion, Explanation, Pick, Query, Rule, marks, pick_best
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, PoseField, poses_on, steering_for
from webapp.mechanics.unported import as_chosen, standing_in, why_closed
from webapp.rulesets.voyage import dice
from webapp.rulesets.voyage.gunnery import is_free_for
from webapp.rulesets.voyage.headings import heading_in
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.words import count


@dataclass(frozen=True)
class Aim:
    field: PoseField
    rule: Rule
    purpose: str
    """Words that follow a verb: "toward its destination"."""
    place: int
    arrival: str = "gets it there"
    """Words that follow a stop with no move left to go."""

    def left_words(self, moves: int) -> str:
        if moves == NO_ROUTE:
            return "leaves no way there"
        return f"leaves {count(moves, 'move')} to go" if moves else self.arrival


def destination_field(sea: Sea, ship: Ship, destination: int) -> PoseField:
    return steering_for(sea.board, ship.flying).field(poses_on(destination))


@dataclass(frozen=True)
class Passage:
    """A move toward an aim, from some pose and with so many moves to spend."""

    sea: Sea
    ship: Ship
    aim: Aim
    start: Pose
    moves: int

    @classmethod
    def onward(cls, sea: Sea, ship: Ship, aim: Aim) -> "Passage":
        """Where its unspent dice can take it."""
        return cls(sea, ship, aim, ship.pose, dice.moves_in(sea.progress.dice))

    @cached_property
    def stops(self) -> Pick[Pose]:
        """`start` wins if nothing in reach is nearer."""
        reach = steering_for(self.sea.board, self.ship.flying).reach(self.start, self.moves)
        criteria = [
            Criterion("fewest moves to go", self.aim.rule, self.aim.field.left, self.aim.left_words),
            Criterion("fewest moves spent", rules.SAILING, reach.__getitem__, _spent_words),
        ]
        free = sorted(pose for pose in reach if is_free_for(self.sea, self.ship, pose.at))
        return pick_best(free, criteria, self.sea.pose_words)

    def explain_leg(self, wake: Sequence[Pose], goal: Pose, query: Query) -> Explanation | None:
        """The goal was picked where the move began, unless the players have changed the position since."""
        whole = replace(self, start=wake[0], moves=self.moves + len(wake) - 1)
        return (whole if goal in whole.stops.winners else self).explainer([goal], query)

    def explainer(self, kept: Sequence[Pose], query: Query) -> Explanation | None:
        """`kept` are the winners that the players have not ruled out."""
        stops, heading = as_chosen(self.stops, kept, rules.SAILING), heading_in(self.sea, query)
        if heading is not None:
            poses = [Pose(stops.winner.at, heading)]
        elif query.id is None and query.at is not None:
            poses = sorted(poses_on(query.at))
        else:
            return None
        own = [pose for pose in poses if pose in stops.candidates]
        return standing_in(stops, own) if own else self._why_out(poses)

    def _why_out(self, poses: Sequence[Pose]) -> Explanation:
        sea, ship, at = self.sea, self.ship, poses[0].at
        if closed := why_closed(sea, ship, at, rules.SAILING):
            return closed
        steering, name = steering_for(sea.board, ship.flying), sea.hex_name(at)
        field = PoseField(steering, poses)
        if (needed := field.left(self.start)) == NO_ROUTE:
            return Explanation(f"{ship.label} has no way by sea to {name}.", rules.SAILING)
        there = name if len(poses) > 1 else sea.pose_words(poses[0])
        cost = f"{there} is {count(needed, 'move')} from {sea.pose_words(self.start)}, counting turns"
        way = marks.path(steering.route(field.course(self.start)), ship, "alternative")
        return Explanation(f"{cost}; the dice of {ship.label} buy {self.moves}.", rules.SAILING, (way,))


def _spent_words(moves: int) -> str:
    return f"takes {count(moves, 'move')}"
