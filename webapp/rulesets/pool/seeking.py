"""E14: an enemy with no target heads for the nearest hex from which it would have one."""

from dataclasses import replace
from functools import cached_property, partial

from webapp.engine import MOST_RUNNERS_UP, Explanation, Fit, Unfit
from webapp.hexes.search import Reach
from webapp.mechanics import Selection, criteria, select_hex
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.engaging import by_priority
from webapp.rulesets.pool.model import Fighter, Tactic, rules
from webapp.rulesets.pool.moving import March, shortest_walk
from webapp.rulesets.pool.why_not_in_turn import led_by, why_it_stays, why_no_shot
from webapp.words import capitalised, count, listing


def seek(actor: PoolActor) -> Fit[Tactic] | Unfit:
    """The search widens until it finds a hex or runs out of board, so a near target costs little."""
    if why := why_it_stays(actor):
        return Unfit(capitalised(why))
    battle, unit = actor.position, actor.unit
    nearest = min(battle.board.grid.distances(unit.at, [foe.at for foe in actor.foes]))
    steps = max(0, nearest - unit.range.most) + 3
    while not (goals := _select_goal(actor, walk := actor.walk(steps))):
        if max(walk.spent.values()) < steps:
            return Unfit("It cannot walk to any free hex that has a target")
        steps *= 2
    names = listing([battle.hex_name(at) for at in goals.winners], "or", most=4)
    march = _Seeking(actor=actor, walk=walk, goals=goals, by=(rules.SEEKING, rules.RANGE_AND_SIGHT))
    far = count(walk.spent[goals.winner], "step")
    if len(losses := goals.pick.runners_up) == MOST_RUNNERS_UP:  # No farther hex is told of.
        steps = walk.spent[losses[-1].candidate]
    return Fit(f"{names}, {far} away", Tactic(march.play, lambda: goals.winners, steps))


def _select_goal(actor: PoolActor, walk: Reach) -> Selection[int]:
    def best_target(at: int) -> int:
        return min(map(actor.priority_of, actor.targets_from(at)))

    battle, unit, most, found = actor.position, actor.unit, actor.unit.range.most, set[int]()
    for foe in (foe.at for foe in actor.foes_near(unit.at, max(walk.spent.values()))):
        found.update(at for at in actor.counts_from(foe, most) if at in walk.spent and actor.can_hit(at, foe))
    priority = criteria.least(
        unit.priority, rules.SEEKING, best_target, lambda n: f"has a target with {abs(n)} health"
    )
    return select_hex(battle, found, (), [shortest_walk(walk, rules.SEEKING), priority])


class _Seeking(March):
    def purpose(self, has_arrived: bool) -> tuple[Fighter, str]:
        foe = by_priority(self.actor, self.actor.targets_from(self.goals.winner)).winner
        return foe, f"to bring {foe.label} in range" if has_arrived else f"toward {foe.label}"

    @cached_property
    def _every_goal(self) -> Selection[int]:
        """The turn's own search ended at the nearest hexes that had a target."""
        every = _select_goal(self.actor, self.actor.whole_walk)
        return replace(self.goals, pick=replace(every.pick, winners=self.goals.winners))

    def why_not_goal(self, at: int) -> Explanation | None:
        """The nearest adventurer stands for them all."""
        if at in self._every_goal.candidates:
            return self._every_goal.standing_of([at])
        actor, name = self.actor, self.actor.position.hex_name(at)
        barred = why_no_shot(actor, at, min(actor.foes, key=partial(actor.gap, at)))
        return barred and led_by(f"{actor.unit.label} would have no target on {name}.", barred)

    def why_not_foe(self, foe: Fighter) -> Explanation:
        """An adventurer fares as the best hex that has it as a target does."""
        actor, goals, label = self.actor, self._every_goal, self.actor.unit.label
        if not (places := [at for at in goals.candidates if actor.can_hit(at, foe.at)]):
            text = f"{label} cannot walk to any free hex that has {foe.label} in range and sight."
            barred, walk = Explanation(text, rules.SEEKING), actor.whole_walk.spent
            return actor.credited(barred, lambda other: any(other.can_hit(at, foe.at) for at in walk))
        best = goals.winner if goals.winner in places else goals.pick.among(places).winner
        name, targets = actor.position.hex_name(best), actor.targets_from(best)
        if best not in (goals.winners if goals.is_open else [goals.winner]):
            return led_by(f"The best hex for attacking {foe.label} is {name}.", goals.standing_of([best]))
        standing = by_priority(actor, targets).standing_of([foe])
        if goals.is_open and standing.standing == "picked":
            standing = Explanation("That hex ties for the best.", rules.SEEKING, standing="tied")
        names = listing([target.label for target in targets], most=4)
        return led_by(f"From {name}, {label} would have {names} in range and sight.", standing)
