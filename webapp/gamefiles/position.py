"""A position in a game from a file. Each game gets subclasses of these, with its own stats."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from webapp.engine import HELD, Model, Named, Position, Unit
from webapp.engine.model.fields import LARGEST_NUMBER, Count, Flag, Hex, Id, Integer, OptionalHex
from webapp.gamefiles.model import GameFile, Victory
from webapp.mechanics import PriorityTurn
from webapp.mechanics.bases import Owner


@dataclass(frozen=True, kw_only=True)
class Effect(Model):
    skill: Id
    amount: Integer = 0
    turns: Count = 3
    added: Mapping[Id, Integer] = field(default_factory=dict)
    """To its bearer's stats, which lose it again when the effect ends."""


@dataclass(frozen=True, kw_only=True)
class GameUnit(Unit):
    trait: Id | None = None
    squad: Id | None = None
    awake: Flag = False
    gait: Id | None = None
    skill: Id | None = None
    effects: tuple[Effect, ...] = ()
    last_attacker: Id | None = None
    post: OptionalHex = None
    waypoint: Count = 0
    facing: Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"] | None = None
    captures: Flag = False
    loyalty: Owner | None = None
    capacity: Count = 0
    passengers: tuple[Annotated["GameUnit", HELD], ...] = ()

    def joining(self, side: Any) -> Self:
        """Its passengers change sides with it."""
        return replace(self, side=side, passengers=tuple(it.joining(side) for it in self.passengers))

    def bounds_of(self, stat: str) -> tuple[int, int]:
        if isinstance(getattr(self, stat), bool):
            return 0, 1
        is_usual = stat in ("hp", "move", "attack", "defence")
        return 1 if stat == "max_hp" else 0 if is_usual else -LARGEST_NUMBER, LARGEST_NUMBER

    def adding(self, amounts: Mapping[str, int]) -> Self:
        """To its stats, each within its bounds."""
        sums = ((stat, getattr(self, stat) + more, *self.bounds_of(stat)) for stat, more in amounts.items())
        stats: dict[str, Any] = {stat: max(least, min(most, value)) for stat, value, least, most in sums}
        return replace(self, **stats)

    def ending(self, ended: Sequence[Effect]) -> Self:
        """Without some of its effects, and what they added."""
        unit = replace(self, effects=tuple(it for it in self.effects if all(it is not one for one in ended)))
        for effect in ended:
            unit = unit.adding({stat: -more for stat, more in effect.added.items() if hasattr(unit, stat)})
        return unit

    def off_board(self) -> Self:
        return replace(super().off_board().ending(self.effects), passengers=(), last_attacker=None)

    def restarted(self, first: Self | None) -> Self:
        aboard = first.passengers if first else ()
        return replace(super().restarted(first).ending(self.effects), passengers=aboard, last_attacker=None)


@dataclass(frozen=True, kw_only=True)
class HexMarker(Model):
    type: Id
    at: Hex
    age: Count = 0
    """The enemy turns that have ended since it was put down."""


@dataclass(frozen=True, kw_only=True)
class Team(Named):
    """A squad, or what a base has in common with one."""

    trait: Id | None = None
    order: Integer | None = None
    sight: Count | None = None
    waypoints: tuple[Hex, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Stronghold(Team):
    """A base."""

    at: Hex
    side: Owner = "enemy"
    home: Owner | None = None
    hq: Flag = False
    awake: Flag = False
    reserves: tuple[Annotated[GameUnit, HELD], ...] = ()

    @property
    def label(self) -> str:
        return self.name

    @property
    def free_reserves(self) -> list[GameUnit]:
        return [unit for unit in self.reserves if unit.loyalty in ("neutral", self.side)]


@dataclass(frozen=True, kw_only=True)
class UnitProgress(Model):
    """What one enemy has done in this turn."""

    begun: Flag = False
    """Whether the game's `begins` has been applied."""
    spent: Count = 0
    moved: Flag = False
    may_move: Flag = True
    attacked: Flag = False
    unloaded: Flag = False
    said: tuple[Count, ...] = ()
    """The rows that used nothing, which are not read twice."""
    rolls: Mapping[Id, Count] = field(default_factory=dict)
    card: Id | None = None

    @property
    def has_acted(self) -> bool:
        return self.moved or self.attacked or self.unloaded or bool(self.said)


_FRESH = UnitProgress()


@dataclass(frozen=True, kw_only=True)
class GameTurn(PriorityTurn):
    phase: Literal["start", "act", "end", "over"] = "start"
    is_under_way: Flag = False
    """Whether anything has been done yet, after which the battle may be over."""
    acting: Id | None = None
    arrived: Id | None = None
    """It has just moved, and has yet to take any base that it ended on."""
    progress: Mapping[Id, UnitProgress] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class GamePosition(Position[GameUnit]):
    turn: GameTurn | None = None
    squads: tuple[Team, ...] = ()
    bases: tuple[Stronghold, ...] = ()
    discards: Mapping[Id, tuple[Id, ...]] = field(default_factory=dict)
    """For each trait that draws."""
    tracks: Mapping[Id, Count] = field(default_factory=dict)
    """Those that are not at 0."""
    markers: tuple[HexMarker, ...] = ()
    victory: Victory | None = None
    plays_on: Flag = False
    """The table has played on after a result, so victory is tested no more."""
    game: GameFile | None = None
    """Unless it is a built-in one."""

    built_in: ClassVar[Any] = None
    unit_type: ClassVar[Any] = GameUnit
    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        **Position.DERIVED_FROM,
        "teams": "",
        "members": "enemy",
        "victory_tests": "units",
        "bases_by_hex": "",
    }

    @property
    def file(self) -> GameFile:
        file: GameFile = self.game or self.built_in
        return file

    @cached_property
    def teams(self) -> Mapping[str, Team]:
        """Squads and bases, in acting order."""
        listed = sorted(
            enumerate([*self.squads, *self.bases]),
            key=lambda it: it[0] if it[1].order is None else it[1].order,
        )
        return {team.id: team for _, team in listed}

    @cached_property
    def bases_by_hex(self) -> Mapping[int, Stronghold]:
        return {base.at: base for base in self.bases}

    def squad_of(self, unit: GameUnit) -> Team | None:
        """A base with no trait is no squad."""
        team = self.teams.get(unit.squad or "")
        return None if isinstance(team, Stronghold) and not team.trait else team

    @cached_property
    def members(self) -> Mapping[str | None, list[GameUnit]]:
        """The enemies on the board, by the id of their squad."""
        found = defaultdict(list)
        for unit in self.enemies:
            found[unit.squad if unit.squad and self.squad_of(unit) else None].append(unit)
        return dict(found)

    @cached_property
    def victory_tests(self) -> dict[str, bool]:
        """What each formula for victory came to, which is kept until a unit changes."""
        return {}

    def with_base(self, base: Stronghold) -> Self:
        return replace(self, bases=tuple(base if it.id == base.id else it for it in self.bases))

    def without_reserve(self, base: Stronghold, unit: GameUnit) -> Self:
        return self.with_base(replace(base, reserves=tuple(it for it in base.reserves if it is not unit)))

    def progress_of(self, unit_id: str) -> UnitProgress:
        return self.turn.progress.get(unit_id, _FRESH) if self.turn else _FRESH

    def noting(self, unit_id: str, **progress: Any) -> Self:
        if self.turn is None:
            return self
        return self.with_progress(
            progress={**self.turn.progress, unit_id: replace(self.progress_of(unit_id), **progress)}
        )

    def is_finished(self, unit_id: str) -> bool:
        return self.turn is not None and unit_id in self.turn.done

    def everyone(self) -> Iterator[GameUnit]:
        """On the board, aboard a transport or in a base."""
        for unit in (*self.units, *(reserve for base in self.bases for reserve in base.reserves)):
            yield from (unit, *unit.passengers)

    @property
    def goals(self) -> Victory | None:
        return None if self.plays_on else self.victory or self.file.victory

    @property
    def is_over(self) -> bool:
        return self.victory is not None and self.victory.result != "ongoing"
