"""S19: damage, and striking back."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine import health, marks
from webapp.engine.questions import confirm_damage
from webapp.engine.steps import Flow, Step
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.model import Battle, Blow, Fighter


def damage(battle: Battle, attacker: Fighter, target: Fighter) -> int:
    return max(1, attacker.attack - target.defence - battle.board.terrain(target.at).cover)


def is_lethal(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    return damage(battle, attacker, target) >= target.hp


def can_strike_back(battle: Battle, target: Fighter) -> bool:
    """If it survives, against an adjacent attacker."""
    return battle.options.counterattacks and target.range.least == 1 and target.can_attack


def would_strike_back(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    is_adjacent = battle.board.is_adjacent(attacker.at, target.at)
    return (
        is_adjacent
        and attacker.is_targetable
        and can_strike_back(battle, target)
        and not is_lethal(battle, attacker, target)
    )


def hit(
    battle: Battle,
    attacker: Fighter,
    target: Fighter,
    verb: str = "attacks",
    amend: Callable[[Step], Step] = lambda step: step,
) -> Flow[Battle]:
    deed, blow = f"{attacker.label} {verb} {target.label}", marks.line((attacker.at, target.at), "attack")
    worked_out = damage(battle, attacker, target)
    dealt = yield from confirm_damage(f"{deed}.", worked_out, [blow], rules=[rules.DAMAGE])
    after = health.hurt(battle, target, dealt)
    step = Step(
        "attack",
        f"{deed} for {dealt} damage, {health.leaving(target, dealt)}.",
        after,
        attacker.id,
        {"targets": [target.id], "damage": dealt},
        rules=(rules.DAMAGE,),
        reasons=_damage_sum(battle, attacker, target)
        if dealt == worked_out
        else ("The table reported the damage.",),
        marks=(blow, *health.harm_marks(target, dealt)),
    )
    yield amend(step)
    return (yield from health.announce_fall(after, target, rules.DAMAGE))


def _damage_sum(battle: Battle, attacker: Fighter, target: Fighter) -> tuple[str, ...]:
    terrain = battle.board.terrain(target.at)
    cuts = [("defence", target.defence), (f"{terrain.name} cover", terrain.cover)]
    less = "".join(f" − {name} {amount}" for name, amount in cuts if amount)
    total = attacker.attack - target.defence - terrain.cover
    if total < 1:
        return (f"Attack {attacker.attack}{less} leaves nothing, but every hit deals at least 1.",)
    return (f"Attack {attacker.attack}{less} = {total}.",) if less else ()


def strike_back(battle: Battle, blow: Blow) -> Flow[Battle]:
    """Tested afresh, since the players may have changed the position since the blow."""
    attacker, target = battle.by_id.get(blow.attacker), battle.by_id.get(blow.target)
    if not (attacker and target and can_strike_back(battle, target)):
        return battle
    if not (attacker.is_targetable and battle.board.is_adjacent(attacker.at, target.at)):
        return battle

    def as_counter(step: Step) -> Step:
        return replace(
            step, kind="counter", focus=attacker.id if attacker.id in step.position.by_id else target.id
        )

    return (yield from hit(battle, target, attacker, "strikes back at", as_counter))
