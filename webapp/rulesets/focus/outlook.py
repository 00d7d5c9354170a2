"""F7 and F8: how each character stands to a monster, and which of them is its focus."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from webapp.engine import Criterion, Pick, Rule, pick_best
from webapp.hexes.board import Board
from webapp.hexes.proximity import Zone, proximity_on
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, passing
from webapp.rulesets.focus.aim import Aim
from webapp.rulesets.focus.model import HARMFUL, Figure, rules
from webapp.rulesets.focus.movement import Effort, Mover
from webapp.rulesets.focus.phrases import harmful_hexes, only_if, proximity_words
from webapp.words import move_points


class Rank(NamedTuple):
    proximity: int
    initiative: int


class Outlook:
    """Characters are known here by the hexes that they stand on."""

    def __init__(
        self,
        board: Board,
        figures: tuple[Figure, ...],
        monster: Figure,
        is_move_spent: bool = False,
        without: Rule | None = None,
    ) -> None:
        """`without` is a house default to read the other way."""
        self.board, self.figures, self.monster, self.is_move_spent = board, figures, monster, is_move_spent
        self.characters = {figure.at: figure for figure in figures if figure.side != monster.side}
        move = 0 if is_move_spent else monster.move_now
        self.mover = Mover(board, monster, figures, move, may_stay=without is not rules.STAYING)
        foes = (at for at, one in self.characters.items() if one.is_targetable)
        self.aim = Aim(board, monster, foes, without)
        self.fears_harm = self.mover.shuns_harm and any(symbol in board.symbols for symbol in HARMFUL)
        self._nearest_attack_hex = cache(
            lambda target: next(self.attack_hexes(target, self.mover.tiers), None)
        )

    def name(self, character: int) -> str:
        return self.characters[character].label

    def attack_hexes(self, target: int, tiers: Iterable[tuple[Effort, Zone]]) -> Iterator[int]:
        """F7, in the order of the tiers."""
        zone = self.aim.zone(target)
        return (
            at for _, tier in tiers if tier.meets(zone) for at in tier & zone if self.aim.can_hit(at, target)
        )

    def attack_hex(self, target: int) -> int:
        """The one with the best route, for a character that has any."""
        at = self._nearest_attack_hex(target)
        assert at is not None
        return at

    def effort(self, target: int) -> Effort:
        return self.mover.efforts[self.attack_hex(target)]

    @cached_property
    def ranks(self) -> dict[int, Rank]:
        counts = proximity_on(self.board).counts(self.monster.at, self.characters)
        return {at: Rank(counts.get(at, NO_ROUTE), one.initiative) for at, one in self.characters.items()}

    @cached_property
    def filters(self) -> list[Filter[int]]:
        return [
            Filter(
                rules.HIDDEN,
                self.aim.foes.__contains__,
                lambda at: f"{self.characters[at].why_unable('cannot-be-targeted')}.",
            ),
            Filter(
                rules.ATTACK_HEX,
                lambda at: self._nearest_attack_hex(at) is not None,
                lambda at: f"{self.monster.label} can get to no free hex from which to hit {self.name(at)}.",
            ),
        ]

    @cached_property
    def criteria(self) -> list[Criterion[int]]:
        """F8."""
        safest: Criterion[int] = Criterion(
            "fewest harmful hexes",
            rules.ROUTES,
            lambda at: self.effort(at).harm,
            lambda harm: f"can be attacked through {harmful_hexes(harm)}",
        )
        return [
            *only_if(self.fears_harm, safest),
            Criterion(
                "shortest route",
                rules.FOCUS,
                self.effort,
                lambda effort: f"takes {move_points(effort.cost)} to attack",
            ),
            *self.ranking,
        ]

    @cached_property
    def ranking(self) -> list[Criterion[int]]:
        """F8's tie-breaks, which also rank targets in F11."""
        return [
            Criterion(
                "lowest proximity",
                rules.FOCUS,
                lambda at: self.ranks[at].proximity,
                lambda proximity: f"is {proximity_words(proximity)}",
            ),
            Criterion(
                "lowest initiative",
                rules.FOCUS,
                lambda at: self.ranks[at].initiative,
                lambda initiative: f"has initiative {initiative}",
            ),
        ]

    @cached_property
    def focus(self) -> Pick[int]:
        """It has no winner if there is no focus."""
        return pick_best(passing(sorted(self.characters), self.filters), self.criteria, self.name)

    @cached_property
    def standings(self) -> list[int]:
        """Every character, the likeliest focus first."""
        able = sorted(self.focus.candidates, key=lambda at: [test.measure(at) for test in self.criteria])
        return [*able, *sorted(self.characters.keys() - set(able))]
