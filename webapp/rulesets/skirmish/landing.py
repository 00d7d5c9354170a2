"""The hex on which an errand ends."""

from dataclasses import dataclass

from webapp.engine import Criterion, Explanation, Rule, pick_best
from webapp.mechanics import Filter, first_failure, passing
from webapp.rulesets.skirmish.errands import Aim, Destinations, Errand
from webapp.rulesets.skirmish.model import rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import why_out_of_reach
from webapp.rulesets.skirmish.ties import Choice
from webapp.words import move_points


@dataclass(frozen=True)
class Landing:
    mover: Mover
    aim: Aim
    ends: Destinations
    filters: tuple[Filter[int], ...]
    hexes: Choice[int]
    """It has no candidates if the foe is shut in a Dome."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Those that narrowed its hexes."""
        pick = self.hexes.pick
        return (*(test.rule for test in pick.criteria), *([self.ends.tied_by] if pick.winners[1:] else []))

    def explanation_of(self, at: int) -> Explanation | None:
        if at in self.hexes.pick.candidates:
            return self.hexes.standing_of([at])
        return why_out_of_reach(self.mover, at) or first_failure(at, self.filters)


def pick_landing(mover: Mover, errand: Errand, aim: Aim) -> Landing:
    ends = errand.destinations(aim)
    fitting = passing(sorted(mover.stops), ends.filters)
    making_way = _making_way(mover) if len(fitting) > 1 else ()
    on_foot: Criterion[int] = Criterion(
        "on foot",
        rules.WALK_FIRST,
        lambda place: place not in mover.on_foot,
        lambda flown: "would take a flight" if flown else "can be walked to",
    )
    cheapest = Criterion(
        "cheapest", ends.cheapest_by, mover.stops.__getitem__, lambda cost: f"costs {move_points(cost)}"
    )
    criteria = [*ends.before_walking, *([on_foot] if mover.unit.flying else []), *ends.then, cheapest]
    pick = pick_best(passing(fitting, making_way), criteria, mover.game.hex_name)
    return Landing(mover, aim, ends, (*ends.filters, *making_way), Choice(pick))


def _making_way(mover: Mover) -> tuple[Filter[int], ...]:
    """K9, K10: with a newcomer on its hex, it moves off if any other hex will do."""
    unit, newcomer = mover.unit, mover.newcomer
    if newcomer is None:
        return ()
    why = f"{newcomer.label} has moved onto {mover.game.hex_name(unit.at)}"
    text = f"{why}, and {unit.label} makes way because another hex will do."
    return (Filter(rules.PUSHING_BACK, lambda place: place != unit.at, lambda _: text),)
