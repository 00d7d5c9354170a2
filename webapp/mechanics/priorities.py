"""Priority lists: rows of a condition, a selector and a verb, of which the first that fits is carried out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from webapp.engine import Reading, Rule, Unfit, Unit, read_rows
from webapp.mechanics.actor import Actor
from webapp.mechanics.plans import Plan, Stuck, Verdict
from webapp.mechanics.selectors import FOES, Selector
from webapp.mechanics.verbs import Verb
from webapp.words import capitalised


@dataclass(frozen=True)
class When:
    """A row's condition."""

    words: str
    """They follow "if"."""
    why_false: Callable[[Any], str | None]
    """Takes the actor, and gives nothing if the condition holds."""
    meaning: str = ""
    cites: str = ""


def _worn(words: str, wanted: bool) -> When:
    def why_false(actor: Actor) -> str | None:
        unit: Unit = actor.unit
        if (is_worn := 2 * unit.hp <= unit.max_hp) == wanted:
            return None
        return f"It is {'worn' if is_worn else 'not worn'}: {unit.hp} of {unit.max_hp} health"

    return When(words, why_false, "Worn is at half health or less.", "WORN")


CONDITIONS: Mapping[str, When] = {"worn": _worn("worn", True), "not-worn": _worn("not worn", False)}


@dataclass(frozen=True)
class Priority:
    do: Verb
    on: Selector = FOES
    when: When | None = None
    rule: Rule | None = None
    """The game's own rule for this row."""
    words: str = ""
    """In place of the label that its parts make."""

    @cached_property
    def label(self) -> str:
        if self.words:
            return self.words
        on = self.on
        words = self.do.words.format(target=on.words, nearest="the nearest foe" if on is FOES else on.words)
        words += f" ({', '.join(it.words for it in on.prefer)}, then nearest)" if on.prefer else ""
        return capitalised(f"if {self.when.words}, {words}" if self.when else words)

    def attempt(self, actor: Actor, above: Sequence[Unfit]) -> Verdict:
        spends = self.do.spends
        if why := (spends and actor.why_spent(spends)) or (self.when and self.when.why_false(actor)):
            return Unfit(why)
        if spends == "move" and any(isinstance(verdict, Stuck) for verdict in above):  # rules.SPENT_MOVE
            return Unfit("Its move went on a row above")
        return self.do.plan(actor, self.on)

    @cached_property
    def cites(self) -> list[str]:
        return [it.cites for it in (self.on, self.do, self.when) if it and it.cites]


@dataclass(frozen=True)
class PriorityList:
    name: str
    rows: Sequence[Priority]

    @property
    def labels(self) -> list[str]:
        return [row.label for row in self.rows]

    @property
    def meanings(self) -> list[str]:
        """Of the words in its rows that need one."""
        parts = (it for row in self.rows for it in (row.on, row.when, *row.on.prefer) if it)
        return list(dict.fromkeys(it.meaning for it in parts if it.meaning))

    def read(self, actor: Actor) -> Reading[Plan]:
        return read_rows(self.rows, lambda row: row.label, lambda row, above: row.attempt(actor, above))
