"""V11 and V12: an enemy ship spots the players' ships, and picks its target."""

from dataclasses import replace
from functools import partial

from webapp.engine import Criterion, Explanation, Flow, Query, Step, altered, marks
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, Selection, criteria, first_failure, passing, select_piece
from webapp.rulesets.voyage.actor import ShipActor, any_ship_on, line_of_fire, tracing_rules
from webapp.rulesets.voyage.dice import FATE_DIE
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.words import count, hexes, listing


def target_filters(actor: ShipActor) -> list[Filter[Ship]]:
    """Range is not among them, as the way to a shot may lead out of it."""
    return [
        *actor.spotting_filters(),
        Filter(
            rules.CONDITIONS,
            lambda foe: not (actor.why_still and actor.moves_to_aim(foe)),
            lambda foe: f"{actor.why_still}, and has no shot at {foe.label} from where it is.",
        ),
        Filter(
            rules.OUT_OF_REACH,
            lambda foe: actor.moves_to_aim(foe) != NO_ROUTE,
            lambda foe: f"No position that it can reach has a shot at {foe.label}.",
        ),
    ]


def pick_target(actor: ShipActor) -> Flow[Sea]:
    """A tie takes one Fate roll a call, so that an edit while the table taps them in loses none."""
    sea, ship, fate = actor.position, actor.unit, actor.position.progress.fate
    foes, filters = sorted(sea.players, key=lambda foe: foe.at), [actor.in_range(), *target_filters(actor)]
    near = sea.within(ship.at, actor.engagement, foes)
    # Which of two ships is fewer moves off depends on what a move is, unless one takes none.
    rule = rules.MOVES_TO_AIM if all(map(actor.moves_to_aim, passing(near, filters))) else rules.TARGET
    tests = [criteria.least("fewest moves", rule, actor.moves_to_aim, _aim_words)]
    while (targets := select_piece(foes, filters, tests, shortlist=near)).is_open:
        if foe := next((it for it in targets.winners if len(fate.get(it.id, ())) < len(tests)), None):
            tie = f"{listing([it.label for it in targets.winners])} tie{' again' * (len(tests) > 1)}"
            text = f"{tie} as {ship.label}’s target. What does the Fate Die show for {foe.label}?"
            roll = yield from FATE_DIE.roll(text, [rules.FATE_TIES], [partial(_explain, actor, targets)])
            return sea.with_acting(fate={**fate, foe.id: (*fate.get(foe.id, ()), roll)})
        tests.append(_highest_fate(sea, len(tests) - 1))
    sea = sea.with_acting(looked=True, target=targets.winner.id if targets else None)
    failures = [failure for foe in near if (failure := first_failure(foe, filters))]
    by = [rules.SPOTTING, *(failure.rule for failure in failures if failure.rule)]
    step = Step(
        "spot",
        f"{ship.label} {'has no target' if near else 'spots no ship'} within {hexes(actor.engagement)}.",
        sea,
        ship.id,
        rules=(*by, *[rules.LINE_OF_FIRE] * (rules.OUT_OF_REACH in by)),
        reasons=tuple(dict.fromkeys(failure.text for failure in failures)),
        marks=(actor.range_mark(), actor.pattern_mark()),
        explainers=(partial(_explain, actor, targets),),
    )
    yield _with_target(actor, step, targets) if targets else step
    return sea


def _aim_words(moves: int) -> str:
    return f"takes {count(moves, 'move')} to aim at" if moves else "is already in the line of fire"


def _highest_fate(sea: Sea, attempt: int) -> Criterion[Ship]:
    says = "rolls {} on the Fate Die to break the tie"
    return criteria.most("the Fate Die", rules.FATE_TIES, lambda it: sea.progress.fate[it.id][attempt], says)


def _with_target(actor: ShipActor, step: Step, targets: Selection[Ship]) -> Step:
    ship, target = actor.unit, targets.winner
    covered = [foe.at for foe in targets.candidates if foe.at in actor.pattern_from(ship.pose)]
    traced = [rule for at in covered for rule in tracing_rules(actor.position, ship.at, at)]
    badges = (
        marks.badge(foe.at, count(actor.moves_to_aim(foe), "move"), "chosen" if foe is target else "plain")
        for foe in targets.candidates
    )
    return altered(
        step,
        text=f"{ship.label} targets {target.label}, which {_aim_words(actor.moves_to_aim(target))}.",
        rules=(rules.TARGET, *traced, *step.rules),
        picks=(targets.shown,),
        marks=(*step.marks, marks.outline([target.at], "target"), *badges),
    )


def _explain(actor: ShipActor, targets: Selection[Ship], query: Query) -> Explanation | None:
    ship = actor.unit
    if query.hex is not None:
        return _would_spot(actor, query.hex)
    if query.id == ship.id:
        return Explanation(f"{ship.label} is the ship that is acting.", standing="unconcerned")
    if query.id in actor.position.all_enemies:
        return Explanation(f"{query.label} is on the same side as {ship.label}.", rules.SPOTTING)
    answer, foe = targets(query), actor.position.by_id.get(query.id or "")
    if answer and foe and foe in targets.candidates and (blocked := why_blocked(actor, foe.at)):
        rule = blocked.rule if blocked.rule == rules.GRAZING else answer.rule
        return replace(answer, text=f"{answer.text} {blocked.text}", rule=rule, marks=blocked.marks)
    return answer


def _would_spot(actor: ShipActor, at: int) -> Explanation:
    sea, own = actor.position, actor.unit.at
    if not (terrain := sea.board.terrain(at)).admits(True):
        return Explanation(f"{sea.hex_name(at)} is {terrain.name}, where no ship can be.", rules.SAILING)
    other, far = any_ship_on(sea, at), f"{hexes(sea.distance(own, at))} from {sea.hex_name(own)}"
    text = f"{other.label} would be spotted: it is {far}, within range {actor.engagement}."
    spotted = Explanation(text, rules.SPOTTING, standing="unconcerned")
    return first_failure(other, [actor.in_range(), *actor.spotting_filters()]) or spotted


def why_blocked(actor: ShipActor, at: int) -> Explanation | None:
    """V16, for a hex in its pattern."""
    sea, ship = actor.position, actor.unit
    if at not in actor.pattern_from(ship.pose) or not (line := line_of_fire(sea, ship.at, at)).blocked_by:
        return None
    where = f"{sea.hex_name(at)} is in the pattern from {sea.pose_words(ship.pose)}"
    rule = (*tracing_rules(sea, ship.at, at), rules.LINE_OF_FIRE)[0]
    return Explanation(f"{where}, but the shot is blocked by {line.blocked_by}.", rule, line.marks)
