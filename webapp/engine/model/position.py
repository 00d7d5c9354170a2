"""A position: everything about a game at one moment, as an immutable value."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from operator import attrgetter
from types import GenericAlias
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from webapp.engine.model.conditions import USUAL_CONDITIONS, Condition, ConditionField, Effect, why_unable
from webapp.engine.model.copying import altered, made_of
from webapp.engine.model.dice import Dice
from webapp.engine.model.fields import (
    Answer,
    Count,
    Flag,
    Id,
    Integer,
    Model,
    Name,
    OptionalHex,
    Positive,
    Prose,
    Range,
    RangeField,
    Side,
)
from webapp.engine.model.lesson import Lesson
from webapp.engine.model.terrain import BoardTable, Symbol, TerrainChange, Underlay, write_board
from webapp.engine.model.token_styles import TokenStyle
from webapp.hexes.board import Board
from webapp.hexes.lazy import cached_property
from webapp.words import name_from_id

FORMAT = 1
MOST_UNITS = 2000


@dataclass(frozen=True, kw_only=True)
class Named(Model):
    id: Id
    name: Name = ""

    def __post_init__(self) -> None:
        if not self.name:
            object.__setattr__(self, "name", name_from_id(self.id))


def numbered_name(name: str, number: int | None) -> str:
    return f"{name} {'#' * name[-1:].isdigit()}{number}" if number else name


@dataclass(frozen=True, kw_only=True)
class Unit(Named):
    number: Positive | None = None
    """Tells namesakes apart, and stays the same when one of them falls."""
    kind: Id | None = None
    """The id of its kind. See `kinds.py`."""
    side: Side
    at: OptionalHex = None
    hp: Positive = 5
    max_hp: Positive = 0
    move: Count = 3
    range: RangeField = Range(1, 1)  # noqa: RUF009
    attack: Count = 2
    defence: Count = 0
    flying: Flag = False
    conditions: tuple[ConditionField, ...] = ()

    CONDITIONS: ClassVar[Mapping[str, Condition]] = USUAL_CONDITIONS
    """Those that its game always offers."""
    CONDITION_WORDS: ClassVar[Mapping[str, str]] = {}
    """By name, where its game has another word for one."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.max_hp:
            object.__setattr__(self, "max_hp", self.hp)

    @property
    def label(self) -> str:
        return numbered_name(self.name, self.number) if self.number else self.name

    def off_board(self) -> Self:
        """As it is kept among the fallen."""
        return replace(self, at=None, hp=self.max_hp, conditions=())

    @property
    def is_summoned(self) -> bool:
        """One that was summoned in a battle stays behind when it ends."""
        return False

    def restarted(self, _first: Self | None) -> Self:
        """For the next battle. Takes this unit as the first battle began, unless it joined later."""
        return replace(self, conditions=())

    def word_for(self, condition: str) -> str:
        return self.CONDITION_WORDS.get(condition, condition)

    def why_unable(self, effect: Effect) -> str | None:
        """If a condition has this effect on it, a sentence that says so, with no full stop."""
        return why_unable(self.label, self.conditions, effect, self.word_for) if self.conditions else None

    @property
    def move_now(self) -> int:
        return 0 if self.conditions and self.why_unable("cannot-move") else self.move

    @property
    def can_attack(self) -> bool:
        return not (self.conditions and self.why_unable("cannot-attack"))

    @property
    def is_targetable(self) -> bool:
        return not (self.conditions and self.why_unable("cannot-be-targeted"))


HELD = BeforeValidator(lambda unit: {"side": "enemy", **unit} if isinstance(unit, dict) else unit)
"""Annotates a unit that waits off the board. It needs no `side`, as `set_up` gives it its holder's."""


@dataclass(frozen=True, kw_only=True)
class Turn(Model):
    """How far an enemy turn has come. A ruleset adds what it needs to carry on from any step."""

    done: tuple[Id, ...] = ()
    absent: tuple[Id, ...] = ()
    """When only some enemies were activated, the others."""


T = TypeVar("T")
U = TypeVar("U", bound=Unit)


def _check_roll(roll: object) -> object:
    if type(roll) not in (int, str):
        raise ValueError("should be a whole number or the name of a face")
    return roll


BoardField = Annotated[
    Board,
    PlainValidator(lambda _, info: info.context, json_schema_input_type=BoardTable),
    PlainSerializer(write_board),
]


@dataclass(frozen=True, kw_only=True)
class Position(Model, Generic[U]):
    format: Literal[1]
    ruleset: str
    title: Name = ""
    description: Prose = ""
    notes: Prose = ""
    round: Annotated[Integer, Field(ge=1)] = 1
    seed: Integer = 0
    thrown: Annotated[Integer, Field(ge=0)] = 0
    real_until: Annotated[Integer, Field(ge=0)] | None = None
    """Set in a what-if, and only there. See `Dice`."""
    rolls: tuple[Annotated[Answer, BeforeValidator(_check_roll)], ...] = ()
    board: BoardField
    terrain: Mapping[Symbol, TerrainChange] = field(default_factory=dict)
    photo: Underlay | None = None
    token_styles: Mapping[Id, TokenStyle] = field(default_factory=dict)
    """By the id of a kind."""
    units: tuple[U, ...] = ()
    kinds: tuple[Annotated[U, HELD], ...] = ()
    """Units that are entered once, to be put on the board many times."""
    fallen: tuple[Annotated[U, HELD], ...] = ()
    """Those that have left the board, in order of id, so that the table can put one back."""
    acted: tuple[Id, ...] = ()
    """Enemies that have been activated or skipped on their own in this round."""
    round_begun: Flag = False
    """Whether any of them really took its turn."""
    turn: Turn | None = None
    lesson: Lesson | None = None

    SECRET_KEYS: ClassVar[tuple[str, ...]] = ()
    """What they hold is kept from every browser."""
    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        "by_id": "units",
        "by_hex": "units",
        "players": "player",
        "player_hexes": "player",
        "_targetable_players": "player",
        "enemies": "enemy",
    }
    """What a cached property follows from: the units, one side's, or with "" nothing that a turn changes."""
    _CACHED: ClassVar[Collection[str]] = DERIVED_FROM

    def __init_subclass__(cls) -> None:
        """pydantic would read the lists of a `Position[Ship]` as plain units, so they are declared again."""
        super().__init_subclass__()
        members = (member for base in cls.__mro__ for member in vars(base).items())
        cls._CACHED = [name for name, it in members if isinstance(it, functools.cached_property)]
        for base in vars(cls).get("__orig_bases__", ()):
            (unit,) = get_args(base)
            held = GenericAlias(tuple, (Annotated[unit, HELD], ...))
            cls.__annotations__.update(units=GenericAlias(tuple, (unit, ...)), kinds=held, fallen=held)

    @cached_property
    def by_id(self) -> dict[str, U]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def by_hex(self) -> dict[int, U]:
        return {unit.at: unit for unit in self.units}

    @cached_property
    def players(self) -> list[U]:
        return [unit for unit in self.units if unit.side == "player"]

    @cached_property
    def enemies(self) -> list[U]:
        return [unit for unit in self.units if unit.side == "enemy"]

    def foes_of(self, unit: Unit) -> list[U]:
        return self.players if unit.side == "enemy" else self.enemies

    @cached_property
    def player_hexes(self) -> frozenset[int]:
        return frozenset(unit.at for unit in self.players)

    def foe_hexes(self, unit: Unit) -> frozenset[int]:
        return self.player_hexes if unit.side == "enemy" else frozenset(foe.at for foe in self.enemies)

    @cached_property
    def _targetable_players(self) -> list[U]:
        return [unit for unit in self.players if unit.is_targetable]

    def targets_of(self, unit: Unit) -> list[U]:
        is_enemy = unit.side == "enemy"
        return self._targetable_players if is_enemy else [it for it in self.enemies if it.is_targetable]

    @property
    def photo_ids(self) -> set[str]:
        """Of the board and of miniatures. The photos themselves are kept by the table."""
        of_tokens = {style.photo for style in self.token_styles.values() if style.photo}
        return of_tokens | {self.photo.id} if self.photo else of_tokens

    def with_only_photos(self, ids: Collection[str]) -> Self:
        styles = {
            kind: style if style.photo in ids else replace(style, photo=None)
            for kind, style in self.token_styles.items()
        }
        photo = self.photo if self.photo and self.photo.id in ids else None
        return replace(
            self, photo=photo, token_styles={k: it for k, it in styles.items() if it != TokenStyle()}
        )

    def hex_name(self, place: int) -> str:
        return self.board.grid.names[place]

    def distance(self, start: int, end: int) -> int:
        return self.board.grid.distance(start, end)

    def within(self, centre: int, radius: int, pieces: Sequence[T]) -> list[T]:
        """Those at most this far off. It is far quicker than any search that it spares."""
        distances = self.board.grid.distances(centre, map(attrgetter("at"), pieces))
        return [piece for piece, far in zip(pieces, distances, strict=True) if far <= radius]

    def _changed(self, outdated: tuple[str, ...], **changes: Any) -> Self:
        """Like `replace`, but keeps the cached properties that still hold."""
        kind: type = type(self)
        keys = self.__dict__ | changes
        for name in _caches_lost(kind, outdated):
            if name in keys:
                del keys[name]
        return made_of(type(self), keys)

    def with_unit(self, unit: U) -> Self:
        """With this unit in place of the one that has its id, or else added."""
        old, by_id = self.by_id.get(unit.id), self.by_id.copy()
        by_id[unit.id] = unit
        sides = (unit.side, old.side if old else unit.side)
        fallen = self.fallen if old else tuple(other for other in self.fallen if other.id != unit.id)
        changed = self._changed(("units", *sides), units=tuple(by_id.values()), fallen=fallen)
        vars(changed)["by_id"] = by_id
        is_unshared = len(self.by_hex) == len(self.units) and self.by_hex.get(unit.at, old) is old
        if old and is_unshared:
            vars(changed)["by_hex"] = by_hex = self.by_hex.copy()
            del by_hex[old.at]
            by_hex[unit.at] = unit
        return changed

    def without_unit(self, unit: Unit) -> Self:
        fallen = sorted([*self.fallen, self.by_id[unit.id].off_board()], key=lambda other: other.id)
        return replace(self, units=tuple(it for it in self.units if it.id != unit.id), fallen=tuple(fallen))

    def lifted(self, unit: Unit) -> Self:
        """With the unit off the board, but not fallen."""
        return self._changed(("units", unit.side), units=tuple([it for it in self.units if it.id != unit.id]))

    def with_done(self, actor: str) -> Self:
        """With this unit's or base's part in the turn over."""
        if self.turn is None or actor in self.turn.done:
            return self
        return self.with_progress(done=(*self.turn.done, actor))

    def with_acted(self, actors: Iterable[str]) -> Self:
        return self._changed((), acted=tuple(dict.fromkeys([*self.acted, *actors])))

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """Those with no part in this turn. It begins with them already done."""
        return tuple(dict.fromkeys([*self.acted, *(self.turn.absent if self.turn else ())]))

    def with_turn(self, turn: Turn | None) -> Self:
        return self._changed((), turn=turn)

    def with_round_begun(self) -> Self:
        return self._changed((), round_begun=True)

    def in_next_round(self) -> Self:
        return self._changed((), acted=(), round_begun=False, round=self.round + 1)

    def with_progress(self, **progress: Any) -> Self:
        return self._changed((), turn=altered(self.turn, **progress)) if self.turn else self

    @property
    def dice(self) -> Dice:
        keys = {"seed": self.seed, "thrown": self.thrown, "rolls": self.rolls, "real_until": self.real_until}
        return made_of(Dice, keys)

    def with_dice(self, dice: Dice) -> Self:
        is_same = self.thrown == dice.thrown and self.rolls == dice.rolls and self.seed == dice.seed
        return self if is_same and self.real_until == dice.real_until else self._changed((), **vars(dice))


AnyPosition = Position[Any]
P = TypeVar("P", bound=AnyPosition)


@lru_cache(maxsize=256)
def _caches_lost(kind: type[AnyPosition], outdated: tuple[str, ...]) -> list[str]:
    return [it for it in kind._CACHED if it not in kind.DERIVED_FROM or kind.DERIVED_FROM[it] in outdated]


def number_namesakes(units: Iterable[U]) -> Iterator[U]:
    """The same units, with a number on each that shares its name."""
    units = list(units)
    given = {unit.name for unit in units if not unit.number}
    # One whose number makes it another's namesake gives way: Wolf, number 1, to one that is named Wolf 1.
    kept = [0 if unit.label in given else unit.number for unit in units]
    names = Counter(unit.name for unit in units)
    labels = {*given, *(unit.label for unit in units)}
    numbers = {name: count(1) for name in names}
    for unit, number in zip(units, kept, strict=True):
        if number or (not unit.number and names[unit.name] == 1):
            yield unit
        else:
            free = (n for n in numbers[unit.name] if numbered_name(unit.name, n) not in labels)
            yield replace(unit, number=next(free))
