"""F15: a monster's attack, and how one looks on the board."""

from itertools import chain

from webapp.engine import Asking, Flow, Mark, Step, marks
from webapp.hexes.caches import Memo, cached_method
from webapp.hexes.proximity import places_in
from webapp.mechanics import select_piece
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding import house_defaults, why_not
from webapp.rulesets.focus.deciding.actor import FigureActor
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.deciding.sight import sightline
from webapp.rulesets.focus.deciding.target_groups import Places
from webapp.rulesets.focus.model import Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.rulesets.focus.phrases import all_alike
from webapp.rulesets.focus.playing import blows, effects
from webapp.rulesets.focus.playing.reported_attacks import reported_attack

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
    far = sorted(targets.difference(targeting.links[at]))[:_MOST_RAYS]
    return tuple(chain(drawn, *map(_sight_marks(actor, at).__getitem__, far)) if far else drawn)


@cached_method
def _area_mark(actor: FigureActor, bits: int) -> Mark:
    return marks.area(filter(actor.position.board.exists, places_in(bits)), "threat", "The attack’s area")


@cached_method
def _sight_marks(actor: FigureActor, at: int) -> Memo[int, tuple[Mark, ...]]:
    """By target."""
    return Memo(lambda target: sightline(actor.position, at, target).marks, len(actor.targeting.foes))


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
        return reported_attack(dungeon, monster, choice, struck, shown)
    return _by_card(dungeon, monster, struck, line, shown)


def _by_card(
    dungeon: Dungeon, monster: Figure, struck: list[Figure], line: Action, shown: Step
) -> Flow[Dungeon]:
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
