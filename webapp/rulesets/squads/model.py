"""A squads position: fighters, their squads, bases, and a turn's progress."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, ClassVar, Self

from webapp.engine import HELD, Model, Named, Position, Unit
from webapp.engine.model.fields import Count, Flag, Hex, Id, Integer, OptionalHex, Prose
from webapp.mechanics import PriorityTurn, rules_of
from webapp.mechanics.bases import Owner
from webapp.rulesets.squads.traits import NO_TRAIT, Trait, built_in_traits

rules = rules_of(__package__)


@dataclass(frozen=True, kw_only=True)
class Fighter(Unit):
    squad: Id | None = None
    awake: Flag = False
    woke: Prose | None = None
    """What woke it, in words that follow "Awake since"."""
    captures: Flag = False
    post: OptionalHex = None
    waypoint: Count = 0
    """Which of its squad's waypoints is next, from 0."""


@dataclass(frozen=True, kw_only=True)
class Team(Named):
    """What squads and bases have in common."""

    trait: Id | None = None
    sight: Count = 3
    order: Integer | None = None
    waypoints: tuple[Hex, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Squad(Team):
    trait: Id = field()


@dataclass(frozen=True, kw_only=True)
class Base(Team):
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
    def holds_enemies(self) -> bool:
        return self.side == "enemy" and bool(self.reserves) and not self.captured

    @property
    def can_deploy(self) -> bool:
        return self.holds_enemies and bool(self.trait)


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
class SquadTurn(PriorityTurn):
    begun: tuple[Id, ...] = ()
    """The squads whose turn has begun. The last is acting."""
    queue: tuple[Id, ...] = ()
    """The acting squad's members, in order."""
    blow: Blow | None = None
    """An attack whose target may yet strike back."""
    captures: tuple[Capture, ...] = ()
    passed: Mapping[Id, Count] = field(default_factory=dict)
    """The waypoint that a unit's move reached. With `captures`, what overruling that move takes back."""


@dataclass(frozen=True, kw_only=True)
class Battle(Position[Fighter]):
    turn: SquadTurn | None = None
    squads: tuple[Squad, ...] = ()
    bases: tuple[Base, ...] = ()
    traits: Mapping[Id, Trait] = field(default_factory=dict)
    options: Options = Options()

    DERIVED_FROM: ClassVar[Mapping[str, str]] = {**Position.DERIVED_FROM, "teams": ""}

    @cached_property
    def teams(self) -> Mapping[str, Team]:
        """S11, S16: squads and bases in acting order."""
        listed = [*self.squads, *self.bases]
        return {team.id: team for team in sorted(listed, key=lambda b: (b.order is None, b.order or 0))}

    def team_of(self, member: Member) -> Team:
        return member if isinstance(member, Base) else self.teams[member.squad or ""]

    def trait_of(self, one: Team | Fighter) -> Trait:
        key = (one if isinstance(one, Team) else self.team_of(one)).trait or ""
        return self.traits.get(key) or built_in_traits().get(key, NO_TRAIT)

    def has_just_deployed(self, unit: Fighter) -> bool:
        """A base's turn is under way, and this unit of its squad was not there when that began."""
        turn = self.turn
        if not (turn and turn.begun[-1:] == (unit.squad,) and unit.squad in turn.queue):
            return False
        return unit.id in turn.done and unit.id not in (*turn.queue, *self.sitting_out)

    @cached_property
    def _by_squad(self) -> Mapping[str | None, list[Fighter]]:
        found = defaultdict(list)
        for unit in self.enemies:
            found[unit.squad].append(unit)
        return found

    def fighters_in(self, team: Team) -> Sequence[Fighter]:
        return self._by_squad.get(team.id, ())

    def member(self, member_id: str) -> Member | None:
        return self.by_id.get(member_id) or next((base for base in self.bases if base.id == member_id), None)

    def base_at(self, place: int) -> Base | None:
        return next((base for base in self.bases if base.at == place), None)

    def with_member(self, member: Member) -> Self:
        if isinstance(member, Fighter):
            return self.with_unit(member)
        return replace(self, bases=tuple(member if base.id == member.id else base for base in self.bases))
