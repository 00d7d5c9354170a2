"""Whom or where a row goes for: its candidates, their filters, and which of them it prefers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import Any, Self

from webapp.engine import Criterion, Explanation, Query
from webapp.mechanics import criteria, filters
from webapp.mechanics.actor import Actor
from webapp.mechanics.filters import Filter, first_failure, passing
from webapp.mechanics.selection import Selection, select_piece
from webapp.mechanics.targets import Target
from webapp.words import listing


@dataclass(frozen=True)
class Preference:
    words: str
    """As a row lists it: "weakest"."""
    criterion: Callable[[Any], Criterion[Any]]
    """Takes the actor."""
    meaning: str = ""
    """A sentence for the Trait panel, if the word needs one."""


def _foes(actor: Actor) -> Sequence[Target]:
    return actor.position.targets_of(actor.unit)


@dataclass(frozen=True)
class Selector:
    words: str
    """As a row names it: "its prey"."""
    none: str = "There is no foe to target"
    """Why a row is passed over when this finds nothing."""
    filters: Sequence[Callable[[Any], Filter[Any]]] = ()
    """Each takes the actor."""
    among: Callable[[Any], Sequence[Target]] = _foes
    prefer: Sequence[Preference] = ()
    reason: str = ""
    """Why this one and no other, after its name."""
    meaning: str = ""
    cites: str = ""
    """The name of a rule that decides every row with this selector."""

    def preferring(self, *prefer: Preference) -> Self:
        return replace(self, prefer=(*self.prefer, *prefer)) if prefer else self

    def find(self, actor: Any, among: Sequence[Target] | None = None) -> Sequence[Target]:
        """`among` is a short list of its candidates, which spares its filters the rest."""
        found = self.among(actor) if among is None else among
        return passing(found, [make(actor) for make in self.filters]) if self.filters else found

    def why_none_in_range(self, actor: Any) -> str:
        if not (found := self.find(actor)):
            return self.none
        if not any(map(actor.is_foe, found)):
            return "Only a foe can be attacked"
        board, unit = actor.position.board, actor.unit
        if (
            board.walls
            and unit.range.holds(1)
            and (walled := [it for it in found if board.has_wall(unit.at, it.at)])
        ):
            return f"A wall stands between it and {walled[0].label}"
        within = f"within range {unit.range}{' and in sight' if actor.needs_sight else ''}"
        if not self.filters:
            return f"No foe is {within}"
        labels = [it.label for it in found[:3]] + [""] * (len(found) - 3)  # The rest are only counted.
        return f"{listing(labels, most=3)} {'are' if found[1:] else 'is'} not {within}"

    def select(
        self,
        actor: Actor,
        found: Sequence[Target],
        more: Sequence[Filter[Any]] = (),
        nearer: Sequence[Criterion[Any]] = (),
    ) -> Selection[Target]:
        """`found` passed its filters and a verb's `more`. A verb may have its own idea of what is nearer."""
        tests = [*(it.criterion(actor) for it in self.prefer), *nearer, *actor.target_ties()]
        return select_piece(found, (), tests, partial(self._why_out, actor, more))

    def _why_out(self, actor: Actor, more: Sequence[Filter[Any]], query: Query) -> Explanation | None:
        unit, rules, other = actor.unit, actor.rules, actor.position.by_id.get(query.id or "")
        if query.id == unit.id:
            return None
        if own := next((it for it in self.among(actor) if it.id == query.id), None):
            return first_failure(own, [*(make(actor) for make in self.filters), *more])
        if other is None:
            return None
        usual = [filters.foe_of(unit, rules.TARGETS), filters.targetable(rules.TARGETS)]
        text = f"{unit.label} goes for {self.words}, not for {other.label}."
        return first_failure(other, usual) or Explanation(text, rules.FIRST_ROW)


def _prey(actor: Actor) -> Filter[Any]:
    def says(foe: Any, prey: Any) -> str:
        defences = f"{foe.label} has {foe.defence}; {prey.label} has {prey.defence}"
        return f"Prey is the foe with the lowest defence. {defences}."

    return filters.joint_least(
        actor.position.targets_of(actor.unit), attrgetter("defence"), actor.rules.TARGETS, says
    )


def _most_wounded(actor: Actor) -> Filter[Any]:
    def says(*both: Any) -> str:
        return (
            "; ".join(f"{it.label} has {it.hp} of {it.max_hp} health" for it in both) + ", a smaller share."
        )

    def share(foe: Any) -> Fraction | int:
        return Fraction(foe.hp, foe.max_hp) if foe.hp < foe.max_hp else 1

    return filters.joint_least(actor.position.targets_of(actor.unit), share, actor.rules.TARGETS, says)


def _lethal(actor: Actor) -> Filter[Any]:
    return Filter(
        actor.rules.TARGETS,
        actor.is_lethal,
        lambda foe: f"{foe.label} has {foe.hp} health; an attack would deal {actor.damage(foe)}.",
    )


FOES = Selector("a foe")
SELECTORS: Mapping[str, Selector] = {
    "foes": FOES,
    "prey": Selector(
        "its prey",
        filters=[_prey],
        reason="is prey: no foe has a lower defence",
        meaning="Prey is the foe with the lowest defence.",
    ),
    "most-wounded": Selector(
        "the most wounded",
        filters=[_most_wounded],
        reason="is the most wounded: no foe has lost a larger share of its health",
    ),
    "lethal": Selector(
        "a foe it can finish off",
        "No foe would fall to one attack",
        [_lethal],
        reason="would fall to one attack",
    ),
}

PREFERENCES: Mapping[str, Preference] = {
    "lethal": Preference(
        "a kill",
        lambda actor: criteria.preferring(
            "would fall", actor.rules.TARGETS, actor.is_lethal, "would fall", "would survive"
        ),
    ),
    "fewest-hp": Preference("weakest", lambda actor: criteria.least_stat("hp", actor.rules.TARGETS)),
}
SAFE = Preference(
    "safe",
    lambda actor: criteria.preferring(
        "safe to attack",
        actor.rules.TARGETS,
        actor.is_safe_from,
        "would not strike back",
        "would strike back",
    ),
    "A safe target would not strike back.",
)
"""For a game whose actor has `is_safe_from`."""
