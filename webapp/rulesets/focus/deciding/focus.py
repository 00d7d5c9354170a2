"""F7 and F8: the hexes from which a monster could attack each character, and which of them is its focus."""

from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import NamedTuple

from webapp.engine import Criterion, Explanation, Query, Rule, altered
from webapp.hexes.board import Board
from webapp.hexes.caches import Memo, cached_last
from webapp.hexes.lazy import cached_property
from webapp.hexes.proximity import proximity_on
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, Selection, filters, select_piece
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.deciding.actor import FigureActor
from webapp.rulesets.focus.deciding.movement import Effort, harmful_hexes
from webapp.rulesets.focus.model import TRAP, Dungeon, Figure, Options, repainted, rules
from webapp.rulesets.focus.phrases import brief, only_if
from webapp.words import hexes, move_points

NEAREST = 6
"""How many characters a step compares by their routes. It needs the winner and the runners-up."""
HARM, ROUTE, PROXIMITY, INITIATIVE = (
    "fewest harmful hexes",
    "shortest route",
    "lowest proximity",
    "lowest initiative",
)
"""What picks a focus."""
_UNSET = Dungeon(format=1, ruleset="focus", board=Board("odd-q", (), {}))
_TARGETABLE = filters.targetable(rules.HIDDEN)


def _in_hexes(proximity: int) -> str:
    return "is walled off" if proximity == NO_ROUTE else f"is {hexes(proximity)} away"


class Rank(NamedTuple):
    proximity: int
    initiative: int
    place: int
    """Among those with the same initiative, where the order is known."""


@dataclass(frozen=True)
class MonsterActor(FigureActor):
    """For a summon the sides are swapped, so that its foes too are the position's `players`."""

    is_move_spent: bool = False
    kept_focus: str | None = None
    places: Mapping[str, int] = field(default_factory=dict)

    @property
    def foes_word(self) -> str:
        return "monsters" if self.unit.owner else "characters"

    @cached_property
    def labels(self) -> Memo[int, str]:
        """By hex."""
        return Memo(lambda at: self.position.by_hex[at].label, len(self.position.units))

    def attack_hexes(self, target: int) -> Iterator[int]:
        """F7, the best route first."""
        can_hit = self.targeting.can_hit
        return (at for at in self.routes.best_first(self.targeting.hopeful(target)) if can_hit(at, target))

    @cached_property
    def _best_attack_hexes(self) -> Memo[int, int]:
        """By the hex of each foe."""
        return Memo(lambda target: next(self.attack_hexes(target), NO_ROUTE), len(self.targeting.foes))

    def has_attack_hex(self, target: int) -> bool:
        return target in self.targeting.foes and self._best_attack_hexes[target] != NO_ROUTE

    def best_attack_hex(self, character: Figure) -> int:
        return self._best_attack_hexes[character.at]

    def cheapest_attack_hex(self, character: Figure) -> int:
        """Whatever harm is on the way."""
        best, routes, target = self.best_attack_hex(character), self.routes, character.at
        if not routes.shuns_harm:
            return best
        nearer = routes.cheapest_first(self.targeting.hopeful(target), routes.effort(best).cost - 1)
        return next((at for at in nearer if self.can_hit(at, target)), best)

    def effort(self, character: Figure) -> Effort:
        return self.routes.effort(self._best_attack_hexes[character.at])

    def can_reach(self, character: Figure) -> bool:
        """Whether the best route to an attack on it takes one move."""
        return self.effort(character).cost <= self.routes.move

    @cached_property
    def minds_proximity(self) -> bool:
        """E3, E4."""
        return rules.JAWS_FOCUS not in self.position.edition.changes

    @cached_property
    def focus_rule(self) -> Rule:
        return rules.FOCUS if self.minds_proximity else rules.JAWS_FOCUS

    @cached_property
    def ranks(self) -> Memo[int, Rank]:
        """By the hex of each character."""
        position, count = self.position, proximity_on(self.position.board).counter(self.unit.at)

        def rank(at: int) -> Rank:
            character, far = position.by_hex[at], count(at) if self.minds_proximity else 0
            return Rank(
                NO_ROUTE if far is None else far, character.initiative, self.places.get(character.id, 0)
            )

        return Memo(rank, len(position.players))

    @cached_property
    def rank_criteria(self) -> list[Criterion[Figure]]:
        """F8's tie-breaks, which also rank targets in F11."""
        found = [Criterion(INITIATIVE, self.focus_rule, attrgetter("initiative"), "has initiative {}".format)]
        if self.minds_proximity:
            found[:0] = [Criterion(PROXIMITY, rules.FOCUS, lambda it: self.ranks[it.at].proximity, _in_hexes)]
        if self.places:
            found.append(
                Criterion("the order of play", rules.INITIATIVE, lambda it: self.ranks[it.at].place, None)
            )
        return found

    @cached_property
    def focus_criteria(self) -> list[Criterion[Figure]]:
        """F8."""
        safest: Criterion[Figure] = Criterion(
            HARM,
            rules.ROUTES,
            lambda it: self.effort(it).harm,
            lambda harm: f"can be attacked through {harmful_hexes(harm)}",
        )
        shortest = Criterion(
            ROUTE, self.focus_rule, self.effort, lambda way: f"takes {move_points(way.cost)} to attack"
        )
        return [*only_if(self.routes.shuns_harm, safest), shortest, *self.rank_criteria]

    def _contenders(self) -> Iterator[Figure]:
        """All that could be among the nearest by route. This spares searching the rest of the board."""
        position = self.position
        if len(position.players) <= NEAREST:
            yield from position.players
            return
        efforts: list[Effort] = []
        enough = 1 if self.without else NEAREST  # A trial explains nothing.
        far = position.board.grid.distances(self.unit.at, [it.at for it in position.players])
        for distance, character in sorted(zip(far, position.players, strict=True), key=itemgetter(0)):
            if len(efforts) >= enough and not (worst := efforts[enough - 1]).harm:
                if worst.cost < self._least_cost(distance):
                    return
                if not self._can_attack_within(character.at, worst):
                    continue
            if self.has_attack_hex(character.at):
                insort(efforts, self.effort(character))
                yield character

    def _can_attack_within(self, target: int, worst: Effort) -> bool:
        hexes = self.routes.best_first(self.targeting.hopeful(target), worst)
        return target in self.targeting.foes and any(map(self.targeting.can_hit, hexes, repeat(target)))

    def _least_cost(self, distance: int) -> int:
        return self.routes.least_cost(distance - self.targeting.farthest)

    @cached_property
    def _kept_focus(self) -> list[Figure]:
        """R7: one or none."""
        kept = self.position.by_id.get(self.kept_focus) if self.kept_focus else None
        return [kept] if kept and self.has_attack_hex(kept.at) else []

    def _select_focus(self, characters: Iterable[Figure]) -> Selection[Figure]:
        has_attack_hex: Filter[Figure] = Filter(
            rules.ATTACK_HEX,
            lambda it: self.has_attack_hex(it.at),
            lambda it: f"{self.unit.label} can get to no free hex from which to hit {it.label}.",
        )
        tests = [_TARGETABLE, has_attack_hex]
        if self._kept_focus:
            why = f"{self.unit.label} keeps {self._kept_focus[0].label} as its focus for its whole turn."
            tests.append(Filter(rules.CARD_ORDER, lambda it: it.id == self.kept_focus, lambda _: why))
        in_order = sorted(characters, key=attrgetter("at"))
        return brief(select_piece(in_order, tests, self.focus_criteria, self._why_not_a_monster))

    @cached_property
    def focus(self) -> Selection[Figure]:
        return self._select_focus(self._kept_focus or self._contenders())

    @cached_property
    def focus_among_all(self) -> Selection[Figure]:
        """The same pick, which can also answer for those that had no chance."""
        return self._select_focus(self.position.players)

    def _why_not_a_monster(self, query: Query) -> Explanation | None:
        is_monster = query.id != self.unit.id and any(it.id == query.id for it in self.position.enemies)
        text = f"{query.label} is a monster, and monsters attack only characters."
        text = f"{query.label} is its ally, and a summon attacks only monsters." if self.unit.owner else text
        return Explanation(text, self.focus_rule) if is_monster else None


class _Situation(NamedTuple):
    """Every step and answer of an activation returns to it, so it has only what decisions follow from."""

    monster: Figure
    board: Board
    options: Options
    others: dict[str, Figure]
    foes: list[Figure]
    """As it ranks them."""
    is_move_spent: bool
    kept_focus: str | None
    places: dict[str, int]

    def __hash__(self) -> int:
        """A crowd is quick to compare, but slow to hash."""
        return hash(self.monster.id)


@cached_last
def actor_of(dungeon: Dungeon, monster: Figure) -> MonsterActor:
    """Takes the monster as planned. Once it has moved, this is how things look from where it started."""
    intent, board, others = dungeon.intent_of(monster), dungeon.walled_board, dungeon.by_id.copy()
    others.pop(monster.id, None)
    if monster.side == "enemy":
        foes = dungeon.players_with_initiative
    else:
        others = {it.id: altered(it, side="enemy") for it in dungeon.players if it.id in others}
        foes = [altered(it, side="player", initiative=dungeon.initiative_of(it)) for it in dungeon.enemies]
    places, start = initiative.places(dungeon, dungeon.foes_of(monster)), intent.start
    if start is not None and start not in dungeon.by_hex and board.terrain(start).enter != "none":
        monster, board = altered(monster, at=start), repainted(board, intent.sprung, TRAP)
    # Wounds change no decision, so a trap's damage need not make it think again.
    monster = altered(monster, side="enemy", hp=monster.max_hp, move=0 if intent.move_spent else monster.move)
    return _actor(
        _Situation(
            monster, board, dungeon.options, others, foes, intent.move_spent, intent.kept_focus, places
        )
    )


@lru_cache(maxsize=4)
def _actor(situation: _Situation) -> MonsterActor:
    """All that is worked out for a monster is kept on its actor, so this is the one limit."""
    monster, board, options, others, foes, is_move_spent, kept_focus, places = situation
    by_id = others | {it.id: it for it in (*foes, monster)}
    position = altered(
        _UNSET, board=board, options=options, units=(*by_id.values(),), players=foes, by_id=by_id
    )
    return MonsterActor(position, monster, is_move_spent=is_move_spent, kept_focus=kept_focus, places=places)
