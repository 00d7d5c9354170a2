"""What a ruleset tells the editor. The forms themselves are worked out from its model."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from webapp.engine.display.marks import Mark
from webapp.engine.model.fields import Json
from webapp.engine.model.position import P, Unit


@dataclass(frozen=True)
class Section:
    """A list, a table of named entries or a table of settings, at some keys of the scenario."""

    title: str
    path: tuple[str, ...]
    noun: str = ""
    """For one entry. A table of settings has none."""
    fresh: Mapping[str, Json] = field(default_factory=dict)
    """What an entry can start as, by the label of the button that adds it."""
    is_marker: bool = False
    """Whether entries are put on the board with a brush. They are hexes, or have an `at` or `hexes`."""
    glyph: str = ""
    """On its brush."""
    built_in: Mapping[str, Json] = field(default_factory=dict)
    """Named entries that are always there, and can be copied."""
    referred_to_as: str = ""
    """The key by which other entries name one of these."""
    holds: Literal["kinds", "units"] | None = None
    """Whether its entries are stamped as kinds are, or are units that wait with a hex of their own."""
    hint: str = ""
    """Above its list, and with its brush."""
    has_roster: bool = True
    """False if it would make no sense as a sheet."""


@dataclass(frozen=True)
class Wording:
    """How a form shows a key. One named like `Card.range` holds only in that model."""

    label: str = ""
    hint: str = ""
    choices: Mapping[Any, str] | None = None
    look: Literal["pattern", "sequence", "glyph"] | None = None
    """A pattern is drawn on a small grid, a sequence is choices that may repeat, and a glyph is shown."""
    unless: tuple[str, Collection[str]] | None = None
    """Another key of the same table, and those of its values with which this one means nothing."""
    shown: Collection[str] | None = None
    """Under a model's own name: it is a line of these keys and any that it has, with a menu of the rest."""
    fresh: Mapping[str, Json] = field(default_factory=dict)
    """What such a line can start as in a list, by name. Its `label` is then the noun for one."""
    needs: Collection[str] = ()
    """That menu offers this key only beside one of these."""
    blank: Any = None
    """What it starts as, when it is added."""
    labels: Sequence[str] = ()
    """For a list of a fixed length, one for each item."""


@dataclass(frozen=True)
class Variants(Generic[P]):
    """Versions of the rules, of which whoever starts a blank board picks one."""

    label: str
    names: Mapping[str, str]
    """By key."""
    apply: Callable[[P, str], P]


@dataclass(frozen=True, kw_only=True)
class Editing(Generic[P]):
    starter: Json = field(default_factory=dict)
    """The keys of a blank board, with enough kinds on it to stamp a first battle."""
    variants: Variants[P] | None = None
    sections: Sequence[Section] = ()
    kept: Collection[str] = ()
    """Keys that Hexplain keeps up to date itself, which no form shows."""
    idle_keys: Callable[[Json], Collection[str]] = lambda _entry: ()
    """The keys that mean nothing in one entry, which its form leaves out."""
    implied: Callable[[Json], Json] = lambda _entry: {}
    """What an entry's form shows for keys that the entry leaves empty."""
    wordings: Callable[[P], Mapping[str, Wording]] = lambda _position: {}
    more_kinds: Callable[[P], Sequence[Unit]] = lambda _position: ()
    """Units to stamp that follow from other entries, such as cards."""
    tidy: Callable[[Json, Json], None] = lambda _before, _after: None
    """Takes the documents from before and after an edit, and changes in the second what follows from it.

    Doing so twice changes nothing more.
    """
    fill: Callable[[P, Section, int], Collection[int]] = lambda _position, _section, at: [at]
    """The hexes that a new marker covers when its brush is tapped on one."""
    unveiled: Callable[[P], P] = lambda position: position
    """With all that is hidden in view, for the host's board while editing. It is only ever drawn."""
    marks: Callable[[P], Sequence[Mark]] = lambda _position: ()
    """On that board."""
    secret_ids: Callable[[P], Collection[str]] = lambda _position: ()
    """Of entries that the players have yet to meet, which no sentence may name."""
    as_game: Callable[[P], Json] | None = None
    """For a ruleset in Python that a game file can stand in for: the same scenario, holding that `game`."""

    def all_wordings(self, position: P) -> Mapping[str, Wording]:
        return {**_WORDINGS, **self.wordings(position)}


ONLY_ON_THE_BOARD = ("at", "max_hp", "post", "awake")
"""Keys that mean nothing for a unit that is held off it."""

_WORDINGS = {
    "hp": Wording("Health"),
    "max_hp": Wording("Full health"),
    "at": Wording("Hex"),
    "range": Wording(hint="Like 3, or 2-4."),
    "flying": Wording("Flies"),
    "enter": Wording("Who enters", choices={"all": "Everyone", "fliers": "Fliers", "none": "Nobody"}),
    "cost": Wording("Cost to enter"),
    "glyph": Wording("Drawing", look="glyph"),
}


def usual_kinds() -> list[Json]:
    return [
        {"id": "hero", "side": "player", "hp": 10},
        {"id": "grunt"},
        {"id": "archer", "hp": 3, "range": 3},
    ]
