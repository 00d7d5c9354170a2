"""The monsters' turn. Each stage of an activation follows from the monster's plan alone."""

from dataclasses import replace

from webapp.engine import Activation, Flow
from webapp.engine.model.kinds import kind_id
from webapp.rulesets.focus import decisions, deeds, harm, order
from webapp.rulesets.focus.groups import certain, uncertain
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import Dungeon, Figure, MonsterTurn, Plan
from webapp.rulesets.focus.thinking import hunt_of, outlook_of, planned_targets


def begin(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon, turn=MonsterTurn(kind=""))


def next_activation(dungeon: Dungeon) -> Activation[Dungeon] | None:
    if monster := order.next_monster(dungeon):
        flow = _next_stage(dungeon.with_progress(kind=kind_id(monster)), dungeon.as_played(monster))
        return Activation(flow, monster.id, monster.label)
    tied = order.next_types(dungeon) if dungeon.turn else []
    return Activation(order.settle_tie(dungeon, tied)) if tied else None


def _next_stage(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    """From here on, `monster` has this round's numbers."""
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
