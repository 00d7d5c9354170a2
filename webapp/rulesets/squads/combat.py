"""S19: damage, and striking back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from webapp.engine import health, marks
from webapp.engine.steps import Flow, Step
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.model import Battle, Blow, Fighter


def damage(battle: Battle, attacker: Fighter, target: Fighter) -> int:
    return max(1, attacker.attack - target.defence - battle.board.terrain(target.at).cover)


def is_lethal(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    return damage(battle, attacker, target) >= target.hp


def can_strike_back(battle: Battle, target: Fighter) -> bool:
    """If it survives, against an adjacent attacker."""
    return battle.options.counterattacks and target.range.least == 1


def would_strike_back(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    is_adjacent = battle.board.is_adjacent(attacker.at, target.at)
    return is_adjacent and can_strike_back(battle, target) and not is_lethal(battle, attacker, target)


def hit(
    battle: Battle, attacker: Fighter, target: Fighter, amend: Callable[[Step], Step] = lambda step: step
) -> Flow[Battle]:
    dealt = damage(battle, attacker, target)
    after = health.hurt(battle, target, dealt)
    step = Step(
        "attack",
        f"{attacker.label} attacks {_outcome(battle, attacker, target)}",
        after,
        attacker.id,
        {"targets": [target.id], "damage": dealt},
        rules=(rules.DAMAGE,),
        reasons=_damage_sum(battle, attacker, target),
        marks=(marks.line((attacker.at, target.at), "attack"), *health.harm_marks(target, dealt)),
    )
    yield amend(step)
    return (yield from health.announce_fall(after, target, rules.DAMAGE))


def _outcome(battle: Battle, attacker: Fighter, target: Fighter) -> str:
    dealt = damage(battle, attacker, target)
    return f"{target.label} for {dealt} damage, {health.leaving(target, dealt)}."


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
    if not battle.board.is_adjacent(attacker.at, target.at):
        return battle
    text = f"{target.label} strikes back at {_outcome(battle, target, attacker)}"
    focus = target.id if is_lethal(battle, target, attacker) else attacker.id
    return (
        yield from hit(battle, target, attacker, partial(replace, kind="counter", text=text, focus=focus))
    )
