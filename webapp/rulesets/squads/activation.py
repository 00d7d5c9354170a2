"""S4 to S6: one unit's turn, as a first pass through its rows and, if it moved, a second."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.engine import marks
from webapp.engine.rules import Reading, Rule, Unfit, read_rows
from webapp.engine.steps import Flow, Step, move_facts
from webapp.engine.values import altered
from webapp.engine.words import uncapitalised
from webapp.rulesets.squads import rules, waypoints
from webapp.rulesets.squads.bases import capture_base, heal_on_base
from webapp.rulesets.squads.combat import hit
from webapp.rulesets.squads.deeds import DEEDS, Actor
from webapp.rulesets.squads.model import Battle, Blow, Fighter
from webapp.rulesets.squads.movement import foe_hexes_in_range
from webapp.rulesets.squads.objections import judges_of
from webapp.rulesets.squads.plans import March, Plan, Strike, Stuck, Verdict
from webapp.rulesets.squads.traits import Row, Trait

NO_TRAIT = Trait(name="No trait", rows=())

_RULE_OF_WORD: Mapping[str | None, Rule] = {
    "worn": rules.WORN,
    "not-worn": rules.WORN,
    "run": rules.THREAT,
    "keep-distance": rules.THREAT,
    "blockers": rules.BLOCKERS,
    "waypoint": rules.WAYPOINTS,
    "post": rules.POST,
    "foes-near-post": rules.POST,
}


def _trait(battle: Battle, unit: Fighter) -> Trait:
    return battle.trait_of(battle.band_of(unit)) or NO_TRAIT


def read_trait(battle: Battle, unit: Fighter, has_moved: bool) -> Reading[Plan]:
    actor = Actor(battle, unit)

    def attempt(row: Row, above: Sequence[Unfit]) -> Verdict:
        if row.moves and has_moved:
            return Unfit("It has already moved")
        if why := unit.why_not("cannot-move" if row.moves else "cannot-attack"):
            return Unfit(why)
        if row.condition and (row.condition == "worn") != unit.is_worn:
            return Unfit(f"It is {'worn' if unit.is_worn else 'not worn'}: {unit.hp} of {unit.max_hp} health")
        if row.moves and any(isinstance(verdict, Stuck) for verdict in above):
            return Unfit("Its move went on a row above")
        return DEEDS[row.do](actor, row)

    return read_rows(_trait(battle, unit).rows, lambda row: row.label, attempt)


def _defaults_read(battle: Battle, unit: Fighter, reading: Reading[Plan]) -> Iterator[Rule]:
    """The house defaults behind the verdicts on its rows, from the last row read."""
    for row in reversed(_trait(battle, unit).rows[: len(reading.passed_over) + 1]):
        yield from (_RULE_OF_WORD[word] for word in (row.on, row.do, row.condition) if word in _RULE_OF_WORD)
    if any(isinstance(verdict, Stuck) for verdict in reading.passed_over):
        yield rules.SPENT_MOVE


def first_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from heal_on_base(battle, unit)
    battle = waypoints.pass_reached(battle, battle.by_id[unit.id])
    unit = battle.by_id[unit.id]
    reading = read_trait(battle, unit, has_moved=False)
    if reading.fit:
        yield _check_step(battle, unit, reading, reading.fit.plan)
    if any(isinstance(verdict, Stuck) and verdict.aim == "waypoint" for verdict in reading.passed_over):
        unit = waypoints.heading_for_next(battle, unit)
        battle = battle.with_unit(unit)
    if reading.fit is None:
        return (yield from _wait(battle, unit, reading))
    if isinstance(reading.fit.plan, March):
        return (yield from _march(battle, unit, reading, reading.fit.plan))
    return (yield from _strike(battle, unit, reading, reading.fit.plan, has_moved=False))


def second_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from capture_base(battle, unit)
    battle = waypoints.pass_reached(battle, unit)
    if battle.turn and battle.by_id[unit.id].waypoint != unit.waypoint:
        battle = battle.with_progress(passed={**battle.turn.passed, unit.id: unit.waypoint})
    reading = read_trait(battle, battle.by_id[unit.id], has_moved=True)
    if reading.fit and isinstance(reading.fit.plan, Strike):
        return (yield from _strike(battle, unit, reading, reading.fit.plan, has_moved=True))
    battle = battle.with_done(unit.id)
    # Only a foe in range that goes unharmed needs explaining.
    if foe_hexes_in_range(battle, unit):
        text = f"{unit.label} reads its rows again after moving, but none lets it attack."
        yield Step(
            "check",
            text,
            battle,
            unit.id,
            rules=(rules.SECOND_PASS, rules.BUILT_IN_ROWS),
            reading=reading,
            judges=judges_of(unit, reading, has_moved=True),
        )
    return battle


def _check_step(battle: Battle, unit: Fighter, reading: Reading[Plan], plan: Plan) -> Step:
    number = len(reading.passed_over) + 1
    row = uncapitalised(reading.labels[number - 1])
    return Step(
        "check",
        f"{unit.label} follows row {number} of {_trait(battle, unit).name}: {row}.",
        battle,
        unit.id,
        rules=(rules.FIRST_ROW, plan.rule, *_defaults_read(battle, unit, reading)),
        reasons=plan.target_reason,
        picks=plan.target_pick,
        reading=reading,
        marks=plan.weighed,
        judges=judges_of(unit, reading, has_moved=False),
    )


def _wait(battle: Battle, unit: Fighter, reading: Reading[Plan]) -> Flow[Battle]:
    battle = battle.with_done(unit.id)
    trait = _trait(battle, unit)
    why = "its base has no trait to follow" if trait is NO_TRAIT else f"no row of {trait.name} fits"
    stuck = [f"{verdict.note}." for verdict in reading.passed_over if isinstance(verdict, Stuck)]
    last = [f"{verdict.note}." for verdict in reading.passed_over[-1:]]
    by = (rules.FIRST_ROW, rules.BUILT_IN_ROWS, *_defaults_read(battle, unit, reading))
    text = f"{unit.label} waits: {why}."
    yield Step(
        "wait",
        text,
        battle,
        unit.id,
        rules=by,
        reasons=tuple(stuck or last),
        reading=reading,
        judges=judges_of(unit, reading, has_moved=False),
    )
    return battle


def _march(battle: Battle, unit: Fighter, reading: Reading[Plan], plan: March) -> Flow[Battle]:
    to = plan.hex_pick.winner
    battle = battle.with_unit(altered(unit, at=to)).with_progress(moved=unit.id)
    if to == unit.at:
        return battle
    verb = "flies" if unit.flying else "moves"
    onward = [marks.line(plan.onward, "later")] if len(plan.onward) > 1 else []
    # The badges give distances from where it stood, which the step before has shown.
    weighed = (mark for mark in plan.weighed if mark.kind != "badge")
    yield Step(
        "move",
        f"{unit.label} {verb} {battle.hex_name(unit.at)} → {battle.hex_name(to)} {plan.purpose}.",
        battle,
        unit.id,
        move_facts(battle, plan.route, unit.flying),
        rules=(plan.rule, rules.MOVING, *_defaults_read(battle, unit, reading)),
        reasons=_why_cut_short(battle, unit, plan),
        picks=(plan.hex_pick,),
        reading=reading,
        marks=(*weighed, *onward, marks.ghost(unit), marks.path(plan.route, unit)),
        judges=judges_of(unit, reading, has_moved=False),
    )
    return battle


def _why_cut_short(battle: Battle, unit: Fighter, plan: March) -> tuple[str, ...]:
    if battle.options.zone_of_control and len(plan.onward) > 1 and plan.route.cost < unit.move:
        beside = (foe for foe in battle.foes_of(unit) if battle.board.is_adjacent(plan.onward[0], foe.at))
        if foe := next(beside, None):
            return (f"Coming next to {foe.label} ends its move.",)
    return ()


def _strike(
    battle: Battle, unit: Fighter, reading: Reading[Plan], plan: Strike, has_moved: bool
) -> Flow[Battle]:
    blow = Blow(attacker=unit.id, target=plan.target.id)

    def with_reading(step: Step) -> Step:
        step = altered(step, reading=reading, judges=judges_of(unit, reading, has_moved))
        if not has_moved:  # The check step before it has explained the target.
            return step
        reasons, by = (*plan.target_reason, *step.reasons), (*step.rules, rules.SECOND_PASS, plan.rule)
        return altered(step, picks=plan.target_pick, reasons=reasons, rules=by)

    return (
        yield from hit(
            battle.with_done(unit.id).with_progress(blow=blow), unit, plan.target, amend=with_reading
        )
    )
