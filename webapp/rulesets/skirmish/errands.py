"""What an option that is possible would have a foe do."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.marks import Mark
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.rules import Fit, Rule, Unfit
from webapp.engine.words import capitalised, listing
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.model import Fighter, Priority, Prize, Skirmish, worth
from webapp.rulesets.skirmish.movement import Mover


@dataclass(frozen=True)
class Aim:
    """A hero or a place that an option could be carried out on."""

    key: str
    """What the players answer to pick it."""
    label: str
    at: int


@dataclass(frozen=True)
class Destinations:
    hexes: Collection[int]
    """Those in reach from which the option is achieved on its aim."""
    purpose: str
    """Ends the sentence "Wolf moves J4 → G3 ..."."""
    before_walking: Sequence[Criterion[int]] = ()
    """What matters more than a flier's liking for its feet. `then` matters less, but more than cost."""
    then: Sequence[Criterion[int]] = ()
    marks: tuple[Mark, ...] = ()
    is_approach: bool = False
    """It only gets closer, so staying put achieves nothing."""


@dataclass(frozen=True)
class Errand:
    """An option that may move the foe."""

    rules: tuple[Rule, ...]
    aims: Pick[Aim]
    destinations: Callable[[Aim], Destinations]
    outcome: Prize | Literal["engage"] | None = None


@dataclass(frozen=True)
class Deed:
    """An option that is carried out where the foe stands."""

    rules: tuple[Rule, ...]
    aims: Pick[Aim]
    kind: Literal["shoot", "unleash", "ability"]


Plan = Errand | Deed
Verdict = Fit[Plan] | Unfit


@dataclass(frozen=True)
class GoalOption:
    label: str
    attempt: Callable[[Mover], Verdict]


def possible(plan: Plan, note: str = "") -> Verdict:
    names = capitalised(listing([aim.label for aim in plan.aims.winners], "or", most=4))
    return Fit(note or (f"{names}: a tie for the players" if len(plan.aims.winners) > 1 else names), plan)


def pick_aim(aims: Iterable[Aim], *criteria: Criterion[Aim]) -> Pick[Aim]:
    """What is left tied stays in board order, for the players."""
    return narrow(sorted(aims, key=lambda aim: aim.at), criteria, lambda aim: aim.label)


def hex_aim(game: Skirmish, place: int, label: str = "") -> Aim:
    return Aim(game.hex_name(place), label or game.hex_name(place), place)


_PRIORITIES: Mapping[Priority, tuple[Callable[[Fighter], int], str]] = {
    "fewest-hp": (lambda hero: hero.hp, "has {} health"),
    "most-hp": (lambda hero: -hero.hp, "has {} health"),
    "lowest-defence": (lambda hero: hero.defence, "has defence {}"),
    "highest-attack": (lambda hero: -hero.attack, "has attack {}"),
    "most-loot": (lambda hero: -worth(hero), "holds loot worth {}"),
}


def pick_hero(game: Skirmish, heroes: Iterable[Fighter], *first: Criterion[Aim]) -> Pick[Aim]:
    """K4, K5: by the scenario's criteria, which never include distance."""

    def criterion(word: Priority) -> Criterion[Aim]:
        measure, words = _PRIORITIES[word]
        return Criterion(
            word, rules.TARGETS, lambda aim: measure(game.by_id[aim.key]), lambda it: words.format(abs(it))
        )

    aims = [Aim(hero.id, hero.label, hero.at) for hero in heroes]
    return pick_aim(aims, *first, *map(criterion, game.skirmish.targets))
