"""F15: a monster's attack, and how one looks on the board."""

from collections import defaultdict

from webapp.engine import Asking, Flow, Mark, Step, altered, health, marks, report
from webapp.mechanics import select_piece
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding import house_defaults, why_not
from webapp.rulesets.focus.deciding.actor import FigureActor
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.deciding.sight import sightline
from webapp.rulesets.focus.deciding.target_groups import Places
from webapp.rulesets.focus.model import Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.rulesets.focus.phrases import all_alike, only_if
from webapp.rulesets.focus.playing import blows, conditions, effects
from webapp.words import listing

_MOST_BLOWS = 12
_MOST_RAYS = 24


def rays_left_out(dungeon: Dungeon, at: int, targets: Places) -> list[str]:
    far = len(targets.difference(dungeon.board.links[at]))
    return only_if(far > _MOST_RAYS, f"Only {_MOST_RAYS} of its {far} lines of sight are drawn.")


def attack_marks(actor: FigureActor, at: int, targets: Places) -> list[Mark]:
    """The area, the hex, the targets, and the line of sight to each that is not next to the hex."""
    board = actor.position.board
    far = sorted(targets.difference(board.links[at]))[:_MOST_RAYS]
    return [
        marks.area(
            filter(board.exists, actor.targeting.area_for(at, targets)), "threat", "The attack’s area"
        ),
        marks.outline([at], "place"),
        marks.outline(targets, "target"),
        *(mark for target in far for mark in sightline(actor.position, at, target).marks),
    ]


def attack(dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: Places) -> Flow[Dungeon]:
    actor, at = choice.actor, monster.at
    shown = Step(
        "attack",
        "",
        dungeon,
        monster.id,
        rules=(rules.TARGETS, *house_defaults.of_attack(actor, at, targets)),
        reasons=(*rays_left_out(dungeon, at, targets),),
        marks=(*attack_marks(actor, at, targets),),
        explainers=why_not.of_move(choice, at, targets),
    )
    struck, line = [dungeon.by_hex[it] for it in sorted(targets)], card_lines.attack_due(dungeon, monster)
    dungeon = card_lines.finish_line(dungeon, monster, has_acted=True, has_struck=True)
    if not (monster.monster and line):
        return (yield from _reported(dungeon, monster, struck, shown))
    struck = yield from _in_order(dungeon, monster, struck, line, shown)
    times = line.targets if line.same_target and isinstance(line.targets, int) else 1
    each = [
        Effect(kind="attack", source=monster.id, target=it.id, action=line)
        for it in struck * min(times, _MOST_BLOWS)
    ]
    return (yield from effects.resolve(dungeon.with_effects(each), shown))


def _in_order(
    dungeon: Dungeon, monster: Figure, left: list[Figure], line: Action, shown: Step
) -> Asking[list[Figure]]:
    """R8. The players are asked only where the order can change the result."""
    matters = (
        line.push
        or line.pull
        or sum(blows.retaliation_damage(dungeon, monster, it) for it in left) >= monster.hp
    )
    ordered: list[Figure] = []
    while matters and len(left) > 1:
        tied = select_piece(left, (), all_alike(rules.DAMAGE, "is a target"))
        text = f"Whom does {monster.label} attack {'next' if ordered else 'first'}?"
        ordered.append((yield from tied.settle(text, [rules.DAMAGE], shown.explainers, shown.marks)).winner)
        left = [it for it in left if it is not ordered[-1]]
    return ordered + left


def _ask_damage(
    dungeon: Dungeon, monster: Figure, target: Figure, is_hindered: bool, shown: Step
) -> Asking[int]:
    poison, poisoned = blows.poison_on(target)
    damage, shielded = blows.through_shield(dungeon, target, monster.attack + poison)
    text = f"{monster.label} attacks {target.label}{' with disadvantage' * is_hindered}"
    text += (
        f" ({', '.join([f'attack {monster.attack}', *poisoned, *shielded])})" if poisoned or shielded else ""
    )
    drawn, cited = (
        [*shown.marks, marks.line((monster.at, target.at), "attack")],
        [rules.TURN, *shown.rules[1:]],
    )
    return int((yield from report(f"{text}. How much damage?", damage, (), drawn, cited, shown.explainers)))


def _reported(dungeon: Dungeon, monster: Figure, targets: list[Figure], shown: Step) -> Flow[Dungeon]:
    """Its modifiers are on the table, which gives each damage. Those who take the same share a step."""
    near, by_damage = dungeon.board.links[monster.at], defaultdict[int, list[Figure]](list)
    hindered = [it for it in targets if monster.muddled or (monster.is_ranged and it.at in near)]  # F9
    for target in targets:
        reported = yield from _ask_damage(dungeon, monster, target, target in hindered, shown)
        spent, damage = conditions.after_damage(target, reported)
        damage *= not (yield from conditions.ask_if_spared(dungeon, spent, damage))
        by_damage[damage].append(target)
        dungeon = health.hurt(dungeon, spent, damage)
    dungeon = dungeon.with_effects(
        it for target in targets for it in blows.retaliation(dungeon, monster, target)
    )
    cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
    for damage, struck in by_damage.items():
        names = listing([it.label for it in struck], most=6)
        result = f", {health.leaving(struck[0], damage)}" if len(struck) == 1 else " each"
        harder = listing([it.label for it in struck if it in hindered], most=6)
        lines = [marks.line((monster.at, it.at), "attack") for it in struck if it.at in near]
        yield altered(
            shown,
            text=f"{monster.label} attacks {names} for {damage} damage{result}.",
            position=dungeon,
            facts={"targets": [it.id for it in struck], "damage": damage},
            rules=(rules.TURN, shown.rules[0], *only_if(harder, rules.DISADVANTAGE), *shown.rules[1:]),
            reasons=(*only_if(harder, f"It has disadvantage on {harder}, since {cause}."), *shown.reasons),
            marks=(*shown.marks, *lines, *(mark for it in struck for mark in health.harm_marks(it, damage))),
        )
        for target in struck:
            yield from health.announce_fall(dungeon, target, rules.TURN)
    return dungeon
