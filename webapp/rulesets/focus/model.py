"""A focus position: characters, monsters with their cards, and how far the acting monster has come."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from webapp.engine import HELD, Model, Named, Position, Rule, Turn, Unit, altered, kinds, terrain
from webapp.engine.model.fields import (
    LARGEST_NUMBER,
    Count,
    Flag,
    Hex,
    Id,
    Integer,
    Name,
    Positive,
    Range,
    sized,
)
from webapp.hexes.board import NO_HEX, Board, Terrain
from webapp.hexes.lazy import cached_property
from webapp.mechanics import rules_of
from webapp.rulesets.focus.fields import (
    CONDITIONS,
    Affliction,
    Area,
    Change,
    Element,
    ElementChoice,
    FigureCondition,
    Level,
    Targets,
)
from webapp.rulesets.focus.monsters import Action, Card, Deck, MonsterType, Stats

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
_SHUT = " "
"""No map can use this symbol."""
WALLS = ("#", NO_HEX, _SHUT)
TERRAIN: Mapping[str, Terrain] = {
    **terrain.STANDARD_TERRAIN,
    "r": replace(terrain.STANDARD_TERRAIN["r"], name="difficult ground"),
    "#": replace(terrain.STANDARD_TERRAIN["#"], name="wall"),
    NO_HEX: replace(terrain.STANDARD_TERRAIN[NO_HEX], blocks_sight=True),
    TRAP: Terrain("trap", "#e3b0a6", "spikes"),
    HAZARD: Terrain("hazard", "#f0bd78", "flame"),
    ICE: Terrain("ice", "#d3ebf3", "frost"),
}

LEAST = {"initiative": 0, "move": 0, "attack": 0, "range": 1, "targets": 0}
ADJUSTED = ("move", "attack", "range")


@dataclass(frozen=True, kw_only=True)
class Figure(Unit):
    """A position holds it with its base stats. `Dungeon.as_played` gives it those set by hand this round."""

    CONDITIONS = CONDITIONS
    CONDITION_WORDS: ClassVar[Mapping[str, str]] = {"rooted": "immobilized", "hidden": "invisible"}

    hp: Positive = 0
    conditions: tuple[FigureCondition, ...] = ()
    monster: Id | None = None
    """Its type, which gives it its stats."""
    type_hp: Count = 0
    """The health that its type last gave it, so that a change there can be told from one of its own."""
    ranks: Annotated[tuple[Literal["none", "normal", "elite"], ...], sized(0, 3)] = ()
    """R2: what it is for two, three and four characters."""
    owner: Id | None = None
    """The character whose summon it is."""
    initiative: Count = 0
    elite: Flag = False
    targets: Targets = 1
    ranged: Flag | None = None
    area: Area = ()
    jumping: Flag = False
    teleporting: Flag = False
    muddled: Flag = False
    retaliate: Count = 0
    retaliate_range: Positive = 1

    def __post_init__(self) -> None:
        if self.monster:  # Its health stays blank until its type fills it in.
            return Named.__post_init__(self)
        object.__setattr__(self, "hp", self.hp or Unit.hp)
        return super().__post_init__()

    def __hash__(self) -> int:
        return hash(self.id)

    def has(self, condition: str) -> bool:
        return any(it.name == condition for it in self.conditions) if self.conditions else False

    @property
    def is_summoned(self) -> bool:
        return self.owner is not None

    @property
    def is_character(self) -> bool:
        return self.side == "player" and not self.owner

    @property
    def is_ranged(self) -> bool:
        return self.range.most > 1 if self.ranged is None else self.ranged

    @property
    def has_attack(self) -> bool:
        return self.targets != 0 and self.can_attack

    @property
    def is_disarmed(self) -> bool:
        return self.targets != 0 and not self.can_attack


@lru_cache(maxsize=8)
def placed(figure: Figure, at: int) -> Figure:
    """Tied attacks share their move, and the very same figure is quick to compare and to write."""
    return altered(figure, at=at)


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
    line: Count = 0
    """How many lines of its card are behind it."""
    kept_focus: Id | None = None
    """R7: the focus that it had on an earlier line."""
    gave_up_focus: Flag = False
    has_acted: Flag = False
    """Whether any line has come to something."""

    def afresh(self, **settled: Any) -> "Intent":
        """With nothing settled about the present line."""
        kept = {"line": self.line, "kept_focus": self.kept_focus, "has_acted": self.has_acted}
        return altered(_unsettled(self.unit), **kept | settled)


@lru_cache(maxsize=16)
def _unsettled(unit: str) -> Intent:
    return Intent(unit=unit)


_NO_ACTION = Action()


@dataclass(frozen=True, kw_only=True)
class Effect(Model):
    """Something that a line of a card has yet to do to one figure."""

    kind: Literal["attack", "give", "shove", "harm", "retaliate", "text"]
    source: Id
    target: Id
    action: Action = field(default_factory=lambda: _NO_ACTION)
    """With its numbers worked out."""
    at: Hex | None = None
    """The harmful hex."""


@dataclass(frozen=True, kw_only=True)
class MonsterTurn(Turn):
    plan: Intent | None = None
    kind: Name | None = None
    """The type whose go it is, or "" before the first."""
    effects: tuple[Effect, ...] = ()
    """They come before anything else."""
    stops: Flag = False
    """Whether it ends when a character's turn comes."""


@dataclass(frozen=True, kw_only=True)
class Drawn(Model):
    """A type's ability card for the round."""

    card: Id
    consumed: tuple[Count, ...] = ()
    """The lines that an element has been consumed for."""
    infusing: tuple[ElementChoice, ...] = ()
    """What becomes strong when its last member's turn ends."""
    has_infused: Flag = False


@dataclass(frozen=True, kw_only=True)
class Bonus(Model):
    """What a figure has gained until the round ends."""

    lines: tuple[Count, ...] = ()
    """Of its type's `consumed`, those that it was there for."""
    shield: Count = 0
    retaliate: tuple[tuple[Count, Positive], ...] = ()
    """Each with its range."""


_NO_BONUS = Bonus()


@dataclass(frozen=True, kw_only=True)
class ThisRound(Model):
    drawn: Mapping[Id, Drawn] = field(default_factory=dict)
    """By type."""
    bonuses: Mapping[Id, Bonus] = field(default_factory=dict)
    """By figure."""
    precedence: tuple[Id, ...] = ()
    """Characters who tied on initiative, in the order of their second cards."""
    acting: Mapping[Id, tuple[Id, ...]] = field(default_factory=dict)
    """By each figure whose turn has begun, the conditions that end with that turn."""


Modifier = Literal["+0", "+1", "-1", "+2", "-2", "miss", "double"]
MOST_CURSES = 10


@dataclass(frozen=True, kw_only=True)
class Modifiers(Model):
    """The monsters' modifier deck, as it differs from a fresh one."""

    discards: tuple[Modifier, ...] = ()
    curses: Annotated[Count, Field(le=MOST_CURSES)] = 0
    blessings: Annotated[Count, Field(le=MOST_CURSES)] = 0


@dataclass(frozen=True, kw_only=True)
class Room(Named):
    hexes: tuple[Hex, ...]
    closed: Flag = False


@dataclass(frozen=True, kw_only=True)
class Trap(Model):
    """R18: traps with an effect of their own."""

    hexes: tuple[Hex, ...]
    damage: Count | None = None
    """Left out, it goes by the level."""
    conditions: tuple[Affliction, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Options(Model):
    edition: Literal["first", "frosthaven", "jaws"] = "first"
    level: Level = 0


@dataclass(frozen=True, kw_only=True)
class Dungeon(Position[Figure]):
    options: Options = Options()
    monsters: tuple[MonsterType, ...] = ()
    decks: tuple[Deck, ...] = ()
    rooms: tuple[Room, ...] = ()
    doors: tuple[Hex, ...] = ()
    """Those that are closed."""
    traps: tuple[Trap, ...] = ()
    waiting: tuple[Annotated[Figure, HELD], ...] = ()
    """Monsters that have a hex, but are in a closed room or are meant for a larger party."""
    party_size: Count = 0
    """The number of characters that it is set up for."""
    elements: Mapping[Element, Literal["strong", "waning"]] = field(default_factory=dict)
    modifiers: Modifiers = Modifiers()
    discards: Mapping[Id, tuple[Id, ...]] = field(default_factory=dict)
    """By deck."""
    sealed: Mapping[Id, Count] = field(default_factory=dict)
    """By character, the initiatives that are kept unseen until all are in."""
    this_round: ThisRound = ThisRound()
    turn: MonsterTurn | None = None
    cards: RoundCards | None = None

    SECRET_KEYS = ("sealed",)
    DERIVED_FROM: ClassVar[Mapping[str, str]] = {
        **Position.DERIVED_FROM,
        **dict.fromkeys(("types", "hidden", "walled_board"), ""),
        **dict.fromkeys(("players_with_initiative", "has_summons"), "player"),
    }

    def __post_init__(self) -> None:
        # However a round comes to end, its cards end with it.
        if self.cards and self.cards.round != self.round:
            object.__setattr__(self, "cards", None)

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.options.edition]

    @property
    def is_frosthaven(self) -> bool:
        return self.options.edition == "frosthaven"

    @property
    def plays_rounds(self) -> bool:
        """With no types of monster it is a bare position: characters take no turns, and no condition ends."""
        return bool(self.monsters)

    @property
    def has_begun(self) -> bool:
        return bool(self.round > 1 or self.round_begun or self.turn or self.this_round.drawn)

    @property
    def characters(self) -> list[Figure]:
        return [figure for figure in self.players if figure.is_character]

    @cached_property
    def has_summons(self) -> bool:
        return any(map(attrgetter("owner"), self.players))

    @cached_property
    def types(self) -> dict[str, MonsterType]:
        return {it.id: it for it in self.monsters}

    def stats_of(self, figure: Figure) -> Stats | None:
        kind = self.types.get(figure.monster or "")
        return kind.stats(self.options.level, self.party_size, figure.elite) if kind else None

    @cached_property
    def hidden(self) -> frozenset[int]:
        """The hexes of closed rooms, and the doors between them."""
        if not (self.rooms or self.doors):
            return frozenset()
        shut, known = (
            {at for it in self.rooms if it.closed is wanted for at in it.hexes} for wanted in (True, False)
        )
        board, shut = self.board, shut - known - set(self.doors)

        def is_in_view(door: int) -> bool:
            return any(at not in shut and board.terrain(at).enter != "none" for at in board.links[door])

        return frozenset(shut.union(door for door in self.doors if not is_in_view(door)))

    @cached_property
    def walled_board(self) -> Board:
        """R19: as monsters and summons find it, with a wall for each closed door and all that lies behind."""
        return self.walled_at(self.hidden.union(self.doors))

    def walled_at(self, places: Collection[int]) -> Board:
        if not places:
            return self.board
        legend = {**self.board.legend, _SHUT: replace(TERRAIN["#"], name="closed door")}
        return repainted(replace(self.board, legend=legend), places, _SHUT)

    def deck_of(self, monster: Figure) -> Deck | None:
        kind = self.types.get(monster.monster or "")
        return next((deck for deck in self.decks if kind and deck.id == kind.deck), None)

    def drawn_card(self, monster: Figure) -> Card | None:
        drawn = self.this_round.drawn.get(monster.monster or "")
        deck = self.deck_of(monster) if drawn else None
        return next((card for card in deck.cards if card.id == drawn.card), None) if drawn and deck else None

    def initiative_of(self, figure: Figure) -> int:
        """A summon has its owner's."""
        if figure.owner:
            figure = self.by_id.get(figure.owner, figure)
        if self.cards and (by_hand := self.card_of(figure).initiative) is not None:
            return by_hand
        return (self.drawn_card(figure) or figure).initiative if figure.monster else figure.initiative

    @cached_property
    def players_with_initiative(self) -> list[Figure]:
        """Each with the one that it has this round."""
        if not (self.cards or self.monsters or self.has_summons):
            return self.players
        return [
            it if (number := self.initiative_of(it)) == it.initiative else altered(it, initiative=number)
            for it in self.players
        ]

    def ids_on(self, places: Iterable[int]) -> tuple[str, ...]:
        """In board order."""
        by_hex = self.by_hex
        return tuple([by_hex[at].id for at in sorted(places)])

    def with_drawn(self, kind: str, drawn: Drawn) -> "Dungeon":
        return self.with_round(drawn={**self.this_round.drawn, kind: drawn})

    def with_wounded(self, figures: Sequence[Figure]) -> "Dungeon":
        """As `with_unit` for each, where all are on one side and none has moved."""
        if not figures:
            return self
        by_id, by_hex = self.by_id.copy(), self.by_hex.copy()
        for figure in figures:
            by_id[figure.id] = by_hex[figure.at] = figure
        changed = self._changed(("units", figures[0].side), units=tuple(by_id.values()))
        vars(changed).update(by_id=by_id, by_hex=by_hex, has_summons=self.has_summons)
        return changed

    def with_effects(self, effects: Iterable[Effect]) -> "Dungeon":
        """They come before those that are waiting."""
        first = tuple(effects)
        return self.with_progress(effects=first + self.turn.effects) if first and self.turn else self

    def with_round(self, **changes: Any) -> "Dungeon":
        return self._changed(
            ("player",) * ("drawn" in changes), this_round=altered(self.this_round, **changes)
        )

    def in_next_round(self) -> "Dungeon":
        return replace(self, cards=None).in_next_round() if self.cards else super().in_next_round()

    def bonus_of(self, figure: Figure) -> Bonus:
        return self.this_round.bonuses.get(figure.id, _NO_BONUS)

    def with_bonus(self, figure: Figure, **changes: Any) -> "Dungeon":
        bonus = replace(self.bonus_of(figure), **changes)
        return self.with_round(bonuses={**self.this_round.bonuses, figure.id: bonus})

    def in_edition(self, key: Any) -> "Dungeon":
        return replace(self, options=replace(self.options, edition=key))

    def goes_by_cards(self, figure: Figure) -> bool:
        """Only the cards in a character's hand say how far it moves and what it hits."""
        return figure.is_character and self.plays_rounds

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
        """With what was set by hand for this round. It is for deciding and showing, and is never stored."""
        card = self.card_of(figure)
        return figure if card is NO_CARD else card.applied_to(figure)

    def intent_of(self, monster: Figure) -> Intent:
        plan = self.turn.plan if self.turn else None
        return plan if plan and plan.unit == monster.id else _unsettled(monster.id)

    def with_intent(self, monster: Figure, **settled: Any) -> "Dungeon":
        plan = altered(self.intent_of(monster), **settled)
        return self._changed((), turn=altered(self.turn, plan=plan)) if self.turn else self

    def with_done(self, actor: str) -> "Dungeon":
        """Only where it started is kept, so that two ways to the same end leave the same position."""
        if not (self.turn and (plan := self.turn.plan) and plan.unit == actor):
            return super().with_done(actor)
        done = self.turn.done + (actor,) * (actor not in self.turn.done)
        return self.with_progress(done=done, plan=altered(plan, focus=None, to=None, targets=()))


def repainted(board: Board, places: Iterable[int], symbol: str) -> Board:
    rows = list(board.rows)
    for place in places:
        column, row = divmod(place, len(rows))
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
    return board if tuple(rows) == board.rows else replace(board, rows=tuple(rows))
