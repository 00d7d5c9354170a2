"""A focus position: characters, monsters with their cards, and how far the acting monster has come."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, PlainValidator

from webapp.engine import Model, Position, Rule, Turn, Unit, kinds, terrain
from webapp.engine.model.fields import LARGEST_NUMBER, Count, Flag, Hex, Id, Integer, Name, Range, matching
from webapp.hexes.board import NO_HEX, Board, Terrain
from webapp.mechanics import rules_of

rules = rules_of(__package__)


class Edition(NamedTuple):
    name: str
    changes: tuple[Rule, ...] = ()
    """Its rules that the first edition does not have."""


_LATER = rules.POINT_SIGHT, rules.LIGHT_LANDING
_FROSTHAVEN = rules.ATTACK_OR_APPROACH, rules.FREE_TELEPORT, rules.PASSING_HIDDEN, rules.SECOND_CARD
EDITIONS = {
    "first": Edition("Gloomhaven (first edition)"),
    "frosthaven": Edition("Frosthaven", (*_LATER, *_FROSTHAVEN)),
    "jaws": Edition("Jaws of the Lion", (*_LATER, rules.JAWS_FOCUS, rules.JAWS_RANKS)),
}

TRAP, HAZARD, ICE = "t", "z", "i"
HARMFUL = (TRAP, HAZARD)
WALLS = ("#", NO_HEX)
TERRAIN: Mapping[str, Terrain] = {
    **terrain.STANDARD_TERRAIN,
    "r": replace(terrain.STANDARD_TERRAIN["r"], name="difficult ground"),
    "#": replace(terrain.STANDARD_TERRAIN["#"], name="wall"),
    NO_HEX: replace(terrain.STANDARD_TERRAIN[NO_HEX], blocks_sight=True),
    TRAP: Terrain("trap", "#e3b0a6", "spikes"),
    HAZARD: Terrain("hazard", "#f0bd78", "flame"),
    ICE: Terrain("ice", "#d3ebf3", "frost"),
}

ALL: Literal["all"] = "all"
LONGEST_WALK = 8
LARGEST_AREA = 61
SIGNED = r"[+-][0-9]{1,4}"
LEAST = {"initiative": 0, "move": 0, "attack": 0, "range": 1, "targets": 0}
ADJUSTED = ("move", "attack", "range")


def _parse_targets(given: object) -> object:
    if given != ALL and not (type(given) is int and 0 <= given <= LARGEST_NUMBER):
        raise ValueError(f'should be a whole number from 0 to {LARGEST_NUMBER}, or "all"')
    return given


def _parse_change(given: object) -> object:
    is_signed = isinstance(given, str) and re.fullmatch(SIGNED, given)
    if not (is_signed or (type(given) is int and 0 <= given <= LARGEST_NUMBER)):
        raise ValueError(f'should be a whole number from 0 to {LARGEST_NUMBER}, or a signed one like "+1"')
    return given


Change = Annotated[int | str, PlainValidator(_parse_change, json_schema_input_type=int | str)]
"""A signed string adjusts a base stat, and a number replaces it."""
Targets = Annotated[int | Literal["all"], PlainValidator(_parse_targets, json_schema_input_type=int | str)]
Walk = Annotated[
    str,
    matching(f"[0-5]{{0,{LONGEST_WALK}}}", f'should be up to {LONGEST_WALK} digits from 0 to 5, like "12"'),
]
Area = Annotated[tuple[Walk, ...], Field(max_length=LARGEST_AREA)]


@dataclass(frozen=True, kw_only=True)
class Figure(Unit):
    """A position holds it with its base stats. `Dungeon.as_played` gives it this round's."""

    initiative: Count = 0
    elite: Flag = False
    targets: Targets = 1
    ranged: Flag | None = None
    area: Area = ()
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


def number_on(figure: Figure, key: str) -> int:
    return figure.range.most if key == "range" else int(getattr(figure, key))


@dataclass(frozen=True, kw_only=True)
class RoundCard(Model):
    """R6. Whatever it leaves out is as the base stats have it."""

    initiative: Count | None = None
    move: Change | None = None
    attack: Change | None = None
    range: Change | None = None
    targets: Targets | None = None
    ranged: Flag | None = None
    area: Area | None = None
    flying: Flag | None = None
    jumping: Flag | None = None
    teleporting: Flag | None = None
    muddled: Flag | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}

    def total(self, figure: Figure, key: str) -> int:
        """Of a stat that it adjusts or replaces, however low."""
        change = getattr(self, key)
        return int(change) + (number_on(figure, key) if isinstance(change, str) else 0)

    def applied_to(self, figure: Figure) -> Figure:
        changes = self.given
        for key in changes.keys() & ADJUSTED:
            number = min(LARGEST_NUMBER, max(LEAST[key], self.total(figure, key)))
            changes[key] = Range(min(figure.range.least, number), number) if key == "range" else number
        return replace(figure, **changes)


NO_CARD = RoundCard()


@dataclass(frozen=True, kw_only=True)
class RoundCards(Model):
    round: Integer
    monsters: Mapping[Id, RoundCard] = field(default_factory=dict)
    """By the id of the kind."""
    characters: Mapping[Id, RoundCard] = field(default_factory=dict)
    """By the character's own id."""


@dataclass(frozen=True, kw_only=True)
class Intent(Model):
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
    plan: Intent | None = None
    kind: Name | None = None
    """The type whose go it is, or "" before the first."""


@dataclass(frozen=True, kw_only=True)
class Options(Model):
    edition: Literal["first", "frosthaven", "jaws"] = "first"


@dataclass(frozen=True, kw_only=True)
class Dungeon(Position[Figure]):
    options: Options = Options()
    turn: MonsterTurn | None = None
    cards: RoundCards | None = None

    def __post_init__(self) -> None:
        # However a round comes to end, its cards end with it.
        if self.cards and self.cards.round != self.round:
            object.__setattr__(self, "cards", None)

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.options.edition]

    def in_edition(self, key: Any) -> "Dungeon":
        return replace(self, options=replace(self.options, edition=key))

    def card_of(self, figure: Figure) -> RoundCard:
        if self.cards is None:
            return NO_CARD
        if figure.side == "enemy":
            return self.cards.monsters.get(kinds.kind_id(figure), NO_CARD)
        return self.cards.characters.get(figure.id, NO_CARD)

    def with_card(self, figure: Figure, card: RoundCard) -> "Dungeon":
        def dealt(held: Mapping[str, RoundCard], key: str) -> dict[str, RoundCard]:
            return {whose: one for whose, one in sorted({**held, key: card}.items()) if one.given}

        cards = self.cards or RoundCards(round=self.round)
        if figure.side == "enemy":
            cards = replace(cards, monsters=dealt(cards.monsters, kinds.kind_id(figure)))
        else:
            cards = replace(cards, characters=dealt(cards.characters, figure.id))
        return replace(self, cards=cards if cards.monsters or cards.characters else None)

    def as_played(self, figure: Figure) -> Figure:
        """With this round's card applied. It is for deciding and showing, and is never stored."""
        card = self.card_of(figure)
        return figure if card is NO_CARD else card.applied_to(figure)

    def intent_of(self, monster: Figure) -> Intent:
        plan = self.turn.plan if self.turn else None
        return plan if plan and plan.unit == monster.id else Intent(unit=monster.id)

    def with_intent(self, monster: Figure, **settled: Any) -> "Dungeon":
        return self.with_progress(plan=replace(self.intent_of(monster), **settled))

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
