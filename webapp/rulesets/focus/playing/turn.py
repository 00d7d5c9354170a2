"""A monster's or a summon's turn. Each stage follows from what it has settled so far."""

from webapp.engine import Flow
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding import approach
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice
from webapp.rulesets.focus.deciding.focus import actor_of
from webapp.rulesets.focus.deciding.target_groups import NOBODY, Places, certain
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import abilities, attack_steps, decision_steps, elements, harm, move_steps


def next_stage(dungeon: Dungeon, figure: Figure) -> Flow[Dungeon]:
    """From here on, `monster` has the numbers of its present move and attack."""
    intent, monster = dungeon.intent_of(figure), card_lines.as_planned(dungeon, figure)
    if intent.harms:
        return (yield from harm.suffer_next(dungeon, monster))
    if not figure.monster:
        return (yield from _move_and_attack(dungeon, monster))
    is_starting = intent == intent.afresh(line=0, has_acted=False)
    if is_starting and (index := elements.line_to_pay_for(dungeon, figure)) is not None:
        return (yield from elements.consume(dungeon, figure, index))
    kinds = [line.kind for line in card_lines.lines_left(dungeon, figure)]
    if not kinds:
        return (yield from card_lines.pass_line(dungeon, figure, "its card gives it nothing to do"))
    if kinds[0] in ("move", "attack"):
        return (yield from _move_and_attack(dungeon, monster, can_move=kinds[0] == "move"))
    if is_starting and {"move", "attack"}.intersection(kinds) and (actor := actor_of(dungeon, monster)).focus:
        return (yield from decision_steps.find_focus(dungeon, monster, actor))  # R7: that comes first.
    return (yield from abilities.perform(dungeon, figure, card_lines.lines_left(dungeon, figure)[0]))


def _move_and_attack(dungeon: Dungeon, monster: Figure, can_move: bool = True) -> Flow[Dungeon]:
    intent, actor = dungeon.intent_of(monster), actor_of(dungeon, monster)
    focus = intent.focus or intent.kept_focus
    choice = next((attack_choice(actor, it) for it in actor.focus.winners if it.id == focus), None)
    targets = frozenset(dungeon.by_id[it].at for it in intent.targets if it in dungeon.by_id)
    if intent.stage == "moved":
        return (yield from _after_moving(dungeon, monster, choice, targets))
    if not can_move and (cause := monster.why_unable("cannot-attack")):
        return (yield from card_lines.pass_line(dungeon, monster, cause, rules=(rules.DISARMED,)))
    if choice is None:
        return (yield from decision_steps.find_focus(dungeon, monster, actor))
    if intent.stage == "begun":
        return dungeon.with_intent(monster, stage="focused", focus=focus)
    if not (can_move or choice.is_in_reach):
        return (yield from _out_of_range(dungeon, monster, choice))
    if intent.stage == "focused" and not choice.is_single:
        return (yield from decision_steps.show_group(dungeon, monster, choice))
    if choice.is_in_reach:
        return (yield from _go_to_attack(dungeon, monster, choice, targets))
    if intent.stage != "aimed" or intent.to is not None:
        return (yield from decision_steps.show_distant_hex(dungeon, monster, choice))
    return (yield from move_steps.close_in(dungeon, monster, choice))


def _out_of_range(dungeon: Dungeon, monster: Figure, choice: AttackChoice) -> Flow[Dungeon]:
    """An attack with no move before it. A focus that was kept from an earlier line is given up."""
    intent, actor = dungeon.intent_of(monster), choice.actor
    if intent.kept_focus and any(actor.can_hit(monster.at, foe) for foe in actor.targeting.foes):
        return dungeon.with_progress(plan=intent.afresh(kept_focus=None, gave_up_focus=True))
    cause = f"it cannot hit {choice.focus.label} from where it stands"
    return (yield from move_steps.stay(dungeon, monster, choice, cause, rules.CARD_ORDER))


def _go_to_attack(dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: Places) -> Flow[Dungeon]:
    if dungeon.intent_of(monster).to is None and not choice.hexes.is_open:  # There is nothing to ask.
        dungeon, targets = (yield from decision_steps.settle_hex(dungeon, monster, choice)), NOBODY
    to, stage = dungeon.intent_of(monster).to, dungeon.intent_of(monster).stage
    if to is None or to not in choice.hexes.winners or not (groups := choice.groups_from(to, targets)):
        return (yield from decision_steps.settle_hex(dungeon, monster, choice))
    if len(certain(groups)) < groups[0].size:
        return (yield from decision_steps.settle_target(dungeon, monster, choice, to, targets))
    if stage != "aimed" or targets != certain(groups):
        return (yield from decision_steps.show_hex(dungeon, monster, choice, to, certain(groups)))
    if to != monster.at:
        return (yield from move_steps.move(dungeon, monster, choice, to, targets))
    if card_lines.attack_due(dungeon, monster):
        return dungeon.with_intent(monster, stage="moved")
    cause, cited = monster.why_unable("cannot-attack"), only_if(monster.is_disarmed, rules.DISARMED)
    cause = cause or ("it is where it wants to be" if monster.monster else "it has no attack")
    return (yield from move_steps.stay(dungeon, monster, choice, cause, rules.ATTACK_HEX, *cited))


def _after_moving(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice | None, targets: Places
) -> Flow[Dungeon]:
    """It attacks as it meant to. If an edit has spoilt that, it thinks again from where it stands."""
    done = card_lines.finish_line(dungeon, monster)
    if not card_lines.attack_due(dungeon, monster):
        return done
    if choice and monster.at in approach.ends(choice):
        if not choice.is_in_reach:
            return done
        if any(group.size == len(targets) for group in choice.groups_from(monster.at, targets)):
            return (yield from attack_steps.attack(dungeon, monster, choice, targets))
    afresh = dungeon.with_progress(plan=dungeon.intent_of(monster).afresh(move_spent=True, kept_focus=None))
    actor = actor_of(afresh, monster)
    return afresh if any(actor.can_hit(monster.at, foe) for foe in actor.targeting.foes) else done
