"""The hex on which an errand ends."""

from dataclasses import dataclass

from webapp.engine.doubts import Finding, Gate, first_bar, sift
from webapp.engine.picks import Criterion, narrow
from webapp.engine.rules import Rule
from webapp.engine.words import move_points
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.errands import Aim, Destinations, Errand
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import why_out_of_reach
from webapp.rulesets.skirmish.ties import Choice


@dataclass(frozen=True)
class Landing:
    mover: Mover
    aim: Aim
    ends: Destinations
    gates: tuple[Gate[int], ...]
    hexes: Choice[int]
    """It has no candidates if the foe is shut in a Dome."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Those that narrowed its hexes."""
        pick = self.hexes.pick
        return (*(test.rule for test in pick.criteria), *([self.ends.tied_by] if pick.winners[1:] else []))

    def finding_on(self, at: int) -> Finding | None:
        if at in self.hexes.pick.candidates:
            return self.hexes.standing_of([at])
        return why_out_of_reach(self.mover, at) or first_bar(at, self.gates)


def pick_landing(mover: Mover, errand: Errand, aim: Aim) -> Landing:
    ends = errand.destinations(aim)
    fitting = sift(sorted(mover.stops), ends.gates)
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
    pick = narrow(sift(fitting, making_way), criteria, mover.game.hex_name)
    return Landing(mover, aim, ends, (*ends.gates, *making_way), Choice(pick))


def _making_way(mover: Mover) -> tuple[Gate[int], ...]:
    """K9, K10: with a newcomer on its hex, it moves off if any other hex will do."""
    unit, newcomer = mover.unit, mover.newcomer
    if newcomer is None:
        return ()
    why = f"{newcomer.label} has moved onto {mover.game.hex_name(unit.at)}"
    text = f"{why}, and {unit.label} makes way because another hex will do."
    return (Gate(rules.PUSHING_BACK, lambda place: place != unit.at, lambda _: text),)
