"""What E14 and E15 share: the walk toward a hex, where it stops, and why on no other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from webapp.engine import Criterion, Explainer, Explanation, Flow, Pick, Query, Reading, Rule, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.search import NO_ROUTE, Reach
from webapp.mechanics import Filter, Selection, actions, criteria, select_hex
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.model import Battle, Fighter, Tactic, rules
from webapp.rulesets.pool.why_not_in_turn import explain_foes, led_by, overlooked
from webapp.words import count, hexes, listing


def wait(
    actor: PoolActor, reading: Reading[Tactic], why: str, *by: Rule, explainers: Sequence[Explainer]
) -> Flow[Battle]:
    notes = dict.fromkeys(f"{unfit.note}." for unfit in reading.passed_over if actor.foes)
    more = {"rules": by, "reasons": (*notes, *overlooked(actor)), "explainers": tuple(explainers)}
    return actions.wait(actor.position, actor.unit, why, reading=reading, **more)


def shortest_walk(walk: Reach, rule: Rule) -> Criterion[int]:
    return Criterion("shortest walk", rule, walk.spent.__getitem__, lambda n: f"is {count(n, 'step')} away")


@dataclass(frozen=True, kw_only=True)
class March(ABC):
    """A walk toward the best of some goals. It is an `Explainer`."""

    actor: PoolActor
    walk: Reach
    goals: Selection[int]
    by: tuple[Rule, ...]
    stops: Selection[int] | None = None
    """On the way to the goal, once that is settled."""

    @abstractmethod
    def purpose(self, has_arrived: bool) -> tuple[Fighter, str]:
        """Whom it goes for, and the words that end the move's sentence."""

    @abstractmethod
    def why_not_foe(self, foe: Fighter) -> Explanation: ...

    @abstractmethod
    def why_not_goal(self, at: int) -> Explanation | None:
        """For a hex that it could walk to."""

    @cached_method
    def _stops_toward(self, goal: int) -> Selection[int]:
        unit, spent, name = self.actor.unit, self.walk.spent, self.actor.position.hex_name

        def too_far(at: int) -> str:
            role = f"where {unit.label} is heading" if at == goal else f"on the way to {name(goal)}"
            limit = f"{unit.label} moves {unit.move}"
            return f"{name(at)} is {role}, but is a walk of {hexes(spent[at])}; {limit}."

        def how_short(left: int) -> str:
            return f"is {hexes(left)} short of {name(goal)}" if left else "is the hex that it heads for"

        within_move: Filter[int] = Filter(rules.SEEKING, lambda at: spent[at] <= unit.move, too_far)
        least: Criterion[int] = criteria.least(
            "least left to go", rules.SEEKING, lambda at: spent[goal] - spent[at], how_short
        )
        return select_hex(self.actor.position, self.walk.corridor(goal), [within_move], [least])

    def play(self, reading: Reading[Tactic], *picks: Pick[Fighter]) -> Flow[Battle]:
        actor, unit, goals, name = self.actor, self.actor.unit, self.goals, self.actor.position.hex_name
        toward = {goal: self._stops_toward(goal) for goal in goals.winners}
        if len({stop for stops in toward.values() for stop in stops.winners}) == 1:  # Nothing hangs on a tie.
            goals = goals.taking(goals.winner, self.by[0], "board order")
        text = f"These hexes suit {unit.label} equally. Which does it head for?"
        goals = yield from goals.settle(text, self.by, [self], reading=reading)
        goal, march = goals.winner, replace(self, goals=goals, stops=toward[goals.winner])
        text = f"{unit.label} has equal routes to {name(goal)}. Where does it stop?"
        # The board's key names the hex, since a badge would cover the token beside it.
        ring = marks.outline([goal], "place")
        key = marks.area([goal], "watch", f"Where {unit.label} is heading")
        stops = yield from toward[goal].settle(text, self.by, [march], [ring, key], reading)

        foe, purpose = march.purpose((stop := stops.winner) == goal)
        reasons, drawn = [], [marks.outline([foe.at], "target")]
        if stop != goal:
            reasons.append(f"It is heading for {name(goal)}, but moves only {hexes(unit.move)} a turn.")
            onward = actor.ground.field(frozenset({goal}), actor.blocked).onward(stop)
            drawn += [marks.line(onward, "later"), ring]
        if others := [name(at) for at in goals.winners[1:]]:
            reasons.append(f"{listing(others, 'or', most=4)} would have done as well as {name(goal)}.")
        battle = actor.position.with_progress(has_moved=True)
        step = actions.move_step(
            battle,
            unit,
            self.walk.route(stop),
            purpose,
            marks=drawn,
            rules=self.by,
            reasons=(*reasons, *overlooked(actor)),
            picks=(*picks, goals.pick),
            reading=reading,
            explainers=(replace(march, stops=stops),),
        )
        yield step
        return cast(Battle, step.position)

    def __call__(self, query: Query) -> Explanation | None:
        if (at := query.hex) is None:
            return explain_foes(self.actor, self.why_not_foe)(query)
        goal, spent, name = self.goals.winner, self.walk.spent, self.actor.position.hex_name
        if self.stops and at in self.walk.corridor(goal):
            return self.stops(query)
        if served := [it for it in self.goals.winners if it != at and at in self._stops_toward(it).winners]:
            lead = f"{name(at)} is a stop on the way to {name(served[0])}."
            return led_by(lead, self.goals.standing_of(served))
        found = self.actor.why_no_route(at) or self.why_not_goal(at)
        if found and self.stops and spent.get(at, NO_ROUTE) <= self.actor.unit.move < spent[goal]:
            return led_by(f"{name(at)} is not on a shortest way to {name(goal)}.", found)
        return found
