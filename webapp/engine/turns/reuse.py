"""Plays an enemy's turn once for all the lines in which it finds the same things around it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, cast

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.model.copying import altered
from webapp.engine.model.position import Unit
from webapp.engine.turns.legs import Choices, Junction, Leg, Legs, settled_part
from webapp.engine.turns.search import Outcome, search


class Zoned(Protocol):
    """A position in which an enemy's turn, as it is written, depends on few of the units."""

    def free_to_act(self) -> Sequence[str]:
        """Between two enemies' turns, those that can be chosen next, the default first. Elsewhere, empty.

        The choice has no step. Their turns add no unit, and `turn` need keep only that they are done.
        """

    def zone_of(self, enemy: str) -> Container[int]:
        """Its turn changes no unit outside these hexes, and none outside them changes its turn."""


_Way = tuple[Outcome, dict[str, Unit]]
"""One way for a turn to go, with the units that it leaves."""


@dataclass
class ReusedLegs(Legs):
    """A leg is an enemy's whole turn. Its choices are the enemy, and which of its ways it takes."""

    played: dict[object, list[tuple[object, list[_Way]]]] = field(default_factory=dict)

    def run(self, start: Junction, given: Choices) -> Leg:
        assert start.onward
        before = start.onward.start
        if start.onward.call or not (free := cast(Zoned, before).free_to_act()):
            return super().run(start, given)
        chosen, *others = given[:1] or self.in_order(free)
        zone = cast(Zoned, before).zone_of(enemy := str(chosen))
        ways = self._ways(start.onward, enemy, zone, is_asked=len(free) > 1)
        outcome, left = ways[int(given[1]) if given[1:] else 0]
        units = [it for unit in before.units if (it := left.get(unit.id) if unit.at in zone else unit)]
        assert before.turn
        turn = altered(before.turn, done=(*before.turn.done, enemy))
        after = altered(outcome.position, units=tuple(units), turn=turn)
        self.has_forked = True
        end = self.meet(Junction(Bookmark(after, None), start.calls_begun), after)
        ties = [] if given[1:] else [(enemy, number) for number in range(len(ways) - 1, 0, -1)]
        return Leg(outcome.steps, after, end, ties, [(other,) for other in others])

    def _ways(self, start: Bookmark, enemy: str, zone: Container[int], is_asked: bool) -> list[_Way]:
        position = start.start
        near = self.numbers.within(zone, position)
        alike = self.played.setdefault((enemy, position.thrown, near), [])
        rest = settled_part(position)
        for other, ways in alike:
            if other == rest:
                return ways
        legs = Legs(self.ruleset, self.automatic, (), lambda it: not it.turn or enemy not in it.turn.done)
        # The position is copied to be rid of what it has cached about its units.
        ways = [
            (Outcome(it.steps, replace(it.position)), it.position.by_id)
            for it in search(legs, start, given=(enemy,) * is_asked)
        ]
        alike.append((rest, ways))
        self.ways[enemy] += len(ways) - 1
        return ways
