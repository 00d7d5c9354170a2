"""The steps that every game has: a move, an attack, a wait and a deployment.

Each takes the position from before it, and any more of a step's fields by name.
"""

from collections.abc import Callable, Sequence
from typing import Any

from webapp.engine import (
    AnyPosition,
    Explainer,
    Flow,
    Json,
    Mark,
    P,
    Rule,
    Step,
    Topic,
    Unit,
    altered,
    health,
    only,
    report,
)
from webapp.engine import marks as draw
from webapp.engine.decisions.written_steps import AttackFacts, DeployFacts, MoveFacts
from webapp.hexes.search import Route


def move_facts(position: AnyPosition, route: Route, flew: bool) -> Json:
    facts: MoveFacts = {
        "path": [position.hex_name(place) for place in route.path],
        "to": position.hex_name(route.path[-1]),
        "cost": route.cost,
        "flew": flew,
        "also_via": [position.hex_name(place) for place in route.also_via],
    }
    return dict(facts)


def move_step(
    position: AnyPosition,
    unit: Unit,
    route: Route,
    purpose: str,
    flew: bool | None = None,
    marks: Sequence[Mark] = (),
    facts: Json | None = None,
    **more: Any,
) -> Step:
    """`flew` is for a game whose fliers may also walk, and draws a flight as one."""
    to, is_flight = route.path[-1], unit.flying if flew is None else flew
    way = f"{'flies' if is_flight else 'moves'} {position.hex_name(unit.at)} → {position.hex_name(to)}"
    return Step(
        "move",
        f"{unit.label} {way} {purpose}.",
        position.with_unit(altered(unit, at=to)),
        unit.id,
        move_facts(position, route, is_flight) | (facts or {}),
        marks=(*marks, draw.ghost(unit), draw.path(route, unit, "flight" if flew else None)),
        **more,
    )


def attack(
    position: P,
    attacker: Unit,
    target: Unit,
    suggestion: int,
    rules: Sequence[Rule],
    verb: str = "attacks",
    explainers: Sequence[Explainer] = (),
    worked_out: Sequence[str] | None = None,
    amend: Callable[[Step], Step] = lambda step: step,
) -> Flow[P]:
    """`worked_out` has the reasons for a damage that the rules fix. Without it, the table is asked."""
    who, blow = f"{attacker.label} {verb} {target.label}", draw.line((attacker.at, target.at), "attack")
    topic: Topic | None = None if worked_out is None else "damage"
    damage = int(
        (yield from report(f"{who}. How much damage?", suggestion, (), [blow], rules, explainers, topic))
    )
    position = health.hurt(position, target, damage)
    is_overruled = worked_out is not None and damage != suggestion
    step = Step(
        "attack",
        f"{who} for {damage} damage, {health.leaving(target, damage)}.",
        position,
        attacker.id,
        AttackFacts(targets=[target.id], damage=damage),
        tuple(rules),
        ("The table reported the damage.",) if is_overruled else tuple(worked_out or ()),
        marks=(blow, *health.harm_marks(target, damage)),
        explainers=tuple(explainers),
    )
    yield amend(step)
    return (yield from health.announce_fall(position, target, *(() if worked_out is None else rules)))


def wait(position: P, unit: Unit, why: str, **more: Any) -> Flow[P]:
    text = f"{unit.label} waits: {why}." if why else f"{unit.label} waits."
    return only(Step("wait", text, position.with_done(unit.id), unit.id, **more))


def deploy_step(
    position: AnyPosition, unit: Unit, text: str, marks: Sequence[Mark] = (), **more: Any
) -> Step:
    """`unit` has its hex, and is not on the board yet."""
    facts = DeployFacts(name=unit.name, at=position.hex_name(unit.at))
    drawn = (*marks, draw.badge(unit.at, "new", "chosen"))
    return Step("deploy", text, position.with_unit(unit), unit.id, facts, marks=drawn, **more)


def go_inside(
    kind: str, position: P, unit: Unit, how: str, holder: str, *marks: Mark, **more: Any
) -> Flow[P]:
    """Unlike the others, it takes the position in which a base, a transport or an owner has the unit."""
    text = f"{unit.label} {how}. Take it off {position.hex_name(unit.at)}."
    return only(Step(kind, text, position, unit.id, marks=(draw.ghost(unit), *marks), focus=holder, **more))


def correction(position: P, subject: str | None, text: str, *reasons: str, **more: Any) -> Flow[P]:
    """Something that the table has set by hand. `subject` is whose panels stay in view."""
    unit = None if ":" in (subject or "") else subject  # A marker's id has a colon.
    return only(Step("correct", text, position, unit, reasons=reasons, focus=subject, **more))
