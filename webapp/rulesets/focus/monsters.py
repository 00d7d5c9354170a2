"""Types of monster, their stats by level, and their decks of ability cards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine import Model, Named
from webapp.engine.model.fields import Count, Flag, Id, Positive, Prose, sized
from webapp.rulesets.focus.fields import (
    Affliction,
    Area,
    Change,
    ElementChoice,
    Immunity,
    Level,
    TargetChange,
    Targets,
)

_MAIN_KEYS = (
    "move",
    "attack",
    "heal",
    "shield",
    "retaliate",
    "suffer",
    "loot",
    "summon",
    "special",
    "infuse",
)


@dataclass(frozen=True, kw_only=True)
class Action(Model):
    """One line of a card. It has one of the first ten keys, or only pushes, pulls or gives conditions."""

    move: Change | None = None
    attack: Change | None = None
    heal: Count | None = None
    shield: Count | None = None
    retaliate: Count | None = None
    suffer: Count | None = None
    loot: Count | None = None
    summon: Id | None = None
    special: Positive | None = None
    """Which of its stats' `specials` to play."""
    infuse: tuple[ElementChoice, ...] = ()

    range: Change | None = None
    ranged: Flag | None = None
    targets: TargetChange | None = None
    same_target: Flag = False
    """It attacks one target as many times as it has targets."""
    area: Area = ()
    pierce: Count = 0
    push: Count = 0
    pull: Count = 0
    conditions: tuple[Affliction, ...] = ()
    on: Literal["self", "enemies", "allies", "self-and-allies"] | None = None
    jumping: Flag = False
    flying: Flag = False
    teleporting: Flag = False
    elite: Flag = False
    """Of the monster that it summons."""

    consume: tuple[ElementChoice, ...] = ()
    """The line counts only if these are consumed."""
    bonus: Flag = False
    """The line adds to the one above."""
    only: Literal["normal", "elite"] | None = None
    text: Prose = ""
    """What Hexplain cannot play. It is handed to the table before the rest of the line."""

    @property
    def main_keys(self) -> list[str]:
        return [key for key in _MAIN_KEYS if getattr(self, key) not in (None, ())]

    @cached_property
    def kind(self) -> str:
        """Empty if it does nothing."""
        afflicts = self.conditions or self.push or self.pull
        return next(iter(self.main_keys), "afflict" if afflicts else "text" if self.text else "")

    @property
    def verb(self) -> str:
        return self.kind if self.kind in ("move", "attack", "heal", "summon") else "use its ability"


Actions = Annotated[tuple[Action, ...], Field(max_length=24)]


@dataclass(frozen=True, kw_only=True)
class Card(Named):
    initiative: Count
    reshuffle: Flag = False
    actions: Actions = ()


@dataclass(frozen=True, kw_only=True)
class Deck(Named):
    cards: Annotated[tuple[Card, ...], Field(max_length=60), sized(1, 60)]


@dataclass(frozen=True, kw_only=True)
class Stats(Model):
    hp: Positive
    move: Count = 0
    attack: Count = 0
    range: Count = 0
    """0 or 1 is melee."""
    defence: Count = 0
    retaliate: Count = 0
    retaliate_range: Positive = 1
    targets: Targets = 1
    pierce: Count = 0
    push: Count = 0
    pull: Count = 0
    conditions: tuple[Affliction, ...] = ()
    """Every attack gives them."""
    advantage: Flag = False
    immune: tuple[Immunity, ...] = ()
    specials: tuple[Actions, ...] = ()
    text: Prose = ""
    """A trait that Hexplain cannot play. The table is told of it."""


@dataclass(frozen=True, kw_only=True)
class LevelStats(Model):
    level: Level
    characters: Positive | None = None
    """For a party of this size alone, in place of the level's other entry."""
    normal: Stats | None = None
    elite: Stats | None = None


@dataclass(frozen=True, kw_only=True)
class MonsterType(Named):
    deck: Id | None = None
    """With none, the table is asked for its initiative, move and attack each round."""
    normal: Stats | None = None
    elite: Stats | None = None
    levels: tuple[LevelStats, ...] = ()
    """Stats that take the place of those two at one level."""
    flying: Flag = False
    boss: Flag = False
    """A boss or a named monster. It needs only `normal` stats."""
    standees: Annotated[int, Field(strict=True, ge=1, le=99)] | None = None

    def stats(self, level: int, party_size: int, is_elite: bool) -> Stats | None:
        """R1. None if the table has yet to give them."""
        fitting = (
            it for it in self.levels if it.level == level and it.characters in (None, max(2, party_size))
        )
        own = max(fitting, key=lambda it: it.characters or 0, default=LevelStats(level=level))
        normal, elite = own.normal or self.normal, own.elite or self.elite
        return (elite or (normal if self.boss else None)) if is_elite else normal
