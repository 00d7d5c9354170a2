"""A skirmish position: heroes and foes, adventures, loot, Dome keys, and a turn's progress."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field

from webapp.engine import HELD, Model, Position, Rule, Turn, Unit, terrain
from webapp.engine.model.fields import Count, Flag, Hex, Id, Integer, Name, Prose, sized
from webapp.hexes.board import Terrain
from webapp.mechanics import Filter, Place, filters, passing, rules_of

rules = rules_of(__package__)

RowColour = Literal["white", "gray", "black"]
Goal = Literal["attack", "adventure", "special"]
TargetWord = Literal["fewest-hp", "most-hp", "lowest-defence", "highest-attack", "most-loot"]
Prize = Literal["pay", "attempt", "loot"]
Holder = Literal["open", "heroes", "foes"]

HOLDERS: Mapping[Holder, str] = {
    "open": "open",
    "heroes": "captured by the heroes",
    "foes": "captured by the foes",
}
ROWS: tuple[RowColour, ...] = ("white", "gray", "black")
GOALS: tuple[Goal, ...] = ("attack", "adventure", "special")
DOME = "D"
TERRAIN = {
    **terrain.STANDARD_TERRAIN,
    DOME: Terrain("Dome", "#b4d8d3", "dome", enter="placed", blocks_sight=True),
}

_USUAL_STRIP: tuple[tuple[Goal, ...], ...] = (
    ("attack", "special", "adventure"),
    ("attack", "adventure", "special"),
    ("special", "attack", "adventure"),
    ("special", "adventure", "attack"),
    ("adventure", "attack", "special"),
    ("adventure", "special", "attack"),
)


@dataclass(frozen=True, kw_only=True)
class Aura(Model):
    radius: Count
    helpful: Flag = False


@dataclass(frozen=True, kw_only=True)
class SpecialAbility(Model):
    radius: Count
    text: Prose = ""
    used: Flag = False


@dataclass(frozen=True, kw_only=True)
class Figure(Unit):
    row: RowColour = "white"
    skill: Count = 5
    gold: Count = 0
    cards: Count = 0
    aura: Aura | None = None
    special: SpecialAbility | None = None
    minions: tuple[Annotated["Figure", HELD], ...] = ()
    owner: Id | None = None
    ownerless: Flag = False
    """A minion whose owner has fallen."""
    fallen_owner: Id | None = None
    """The owner that it goes back to, if the table brings that one back."""
    fallen_seat: Count | None = None
    """Where a fallen foe sat in its row, from 0, counting the others that have fallen."""

    @property
    def is_minion(self) -> bool:
        return self.owner is not None or self.ownerless


TARGETABLE: Filter[Figure] = filters.targetable(rules.TARGETS)


def worth(holder: "Figure | Loot") -> int:
    return holder.gold + 2 * holder.cards


@dataclass(frozen=True, kw_only=True)
class Adventure(Model):
    at: Hex
    name: Name = ""
    rating: Count = 5
    pay: Count = 0
    captured: Flag = False
    """By the foes."""
    captured_by_heroes: Flag = False

    @property
    def holder(self) -> Holder:
        return "foes" if self.captured else "heroes" if self.captured_by_heroes else "open"

    def held_by(self, holder: Holder) -> Self:
        return replace(self, captured=holder == "foes", captured_by_heroes=holder == "heroes")


@dataclass(frozen=True, kw_only=True)
class Loot(Model):
    at: Hex
    gold: Count = 0
    cards: Count = 0


@dataclass(frozen=True, kw_only=True)
class DomeKey(Model):
    hexes: tuple[Hex, ...]


@dataclass(frozen=True)
class GoalPlace(Place):
    """An adventure, loot or a hero's Dome, which the players pick by its hex."""

    piece: Any = field(default=None, compare=False)


def _check_strip(strip: Any) -> Any:
    rule = "a strip is six lists, for Luck 1 to 6, of three goals each, for the white, gray and black rows"
    if not isinstance(strip, list) or len(strip) != 6:
        raise ValueError(f"{rule}; this has {len(strip)}" if isinstance(strip, list) else rule)
    for luck, goals in enumerate(strip, 1):
        if not isinstance(goals, list) or len(goals) != 3:
            raise ValueError(f"{rule}; Luck {luck} is not a list of three")
    return strip


def _refuse_distance(word: Any) -> Any:
    if any(part in str(word).lower() for part in ("dist", "near", "clos", "far", "furth")):
        raise ValueError("distance never picks a target in a skirmish (rule K4), so it cannot be a criterion")
    return word


@dataclass(frozen=True, kw_only=True)
class Settings(Model):
    strip: Annotated[
        tuple[Annotated[tuple[Goal, ...], sized(3, 3)], ...], sized(6, 6), BeforeValidator(_check_strip)
    ] = _USUAL_STRIP
    route: Literal["least", "best"] = "least"
    campaign: Flag = False
    targets: tuple[Annotated[TargetWord, BeforeValidator(_refuse_distance)], ...] = ("fewest-hp",)
    luck: Annotated[Integer, Field(ge=1, le=6)] | None = None
    """Where the tactics bar stands."""
    luck_round: Integer | None = None
    """The round in which that was drawn."""

    @property
    def uses_best_path(self) -> bool:
        return self.route == "best" and not self.campaign

    @property
    def strip_rule(self) -> Rule:
        """A scenario's own strip is its game's. The usual one is Hexplain's."""
        return rules.USUAL_STRIP if self.strip == _USUAL_STRIP else rules.TACTICS_BAR


@dataclass(frozen=True, kw_only=True)
class Stack(Model):
    newcomer: Id
    ally: Id
    came_by: tuple[Hex, ...]
    """The newcomer's path, up to the hex that it entered from."""


@dataclass(frozen=True, kw_only=True)
class Claim(Model):
    """Something to do on a hex, once the foe is sure to keep it."""

    unit: Id
    prize: Prize


@dataclass(frozen=True, kw_only=True)
class Gain(Claim):
    """A claim that was settled, with what overruling the move takes back."""

    at: Hex
    gold: Count = 0
    """Paid or looted."""
    cards: Count = 0
    holder: Holder = "open"
    """Who had the adventure before."""


@dataclass(frozen=True, kw_only=True)
class SkirmishTurn(Turn):
    """`done` starts afresh with the melee."""

    phase: Literal["luck", "action", "melee"] = "luck"
    begun: Id | None = None
    """The last foe whose goal was announced."""
    engaged: Mapping[Id, Id] = field(default_factory=dict)
    shot: tuple[Id, ...] = ()
    stacks: tuple[Stack, ...] = ()
    claims: tuple[Claim, ...] = ()
    gains: tuple[Gain, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Skirmish(Position[Figure]):
    turn: SkirmishTurn | None = None
    skirmish: Settings = Settings()
    adventures: tuple[Adventure, ...] = ()
    loot: tuple[Loot, ...] = ()
    dome_keys: tuple[DomeKey, ...] = ()

    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        **Position.DERIVED_FROM,
        **dict.fromkeys(("heroes", "valid_targets", "_heroes_around", "dome_sites"), "player"),
        **dict.fromkeys(("adventure_sites", "loot_sites"), ""),
    }

    @property
    def progress(self) -> SkirmishTurn:
        return self.turn or SkirmishTurn()

    def is_dome(self, place: int) -> bool:
        return self.board.symbols[place] == DOME

    def outside_domes(self) -> Filter[Figure]:
        return Filter(
            rules.DOMES,
            lambda unit: not self.is_dome(unit.at),
            lambda unit: f"{unit.label} is in a Dome, where it is unseen, next to nothing and no target.",
        )

    def target_filters(self) -> tuple[Filter[Figure], ...]:
        return self.outside_domes(), TARGETABLE

    @cached_property
    def heroes(self) -> list[Figure]:
        """In board order."""
        return sorted(self.players, key=lambda hero: hero.at)

    @cached_property
    def valid_targets(self) -> list[Figure]:
        return passing(self.heroes, self.target_filters())

    def around(self, centre: int, radius: int) -> list[int]:
        return list(filter(self.board.exists, self.board.grid.within(centre, radius)))

    def is_beside(self, one: int, other: int) -> bool:
        """K16: a Dome's occupant is adjacent to nothing."""
        return self.board.is_adjacent(one, other) and not self.is_dome(one) and not self.is_dome(other)

    @cached_property
    def _heroes_around(self) -> Mapping[int, list[Figure]]:
        around = defaultdict(list)
        for hero in self.heroes:
            for place in self.board.links[hero.at]:
                around[place].append(hero)
        return around

    def heroes_beside(self, place: int) -> list[Figure]:
        return [hero for hero in self._heroes_around.get(place, ()) if self.is_beside(place, hero.at)]

    def sites(
        self, pieces: Iterable[Adventure | Loot | Figure], label: Callable[[Any], str]
    ) -> list[GoalPlace]:
        in_order = sorted(pieces, key=attrgetter("at"))
        return [GoalPlace(self.hex_name(it.at), label(it), it.at, (self.id_of(it),), it) for it in in_order]

    @cached_property
    def adventure_sites(self) -> list[GoalPlace]:
        return self.sites(self.adventures, self.adventure_label)

    @cached_property
    def loot_sites(self) -> list[GoalPlace]:
        return self.sites(self.loot, lambda pile: f"the loot on {self.hex_name(pile.at)}")

    @cached_property
    def dome_sites(self) -> list[GoalPlace]:
        """One for each hero, in a Dome or not, so that "why not?" can ask about any."""
        return self.sites(self.players, lambda hero: f"{hero.label}’s Dome")

    def adventure_at(self, place: int) -> Adventure | None:
        return next((adventure for adventure in self.adventures if adventure.at == place), None)

    def loot_at(self, place: int) -> Loot | None:
        return next((loot for loot in self.loot if loot.at == place), None)

    def with_adventure(self, new: Adventure) -> Self:
        return replace(self, adventures=tuple(new if it.at == new.at else it for it in self.adventures))

    def with_loot(self, pile: Loot) -> Self:
        """In place of any that lies on its hex."""
        return replace(self, loot=tuple({it.at: it for it in (*self.loot, pile)}.values()))

    def without_loot(self, pile: Loot) -> Self:
        return replace(self, loot=tuple(it for it in self.loot if it.at != pile.at))

    def id_of(self, piece: Figure | Adventure | Loot) -> str:
        """A marker's id has a colon, which no unit's can."""
        if isinstance(piece, Figure):
            return piece.id
        return f"{'loot' if isinstance(piece, Loot) else 'adventure'}:{self.hex_name(piece.at)}"

    def adventure_label(self, adventure: Adventure) -> str:
        return adventure.name or f"the adventure on {self.hex_name(adventure.at)}"
