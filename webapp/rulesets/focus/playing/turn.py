"""A monster's or a summon's turn. Each stage follows from what it has settled so far.

An activation goes through stage after stage. If it has settled anything (`dungeon is not start`), it ends
before a choice of hex or of targets, so that this is in the position while the players choose, and is not
played again for each answer.
"""

from webapp.engine import Flow
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding import approach
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice
from webapp.rulesets.focus.deciding.focus import MonsterActor, actor_of
from webapp.rulesets.focus.deciding.target_groups import NOBODY, Places
from webapp.rulesets.focus.model import Dungeon, Figure, Intent, placed, rules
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


def _move_and_attack(start: Dungeon, monster: Figure, can_move: bool = True) -> Flow[Dungeon]:
    dungeon, intent, actor = start, start.intent_of(monster), actor_of(start, monster)
    choice = _on_its_focus(actor, intent)
    if intent.stage == "moved":
        return (yield from _after_moving(dungeon, monster, choice))
    if not can_move and (cause := monster.why_unable("cannot-attack")):
        return (yield from card_lines.pass_line(dungeon, monster, cause, rules=(rules.DISARMED,)))
    if choice is None:
        dungeon = yield from decision_steps.find_focus(dungeon, monster, actor)
        if not (choice := _on_its_focus(actor, dungeon.intent_of(monster))):
            return dungeon
    elif intent.stage == "begun":
        dungeon = dungeon.with_intent(monster, stage="focused", focus=choice.focus.id)
    if not (can_move or choice.is_in_reach):
        return (yield from _out_of_range(dungeon, monster, choice))
    if dungeon.intent_of(monster).stage == "focused" and not choice.is_single:
        dungeon = yield from decision_steps.show_group(dungeon, monster, choice)
    go_on = _go_to_attack if choice.is_in_reach else _close_in
    return (yield from go_on(dungeon, monster, choice, start))


def _on_its_focus(actor: MonsterActor, intent: Intent) -> AttackChoice | None:
    wanted = intent.focus or intent.kept_focus
    for character in actor.focus.winners:
        if character.id == wanted:
            return attack_choice(actor, character)
    return None


def _targets(dungeon: Dungeon, intent: Intent) -> Places:
    return frozenset([dungeon.by_id[it].at for it in intent.targets if it in dungeon.by_id])


def _out_of_range(dungeon: Dungeon, monster: Figure, choice: AttackChoice) -> Flow[Dungeon]:
    """An attack with no move before it. A focus that was kept from an earlier line is given up."""
    intent, actor = dungeon.intent_of(monster), choice.actor
    if intent.kept_focus and any(actor.can_hit(monster.at, foe) for foe in actor.targeting.foes):
        return dungeon.with_progress(plan=intent.afresh(kept_focus=None, gave_up_focus=True))
    cause = f"it cannot hit {choice.focus.label} from where it stands"
    return (yield from move_steps.stay(dungeon, monster, choice, cause, rules.CARD_ORDER))


def _close_in(dungeon: Dungeon, monster: Figure, choice: AttackChoice, start: Dungeon) -> Flow[Dungeon]:
    if (intent := dungeon.intent_of(monster)).stage != "aimed" or intent.to is not None:
        dungeon = yield from decision_steps.show_distant_hex(dungeon, monster, choice)
    if len(approach.ends(choice)) > 1 and dungeon is not start:
        return dungeon
    return (yield from move_steps.close_in(dungeon, monster, choice))


def _go_to_attack(dungeon: Dungeon, monster: Figure, choice: AttackChoice, start: Dungeon) -> Flow[Dungeon]:
    intent = dungeon.intent_of(monster)
    to, targets, is_aimed = intent.to, _targets(dungeon, intent), intent.stage == "aimed"
    if to is None or to not in choice.hexes.winners or not choice.groups_from(to, targets):
        if choice.hexes.is_open and dungeon is not start:
            return dungeon
        to, targets, is_aimed = (yield from decision_steps.settle_hex(monster, choice)), NOBODY, False
        if choice.hexes.is_open:
            dungeon = dungeon.with_intent(monster, stage="grouped", to=to, targets=())
    if (sure := choice.whole_group(to, targets)) is None:
        if dungeon is not start:
            return dungeon
        targets, is_aimed = (yield from decision_steps.settle_target(choice, to, targets)), False
        if (sure := choice.whole_group(to, targets)) is None:
            return dungeon.with_intent(monster, stage="grouped", to=to, targets=dungeon.ids_on(targets))
    if not is_aimed or targets != sure:
        dungeon = yield from decision_steps.show_hex(dungeon, monster, choice, to, sure)
    if to == monster.at:
        return (yield from _from_where_it_is(dungeon, monster, choice, sure))
    is_due = card_lines.attack_due(dungeon, monster)
    dungeon = yield from move_steps.move(dungeon, monster, choice, to, sure)
    # Harm comes first. One that has left solid ground cannot look at things from there again.
    is_from_solid = choice.routes.board.terrain(monster.at).enter == "none"
    if not is_due or dungeon.intent_of(monster).harms or is_from_solid:
        return dungeon
    return (yield from attack_steps.attack(dungeon, placed(monster, to), choice, sure))


def _from_where_it_is(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: Places
) -> Flow[Dungeon]:
    if card_lines.attack_due(dungeon, monster):
        return attack_steps.attack(dungeon.with_intent(monster, stage="moved"), monster, choice, targets)
    cause, cited = monster.why_unable("cannot-attack"), only_if(monster.is_disarmed, rules.DISARMED)
    cause = cause or ("it is where it wants to be" if monster.monster else "it has no attack")
    return move_steps.stay(dungeon, monster, choice, cause, rules.ATTACK_HEX, *cited)


def _after_moving(dungeon: Dungeon, monster: Figure, choice: AttackChoice | None) -> Flow[Dungeon]:
    """It attacks as it meant to. If an edit has spoilt that, it thinks again from where it stands."""
    if not card_lines.attack_due(dungeon, monster):
        return card_lines.finish_line(dungeon, monster)
    if choice and monster.at in approach.ends(choice):
        if not choice.is_in_reach:
            return card_lines.finish_line(dungeon, monster)
        targets = _targets(dungeon, dungeon.intent_of(monster))
        if any(group.size == len(targets) for group in choice.groups_from(monster.at, targets)):
            return (yield from attack_steps.attack(dungeon, monster, choice, targets))
    afresh = dungeon.with_progress(plan=dungeon.intent_of(monster).afresh(move_spent=True, kept_focus=None))
    actor = actor_of(afresh, monster)
    can_attack = any(actor.can_hit(monster.at, foe) for foe in actor.targeting.foes)
    return afresh if can_attack else card_lines.finish_line(dungeon, monster)
