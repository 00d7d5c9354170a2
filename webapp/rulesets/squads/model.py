"""A squads position: fighters, their squads, bases, and a turn's progress."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.fields import OFF_BOARD, Count, Flag, Hex, Id, Integer, Model, OptionalHex, Prose
from webapp.engine.position import HELD, Named, Position, Turn, Unit
from webapp.rulesets.squads.traits import Trait, built_in_traits

Owner = Literal["enemy", "player", "neutral"]
OWNERS: Mapping[Owner, str] = {"player": "the players’", "neutral": "neutral", "enemy": "the enemies’"}
OWNER_LABELS: Mapping[Owner, str] = {"player": "Players", "neutral": "Neutral", "enemy": "Enemies"}


@dataclass(frozen=True, kw_only=True)
class Fighter(Unit):
    squad: Id | None = None
    awake: Flag = False
    woke: Prose | None = None
    """What woke it, in words that follow "Awake since"."""
    captures: Flag = False
    post: OptionalHex = OFF_BOARD
    waypoint: Count = 0
    """Which of its squad's waypoints is next, from 0."""

    @property
    def is_worn(self) -> bool:
        return 2 * self.hp <= self.max_hp


@dataclass(frozen=True, kw_only=True)
class Band(Named):
    """What squads and bases have in common."""

    trait: Id | None = None
    sight: Count = 3
    order: Integer | None = None
    waypoints: tuple[Hex, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Squad(Band):
    trait: Id = field()


@dataclass(frozen=True, kw_only=True)
class Base(Band):
    at: Hex
    side: Owner = "enemy"
    reserves: tuple[Annotated[Fighter, HELD], ...] = ()
    awake: Flag = False
    woke: Prose | None = None
    captured: Flag = False

    @property
    def label(self) -> str:
        return self.name

    @property
    def can_deploy(self) -> bool:
        return self.side == "enemy" and bool(self.trait and self.reserves) and not self.captured


Member = Fighter | Base
"""Whatever sleeps, wakes and acts in a squad."""


@dataclass(frozen=True, kw_only=True)
class Options(Model):
    zone_of_control: Flag = True
    counterattacks: Flag = True


@dataclass(frozen=True, kw_only=True)
class Blow(Model):
    attacker: Id
    target: Id


@dataclass(frozen=True, kw_only=True)
class Capture(Model):
    """Who took a base, and how that base was before."""

    unit: Id
    base: Id
    side: Owner
    captured: Flag


@dataclass(frozen=True, kw_only=True)
class SquadTurn(Turn):
    begun: tuple[Id, ...] = ()
    """The squads whose turn has begun. The last is acting."""
    queue: tuple[Id, ...] = ()
    """The acting squad's members, in order."""
    moved: Id | None = None
    """The unit that moved last, whose second pass is due unless it is done."""
    blow: Blow | None = None
    """An attack whose target may yet strike back."""
    captures: tuple[Capture, ...] = ()
    passed: Mapping[Id, Count] = field(default_factory=dict)
    """The waypoint that a unit's move reached. With `captures`, what overruling that move takes back."""


@dataclass(frozen=True, kw_only=True)
class Battle(Position[Fighter]):
    units: tuple[Fighter, ...] = ()
    kinds: tuple[Annotated[Fighter, HELD], ...] = ()
    turn: SquadTurn | None = None
    squads: tuple[Squad, ...] = ()
    bases: tuple[Base, ...] = ()
    traits: Mapping[Id, Trait] = field(default_factory=dict)
    options: Options = Options()

    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        **Position.DERIVED_FROM,
        "bands": "",
        "_by_squad": "enemy",
        "player_hexes": "player",
        "_targetable_players": "player",
    }

    @cached_property
    def bands(self) -> Mapping[str, Band]:
        """S11, S16: squads and bases in acting order."""
        listed = [*self.squads, *self.bases]
        return {band.id: band for band in sorted(listed, key=lambda b: (b.order is None, b.order or 0))}

    @cached_property
    def player_hexes(self) -> frozenset[int]:
        return frozenset(unit.at for unit in self.players)

    def band_of(self, member: Member) -> Band:
        return member if isinstance(member, Base) else self.bands[member.squad or ""]

    def trait_of(self, band: Band) -> Trait | None:
        return (self.traits.get(band.trait) or built_in_traits().get(band.trait)) if band.trait else None

    def aims_of(self, band: Band) -> set[str]:
        trait = self.trait_of(band)
        return {row.on for row in trait.rows} if trait else set()

    def has_just_deployed(self, unit: Fighter) -> bool:
        """A base's turn is under way, and this unit of its squad was not there when that began."""
        turn = self.turn
        if not (turn and turn.begun[-1:] == (unit.squad,) and unit.squad in turn.queue):
            return False
        return unit.id in turn.done and unit.id not in (*turn.queue, *self.sitting_out)

    def lifted(self, unit: Fighter) -> Self:
        """With the unit off the board, but not fallen."""
        return self._changed(("units", unit.side), units=tuple(it for it in self.units if it.id != unit.id))

    def fighters_in(self, band: Band) -> list[Fighter]:
        return self._by_squad.get(band.id, [])

    @cached_property
    def _by_squad(self) -> Mapping[str | None, list[Fighter]]:
        squads = defaultdict(list)
        for unit in self.enemies:
            squads[unit.squad].append(unit)
        return squads

    def targets_of(self, unit: Fighter) -> list[Fighter]:
        return (
            self._targetable_players
            if unit.side == "enemy"
            else [it for it in self.enemies if it.is_targetable]
        )

    @cached_property
    def _targetable_players(self) -> list[Fighter]:
        return [unit for unit in self.players if unit.is_targetable]

    def foe_hexes(self, unit: Fighter) -> frozenset[int]:
        return self.player_hexes if unit.side == "enemy" else frozenset(foe.at for foe in self.enemies)

    def member(self, member_id: str) -> Member | None:
        return self.by_id.get(member_id) or next((base for base in self.bases if base.id == member_id), None)

    def base_at(self, place: int) -> Base | None:
        return next((base for base in self.bases if base.at == place), None)

    def with_member(self, member: Member) -> Self:
        if isinstance(member, Fighter):
            return self.with_unit(member)
        return replace(self, bases=tuple(member if base.id == member.id else base for base in self.bases))
