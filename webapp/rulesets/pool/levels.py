"""E2, E6, E8: which level comes next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.engine.doubts import Gate, sift
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.words import ordinal
from webapp.rulesets.pool import bags, rules
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.model import Battle, Requirement

_HIGHEST: Criterion[int] = Criterion(
    "highest level", rules.HIGHEST_LEVEL, lambda level: -level, lambda cost: f"costs {-cost} EP"
)


@dataclass(frozen=True)
class Draw:
    pick: Pick[int]
    gates: Sequence[Gate[int]]
    require: Requirement
    chips: Mapping[int, int]
    """How many of each could come out."""

    @property
    def level(self) -> int:
        return self.pick.winner


def paid_from(left: int) -> Gate[int]:
    return Gate(
        rules.HIGHEST_LEVEL,
        lambda level: level <= left,
        lambda level: f"Level {level} costs {level} EP; the pool has {left} left.",
    )


def capped_at(cap: int, nth: int) -> Gate[int]:
    return Gate(
        rules.DELVE,
        lambda level: level <= cap,
        lambda level: (
            f"Level {level} is too high: the challenge scale caps the {ordinal(nth)} enemy at {cap}."
        ),
    )


def supplied(battle: Battle, require: Requirement) -> Gate[int]:
    lack = f"left has {require} at" if require else "is left for"
    return Gate(
        rules.SHORTFALL,
        lambda level: any(bags.drawable(battle, level, require)),
        lambda level: f"No chip {lack} level {level}.",
    )


def requirements(battle: Battle, require: Requirement) -> list[Requirement]:
    """Ordinary draws fill a shortfall only once no level has a match."""
    return [require, Requirement()] if battle.pool.fill_shortfall else [require]


def next_draw(battle: Battle, limits: Sequence[Gate[int]], require: Requirement) -> Draw | None:
    for wanted in requirements(battle, require):
        gates = [*limits, supplied(battle, wanted)]
        if levels := sift(LEVELS, gates):
            pick = narrow(levels, [_HIGHEST], lambda level: f"level {level}")
            return Draw(pick, gates, wanted, dict(bags.drawable(battle, pick.winner, wanted)))
    return None
