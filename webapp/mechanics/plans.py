"""What a row that fits has decided, or why a row does not fit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from webapp.engine import Explainer, Fit, Flow, Mark, Rule, Unfit
from webapp.mechanics.selection import Selection
from webapp.mechanics.targets import Target


@dataclass(kw_only=True)
class Plan:
    """As it is, a plan to wait."""

    rule: Rule
    targets: Selection[Target] | None = None
    reasons: tuple[str, ...] = ()
    """Why that target."""
    weighed: tuple[Mark, ...] = ()
    """Shows the candidates."""


@dataclass(kw_only=True)
class Attack(Plan):
    targets: Selection[Target]
    more: Mapping[str, Any] = field(default_factory=dict)
    """For the actor's `strike`."""


@dataclass(kw_only=True)
class Move(Plan):
    hexes: Selection[int]
    purpose: str
    """Ends the sentence "Wolf moves J4 → G3 ..."."""
    later: Callable[[int], tuple[int, ...]] = lambda _stop: ()
    """The route for later turns, from where it stops."""


@dataclass(kw_only=True)
class Act(Plan):
    """Anything else."""

    flow: Callable[[Any], Flow[Any]]
    """Takes the position."""
    hexes: Selection[int] | None = None
    is_about_another: bool = False
    """Its step names another unit, which must not be shown with these rows, so a check step has them."""


@dataclass(unsafe_hash=True)
class Weighed(Unfit):
    """It weighed targets or hexes before it found that the row does not fit."""

    explainers: tuple[Explainer, ...]


@dataclass(unsafe_hash=True)
class Stuck(Weighed):
    """It has a target but can get no closer. That spends its move, so no later row leads it away."""


Verdict = Fit[Plan] | Unfit
