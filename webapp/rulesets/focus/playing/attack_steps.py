"""F15: a monster's attack, and how one looks on the board."""

from collections import defaultdict
from functools import lru_cache

from webapp.engine import Asking, Flow, Mark, Step, altered, health, marks, report
from webapp.hexes.caches import cached_method
from webapp.hexes.proximity import proximity_on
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


def rays_left_out(actor: FigureActor, at: int, targets: Places) -> tuple[str, ...]:
    if len(targets) > _MOST_RAYS and (far := len(targets.difference(actor.targeting.links[at]))) > _MOST_RAYS:
        return (f"Only {_MOST_RAYS} of its {far} lines of sight are drawn.",)
    return ()


@cached_method
def attack_marks(actor: FigureActor, at: int, targets: Places) -> tuple[Mark, ...]:
    """The area, the hex, the targets, and the line of sight to each that is not next to the hex."""
    targeting, position = actor.targeting, actor.position
    drawn = [marks.outline([at], "place"), marks.outline(targets, "target")]
    if area := targeting.area_for(at, targets):
        drawn[:0] = [marks.area(filter(position.board.exists, area), "threat", "The attack’s area")]
    for target in sorted(targets.difference(targeting.links[at]))[:_MOST_RAYS]:
        drawn += _sight_marks(actor, at, target)
    return tuple(drawn)


@cached_method
def _sight_marks(actor: FigureActor, at: int, target: int) -> tuple[Mark, ...]:
    return sightline(actor.position, at, target).marks


def attack(dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: Places) -> Flow[Dungeon]:
    actor, at = choice.actor, monster.at
    shown = Step(
        "attack",
        "",
        dungeon,
        monster.id,
        rules=(rules.TARGETS, *house_defaults.of_attack(actor, at, targets)),
        reasons=rays_left_out(actor, at, targets),
        marks=attack_marks(actor, at, targets),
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


def _damage_question(dungeon: Dungeon, monster: Figure, target: Figure, is_hindered: bool) -> tuple[str, int]:
    """Its words, and the damage that it suggests."""
    damage, text = (
        monster.attack,
        f"{monster.label} attacks {target.label}{' with disadvantage' * is_hindered}",
    )
    if target.conditions or blows.shield_of(dungeon, target):
        poison, poisoned = blows.poison_on(target)
        damage, shielded = blows.through_shield(dungeon, target, damage + poison)
        if poisoned or shielded:
            text += f" ({', '.join([f'attack {monster.attack}', *poisoned, *shielded])})"
    return f"{text}. How much damage?", damage


@lru_cache(maxsize=32)
def _wounded(figure: Figure, damage: int) -> Figure:
    """Tied attacks share most of their targets, and the very same figure is quick to compare and to write."""
    return altered(figure, hp=figure.hp - damage)


def _reported(dungeon: Dungeon, monster: Figure, targets: list[Figure], shown: Step) -> Flow[Dungeon]:
    """Its modifiers are on the table, which gives each damage. Those who take the same share a step."""
    near = proximity_on(dungeon.board).borders.links[monster.at]
    is_ranged, cited = monster.is_ranged, (rules.TURN, *shown.rules[1:])
    hindered = {it.id for it in targets if monster.muddled or (is_ranged and it.at in near)}  # F9
    by_damage: defaultdict[int, list[Figure]] = defaultdict(list)
    lines, standing, answering = {}, [], []
    for target in targets:
        line = lines[target.id] = marks.line((monster.at, target.at), "attack")
        asked = _damage_question(dungeon, monster, target, target.id in hindered)
        reported = yield from report(*asked, (), (*shown.marks, line), cited, shown.explainers)
        spent, damage = conditions.after_damage(target, int(reported))
        if damage >= spent.hp and (yield from conditions.ask_if_spared(dungeon, spent, damage)):
            damage = 0
        by_damage[damage].append(target)
        if damage < spent.hp:
            standing.append(_wounded(spent, damage))
        else:
            dungeon = health.hurt(dungeon, spent, damage)
        answering += blows.retaliation(dungeon, monster, target)
    dungeon = dungeon.with_wounded(standing).with_effects(answering)
    cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
    for damage, struck in by_damage.items():
        names = listing([it.label for it in struck], most=6)
        result = f", {health.leaving(struck[0], damage)}" if len(struck) == 1 else " each"
        harder = hindered and listing([it.label for it in struck if it.id in hindered], most=6)
        drawn = [*shown.marks, *[lines[it.id] for it in struck if it.at in near]]
        for target in struck:
            drawn += health.harm_marks(target, damage)
        yield altered(
            shown,
            text=f"{monster.label} attacks {names} for {damage} damage{result}.",
            position=dungeon,
            facts={"targets": [it.id for it in struck], "damage": damage},
            rules=(rules.TURN, shown.rules[0], *only_if(harder, rules.DISADVANTAGE), *shown.rules[1:]),
            reasons=(*only_if(harder, f"It has disadvantage on {harder}, since {cause}."), *shown.reasons),
            marks=tuple(drawn),
        )
        for target in struck:
            if target.id not in dungeon.by_id:
                yield from health.announce_fall(dungeon, target, rules.TURN)
    return dungeon
