"""E2, E6, E8: which level the pool buys next."""

from dataclasses import dataclass
from functools import cached_property, partial

from webapp.engine import Rule
from webapp.mechanics import Filter, passing
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.fields import LEVELS
from webapp.rulesets.pool.hex_groups import HexGroup
from webapp.rulesets.pool.model import Requirement, rules
from webapp.words import listing, ordinal


def paid_from(ep: int) -> Filter[int]:
    text = "Level {0} costs {0} EP; the pool has {1} left."
    return Filter(rules.HIGHEST_LEVEL, lambda level: level <= ep, lambda level: text.format(level, ep))


@dataclass(frozen=True)
class Purchase:
    """The next enemy of a group that has room for one."""

    group: HexGroup
    ep: int
    require: Requirement

    @classmethod
    def of(cls, group: HexGroup, ep: int) -> "Purchase":
        """Ordinary draws fill a shortfall only once no level has a match."""
        if (matching := cls(group, ep, group.require)).level or not group.battle.pool.fill_shortfall:
            return matching
        return cls(group, ep, Requirement())

    def _capped(self) -> str:
        return f"caps the {ordinal(self.group.used + 1)} enemy at {self.group.cap}"

    def _lacking(self, levels: object) -> str:
        return f"chip {f'left has {self.require} at' if self.require else 'is left for'} level {levels}"

    @cached_property
    def filters(self) -> list[Filter[int]]:
        """On the level. The last is the bags' supply."""
        cap, supply = self.group.cap, partial(bags.drawable, self.group.battle, require=self.require)
        too_high = f"is too high: the challenge scale {self._capped()}"
        return [
            paid_from(self.ep),
            Filter(rules.DELVE, lambda level: not cap or level <= cap, lambda n: f"Level {n} {too_high}."),
            Filter(rules.SHORTFALL, supply, lambda level: f"No {self._lacking(level)}."),
        ]

    @cached_property
    def level(self) -> int:
        """0 if no chip can supply one."""
        return next((level for level in LEVELS if all(it.admits(level) for it in self.filters)), 0)

    @cached_property
    def chips(self) -> dict[int, int]:
        return bags.drawable(self.group.battle, self.level, self.require)

    @property
    def _missed(self) -> str:
        """The higher levels that only the bags ruled out."""
        allowed = passing(LEVELS, self.filters[:-1])
        return listing([str(level) for level in allowed if level > self.level], "or")

    @property
    def deciding_rules(self) -> list[Rule]:
        is_short = self._missed or self.require != self.group.require
        cited = {rules.DELVE: self.group.cap, rules.REQUIREMENT: self.require, rules.SHORTFALL: is_short}
        return [rules.HIGHEST_LEVEL, *(rule for rule, applies in cited.items() if applies)]

    def why_this_level(self) -> str:
        affordable = next(level for level in LEVELS if level <= self.ep)
        why = f"{self.ep} EP pays for level {affordable} at most"
        if self.group.cap and self.group.cap < affordable:
            why += f", but the scale {self._capped()}"
        if self._missed:
            lack = "matches at" if self.require else "is left for"
            why += f". No chip {lack} level {self._missed}, so it drops to {self.level}"
        return f"{why}."

    def why_no_chip(self) -> str:
        is_empty = not any(bags.in_bags(self.group.battle)) and not bags.count_aside(self.group.battle)
        return "both bags are empty" if is_empty else f"no {self._lacking(self._missed)}"
