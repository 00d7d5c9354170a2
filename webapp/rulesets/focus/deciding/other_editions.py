"""Adds to an answer to "why not?" what another edition would decide differently. None is tried until then."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from webapp.engine import Explainer, Explanation, Query
from webapp.hexes.caches import cached_method
from webapp.rulesets.focus.deciding import approach
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice
from webapp.rulesets.focus.deciding.focus import MonsterActor
from webapp.rulesets.focus.deciding.target_groups import Places, certain, uncertain
from webapp.rulesets.focus.model import EDITIONS
from webapp.words import listing

Difference = Callable[[MonsterActor, Query], str | None]
"""Takes the monster as another edition has it. The words follow the monster's name."""

_MOST_ATTACKS = 3


class _Hit(NamedTuple):
    """Whom an attack from one hex hits. Unlike its groups, this is the same however a tie is folded."""

    sure: Places
    unsure: Places
    size: int


@cached_method
def _elsewhere(actor: MonsterActor) -> list[MonsterActor]:
    keys = (key for key in EDITIONS if key != actor.position.options.edition)
    return [replace(actor, position=actor.position.in_edition(key)) for key in keys]


def _noting(actor: MonsterActor, explainer: Explainer, difference: Difference) -> Explainer:
    def noted(query: Query) -> Explanation | None:
        if (found := explainer(query)) is None:
            return None
        editions = defaultdict(list)
        for other in _elsewhere(actor):
            if words := difference(other, query):
                editions[words].append(other.position.edition.name)
        notes = (f"In {listing(names)}, {actor.unit.label} {words}." for words, names in editions.items())
        return replace(found, text=" ".join([found.text, *notes]))

    return noted


def _hits(choice: AttackChoice) -> dict[int, _Hit]:
    by_hex = {at: choice.groups_from(at) for at in sorted(choice.hexes.winners)}
    return {at: _Hit(certain(groups), uncertain(groups), groups[0].size) for at, groups in by_hex.items()}


def _any_of(choice: AttackChoice, hexes: list[int]) -> str:
    return listing([*map(choice.hex_name, sorted(hexes))], "or", most=4)


def _attacks(choice: AttackChoice) -> str:
    """Like "Anna and 1 of Bo and Cy from C3 or D3"."""
    hexes = defaultdict(list)
    for at, hit in _hits(choice).items():
        hexes[hit].append(at)
    each = []
    for (sure, unsure, size), places in hexes.items():
        more = f" and {size - len(sure)} of {choice.names(unsure)}" if unsure else ""
        each.append(f"{choice.names(sure)}{more} from {_any_of(choice, places)}")
    return ", or ".join(each[:_MOST_ATTACKS]) + ", among other ties" * (len(each) > _MOST_ATTACKS)


def _turn(choice: AttackChoice) -> str:
    """What it does this turn."""
    if choice.is_in_reach and choice.actor.unit.has_attack:
        return f"attack {_attacks(choice)}"
    ends = [*approach.ends(choice)]
    return (
        "stay where it is" if ends == [choice.actor.unit.at] else f"end its move on {_any_of(choice, ends)}"
    )


def _focus(other: MonsterActor) -> str:
    match other.focus.winners:
        case []:
            return "would have no focus"
        case [only]:
            return f"would focus on {only.label}, and {_turn(attack_choice(other, only))}"
    tied = listing([it.label for it in other.focus.winners], "or", most=4)
    return f"would focus on {tied}, as the players choose"


def _could(is_able: bool, what: str) -> str:
    return f"could {what}, but would decide the same" if is_able else f"could not {what}"


def _on_character(actor: MonsterActor, other: MonsterActor, query: Query) -> str | None:
    """F7."""
    if query.id is None or query.at is None:
        return None
    if (is_able := other.has_attack_hex(query.at)) == actor.has_attack_hex(query.at):
        return None
    return _could(is_able, f"get to a hex from which to hit {query.label}")


def _on_attack_hex(choice: AttackChoice, other: MonsterActor, at: int) -> str | None:
    actor, focus = choice.actor, choice.focus
    here, there = (it.routes.can_end_on(at) and it.can_hit(at, focus.at) for it in (actor, other))
    if here != there:
        return _could(there, f"hit {focus.label} from {choice.hex_name(at)}")
    return _on_stop(choice, other, at) if here else None


def _on_stop(choice: AttackChoice, other: MonsterActor, at: int) -> str | None:
    is_able = at in other.stops
    return None if is_able == (at in choice.actor.stops) else _could(is_able, f"reach {choice.hex_name(at)}")


def _another_turn(choice: AttackChoice, other: MonsterActor) -> str | None:
    def result(it: AttackChoice) -> object:
        return _hits(it) if it.is_in_reach and it.actor.unit.has_attack else set(approach.ends(it))

    if choice.focus not in other.focus.winners:
        return _focus(other)
    theirs = attack_choice(other, choice.focus)
    return None if result(theirs) == result(choice) else f"would {_turn(theirs)}"


def _another_aim(choice: AttackChoice, other: MonsterActor) -> str | None:
    """Out of reach, the attack that it makes for may differ even if this turn's move does not."""
    if choice.focus not in other.focus.winners or (theirs := attack_choice(other, choice.focus)).is_in_reach:
        return _another_turn(choice, other)
    is_same = set(theirs.hexes.winners) == set(choice.hexes.winners)
    if is_same and (choice.is_single or theirs.is_single or _hits(theirs) == _hits(choice)):
        return _another_turn(choice, other)
    return f"would {_turn(theirs)}, aiming to attack {_attacks(theirs)} later"


def on_focus(actor: MonsterActor, explainer: Explainer) -> Explainer:
    def difference(other: MonsterActor, query: Query) -> str | None:
        is_same = other.focus.winners == actor.focus.winners
        return _on_character(actor, other, query) if is_same else _focus(other)

    return _noting(actor, explainer, difference)


def on_aim(choice: AttackChoice, explainer: Explainer) -> Explainer:
    def difference(other: MonsterActor, query: Query) -> str | None:
        return _another_aim(choice, other) or (
            _on_character(choice.actor, other, query)
            if query.hex is None
            else _on_attack_hex(choice, other, query.hex)
        )

    return _noting(choice.actor, explainer, difference)


def on_move(choice: AttackChoice, explainer: Explainer) -> Explainer:
    def difference(other: MonsterActor, query: Query) -> str | None:
        on_hex = _on_attack_hex if choice.is_in_reach else _on_stop
        return _another_turn(choice, other) or (
            _on_character(choice.actor, other, query)
            if query.hex is None
            else on_hex(choice, other, query.hex)
        )

    return _noting(choice.actor, explainer, difference)
