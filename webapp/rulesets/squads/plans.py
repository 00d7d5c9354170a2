"""What a row that fits has decided, or why a row does not fit."""

from dataclasses import dataclass
from typing import Any

from webapp.engine.doubts import Judge
from webapp.engine.marks import Mark
from webapp.engine.picks import Pick
from webapp.engine.rules import Fit, Rule, Unfit
from webapp.hexes.search import Route
from webapp.rulesets.squads.model import Fighter


@dataclass(frozen=True, kw_only=True)
class Decision:
    rule: Rule
    target_pick: tuple[Pick[Any], ...] = ()
    target_reason: tuple[str, ...] = ()
    weighed: tuple[Mark, ...] = ()
    """Shows the candidates."""
    judges: tuple[Judge, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Strike(Decision):
    target: Fighter


@dataclass(frozen=True, kw_only=True)
class March(Decision):
    route: Route
    purpose: str
    """Ends the sentence "Wolf moves J4 → G3 ..."."""
    hex_pick: Pick[int]
    onward: tuple[int, ...] = ()
    """The route for later turns."""


@dataclass(frozen=True)
class Judged(Unfit):
    """It weighed targets or hexes before it found that the row does not fit."""

    judges: tuple[Judge, ...]


@dataclass(frozen=True)
class Stuck(Judged):
    """It has a target but can get no closer. That spends its move, so no later row leads it away."""

    aim: str


Plan = Strike | March
Verdict = Fit[Plan] | Unfit
