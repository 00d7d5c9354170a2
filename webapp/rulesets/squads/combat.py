"""S19: damage, and striking back."""

from dataclasses import replace

from webapp.engine import marks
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


def hit(battle: Battle, attacker: Fighter, target: Fighter, kind: str = "attack") -> Step:
    """The step of one blow. A target that it fells is already off the board in that step's position."""
    dealt = damage(battle, attacker, target)
    left = max(0, target.hp - dealt)
    verb = "attacks" if kind == "attack" else "strikes back at"
    drawn = (marks.line((attacker.at, target.at), "attack"), marks.badge(target.at, f"−{dealt}", "harm"))
    return Step(
        kind,
        f"{attacker.label} {verb} {target.label} for {dealt} damage, leaving {left} of {target.max_hp} health.",
        battle.with_unit(replace(target, hp=left)) if left else battle.without_unit(target),
        attacker.id,
        {"targets": [target.id], "damage": dealt},
        rules=(rules.DAMAGE,),
        reasons=_damage_sum(battle, attacker, target),
        marks=drawn if left else (*drawn, marks.ghost(target)),
    )


def _damage_sum(battle: Battle, attacker: Fighter, target: Fighter) -> tuple[str, ...]:
    terrain = battle.board.terrain(target.at)
    cuts = [("defence", target.defence), (f"{terrain.name} cover", terrain.cover)]
    less = "".join(f" − {name} {amount}" for name, amount in cuts if amount)
    total = attacker.attack - target.defence - terrain.cover
    if total < 1:
        return (f"Attack {attacker.attack}{less} leaves nothing, but every hit deals at least 1.",)
    return (f"Attack {attacker.attack}{less} = {total}.",) if less else ()


def announce_fall(battle: Battle, unit: Fighter) -> Flow[Battle]:
    if unit.id not in battle.by_id:
        text = f"{unit.label} falls. Take it off {battle.hex_name(unit.at)}."
        drawn = (marks.ghost(unit), marks.cross(unit))
        yield Step("remove", text, battle, unit.id, rules=(rules.DAMAGE,), marks=drawn)
    return battle


def strike_back(battle: Battle, blow: Blow) -> Flow[Battle]:
    """Tested afresh, since the players may have changed the position since the blow."""
    attacker, target = battle.by_id.get(blow.attacker), battle.by_id.get(blow.target)
    if not (attacker and target and can_strike_back(battle, target)):
        return battle
    if not battle.board.is_adjacent(attacker.at, target.at):
        return battle
    step = hit(battle, target, attacker, "counter")
    yield replace(step, focus=attacker.id if attacker.id in step.position.by_id else target.id)
    return (yield from announce_fall(step.position, attacker))
