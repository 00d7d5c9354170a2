"""F15: the monsters' turn. Each stage of an activation follows from the monster's plan alone."""

from dataclasses import replace

from webapp.engine.ruleset import Activation
from webapp.engine.steps import Flow
from webapp.rulesets.focus import decisions, deeds, harm
from webapp.rulesets.focus.groups import certain, uncertain
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import Dungeon, Figure, MonsterTurn, Plan
from webapp.rulesets.focus.thinking import hunt_of, outlook_of, planned_targets


def begin(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon, turn=MonsterTurn())


def acting_order(dungeon: Dungeon) -> list[Figure]:
    return sorted(dungeon.enemies, key=lambda monster: (monster.initiative, not monster.elite))


def yet_to_act(dungeon: Dungeon) -> list[Figure]:
    """One that has begun comes first, even if a card has since changed the order."""
    if dungeon.turn is None:
        return []
    done, begun = set(dungeon.turn.done), dungeon.turn.plan and dungeon.turn.plan.unit
    waiting = (monster for monster in acting_order(dungeon) if monster.id not in done)
    return sorted(waiting, key=lambda monster: monster.id != begun)


def next_activation(dungeon: Dungeon) -> Activation[Dungeon] | None:
    monster = next(iter(yet_to_act(dungeon)), None)
    return Activation(_next_stage(dungeon, monster), monster.id, monster.label) if monster else None


def _next_stage(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    plan = dungeon.plan_of(monster)
    if plan.harms:
        return (yield from harm.suffer(dungeon, monster))
    hunt = hunt_of(dungeon, monster)
    if plan.stage == "moved":
        return (yield from _after_moving(dungeon, monster, hunt))
    if hunt is None:
        return (yield from _seek_focus(dungeon, monster))
    if plan.stage == "focused" and not hunt.aim.is_single:
        return (yield from decisions.show_group(dungeon, monster, hunt))
    if hunt.is_in_reach:
        return (yield from _go_to_attack(dungeon, monster, hunt))
    if plan.stage != "aimed" or plan.to is not None:
        return (yield from decisions.show_goal(dungeon, monster, hunt))
    return (yield from deeds.close_in(dungeon, monster, hunt))


def _seek_focus(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    outlook = outlook_of(dungeon, monster)
    seek = decisions.find_focus if outlook.focus.winners else decisions.wait_without_focus
    return seek(dungeon, monster, outlook)


def _go_to_attack(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    plan, targets = dungeon.plan_of(monster), planned_targets(dungeon, monster)
    if plan.to is None or plan.to not in hunt.goals or not (groups := hunt.groups_from(plan.to, targets)):
        return decisions.settle_hex(dungeon, monster, hunt)
    if uncertain(groups):
        return decisions.settle_target(dungeon, monster, hunt, plan.to, groups)
    if plan.stage != "aimed" or targets != certain(groups):
        return decisions.show_hex(dungeon, monster, hunt, plan.to, certain(groups))
    return deeds.move(dungeon, monster, hunt, plan.to, targets)


def _after_moving(dungeon: Dungeon, monster: Figure, hunt: Hunt | None) -> Flow[Dungeon]:
    """It attacks as planned. If an edit has spoilt the plan, it thinks again from where it stands."""
    if not monster.has_attack:
        return dungeon.with_done(monster.id)
    if hunt and monster.at in hunt.stops:
        if not hunt.is_in_reach:
            return dungeon.with_done(monster.id)
        targets = planned_targets(dungeon, monster)
        if any(group.size == len(targets) for group in hunt.groups_from(monster.at, targets)):
            return (yield from deeds.attack(dungeon, monster, hunt, targets))
    afresh = dungeon.with_progress(plan=Plan(unit=monster.id, move_spent=True))
    aim = outlook_of(afresh, monster).aim
    return afresh if any(aim.can_hit(monster.at, foe) for foe in aim.foes) else dungeon.with_done(monster.id)
