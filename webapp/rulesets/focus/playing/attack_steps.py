"""F15: a monster's attack, and how one looks on the board."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from webapp.engine import Asking, Flow, Mark, Question, Rationale, Step, altered, health, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.proximity import places_in, proximity_on
from webapp.mechanics import select_piece
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding import house_defaults, why_not
from webapp.rulesets.focus.deciding.actor import FigureActor
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.deciding.sight import sightline
from webapp.rulesets.focus.deciding.target_groups import Places
from webapp.rulesets.focus.model import Bonus, Dungeon, Effect, Figure, rules, with_number
from webapp.rulesets.focus.monsters import Action
from webapp.rulesets.focus.phrases import all_alike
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
    targeting = actor.targeting
    drawn = [marks.outline([at], "place"), marks.outline(targets, "target")]
    if targeting.area and (area := targeting.area_for(at, targets)):
        drawn.insert(0, _area_mark(actor, area))
    for target in sorted(targets.difference(targeting.links[at]))[:_MOST_RAYS]:
        drawn += _sight_marks(actor, at, target)
    return tuple(drawn)


@cached_method
def _area_mark(actor: FigureActor, bits: int) -> Mark:
    return marks.area(filter(actor.position.board.exists, places_in(bits)), "threat", "The attack’s area")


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
        return (yield from _reported(dungeon, monster, choice, struck, shown))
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


class _Aimed(NamedTuple):
    """An attack on one target, before the table says what it deals."""

    target: Figure
    question: str
    suggestion: int
    line: Mark
    is_near: bool
    is_hindered: bool
    retaliation: list[Effect]


def _aim(dungeon: Dungeon, monster: Figure, target: Figure) -> _Aimed:
    is_near = target.at in proximity_on(dungeon.board).borders.links[monster.at]
    is_hindered = monster.muddled or (monster.is_ranged and is_near)  # F9
    damage, text = (
        monster.attack,
        f"{monster.label} attacks {target.label}{' with disadvantage' * is_hindered}",
    )
    if target.conditions or blows.shield_of(dungeon, target):
        poison, poisoned = blows.poison_on(target)
        damage, shielded = blows.through_shield(dungeon, target, damage + poison)
        if poisoned or shielded:
            text += f" ({', '.join([f'attack {monster.attack}', *poisoned, *shielded])})"
    line, answer = marks.line((monster.at, target.at), "attack"), blows.retaliation(dungeon, monster, target)
    return _Aimed(target, f"{text}. How much damage?", damage, line, is_near, is_hindered, answer)


@cached_method
def _aims_from(_choice: AttackChoice, _at: int, *_bonuses: tuple[str, Bonus]) -> dict[Figure, _Aimed]:
    """By target. Tied attacks share most of theirs."""
    return {}


_harm_marks = lru_cache(maxsize=64)(health.harm_marks)


def _reported(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: list[Figure], shown: Step
) -> Flow[Dungeon]:
    """Its modifiers are on the table, which gives each damage. Those who take the same share a step."""
    aims = _aims_from(choice, monster.at, *dungeon.this_round.bonuses.items())
    why, drawn, explainers = Rationale((rules.TURN, *shown.rules[1:])), shown.marks, shown.explainers
    by_damage: defaultdict[int, list[_Aimed]] = defaultdict(list)
    standing, answering = [], []
    for target in targets:
        aimed = aims.get(target) or aims.setdefault(target, _aim(dungeon, monster, target))
        reported = yield Question(
            "report", aimed.question, (), aimed.suggestion, None, (*drawn, aimed.line), None, explainers, why
        )
        spent, damage = conditions.after_damage(target, int(reported))
        if damage >= spent.hp and (yield from conditions.ask_if_spared(dungeon, spent, damage)):
            damage = 0
        by_damage[damage].append(aimed)
        if damage < spent.hp:
            standing.append(with_number(spent, "hp", spent.hp - damage))
        else:
            dungeon = health.hurt(dungeon, spent, damage)
        answering += aimed.retaliation
    dungeon = dungeon.with_wounded(standing).with_effects(answering)
    for damage, struck in by_damage.items():
        yield _struck(dungeon, monster, struck, damage, shown)
        for aimed in struck if len(standing) < len(targets) else ():
            if aimed.target.id not in dungeon.by_id:
                yield from health.announce_fall(dungeon, aimed.target, rules.TURN)
    return dungeon


def _struck(dungeon: Dungeon, monster: Figure, struck: list[_Aimed], damage: int, shown: Step) -> Step:
    ids, names, hindered, lines, badges = [], [], [], [], list[Mark]()
    for target, _, _, line, is_near, is_hindered, _ in struck:
        ids.append(target.id)
        names.append(target.label)
        badges += _harm_marks(target, damage)
        if is_near:
            lines.append(line)
        if is_hindered:
            hindered.append(target.label)
    cited, reasons = (rules.TURN, *shown.rules), shown.reasons
    if hindered:
        cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
        cited = (*cited[:2], rules.DISADVANTAGE, *cited[2:])
        reasons = (f"It has disadvantage on {listing(hindered, most=6)}, since {cause}.", *reasons)
    result = f", {health.leaving(struck[0].target, damage)}" if len(struck) == 1 else " each"
    return altered(
        shown,
        text=f"{monster.label} attacks {listing(names, most=6)} for {damage} damage{result}.",
        position=dungeon,
        facts={"targets": ids, "damage": damage},
        rules=cited,
        reasons=reasons,
        marks=(*shown.marks, *lines, *badges),
    )
