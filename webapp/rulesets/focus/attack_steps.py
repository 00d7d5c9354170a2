"""F15: a monster's attack, and how one looks on the board."""

from collections import defaultdict

from webapp.engine import Flow, Mark, Step, health, marks, report
from webapp.rulesets.focus import house_defaults, why_not
from webapp.rulesets.focus.actor import FigureActor
from webapp.rulesets.focus.attack_choice import AttackChoice
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.sight import sightline
from webapp.rulesets.focus.target_groups import Places
from webapp.words import listing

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
    """Each target's damage is reported. Those who take the same share a step."""
    actor, at, by_damage = choice.actor, monster.at, defaultdict[int, list[Figure]](list)
    drawn, defaults = attack_marks(actor, at, targets), house_defaults.of_attack(actor, at, targets)
    explainers = why_not.of_move(choice, at, targets)
    hindered = {it for it in targets if monster.muddled or choice.targeting.has_disadvantage(at, it)}  # F9
    for target in [dungeon.by_hex[it] for it in sorted(targets)]:
        text = f"{monster.label} attacks {target.label}{' with disadvantage' * (target.at in hindered)}"
        text += f" (attack {monster.attack} less defence {target.defence})" if target.defence else ""
        shown, cited = [*drawn, marks.line((at, target.at), "attack")], [rules.TURN, *defaults]
        reported = yield from report(
            f"{text}. How much damage?", actor.damage(target), (), shown, cited, explainers
        )
        by_damage[int(reported)].append(target)
    dungeon = dungeon.with_done(monster.id)
    for damage, struck in by_damage.items():
        for target in struck:
            dungeon = health.hurt(dungeon, target, damage)
    cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
    for damage, struck in by_damage.items():
        names = listing([it.label for it in struck], most=6)
        result = f", {health.leaving(struck[0], damage)}" if len(struck) == 1 else " each"
        harder = listing([it.label for it in struck if it.at in hindered], most=6)
        reasons = only_if(harder, f"It has disadvantage on {harder}, since {cause}.")
        blows = [marks.line((at, it.at), "attack") for it in struck if dungeon.board.is_adjacent(at, it.at)]
        yield Step(
            "attack",
            f"{monster.label} attacks {names} for {damage} damage{result}.",
            dungeon,
            monster.id,
            {"targets": [it.id for it in struck], "damage": damage},
            rules=(rules.TURN, rules.TARGETS, *only_if(harder, rules.DISADVANTAGE), *defaults),
            reasons=(*reasons, *rays_left_out(dungeon, at, targets)),
            marks=(*drawn, *blows, *(mark for it in struck for mark in health.harm_marks(it, damage))),
            explainers=explainers,
        )
        for target in struck:
            yield from health.announce_fall(dungeon, target, rules.TURN)
    return dungeon
