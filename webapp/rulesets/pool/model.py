"""A pool position: units, chips, tiles, the encounter, and how far a deployment or a turn has come."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator

from webapp.engine import HELD, Flow, IdMaker, Model, Named, Position, Reading, Turn, Unit
from webapp.engine.model.fields import Count, Flag, Hex, Id, Name, OptionalHex, Positive, sized
from webapp.mechanics import rules_of
from webapp.rulesets.pool.fields import DiceCount, Level, PartySize, Points, Targets, Words
from webapp.words import listing

rules = rules_of(__package__)


@dataclass(frozen=True, kw_only=True)
class Fighter(Unit):
    id: Id = ""
    move: Count = 2
    level: Level = 1
    type: Name = ""
    dice: DiceCount = 1
    targets: Targets = 1
    priority: Literal["weakest", "strongest"] = "weakest"
    objective: Flag = False
    chip: Positive | None = None
    """The entry of `chips` that it was drawn from, from 1."""


def _objective_by_default(unit: object) -> object:
    return {"objective": True, **unit} if isinstance(unit, dict) else unit


@dataclass(frozen=True, kw_only=True)
class Chip(Model):
    """`count` identical chips. Those not on the board, set aside or defeated are in their bag."""

    count: Count = 1
    faces: Annotated[tuple[Annotated[Fighter, HELD], ...], sized(2, 2)]
    aside: Count = 0
    defeated: Count = 0

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(sorted(face.level for face in self.faces))

    @property
    def label(self) -> str:
        return "/".join(self.face(level).name for level in self.levels)

    def face(self, level: int) -> Fighter:
        return next(face for face in self.faces if face.level == level)


@dataclass(frozen=True, kw_only=True)
class Requirement(Model):
    type: Words = ()
    name: Words = ()

    def __bool__(self) -> bool:
        return bool(self.type or self.name)

    def __str__(self) -> str:
        asked = (("type", self.type), ("name", self.name))
        quoted = ((key, [f"“{word}”" for word in words]) for key, words in asked if words)
        return " and ".join(f"the {key} {listing(words, 'or')}" for key, words in quoted)

    def is_met_by(self, face: Fighter) -> bool:
        pairs = ((face.type, self.type), (face.name, self.name))
        return all(not words or own.casefold() in map(str.casefold, words) for own, words in pairs)


@dataclass(frozen=True, kw_only=True)
class Special(Model):
    mark: Id = "star"
    hexes: tuple[Hex, ...]
    ep: Count | None = None
    require: Requirement | None = None

    @property
    def is_star(self) -> bool:
        return self.mark.casefold() in ("star", "*", "★")


@dataclass(frozen=True, kw_only=True)
class Tile(Named):
    hexes: tuple[Hex, ...]
    entry: OptionalHex = None
    enemy_hexes: tuple[Hex, ...] | None = None
    scale: Mapping[PartySize, tuple[Positive, ...]] | None = None
    require: Requirement | None = None
    revealed: Flag = True
    filled: Flag = False


@dataclass(frozen=True, kw_only=True)
class Pool(Model):
    mode: Literal["clash", "delve", "dungeon"] = "clash"
    xp: Count = 0
    adventurers: Positive = 0
    numbered: tuple[Hex, ...] = ()
    require: Requirement = Requirement()
    shuffle: Flag = True
    fill_shortfall: Flag = False
    objectives: tuple[Annotated[Fighter, HELD, BeforeValidator(_objective_by_default)], ...] = ()
    special: tuple[Special, ...] = ()

    @property
    def total(self) -> int:
        """E1."""
        return self.xp * self.adventurers


@dataclass(frozen=True, kw_only=True)
class Purse(Model):
    total: Points
    left: Points
    tile: Id | None = None
    """The tile that it was worked out for."""


@dataclass(frozen=True, kw_only=True)
class Deployment(Model):
    tiles: tuple[Id, ...] = ()
    """In a delve, those to fill."""
    stage: Count = 0
    """Which group of hexes is being filled, from 0."""
    is_funded: Flag = False
    """Whether that group has its EP yet."""
    used: Count = 0
    """How many of its listed hexes, or of a tile's caps, are behind it."""
    held: Purse | None = None
    """What earlier groups left of the party's EP."""
    drawn: Positive | None = None
    """The entry of `chips`, from 1, that has been drawn and waits for the players to pick its hex."""


@dataclass(frozen=True, kw_only=True)
class PoolTurn(Turn):
    acting: Id | None = None
    has_moved: Flag = False
    targets: tuple[Id, ...] = ()
    rolled: tuple[Count, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Battle(Position[Fighter]):
    turn: PoolTurn | None = None
    pool: Pool = Pool()
    chips: tuple[Chip, ...] = ()
    tiles: tuple[Tile, ...] = ()
    placed: tuple[Id, ...] = ()
    """The objectives that this battle has deployed."""
    purse: Purse | None = None
    """The EP that is being spent, or that was since the last enemy turn."""
    deployment: Deployment | None = None

    DERIVED_FROM: ClassVar[Mapping[str, str]] = {**Position.DERIVED_FROM, "hidden": "", "in_play": "units"}

    def __post_init__(self) -> None:
        """Files and old tables have no kinds, and names cannot tell a level 1 Wolf from a level 5 one."""
        sources = [*(face for chip in self.chips for face in chip.faces), *self.pool.objectives]
        is_linked = all(it.kind for it in sources) and all(it.kind or not it.chip for it in self.units)
        if not is_linked and all(it.id for it in sources):
            self._link_kinds(sources)

    def _link_kinds(self, sources: list[Fighter]) -> None:
        """Faces that are alike in every way are of one kind."""
        linked = [it for it in (*sources, *self.units, *self.fallen) if it.kind]
        ids = IdMaker([*(it.kind or "" for it in linked), *(kind.id for kind in self.kinds)])
        kinds = {replace(it, kind=None): it.kind for it in sources if it.kind}

        def with_kind(it: Fighter) -> Fighter:
            return it if it.kind else replace(it, kind=kinds.get(it) or kinds.setdefault(it, ids.make(it.id)))

        chips = tuple(replace(chip, faces=tuple(map(with_kind, chip.faces))) for chip in self.chips)
        pool = replace(self.pool, objectives=tuple(map(with_kind, self.pool.objectives)))
        named = {it.id: it.kind for it in pool.objectives}
        drawn = {(n, face.level): face.kind for n, chip in enumerate(chips, 1) for face in chip.faces}
        units = tuple(
            it if it.kind else replace(it, kind=drawn.get((it.chip or 0, it.level)) or named.get(it.id))
            for it in self.units
        )
        vars(self).update(chips=chips, pool=pool, units=units)

    @cached_property
    def hidden(self) -> frozenset[int]:
        return frozenset(place for tile in self.tiles if not tile.revealed for place in tile.hexes)

    @cached_property
    def in_play(self) -> list[Fighter]:
        return [unit for unit in self.units if unit.at not in self.hidden]

    @cached_property
    def players(self) -> list[Fighter]:
        return sorted((unit for unit in self.in_play if unit.side == "player"), key=lambda unit: unit.at)

    @cached_property
    def enemies(self) -> list[Fighter]:
        return sorted((unit for unit in self.in_play if unit.side == "enemy"), key=lambda unit: unit.at)

    @property
    def acting(self) -> Fighter | None:
        """The enemy that has been called up, until it is done."""
        if (turn := self.turn) and turn.acting and turn.acting not in turn.done:
            for unit in self.units:
                if unit.id == turn.acting and unit.side == "enemy" and unit.at not in self.hidden:
                    return unit
        return None

    @cached_property
    def tiles_by_id(self) -> Mapping[str, Tile]:
        return {tile.id: tile for tile in self.tiles}

    def awaits_enemies(self, tile: Tile) -> bool:
        return self.pool.mode == "delve" and tile.scale is not None and not tile.filled

    def with_tile(self, tile: Tile) -> Self:
        return replace(self, tiles=tuple({**self.tiles_by_id, tile.id: tile}.values()))

    def with_chip(self, index: int, **counts: Any) -> Self:
        chips = list(self.chips)
        chips[index] = replace(chips[index], **counts)
        return replace(self, chips=tuple(chips))

    def with_done(self, actor: str) -> Self:
        """Sorted, so that `--all` sees two orders of acting meet again."""
        if (turn := self.turn) is None:
            return self
        kept = PoolTurn(absent=turn.absent) if actor == turn.acting else turn
        return self._changed((), turn=replace(kept, done=tuple(sorted({*turn.done, actor}))))


class Tactic(NamedTuple):
    """What an enemy does by the row that fits."""

    play: Callable[[Reading[Any]], Flow[Battle]]
    hexes: Callable[[], object]
    """Those that it would attack or head for, before the players settle any tie."""
    steps: int = 0
    """The longest walk that bears on them, or on what is told of them."""
