"""Which house defaults decided something: those without which the monster would have decided otherwise.

A later edition's rules of sight and movement are found in the same way, and are listed after them. For a
step, its sight (E1) needs no second decision: it is enough to look along the lines of the attacks that won.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import starmap

from webapp.engine import Rule, altered
from webapp.hexes.caches import cached_method
from webapp.rulesets.focus.deciding.approach import ends
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice
from webapp.rulesets.focus.deciding.focus import MonsterActor
from webapp.rulesets.focus.deciding.target_groups import Places
from webapp.rulesets.focus.model import WALLS, rules
from webapp.rulesets.focus.phrases import only_if

_OF_SIGHT = rules.NEIGHBOURS, rules.INSIDE_COVER, rules.MELEE_SIGHT

Attacks = Iterable[tuple[int, Iterable[int]]]
"""Each is a hex, and those who are or could be hit from it."""


def _in_play(actor: MonsterActor) -> list[Rule]:
    found, used = _in_play_throughout(actor), actor.targeting.defaults_used
    return [*filter(used.__contains__, _OF_SIGHT), *found, *actor.routes.changes]


@cached_method
def _in_play_throughout(actor: MonsterActor) -> list[Rule]:
    board, unit, changes = actor.position.board, actor.unit, actor.position.edition.changes
    return [
        *only_if(not board.terrain(unit.at).admits(unit.flying), rules.STAYING),
        *only_if(_solid_symbols(actor), rules.SOLID),
        *only_if(
            rules.ATTACK_OR_APPROACH in changes and _has_distant_shot(actor), rules.DISTANT_DISADVANTAGE
        ),
        *only_if(actor.targeting.minds_point_sight, rules.POINT_SIGHT),
    ]


def _has_distant_shot(actor: MonsterActor) -> bool:
    return actor.targeting.minds_adjacency and not all(map(actor.can_reach, actor.focus.winners))


def _solid_symbols(actor: MonsterActor) -> list[str]:
    board = actor.position.board
    solid = [symbol for symbol, it in board.legend.items() if it.enter == "none" and symbol not in WALLS]
    return [*filter(board.symbols.__contains__, solid)]


@cached_method
def _without(actor: MonsterActor, rule: Rule) -> MonsterActor:
    """How things would look if the default were read another way."""
    if rule in _OF_SIGHT or rule is rules.POINT_SIGHT:
        return altered(
            replace(actor, without=rule), routes=actor.routes, targeting=actor.targeting.without(rule)
        )
    if rule is rules.DISTANT_DISADVANTAGE:
        same = {"routes": actor.routes, "targeting": actor.targeting, "focus": actor.focus}
        return altered(replace(actor, without=rule), **same)
    if rule is not rules.SOLID:
        return altered(replace(actor, without=rule), targeting=actor.targeting)
    board = actor.position.board
    obstacles = {symbol: replace(board.legend[symbol], enter="fliers") for symbol in _solid_symbols(actor)}
    board = replace(board, legend={**board.legend, **obstacles})
    return replace(actor, position=replace(actor.position, board=board))


def deciding(
    actor: MonsterActor, result: Callable[[MonsterActor], object], attacks: Attacks | None = None
) -> list[Rule]:
    """`attacks` are those that a step names."""
    real = result(actor)  # First, since only that shows which defaults of sight are in play.

    def is_deciding(rule: Rule) -> bool:
        if rule is rules.POINT_SIGHT and attacks is not None:
            return any(starmap(actor.targeting.needs_point_sight, attacks))
        return result(_without(actor, rule)) != real

    found = [*filter(is_deciding, _in_play(actor))]
    return [rules.THINKING_AGAIN, *found] if actor.is_move_spent else found


def deciding_choice(
    choice: AttackChoice, result: Callable[[AttackChoice], object], attacks: Attacks | None = None
) -> list[Rule]:
    """For what follows once the focus is settled. With no way to attack it, the result is False."""

    def on_same_focus(actor: MonsterActor) -> object:
        if actor is choice.actor:
            return result(choice)
        return actor.has_attack_hex(choice.focus.at) and result(attack_choice(actor, choice.focus))

    return deciding(choice.actor, on_same_focus, attacks)


def of_focus(actor: MonsterActor) -> list[Rule]:
    attacks = ((actor.best_attack_hex(it), [it.at]) for it in actor.focus.winners)
    return deciding(actor, lambda it: it.focus.winners, attacks)


def of_group(choice: AttackChoice) -> list[Rule]:
    attacks = ((shot.at, it.members) for shot in choice.group.winners for it in choice.best_ranked(shot))
    return deciding_choice(choice, lambda it: set(it.groups), attacks)


def _planned(choice: AttackChoice) -> Attacks:
    return ((at, it.members) for at in choice.hexes.winners for it in choice.groups_from(at))


@cached_method
def of_hex(choice: AttackChoice) -> list[Rule]:
    return deciding_choice(
        choice,
        lambda it: {at: it.targeting.is_single or set(it.groups_from(at)) for at in it.hexes.winners},
        _planned(choice),
    )


@cached_method
def of_move(choice: AttackChoice) -> list[Rule]:
    return deciding_choice(
        choice, lambda it: (it.is_in_reach, {at: it.routes.effort(at) for at in ends(it)}), _planned(choice)
    )


def of_attack(actor: MonsterActor, at: int, targets: Places) -> list[Rule]:
    return deciding(actor, lambda it: it.targeting.most_hit(at, targets), [(at, targets)])
