"""E14, E15: the hex that an enemy heads for, where it stops on the way, and why on no other."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from webapp.engine import Criterion, Explainer, Explanation, Pick, Query, Reading, Rule, pick_best
from webapp.hexes.search import Reach
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import standing_in
from webapp.rulesets.pool.model import Fighter, rules
from webapp.rulesets.pool.objections import explain_foes, explain_goals, why_not_quarry, why_not_sought
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import Plan, best_vantage, favourite_from, why_farther
from webapp.rulesets.pool.ties import BY_THE_PLAYERS, settled
from webapp.words import hexes


@dataclass(frozen=True)
class March:
    actor: Actor
    reading: Reading[Plan]
    walk: Reach
    goals: Pick[int]
    rules: tuple[Rule, ...]
    quarry: Pick[Fighter] | None = None
    """Whom it closes in on, if no hex has a target."""

    def foe_at_end(self, goal: int) -> Fighter:
        return self.quarry.winner if self.quarry else favourite_from(self.actor, goal)

    def within_move(self, goal: int) -> Filter[int]:
        unit, name, spent = self.actor.unit, self.actor.battle.hex_name, self.walk.spent

        def says(at: int) -> str:
            role = f"where {unit.label} is heading" if at == goal else f"on the way to {name(goal)}"
            return (
                f"{name(at)} is {role}, but is a walk of {hexes(spent[at])}; {unit.label} moves {unit.move}."
            )

        return Filter(rules.SEEKING, lambda at: spent[at] <= unit.move, says)

    def stops_toward(self, goal: int) -> Pick[int]:
        name, spent = self.actor.battle.hex_name, self.walk.spent
        least_left: Criterion[int] = Criterion(
            "least left to go",
            rules.SEEKING,
            lambda at: spent[goal] - spent[at],
            lambda left: (
                f"is {hexes(left)} short of {name(goal)}" if left else "is the hex that it heads for"
            ),
        )
        return pick_best(
            passing(sorted(self.walk.corridor(goal)), [self.within_move(goal)]), [least_left], name
        )

    @cached_property
    def stops(self) -> dict[int, Pick[int]]:
        """Toward each of the goals that tie."""
        return {goal: self.stops_toward(goal) for goal in self.goals.winners}

    @property
    def has_one_stop(self) -> bool:
        """Goals that all mean the same one stop leave nothing to settle."""
        return len({stop for pick in self.stops.values() for stop in pick.winners}) == 1

    def explainers(self, goal: int | None = None, stop: int | None = None) -> tuple[Explainer, ...]:
        """Each is None until it is settled."""
        return explain_foes(self.actor, partial(self._why_not_foe, goal)), partial(
            self._explain_hex, goal, stop
        )

    @cached_property
    def _every_goal(self) -> Pick[int]:
        """The turn's own search for a target ended at the nearest hexes that had one."""
        return self.goals if self.quarry else best_vantage(self.actor, self.actor.whole_walk)

    def _goals_settled(self, goal: int | None) -> Pick[int]:
        by = "board order" if self.has_one_stop else BY_THE_PLAYERS
        return settled(self._every_goal, goal, self.rules[0], by)

    def _why_not_foe(self, goal: int | None, foe: Fighter) -> Explanation:
        if self.quarry:
            return why_not_quarry(
                self.actor, settled(self.quarry, self.quarry.winner, rules.EQUALLY_NEAR), foe
            )
        return why_not_sought(self.actor, self._goals_settled(goal), foe)

    def _explain_hex(self, goal: int | None, stop: int | None, query: Query) -> Explanation | None:
        if query.id or (at := query.at) is None:
            return None
        if goal is not None and at in self.walk.corridor(goal):
            stops = settled(self.stops[goal], stop, rules.SEEKING)
            return first_failure(at, [self.within_move(goal)]) or standing_in(stops, [at])
        goals, name = self._goals_settled(goal), self.actor.battle.hex_name
        if served := [other for other, pick in self.stops.items() if at != other and at in pick.winners]:
            explanation = standing_in(goals, served)
            return replace(
                explanation, text=f"{name(at)} is a stop on the way to {name(served[0])}. {explanation.text}"
            )
        found = explain_goals(self.actor, goals)(query)
        if found and self.quarry and found.standing == "lost":
            found = why_farther(
                self.actor, found, (self.quarry.winner, at), (self.quarry.winner, goals.winner)
            )
        return self._also_off_the_way(found, at, goal)

    def _also_off_the_way(
        self, explanation: Explanation | None, at: int, goal: int | None
    ) -> Explanation | None:
        """Where the goal is beyond this move, a hex in reach has failed as a stop too."""
        spent, move, name = self.walk.spent, self.actor.unit.move, self.actor.battle.hex_name
        if explanation is None or goal is None or at not in spent or not spent[at] <= move < spent[goal]:
            return explanation
        return replace(
            explanation, text=f"{name(at)} is not on a shortest way to {name(goal)}. {explanation.text}"
        )
