"""A voyage position: cards and their piles, ships, what is aboard them, and a turn's progress."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from webapp.engine import (
    ConditionField,
    Effect,
    Model,
    Named,
    Position,
    Turn,
    Unit,
    altered,
    conditions,
    numbered_name,
    terrain,
)
from webapp.engine.model.fields import Count, Flag, Hex, Id, Integer, Name, Positive, Prose, matching, sized
from webapp.hexes.board import Board, Terrain
from webapp.hexes.caches import board_cache
from webapp.hexes.headings import compass_word, direction_names, parse_heading
from webapp.hexes.steering import Pose, steering_for
from webapp.mechanics import rules_of

rules = rules_of(__package__)

LAST_ACT = 3
MOST_DICE = 30
PORT = "P"
DECK_MODES = {"separate": "Two decks", "mixed": "One deck"}
NUMERALS = {1: "I", 2: "II", 3: "III"}
TERRAIN: Mapping[str, Terrain] = {
    **terrain.STANDARD_TERRAIN,
    terrain.OPEN: Terrain("sea", "#bcdbe6"),
    "L": Terrain("land", "#cdc592", "hills", enter="none", blocks_sight=True),
    PORT: Terrain("port", "#f0d9a8", "anchor"),
    "S": Terrain("storm", "#939db8", "storm", blocks_sight=True),
}

CardKind = Literal["on-deck", "ship"]
FaceName = Literal["move", "damage", "omen"]
Use = Literal["turn", "sail", "shot", "ability", "hit"]


def _parse_facing(name: object, info: ValidationInfo) -> int:
    assert isinstance(info.context, Board)
    return parse_heading(info.context.grid, str(name))


def _name_facing(heading: int, info: SerializationInfo) -> str:
    assert isinstance(info.context, Board)
    return direction_names(info.context.grid)[heading]


Facing = Annotated[
    int, PlainValidator(_parse_facing, json_schema_input_type=str), PlainSerializer(_name_facing)
]
Act = Annotated[Integer, Field(ge=1, le=LAST_ACT)]
Handful = Annotated[Integer, Field(ge=0, le=MOST_DICE)]
Tally = Annotated[Integer, Field(ge=0)]
Walk = Annotated[str, matching("[0-5]{0,12}", 'should be up to 12 digits from 0 to 5, like "01"')]


@dataclass(frozen=True, kw_only=True)
class DiceAbility(Model):
    faces: Annotated[tuple[FaceName, ...], sized(1)]
    text: Prose = ""
    damage: Count = 0

    @property
    def effect(self) -> str:
        text = self.text.strip()
        parts = [text + "." * text[-1:].isalnum(), f"+{self.damage} damage." if self.damage else ""]
        return " ".join(filter(None, parts)) or "No effect."


@dataclass(frozen=True, kw_only=True)
class EnemyCard(Named):
    """V6, V8. A key is None on the kind of card that does not have it."""

    kind: CardKind
    count: Annotated[Integer, Field(ge=1, le=2000)] = 1
    health: Positive
    dice: Handful
    act: Act | None = None
    spoils: Handful | None = None
    abilities: tuple[DiceAbility, ...] = ()
    engagement: Count | None = None
    pattern: tuple[Walk, ...] | None = None
    destination: Hex | None = None


@dataclass(frozen=True, kw_only=True)
class Boarder(Model):
    """V6: an on-deck enemy. Setting up gives it its card's name and health.

    It is no `Unit`, which would store a dozen keys that mean nothing here and offer it for a hex.
    """

    id: Id
    card: Id
    name: Name = ""
    number: Positive | None = None
    hp: Positive = 0
    conditions: tuple[ConditionField, ...] = ()

    @classmethod
    def of(cls, card: EnemyCard) -> Self:
        return cls(id=card.id, card=card.id, name=card.name, hp=card.health)

    @property
    def label(self) -> str:
        return numbered_name(self.name, self.number)

    def word_for(self, condition: str) -> str:
        return condition

    def why_unable(self, effect: Effect) -> str | None:
        return conditions.why_unable(self.label, self.conditions, effect)


@dataclass(frozen=True, kw_only=True)
class Ship(Unit):
    hp: Positive = 0
    facing: Facing = 0
    card: Id | None = None
    extra: Flag = False
    """Added by hand with every copy of its card in play, so it reads that card but holds none."""
    on_deck: tuple[Boarder, ...] = ()

    def __post_init__(self) -> None:
        """Health is left for setting up, as it may come from a card."""
        Named.__post_init__(self)

    @classmethod
    def of(cls, card: EnemyCard) -> Self:
        hp = card.health
        return cls(id=card.id, card=card.id, name=card.name, number=1, side="enemy", hp=hp, max_hp=hp)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.facing)

    def restarted(self, first: Self | None) -> Self:
        """The piles are the first battle's, so its deck must be too."""
        ship = replace(super().restarted(first), on_deck=())
        return replace(ship, facing=first.facing, on_deck=first.on_deck) if first else ship

    def posed(self, pose: Pose) -> Self:
        return altered(self, at=pose.at, facing=pose.heading)


Enemy = Ship | Boarder


def holds_card(piece: Ship | Boarder) -> bool:
    return isinstance(piece, Boarder) or bool(piece.card and not piece.extra)


@dataclass(frozen=True, kw_only=True)
class Voyage(Model):
    act: Act = 1
    agenda: Tally = 0
    ship_deck: Literal["separate", "mixed"] = "separate"
    shuffle: Flag = True
    spawns: tuple[Hex, ...] = ()
    spoils: tuple[Name, ...] = ()
    """What each Fate number yields, from 0."""
    deck: tuple[Id, ...] = ()
    """Every card that can be drawn. A separate ship deck is the ships among them."""
    discards: tuple[Id, ...] = ()
    spawned: Mapping[Id, Tally] = field(default_factory=dict)
    """For each card, the last count that an id has used."""

    @property
    def has_ship_deck(self) -> bool:
        return self.ship_deck == "separate"


@dataclass(frozen=True, kw_only=True)
class RolledDie(Model):
    face: FaceName
    spent: Use | None = None


@dataclass(frozen=True, kw_only=True)
class Bearing(Model):
    """A pose, as a file writes it."""

    at: Hex
    facing: Facing

    @classmethod
    def of(cls, pose: Pose) -> "Bearing":
        return cls(at=pose.at, facing=pose.heading)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.facing)


@dataclass(frozen=True, kw_only=True)
class Progress(Model):
    """How far one enemy's activation has come."""

    unit: Id
    dice: tuple[RolledDie, ...] = ()
    abilities: tuple[Count, ...] = ()
    """Those that have fired, by their place on the card."""
    fate: Mapping[Id, tuple[Count, ...]] = field(default_factory=dict)
    """What the Fate Die has shown for each ship that ties as its target."""
    looked: Flag = False
    target: Id | None = None
    attacked: Flag = False
    wake: tuple[Bearing, ...] = ()
    """The move under way, so far."""
    goal: Bearing | None = None
    """Where that move is to end."""


@dataclass(frozen=True, kw_only=True)
class VoyageTurn(Turn):
    acting: Progress | None = None


@dataclass(frozen=True, kw_only=True)
class Sea(Position[Ship]):
    turn: VoyageTurn | None = None
    voyage: Voyage = field(default_factory=Voyage)
    cards: tuple[EnemyCard, ...] = ()
    fallen_on_deck: tuple[Boarder, ...] = ()
    """The latest to leave a deck, as many of a card as it has copies, so that the table can put one back."""

    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        **Position.DERIVED_FROM,
        "card_by_id": "",
        "all_enemies": "units",
    }

    def __post_init__(self) -> None:
        """Files and old tables have no kinds. A ship's is its card, unless one of `kinds` has its name."""
        if any(ship.card and not ship.kind for ship in self.units):
            entries = {(kind.card, kind.name): kind.id for kind in self.kinds}
            vars(self)["units"] = tuple(
                replace(it, kind=it.kind or entries.get((it.card, it.name), it.card)) if it.card else it
                for it in self.units
            )

    @cached_property
    def card_by_id(self) -> Mapping[str, EnemyCard]:
        return {card.id: card for card in self.cards}

    @cached_property
    def all_enemies(self) -> Mapping[str, Enemy]:
        """V9: every enemy by id, with those on deck first."""
        boarders = (boarder for ship in self.players for boarder in ship.on_deck)
        return {**{boarder.id: boarder for boarder in boarders}, **{ship.id: ship for ship in self.enemies}}

    def enemy(self, enemy_id: str) -> Enemy | None:
        """A ship is found without listing them all again after each move."""
        ship = self.by_id.get(enemy_id)
        return ship if ship and ship.side == "enemy" else self.all_enemies.get(enemy_id)

    def card_of(self, enemy: Enemy) -> EnemyCard:
        return self.card_by_id[enemy.card or ""]

    def full_health(self, enemy: Enemy) -> int:
        return enemy.max_hp if isinstance(enemy, Ship) else self.card_of(enemy).health

    def host_of(self, boarder: Boarder) -> Ship:
        return next(ship for ship in self.players for it in ship.on_deck if it.id == boarder.id)

    def replacing(self, boarder: Boarder, *by: Boarder) -> Self:
        host = self.host_of(boarder)
        place = [it.id for it in host.on_deck].index(boarder.id)
        return self.with_unit(replace(host, on_deck=(*host.on_deck[:place], *by, *host.on_deck[place + 1 :])))

    def with_unit(self, unit: Ship | Boarder) -> Self:
        """It takes an enemy that is on a deck too, so the engine's corrections can change one."""
        return self.replacing(unit, unit) if isinstance(unit, Boarder) else super().with_unit(unit)

    def is_in_port(self, ship: Ship) -> bool:
        return self.board.symbols[ship.at] == PORT

    def progress_of(self, enemy: Enemy) -> Progress | None:
        """None unless it is acting, or was the last to act."""
        acting = self.turn.acting if self.turn else None
        return acting if acting and acting.unit == enemy.id else None

    def is_acting(self, enemy: Enemy) -> bool:
        return bool(self.turn and self.progress_of(enemy) and enemy.id not in self.turn.done)

    @property
    def progress(self) -> Progress:
        assert self.turn
        assert self.turn.acting
        return self.turn.acting

    def with_acting(self, **progress: Any) -> Self:
        return self.with_progress(acting=altered(self.progress, **progress))

    def free_to_act(self) -> list[str]:
        """V9, where it leaves the players a choice of all the ships. See the engine's `Zoned`."""
        if not (turn := self.turn) or (turn.acting and turn.acting.unit not in turn.done):
            return []
        done = set(turn.done)
        ships = {it.at: it for it in self.units if it.id not in done and it.side == "enemy"}
        aboard = [it for ship in self.units if ship.on_deck for it in ship.on_deck if it.id not in done]
        is_skipping = any(it.why_unable("skips-turn") for it in ships.values() if it.conditions)
        return [] if aboard or is_skipping else [ships[at].id for at in sorted(ships)]

    def zone_of(self, enemy: str) -> frozenset[int]:
        """`run --all` reuses a turn by this, so it must cover all that a ship's routine reads of others."""
        # It is asked once of each of many positions, so their cached lists would only cost time.
        (ship,) = [it for it in self.units if it.id == enemy]
        card, players = self.card_of(ship), tuple([it.at for it in self.units if it.side == "player"])
        arms = card.engagement or 0, card.pattern or ()
        return _zone(self.board, ship.flying, ship.pose, card.dice, *arms, players)

    def with_voyage(self, **changes: Any) -> Self:
        return replace(self, voyage=replace(self.voyage, **changes))

    def facing_word(self, heading: int) -> str:
        return compass_word(self.board.grid, heading)

    def pose_words(self, pose: Pose) -> str:
        return f"{self.hex_name(pose.at)} facing {self.facing_word(pose.heading)}"


@board_cache(small=128, large=128)
def _zone(
    board: Board,
    flying: bool,
    start: Pose,
    dice: int,
    engagement: int,
    pattern: tuple[str, ...],
    players: tuple[int, ...],
) -> frozenset[int]:
    """Where its dice could take it, and around each ship that it spots, as far as a shot could come from."""
    grid, span = board.grid, max(map(len, pattern), default=0)
    sailed = frozenset(pose.at for pose in steering_for(board, flying).reach(start, dice))
    spotted = [at for at in players if grid.distance(start.at, at) <= engagement]
    return sailed.union(spotted, *(grid.within(at, span) for at in spotted))
