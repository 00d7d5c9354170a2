"""What an option that is possible would have a foe do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from webapp.engine import Criterion, Explainer, Fit, Mark, Pick, Rule, Unfit, pick_best
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.model import Adventure, Fighter, Loot, Priority, Prize, Skirmish, rules, worth
from webapp.rulesets.skirmish.movement import Mover
from webapp.words import capitalised, listing


@dataclass(frozen=True)
class Aim:
    """A hero or a place that an option could be carried out on."""

    key: str
    """What the players answer to pick it."""
    label: str
    at: int
    pieces: tuple[str, ...] = ()
    """The ids of the hero, the marker, or both, that it stands for."""


@dataclass(frozen=True)
class Destinations:
    filters: Sequence[Filter[int]]
    """They admit the hexes in reach from which the option is achieved on its aim."""
    purpose: str
    """Ends the sentence "Wolf moves J4 → G3 ..."."""
    before_walking: Sequence[Criterion[int]] = ()
    """What matters more than a flier's liking for its feet. `then` matters less, but more than cost."""
    then: Sequence[Criterion[int]] = ()
    reasons: Callable[[int], tuple[str, ...]] = lambda _place: ()
    marks: Callable[[int], tuple[Mark, ...]] = lambda _place: ()
    """With `reasons`, what the step shows of the hex that was picked."""
    is_approach: bool = False
    """It only gets closer, so staying put achieves nothing."""
    cheapest_by: Rule = rules.HEX_TIES
    tied_by: Rule = rules.HEX_TIES
    """What says that the cheapest hex wins, and that the players settle what is still tied."""


@dataclass(frozen=True)
class Errand:
    """An option that may move the foe."""

    rules: tuple[Rule, ...]
    aims: Pick[Aim]
    destinations: Callable[[Aim], Destinations]
    outcome: Prize | Literal["engage"] | None = None
    why_out: Explainer = field(default=lambda _: None, kw_only=True)
    """Speaks of the pieces that were no candidates for `aims`."""


@dataclass(frozen=True)
class Deed:
    """An option that is carried out where the foe stands."""

    rules: tuple[Rule, ...]
    aims: Pick[Aim]
    kind: Literal["shoot", "unleash", "ability"]
    why_out: Explainer


@dataclass(frozen=True)
class Barred(Unfit):
    """An option that is not possible because nothing passed its gates."""

    why_out: Explainer


Plan = Errand | Deed
Verdict = Fit[Plan] | Unfit


@dataclass(frozen=True)
class GoalOption:
    label: str
    attempt: Callable[[Mover], Verdict]


def possible(plan: Plan, note: str = "") -> Verdict:
    names = capitalised(listing([aim.label for aim in plan.aims.winners], "or", most=4))
    return Fit(note or (f"{names}: a tie for the players" if len(plan.aims.winners) > 1 else names), plan)


def is_by_route(plan: Plan) -> bool:
    """K7: the one pick that K4 does not cover."""
    return any(criterion.rule == rules.MINIONS for criterion in plan.aims.criteria)


def pick_aim(aims: Iterable[Aim], *criteria: Criterion[Aim]) -> Pick[Aim]:
    """What is left tied stays in board order, for the players."""
    return pick_best(sorted(aims, key=lambda aim: aim.at), criteria, lambda aim: aim.label)


def hex_aim(game: Skirmish, place: int) -> Aim:
    return Aim(game.hex_name(place), game.hex_name(place), place)


def marker_aim(game: Skirmish, piece: Fighter | Adventure | Loot, label: str) -> Aim:
    """The players pick it by its hex."""
    return Aim(game.hex_name(piece.at), label, piece.at, (game.id_of(piece),))


def onto(mover: Mover, aim: Aim, rule: Rule, purpose: str) -> Destinations:
    name = mover.game.hex_name

    def says(place: int) -> str:
        return f"{mover.unit.label} has to stop on {name(aim.at)}, not {name(place)}, {purpose}."

    return Destinations([Filter(rule, lambda place: place == aim.at, says)], purpose)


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
            word,
            rules.TARGETS,
            lambda aim: measure(game.by_id[aim.pieces[0]]),
            lambda it: words.format(abs(it)),
        )

    aims = [Aim(hero.id, hero.label, hero.at, (hero.id,)) for hero in heroes]
    all_alike: Criterion[Aim] = Criterion("the players’ choice", rules.TARGETS, lambda _: 0, None)
    return pick_aim(aims, *first, *([*map(criterion, game.skirmish.targets)] or [all_alike]))
