"""A focus position: characters, monsters with their cards, and how far the acting monster has come."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from webapp.engine.fields import LARGEST_NUMBER, Count, Flag, Hex, Id, Model, matching
from webapp.engine.position import HELD, Position, Turn, Unit
from webapp.engine.terrain import STANDARD_TERRAIN
from webapp.hexes.board import NO_HEX, Board, Terrain

TRAP, HAZARD, ICE = "t", "z", "i"
HARMFUL = (TRAP, HAZARD)
WALLS = ("#", NO_HEX)
TERRAIN: Mapping[str, Terrain] = {
    **STANDARD_TERRAIN,
    "r": replace(STANDARD_TERRAIN["r"], name="difficult ground"),
    "#": replace(STANDARD_TERRAIN["#"], name="wall"),
    NO_HEX: replace(STANDARD_TERRAIN[NO_HEX], blocks_sight=True),
    TRAP: Terrain("trap", "#e3b0a6", "spikes"),
    HAZARD: Terrain("hazard", "#f0bd78", "flame"),
    ICE: Terrain("ice", "#d3ebf3", "frost"),
}

ALL: Literal["all"] = "all"
LONGEST_WALK = 8
LARGEST_AREA = 61


def _parse_targets(given: object) -> object:
    if given != ALL and not (type(given) is int and 0 <= given <= LARGEST_NUMBER):
        raise ValueError(f'should be a whole number from 0 to {LARGEST_NUMBER}, or "all"')
    return given


Targets = Annotated[int | Literal["all"], PlainValidator(_parse_targets, json_schema_input_type=int | str)]
Walk = Annotated[
    str,
    matching(f"[0-5]{{0,{LONGEST_WALK}}}", f'should be up to {LONGEST_WALK} digits from 0 to 5, like "12"'),
]


@dataclass(frozen=True, kw_only=True)
class Figure(Unit):
    initiative: Count = 0
    elite: Flag = False
    targets: Targets = 1
    ranged: Flag | None = None
    area: Annotated[tuple[Walk, ...], Field(max_length=LARGEST_AREA)] = ()
    jumping: Flag = False
    teleporting: Flag = False
    muddled: Flag = False

    @property
    def is_ranged(self) -> bool:
        return self.range.most > 1 if self.ranged is None else self.ranged

    @property
    def has_attack(self) -> bool:
        return self.targets != 0 and self.can_attack

    @property
    def is_disarmed(self) -> bool:
        return self.targets != 0 and not self.can_attack


@dataclass(frozen=True, kw_only=True)
class Plan(Model):
    """What the acting monster has settled so far. An edit may spoil any of it, so each stage checks it."""

    unit: Id
    stage: Literal["begun", "focused", "grouped", "aimed", "moved"] = "begun"
    focus: Id | None = None
    to: Hex | None = None
    targets: tuple[Id, ...] = ()
    start: Hex | None = None
    """Where it stood, once it has moved."""
    harms: tuple[Hex, ...] = ()
    """The harmful hexes on its way that have yet to strike."""
    damages: tuple[Count, ...] = ()
    """What each of them deals, as far as the table has said."""
    sprung: tuple[Hex, ...] = ()
    move_spent: Flag = False
    """It is thinking again after an edit that followed its move."""


@dataclass(frozen=True, kw_only=True)
class MonsterTurn(Turn):
    plan: Plan | None = None


@dataclass(frozen=True, kw_only=True)
class Dungeon(Position[Figure]):
    units: tuple[Figure, ...] = ()
    kinds: tuple[Annotated[Figure, HELD], ...] = ()
    turn: MonsterTurn | None = None

    def plan_of(self, monster: Figure) -> Plan:
        plan = self.turn.plan if self.turn else None
        return plan if plan and plan.unit == monster.id else Plan(unit=monster.id)

    def with_plan(self, monster: Figure, **settled: Any) -> "Dungeon":
        return self.with_progress(plan=replace(self.plan_of(monster), **settled))

    def with_done(self, actor: str) -> "Dungeon":
        """Only where it started is kept, so that two ways to the same end leave the same position."""
        dungeon, plan = super().with_done(actor), self.turn and self.turn.plan
        if not plan or plan.unit != actor:
            return dungeon
        return dungeon.with_progress(plan=replace(plan, focus=None, to=None, targets=()))


def repainted(board: Board, places: Iterable[int], symbol: str) -> Board:
    rows = list(board.rows)
    for place in places:
        column, row = divmod(place, len(rows))
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
    return board if tuple(rows) == board.rows else replace(board, rows=tuple(rows))
