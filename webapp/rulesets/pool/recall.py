"""What an activation depends on. `run --all` reuses one by this, so a rule that reads more must be added."""

from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter

from webapp.engine import Ruleset
from webapp.hexes.grid import Grid
from webapp.hexes.ground import Ground
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.model import Battle
from webapp.rulesets.pool.turn import plan_of

_OUTWARD = attrgetter("at", "name", "number", "conditions")
"""What counts of an adventurer who is too far off to be a target."""


class PoolRuleset(Ruleset[Battle]):
    """See the engine's `Recallable`."""

    def situation(self, battle: Battle) -> Hashable | None:
        turn = battle.turn
        assert turn
        if unit := battle.acting:
            party = [_OUTWARD(it) for it in battle.units if it.side == "player"]
            return unit.at, turn.acting, turn.has_moved, turn.targets, turn.rolled, turn.absent, *party
        waiting = _waiting(battle)
        return (waiting, bool(turn.done), turn.absent) if waiting else None

    def zone(self, battle: Battle) -> frozenset[int]:
        """The enemy, the adventurers that it could come to attack, and the hexes on its ways to them."""
        if not (unit := battle.acting):
            return _waiting(battle)
        assert battle.turn
        actor, most = PoolActor(battle, unit), unit.range.most
        steps = 0 if battle.turn.has_moved else plan_of(actor).steps
        foes = [foe.at for foe in battle.within(unit.at, steps + most, battle.players)]
        return _on_the_way(battle.board.grid, actor.ground, unit.at, steps, most, frozenset(foes))


def _waiting(battle: Battle) -> frozenset[int]:
    assert battle.turn
    done = battle.turn.done
    return (
        frozenset([it.at for it in battle.units if it.side == "enemy" and it.id not in done]) - battle.hidden
    )


@lru_cache(maxsize=64)
def _on_the_way(
    grid: Grid, ground: Ground, start: int, steps: int, most: int, foes: frozenset[int]
) -> frozenset[int]:
    """With the hexes of every walk of so many steps that could end within range of one of the foes."""
    walk = ground.reach(start, steps).spent.items()
    ways = [at for at, spent in walk if any(spent + far - most <= steps for far in grid.distances(at, foes))]
    return foes.union(ways, [start])
