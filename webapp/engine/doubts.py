""" "Why not that one?", answered by the pick that was really made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from webapp.engine.marks import Mark
from webapp.engine.picks import Pick
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.rules import Rule
from webapp.engine.words import capitalised, listing, terrain_on

T = TypeVar("T")


@dataclass(frozen=True)
class Doubt:
    """What someone asks about: a piece has an `id`, a hex has only `at`, and a word or number has neither."""

    label: str
    id: str | None = None
    at: int | None = None

    @property
    def is_word(self) -> bool:
        return self.id is None and self.at is None


@dataclass(frozen=True)
class Finding:
    """The first test that something failed, or that it failed none."""

    text: str
    rule: Rule | None = None
    marks: tuple[Mark, ...] = ()
    standing: Literal["barred", "lost", "tied", "picked", "unconcerned"] = "barred"
    """What is barred was never a candidate. What lost was one."""


Judge = Callable[[Doubt], Finding | None]
"""None if the doubt is not of its kind. It is called only when someone asks, so it may search afresh."""


@dataclass(frozen=True)
class Gate(Generic[T]):
    """A test that candidates must pass. One list of them both sifts and explains."""

    rule: Rule
    admits: Callable[[T], bool]
    says: Callable[[T], str]
    """A whole sentence on one that fails."""


def sift(things: Iterable[T], gates: Sequence[Gate[T]]) -> list[T]:
    for gate in gates:
        things = filter(gate.admits, things)
    return list(things)


def first_bar(thing: T, gates: Sequence[Gate[T]]) -> Finding | None:
    return next((Finding(gate.says(thing), gate.rule) for gate in gates if not gate.admits(thing)), None)


def standing_in(pick: Pick[T], candidates: Sequence[T]) -> Finding:
    """How the best of some of a pick's candidates fared."""
    best = pick.among(candidates).winner
    if best not in pick.winners:
        loss = pick.loss_of(best)
        return Finding(pick.explain(loss), loss.criterion.rule, standing="lost")
    name = capitalised(pick.label(best))
    if others := [pick.label(winner) for winner in pick.winners if winner != best]:
        return Finding(
            f"{name} is as good as {listing(others, most=4)}: no test parts them.", standing="tied"
        )
    return Finding(f"{name} is the one that was picked.", standing="picked")


def judge_hexes(
    pick: Pick[T], why_out: Callable[[int], Finding | None], hex_of: Callable[[Any], int] = int
) -> Judge:
    """`why_out` is asked about a hex that was no candidate. Several candidates may share a hex."""

    def judge(doubt: Doubt) -> Finding | None:
        if doubt.at is None or doubt.id is not None:
            return None
        own = [candidate for candidate in pick.candidates if hex_of(candidate) == doubt.at]
        return standing_in(pick, own) if own else why_out(doubt.at)

    return judge


def judge_pieces(
    pick: Pick[T] | None,
    why_out: Callable[[Doubt], Finding | None],
    stands_for: Callable[[Any, Doubt], bool] = lambda candidate, doubt: candidate.id == doubt.id,
) -> Judge:
    """With no pick, there was no candidate."""

    def judge(doubt: Doubt) -> Finding | None:
        if doubt.id is None:
            return None
        own = [candidate for candidate in pick.candidates if stands_for(candidate, doubt)] if pick else []
        return standing_in(pick, own) if pick and own else why_out(doubt)

    return judge


def why_closed(position: AnyPosition, unit: Unit, at: int, rule: Rule) -> Finding | None:
    """The reasons for not ending on a hex that most rulesets share: its terrain, and who is on it."""
    name, terrain = position.hex_name(at), position.board.terrain(at)
    if at == unit.at:
        return None
    if not terrain.admits(unit.flying):
        who = "Only fliers can enter" if terrain.enter == "fliers" else "Nothing moves into"
        return Finding(f"{who} {terrain_on(position.board, at)}.", rule)
    holder = position.by_hex.get(at)
    return Finding(f"{holder.label} is already on {name}.", rule) if holder else None
