"""R17: pushing and pulling, hex by hex."""

from dataclasses import replace
from functools import cached_property

from webapp.engine import Asking, Explanation, Flow, Step, marks
from webapp.hexes.proximity import proximity_on
from webapp.mechanics import select_hex
from webapp.rulesets.focus.model import HARMFUL, Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.phrases import all_alike
from webapp.rulesets.focus.playing import conditions, harm


class _Shove:
    def __init__(self, dungeon: Dungeon, source: Figure, target: Figure, is_push: bool, length: int) -> None:
        self.dungeon, self.board = dungeon.lifted(target), dungeon.walled_board
        self.source, self.target, self.is_push, self.length = source, target, is_push, length
        self._counts = proximity_on(self.board).counts(source.at, range(self.board.grid.size))

    def _steps(self, at: int) -> list[int]:
        """It crosses its allies, and a flier crosses anyone but whoever shoves it."""

        def is_open(near: int) -> bool:
            holder = self.dungeon.by_hex.get(near, self.target)
            is_passable = holder.side == self.target.side or (self.target.flying and near != self.source.at)
            return is_passable and self.board.terrain(near).admits(self.target.flying)

        wanted = self._counts.get(at, -2) + (1 if self.is_push else -1)
        return [near for near in self.board.links[at] if self._counts.get(near) == wanted and is_open(near)]

    @cached_property
    def _farthest(self) -> dict[int, int]:
        """By each hex that it could enter, the longest shove through it that ends on a free hex."""
        rings = [{self.target.at}]
        while rings[-1] and len(rings) <= self.length:
            rings.append({near for at in rings[-1] for near in self._steps(at)})
        found: dict[int, int] = {}
        for length, ring in reversed([*enumerate(rings)]):
            for at in ring:
                ends = [found[near] for near in self._steps(at) if near in found]
                if ends := ends or [length] * (at not in self.dungeon.by_hex):
                    found[at] = max(ends)
        return found

    def next_hexes(self, at: int) -> list[int]:
        able = [near for near in self._steps(at) if near in self._farthest]
        is_free = not self.dungeon.is_frosthaven
        return [near for near in able if is_free or self._farthest[near] == self._farthest[at]]


def _ask_way(dungeon: Dungeon, way: _Shove, word: str) -> Asking[list[int]]:
    """It ends early on a hex that stops the target."""
    path, source, target = [way.target.at], way.source, way.target
    how = "farther from" if way.is_push else "nearer to"
    alike = all_alike(rules.SHOVE, f"is {how} {source.label}")

    def why_out(at: int) -> Explanation:
        return Explanation(
            f"{dungeon.hex_name(at)} is not the next hex of a way {how} {source.label}.", rules.SHOVE
        )

    while (tied := way.next_hexes(path[-1])) and not harm.is_stopped(
        dungeon, target, _harms(dungeon, target, path)
    ):
        chosen = yield from select_hex(dungeon, tied, (), alike, why_out).settle(
            f"{source.label} {word} {target.label}. To which hex{' next' * (len(path) > 1)}?",
            [rules.SHOVE],
            marks=[marks.line(path, "later")],
        )
        path.append(chosen.winner)
    return path


def _harms(dungeon: Dungeon, target: Figure, path: list[int]) -> list[int]:
    return [at for at in path[1:] if dungeon.board.symbols[at] in HARMFUL and not target.flying]


def shove(dungeon: Dungeon, effect: Effect, source: Figure, target: Figure) -> Flow[Dungeon]:
    kind, word, length = (
        ("push", "pushes", effect.action.push)
        if effect.action.push
        else ("pull", "pulls", effect.action.pull)
    )
    if conditions.is_immune(dungeon, target, kind):
        yield Step("pass", f"{target.label} cannot be {kind}ed.", dungeon, source.id, rules=(rules.SHOVE,))
        return dungeon
    path = yield from _ask_way(dungeon, _Shove(dungeon, source, target, kind == "push", length), word)
    if len(path) == 1:
        yield Step(
            "pass", f"{target.label} has nowhere to be {kind}ed.", dungeon, source.id, rules=(rules.SHOVE,)
        )
        return dungeon
    stop = next((at for at in reversed(path) if at not in dungeon.by_hex), target.at)
    harms = [
        Effect(kind="harm", source=source.id, target=target.id, at=at) for at in _harms(dungeon, target, path)
    ]
    dungeon, names = (
        dungeon.with_unit(replace(target, at=stop)).with_effects(harms),
        [*map(dungeon.hex_name, path)],
    )
    yield Step(
        kind,
        f"{source.label} {word} {target.label} {names[0]} → {dungeon.hex_name(stop)}.",
        dungeon,
        source.id,
        {"target": target.id, "path": names, "to": dungeon.hex_name(stop)},
        rules=(rules.SHOVE,),
        marks=(marks.ghost(target), marks.line(path, "later")),
    )
    return dungeon
