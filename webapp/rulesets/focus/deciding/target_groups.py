"""Whom an attack hits. Characters can tie in more ways than could be listed, so a tie stays folded."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

Places = frozenset[int]
"""Characters, by the hexes that they stand on."""
NOBODY: Places = frozenset()


class TargetGroup(NamedTuple):
    """All of `sure`, and any `more` of `maybe`."""

    sure: Places
    maybe: Places = NOBODY
    more: int = 0

    @classmethod
    def of(cls, sure: Places, maybe: Places, more: int) -> "TargetGroup":
        if more == 0:
            return cls(sure)
        return cls(sure | maybe) if more >= len(maybe) else cls(sure, maybe, more)

    @property
    def size(self) -> int:
        return len(self.sure) + self.more

    @property
    def members(self) -> Places:
        """All who might be hit."""
        return self.sure | self.maybe

    @property
    def example(self) -> Places:
        return self.sure.union(sorted(self.maybe)[: self.more]) if self.more else self.sure

    def unfolded(self) -> Iterator[Places]:
        return map(self.sure.union, combinations(self.maybe, self.more))

    def preferring(self, measure: Callable[[int], Any]) -> "TargetGroup":
        """With its open places filled by those who measure least, as far as that settles them."""
        if not self.more:
            return self
        last = sorted(map(measure, self.maybe))[self.more - 1]
        better = {at for at in self.maybe if measure(at) < last}
        level = frozenset(at for at in self.maybe if measure(at) == last)
        return TargetGroup.of(self.sure | better, level, self.more - len(better))

    def including(self, chosen: Places) -> "TargetGroup | None":
        if not (added := chosen - self.sure):
            return self
        if not added <= self.maybe or len(added) > self.more:
            return None
        return TargetGroup.of(self.sure | added, self.maybe - added, self.more - len(added))

    def covers(self, other: "TargetGroup") -> bool:
        """Whether each way for the other's tie to fall is one of its own."""
        return self.sure <= other.sure and other.members <= self.members and self.size == other.size

    def limited_to(self, allowed: Places) -> "TargetGroup | None":
        if not self.sure <= allowed or len(self.maybe & allowed) < self.more:
            return None
        return TargetGroup.of(self.sure, self.maybe & allowed, self.more)


def certain(groups: Iterable[TargetGroup]) -> Places:
    """Those who are hit however the ties fall."""
    return frozenset.intersection(*[group.sure for group in groups])


def uncertain(groups: list[TargetGroup]) -> Places:
    if len(groups) == 1:
        return groups[0].maybe
    return NOBODY.union(*[group.members for group in groups]) - certain(groups)
