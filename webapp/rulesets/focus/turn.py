"""The monsters' turn. Each stage of an activation follows from what the monster has settled so far."""

from webapp.engine import Activation, Flow, kinds
from webapp.rulesets.focus import approach, attack_steps, decision_steps, harm, initiative, move_steps
from webapp.rulesets.focus.attack_choice import AttackChoice, attack_choice
from webapp.rulesets.focus.focus import actor_of
from webapp.rulesets.focus.model import Dungeon, Figure, Intent, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.target_groups import Places, certain, uncertain


def next_activation(dungeon: Dungeon) -> Activation[Dungeon] | None:
    if monster := initiative.next_monster(dungeon):
        flow = _next_stage(dungeon.with_progress(kind=kinds.kind_id(monster)), dungeon.as_played(monster))
        return Activation(flow, monster.id, monster.label)
    is_tie = dungeon.turn and initiative.next_types(dungeon)
    return Activation(initiative.settle_tie(dungeon)) if is_tie else None


def _next_stage(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    """From here on, `monster` has this round's numbers."""
    intent = dungeon.intent_of(monster)
    if intent.harms:
        return (yield from harm.suffer(dungeon, monster))
    actor = actor_of(dungeon, monster)
    choice = next((attack_choice(actor, it) for it in actor.focus.winners if it.id == intent.focus), None)
    targets = frozenset(dungeon.by_id[it].at for it in intent.targets if it in dungeon.by_id)
    if intent.stage == "moved":
        return (yield from _after_moving(dungeon, monster, choice, targets))
    if choice is None:
        return (yield from decision_steps.find_focus(dungeon, monster, actor))
    if intent.stage == "focused" and not choice.is_single:
        return (yield from decision_steps.show_group(dungeon, monster, choice))
    if choice.is_in_reach:
        return (yield from _go_to_attack(dungeon, monster, choice, targets))
    if intent.stage != "aimed" or intent.to is not None:
        return (yield from decision_steps.show_distant_hex(dungeon, monster, choice))
    return (yield from move_steps.close_in(dungeon, monster, choice))


def _go_to_attack(dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: Places) -> Flow[Dungeon]:
    to, stage = dungeon.intent_of(monster).to, dungeon.intent_of(monster).stage
    if to is None or to not in choice.hexes.winners or not (groups := choice.groups_from(to, targets)):
        return (yield from decision_steps.settle_hex(dungeon, monster, choice))
    if uncertain(groups):
        return (yield from decision_steps.settle_target(dungeon, monster, choice, to, groups))
    if stage != "aimed" or targets != certain(groups):
        return (yield from decision_steps.show_hex(dungeon, monster, choice, to, certain(groups)))
    if to != monster.at:
        return (yield from move_steps.move(dungeon, monster, choice, to, targets))
    if monster.has_attack:
        return dungeon.with_intent(monster, stage="moved")
    cause, cited = monster.why_unable("cannot-attack"), only_if(monster.is_disarmed, rules.DISARMED)
    return (
        yield from move_steps.stay(
            dungeon, monster, choice, cause or "it has no attack", rules.ATTACK_HEX, *cited
        )
    )


def _after_moving(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice | None, targets: Places
) -> Flow[Dungeon]:
    """It attacks as it meant to. If an edit has spoilt that, it thinks again from where it stands."""
    done = dungeon.with_done(monster.id)
    if not monster.has_attack:
        return done
    if choice and monster.at in approach.ends(choice):
        if not choice.is_in_reach:
            return done
        if any(group.size == len(targets) for group in choice.groups_from(monster.at, targets)):
            return (yield from attack_steps.attack(dungeon, monster, choice, targets))
    afresh = dungeon.with_progress(plan=Intent(unit=monster.id, move_spent=True))
    actor = actor_of(afresh, monster)
    return afresh if any(actor.can_hit(monster.at, foe) for foe in actor.targeting.foes) else done
