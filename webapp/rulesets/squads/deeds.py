"""The word `do`: whether each kind of row fits, and what it would have the unit do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from webapp.engine import marks
from webapp.engine.doubts import Gate, Judge, sift
from webapp.engine.marks import Mark
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.rules import Fit, Rule, Unfit
from webapp.engine.words import capitalised, hexes, listing, move_points
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.approach import Approach, Approaches, how_far, in_words
from webapp.rulesets.squads.criteria import (
    FIRST_HEX,
    board_order,
    cheapest,
    farthest_from_foes,
    nearest_to,
    outside,
)
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import Moves, foe_hexes_in_range, is_in_range, moves_of, threat_area
from webapp.rulesets.squads.objections import judge_stops, judge_targets, why_out_of_range
from webapp.rulesets.squads.plans import Judged, March, Strike, Stuck, Verdict
from webapp.rulesets.squads.targets import AIMS, Place, Target, hex_of, label_of, preferences
from webapp.rulesets.squads.traits import Deed, Row


@dataclass(frozen=True)
class Actor:
    """A unit in a position, with the searches that its rows share."""

    battle: Battle
    unit: Fighter

    @cached_property
    def moves(self) -> Moves:
        return moves_of(self.battle, self.unit)

    @cached_property
    def threat(self) -> set[int]:
        return threat_area(self.battle, self.unit)

    @cached_property
    def in_range(self) -> Collection[int]:
        return foe_hexes_in_range(self.battle, self.unit)

    def can_hit(self, start: int, target: Target) -> bool:
        return is_in_range(self.battle.board, start, self.unit.range, target.at)

    def stops(self, gates: Sequence[Gate[int]]) -> list[int]:
        return sift(sorted(self.moves.stops), gates)

    def pick_hex(
        self, gates: Sequence[Gate[int]], rule: Rule, *first: Criterion[int]
    ) -> tuple[Pick[int], Judge]:
        """Among the hexes in reach that pass the gates. There must be one."""
        pick = narrow(
            self.stops(gates), [*first, cheapest(self.moves, rule), FIRST_HEX], self.battle.hex_name
        )
        return pick, judge_stops(self.battle, self.unit, pick, gates)

    def pick_target(self, row: Row, among: Sequence[Target], *nearer: Criterion[Target]) -> Pick[Target]:
        nearest = nearest_to(self.battle, self.unit.at, hex_of, rules.TARGETS)
        criteria = [*preferences(self.battle, self.unit, row.prefer), *nearer, nearest, board_order(hex_of)]
        return narrow(among, criteria, label_of)

    def reach_mark(self) -> Mark:
        return marks.area(self.moves.stops, "reach", f"Where {self.unit.label} can move")

    def threat_mark(self) -> Mark:
        """Farther out, `threat` leaves out the foes that cannot matter."""
        board, unit = self.battle.board, self.unit
        near = self.threat.intersection(board.grid.within(unit.at, unit.move))
        standable = (place for place in near if board.terrain(place).enter != "none")
        return marks.area(standable, "threat", f"Open to attack next turn, within {hexes(unit.move)}")


def _why_this_kind(row: Row, target: Target) -> tuple[str, ...]:
    reason = AIMS[row.on].reason
    return (f"{target.label} {reason}.",) if reason else ()


def _target_in_range(actor: Actor, row: Row) -> tuple[Pick[Target], Judge] | Judged:
    battle, unit = actor.battle, actor.unit
    targets = AIMS[row.on].find(battle, unit)
    in_range: Gate[Target] = Gate(
        rules.SEEING,
        lambda target: target.at in actor.in_range,
        partial(why_out_of_range, battle, unit, unit.at),
    )
    near = sift(targets, [in_range]) if actor.in_range else []
    pick = actor.pick_target(row, near) if near else None
    judge = judge_targets(battle, unit, row, pick, [in_range])
    return (pick, judge) if pick else Judged(_why_none_in_range(actor, row, targets), (judge,))


def _why_none_in_range(actor: Actor, row: Row, targets: Sequence[Target]) -> str:
    if not targets:
        return AIMS[row.on].none
    board, unit = actor.battle.board, actor.unit
    if (
        board.walls
        and unit.range.holds(1)
        and (walled := [t for t in targets if board.has_wall(unit.at, t.at)])
    ):
        return f"A wall stands between it and {walled[0].label}"
    if row.on == "foes":
        return f"No foe is within range {actor.unit.range}"
    names = listing([target.label for target in targets], most=3)
    return f"{names} {'is' if len(targets) == 1 else 'are'} not within range {actor.unit.range}"


def attack(actor: Actor, row: Row) -> Verdict:
    if isinstance(found := _target_in_range(actor, row), Unfit):
        return found
    pick, of_targets = found
    target = pick.winner
    assert isinstance(target, Fighter)
    plan = Strike(
        rule=rules.TARGETS,
        target=target,
        target_pick=(pick,),
        target_reason=_why_this_kind(row, target),
        weighed=(marks.outline([target.at], "target"), marks.badge(target.at, "target", "chosen")),
        judges=(of_targets,),
    )
    return Fit(f"{target.label}, {hexes(actor.battle.distance(actor.unit.at, target.at))} away", plan)


def kite(actor: Actor, row: Row) -> Verdict:
    if actor.unit.range.most < 2:
        return Unfit("It has no ranged attack")
    if isinstance(found := _target_in_range(actor, row), Unfit):
        return found
    pick, of_targets = found
    target = pick.winner
    keeps_range: Gate[int] = Gate(
        rules.KITE,
        lambda place: actor.can_hit(place, target),
        lambda place: why_out_of_range(actor.battle, actor.unit, place, target),
    )
    farthest = farthest_from_foes(actor.battle, actor.unit, rules.KITE)
    hex_pick, of_hexes = actor.pick_hex([keeps_range], rules.KITE, farthest)
    if hex_pick.winner == actor.unit.at:
        return Judged(
            f"It can get no farther from its foes with {target.label} in range", (of_targets, of_hexes)
        )
    plan = March(
        rule=rules.KITE,
        route=actor.moves.reach.route(hex_pick.winner),
        purpose=f"to back off, keeping {target.label} in range",
        hex_pick=hex_pick,
        target_pick=(pick,),
        target_reason=_why_this_kind(row, target),
        weighed=(actor.reach_mark(), marks.outline([target.at], "target")),
        judges=(of_targets, of_hexes),
    )
    return Fit(f"{target.label} is still in range from {actor.battle.hex_name(hex_pick.winner)}", plan)


def capture(actor: Actor, _row: Row) -> Verdict:
    if not actor.unit.captures:
        return Unfit("It cannot capture")
    bases = {base.at: base.label for base in AIMS["other-bases"].find(actor.battle, actor.unit)}
    has_base: Gate[int] = Gate(
        rules.CAPTURING,
        bases.__contains__,
        lambda place: f"{actor.battle.hex_name(place)} holds no base of another side.",
    )
    if not actor.stops([has_base]):
        return Unfit("No base to take is in reach" if bases else AIMS["other-bases"].none)
    hex_pick, of_hexes = actor.pick_hex([has_base], rules.CAPTURING)
    route = actor.moves.reach.route(hex_pick.winner)
    plan = March(
        rule=rules.CAPTURING,
        route=route,
        purpose=f"to take {bases[hex_pick.winner]}",
        hex_pick=hex_pick,
        weighed=(actor.reach_mark(), marks.outline([hex_pick.winner], "target")),
        judges=(of_hexes,),
    )
    return Fit(f"{bases[hex_pick.winner]}, {move_points(route.cost)} away", plan)


def run(actor: Actor, _row: Row) -> Verdict:
    farthest = farthest_from_foes(actor.battle, actor.unit, rules.RUN)
    hex_pick, of_hexes = actor.pick_hex((), rules.RUN, outside(actor.threat, rules.THREAT), farthest)
    if hex_pick.winner == actor.unit.at:
        return Judged("No hex in reach is safer than its own", (of_hexes,))
    plan = March(
        rule=rules.RUN,
        route=actor.moves.reach.route(hex_pick.winner),
        purpose="to get away",
        hex_pick=hex_pick,
        weighed=(actor.threat_mark(), actor.reach_mark()),
        judges=(of_hexes,),
    )
    safety = "is the farthest it can get" if hex_pick.winner in actor.threat else "is out of danger"
    return Fit(f"{actor.battle.hex_name(hex_pick.winner)} {safety}", plan)


def _nearest_target(
    actor: Actor, row: Row, targets: Sequence[Target]
) -> tuple[Pick[Target], Approach, list[Mark]]:
    ways = Approaches(actor.battle, actor.unit)
    nearest: Criterion[Target] = Criterion(
        "nearest by route", rules.ADVANCE, ways.length, lambda way: f"is {how_far(way)}", floors=ways.at_best
    )
    pick = actor.pick_target(row, targets, nearest)
    badges = [
        marks.badge(
            target.at, f"{nearest.measure(target)[1]} away", "chosen" if target is pick.winner else "plain"
        )
        for target in [pick.winner, *(loss.candidate for loss in pick.runners_up)]
    ]
    return pick, ways.to(pick.winner), [marks.outline([pick.winner.at], "target"), *badges]


def _close_in(actor: Actor, row: Row, cautious: bool) -> Verdict:
    if not (targets := AIMS[row.on].find(actor.battle, actor.unit)):
        return Judged(AIMS[row.on].none, (judge_targets(actor.battle, actor.unit, row, None),))
    gates = [_out_of_danger(actor)] if cautious else []
    if cautious and not actor.stops(gates):
        return Unfit("Every hex in reach could be attacked")
    rule = rules.KEEP_DISTANCE if cautious else rules.ADVANCE
    pick, way, badges = _nearest_target(actor, row, targets)
    least_left = Criterion("least left to go", rule, way.left, lambda left: _leaves(way, left))
    hex_pick, of_hexes = actor.pick_hex(gates, rule, least_left)
    judges = (judge_targets(actor.battle, actor.unit, row, pick), of_hexes)
    if hex_pick.winner == actor.unit.at:
        return Stuck(_why_stuck(actor, way, cautious), judges, row.on)
    name = pick.winner.label
    plan = March(
        rule=rule,
        route=actor.moves.reach.route(hex_pick.winner),
        purpose=f"to shadow {name} from a safe distance" if cautious else f"toward {name}",
        hex_pick=hex_pick,
        onward=() if cautious else way.onward(hex_pick.winner),
        target_pick=(pick,),
        target_reason=_why_this_kind(row, pick.winner),
        weighed=(*([actor.threat_mark()] if cautious else []), actor.reach_mark(), *badges),
        judges=judges,
    )
    return Fit(f"{capitalised(name)}, {how_far((way.measure, way.left(actor.unit.at)))}", plan)


def _out_of_danger(actor: Actor) -> Gate[int]:
    return Gate(
        rules.THREAT,
        lambda place: place not in actor.threat,
        lambda place: f"A foe could attack {actor.battle.hex_name(place)} next turn.",
    )


def _leaves(way: Approach, left: int) -> str:
    if left == NO_ROUTE:
        return "leaves no route"
    if left == 0:
        return "is the goal" if isinstance(way.target, Place) else f"puts {way.target.label} in range"
    return f"leaves {in_words(way.measure, left)} to go"


def _why_stuck(actor: Actor, way: Approach, cautious: bool) -> str:
    name = way.target.label
    if way.left(actor.unit.at) == 0:
        return f"It is already on {name}" if isinstance(way.target, Place) else f"{name} is already in range"
    return f"It can get no closer to {name}{' without danger' if cautious else ''}"


DEEDS: Mapping[Deed, Callable[[Actor, Row], Verdict]] = {
    "attack": attack,
    "kite": kite,
    "capture": capture,
    "run": run,
    "advance": lambda actor, row: _close_in(actor, row, cautious=False),
    "keep-distance": lambda actor, row: _close_in(actor, row, cautious=True),
}
