"""F7 and F8: the hexes from which a monster could attack each character, and which of them is its focus."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from webapp.engine import Criterion, Explanation, Query, Rule, altered
from webapp.hexes.board import Board
from webapp.hexes.proximity import Zone, proximity_on
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, Selection, filters, passing, select_piece
from webapp.mechanics.criteria import least
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.deciding.actor import FigureActor
from webapp.rulesets.focus.deciding.movement import Effort, harmful_hexes
from webapp.rulesets.focus.model import TRAP, Dungeon, Figure, Options, repainted, rules
from webapp.rulesets.focus.phrases import brief
from webapp.words import hexes, move_points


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

    def __hash__(self) -> int:
        """By identity, so that what follows from it can be cached."""
        return id(self)

    def attack_hexes(self, target: int, tiers: Iterable[tuple[Effort, Zone]]) -> Iterator[int]:
        """F7, in the order of the tiers."""
        zone = self.targeting.zone(target)
        return (at for _, tier in tiers if tier.meets(zone) for at in tier & zone if self.can_hit(at, target))

    @cached_property
    def best_attack_hexes(self) -> dict[int, int]:
        """By the hex of each character that has any, the one with the best route."""
        found = {foe: next(self.attack_hexes(foe, self.routes.tiers), None) for foe in self.targeting.foes}
        return {foe: at for foe, at in found.items() if at is not None}

    def effort(self, character: Figure) -> Effort:
        return self.routes.efforts[self.best_attack_hexes[character.at]]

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
    def ranks(self) -> dict[int, Rank]:
        """By the hex of each character."""
        position = self.position
        counts = dict.fromkeys(position.player_hexes, 0)
        if self.minds_proximity:
            counts = proximity_on(position.board).counts(self.unit.at, position.player_hexes)
        return {
            it.at: Rank(counts.get(it.at, NO_ROUTE), it.initiative, self.places.get(it.id, 0))
            for it in position.players
        }

    @cached_property
    def rank_criteria(self) -> dict[Criterion[Figure], str]:
        """F8's tie-breaks, which also rank targets in F11. Each has what a badge with its number does."""
        proximity: Criterion[Figure] = least(
            "lowest proximity",
            rules.FOCUS,
            lambda it: self.ranks[it.at].proximity,
            lambda far: "is walled off" if far == NO_ROUTE else f"is {hexes(far)} away",
        )
        lowest: Criterion[Figure] = least(
            "lowest initiative", self.focus_rule, lambda it: it.initiative, "has initiative {}"
        )
        first = {proximity: "show proximity"} if self.minds_proximity else {}
        earliest: Criterion[Figure] = Criterion(
            "the order of play", rules.INITIATIVE, lambda it: self.ranks[it.at].place, None
        )
        return first | {lowest: "show initiative"} | ({earliest: ""} if self.places else {})

    @cached_property
    def focus_criteria(self) -> dict[Criterion[Figure], str]:
        """F8."""
        safest: Criterion[Figure] = least(
            "fewest harmful hexes",
            rules.ROUTES,
            lambda it: self.effort(it).harm,
            lambda harm: f"can be attacked through {harmful_hexes(harm)}",
        )
        shortest = least(
            "shortest route",
            self.focus_rule,
            self.effort,
            lambda way: f"takes {move_points(way.cost)} to attack",
        )
        first = {safest: "count the harmful hexes on the way"} if self.routes.shuns_harm else {}
        return first | {shortest: "count the move points to an attack"} | self.rank_criteria

    @cached_property
    def focus(self) -> Selection[Figure]:
        has_attack_hex: Filter[Figure] = Filter(
            rules.ATTACK_HEX,
            lambda it: it.at in self.best_attack_hexes,
            lambda it: f"{self.unit.label} can get to no free hex from which to hit {it.label}.",
        )
        characters = sorted(self.position.players, key=lambda it: it.at)
        tests = [filters.targetable(rules.HIDDEN), has_attack_hex]
        if (
            kept := next((it for it in passing(characters, tests) if it.id == self.kept_focus), None)
            if self.kept_focus
            else None
        ):
            why = f"{self.unit.label} keeps {kept.label} as its focus for its whole turn."
            tests.append(Filter(rules.CARD_ORDER, lambda it: it.id == self.kept_focus, lambda _: why))
        return brief(select_piece(characters, tests, [*self.focus_criteria], self._why_not_a_monster))

    def _why_not_a_monster(self, query: Query) -> Explanation | None:
        is_monster = query.id != self.unit.id and any(it.id == query.id for it in self.position.enemies)
        text = f"{query.label} is a monster, and monsters attack only characters."
        text = f"{query.label} is its ally, and a summon attacks only monsters." if self.unit.owner else text
        return Explanation(text, self.focus_rule) if is_monster else None


def _as_seen_by(dungeon: Dungeon, monster: Figure, other: Figure) -> Figure:
    if other.side == monster.side:
        return replace(other, side="enemy") if monster.owner else other
    return altered(other, side="player", initiative=dungeon.initiative_of(other))


def actor_of(dungeon: Dungeon, monster: Figure) -> MonsterActor:
    """Takes the monster as planned. Once it has moved, this is how things look from where it started."""
    intent, board = dungeon.intent_of(monster), dungeon.walled_board
    others = tuple(_as_seen_by(dungeon, monster, it) for it in dungeon.units if it.id != monster.id)
    places = tuple(initiative.places(dungeon, dungeon.foes_of(monster)).items())
    start = intent.start
    if start is not None and start not in dungeon.by_hex and board.terrain(start).enter != "none":
        monster, board = replace(monster, at=start), repainted(board, intent.sprung, TRAP)
    # Wounds change no decision, so a trap's damage need not make it think again.
    monster = replace(monster, side="enemy", hp=monster.max_hp, move=0 if intent.move_spent else monster.move)
    return _actor(board, dungeon.options, others, monster, intent.move_spent, intent.kept_focus, places)


@lru_cache(maxsize=4)
def _actor(
    board: Board,
    options: Options,
    others: tuple[Figure, ...],
    monster: Figure,
    is_move_spent: bool,
    kept_focus: str | None,
    places: tuple[tuple[str, int], ...],
) -> MonsterActor:
    """Every step and answer of an activation returns to it, so it has only what decisions follow from."""
    position = Dungeon(format=1, ruleset="focus", board=board, options=options, units=(*others, monster))
    return MonsterActor(
        position, monster, is_move_spent=is_move_spent, kept_focus=kept_focus, places=dict(places)
    )
