"""Why a unit did not go for some other target, or to some other hex."""

from collections.abc import Sequence

from webapp.engine import marks
from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, judge_hexes, judge_pieces, why_closed
from webapp.engine.picks import Pick
from webapp.engine.rules import Reading
from webapp.engine.words import hexes, move_points
from webapp.hexes.search import Route
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import moves_of, route_round_foes
from webapp.rulesets.squads.plans import Judged, Plan
from webapp.rulesets.squads.targets import AIMS, Place, Target
from webapp.rulesets.squads.traits import PLACE_AIMS, Row


def why_out_of_range(battle: Battle, unit: Fighter, start: int, target: Target) -> str:
    origin, far = (
        unit.label if start == unit.at else battle.hex_name(start),
        battle.distance(start, target.at),
    )
    if unit.range.holds(far):
        return f"A thin wall stands between {origin} and {target.label}."
    return f"{target.label} is {hexes(far)} from {origin}, and the range of {unit.label} is {unit.range}."


def judge_targets(
    battle: Battle, unit: Fighter, row: Row, pick: Pick[Target] | None, gates: Sequence[Gate[Target]] = ()
) -> Judge:
    aim = AIMS[row.on]

    def why_out(doubt: Doubt) -> Finding | None:
        if (other := battle.by_id.get(doubt.id or "")) is None or other.id == unit.id:
            return None
        if other.side == unit.side:
            return Finding(f"{other.label} is on the same side as {unit.label}.", rules.TARGETS)
        if why := other.why_not("cannot-be-targeted"):
            return Finding(f"{why}.", rules.TARGETS)
        if row.on in PLACE_AIMS:
            return Finding(f"{unit.label} follows “{row.label}”, which aims at no unit.", rules.FIRST_ROW)
        if other not in aim.find(battle, unit):
            return Finding(aim.why_not(battle, unit, other), aim.rule)
        return first_bar(other, gates)

    return judge_pieces(pick, why_out, _stands_for)


def _stands_for(target: Target, doubt: Doubt) -> bool:
    return target.label == doubt.label if isinstance(target, Place) else target.id == doubt.id


def judge_stops(battle: Battle, unit: Fighter, pick: Pick[int], gates: Sequence[Gate[int]]) -> Judge:
    return judge_hexes(pick, lambda at: why_out_of_reach(battle, unit, at) or first_bar(at, gates))


def why_out_of_reach(battle: Battle, unit: Fighter, at: int) -> Finding | None:
    if at in moves_of(battle, unit).stops:
        return None
    if closed := why_closed(battle, unit, at, rules.MOVING):
        return closed
    name, route = battle.hex_name(at), route_round_foes(battle, unit, unit.at, at)
    if route is None:
        return Finding(
            f"{unit.label} has no route to {name}: terrain, walls or foes close every way.", rules.MOVING
        )
    text = f"{name} is {move_points(route.cost)} away; {unit.label} has {unit.move_now}."
    if route.cost <= unit.move_now:
        text = _why_stopped(battle, unit, route)
    return Finding(text, rules.MOVING, (marks.path(route, unit, "alternative"),))


def _why_stopped(battle: Battle, unit: Fighter, route: Route) -> str:
    stop, foe = next(
        (place, foe)
        for place in route.path[1:-1]
        for foe in battle.foes_of(unit)
        if battle.board.is_adjacent(place, foe.at)
    )
    way = f"{battle.hex_name(route.path[-1])} is only {move_points(route.cost)} away"
    return f"{way}, but coming next to {foe.label} on {battle.hex_name(stop)} would end the move."


def judges_of(unit: Fighter, reading: Reading[Plan], has_moved: bool) -> tuple[Judge, ...]:
    """The row that fired speaks first, then the rows passed over from the last, and then the table itself."""

    def table(doubt: Doubt) -> Finding | None:
        if doubt.is_word or doubt.id == unit.id or (has_moved and doubt.id is None):
            return None
        if reading.fit is None:
            return Finding(f"No row fits, so {unit.label} picks nothing.", rules.FIRST_ROW)
        row, what = reading.labels[len(reading.passed_over)], "target" if doubt.id else "hex"
        return Finding(f"The first row that fits is “{row}”, and it picks no {what}.", rules.FIRST_ROW)

    if reading.fit:
        return (*reading.fit.plan.judges, table)
    judged = (verdict for verdict in reversed(reading.passed_over) if isinstance(verdict, Judged))
    return (*(judge for verdict in judged for judge in verdict.judges), table)
