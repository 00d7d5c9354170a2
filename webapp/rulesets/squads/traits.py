"""S1: a trait is a wake condition and an ordered table of rows. Its words are those of every game file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine import Model, adapter
from webapp.engine.model.fields import Name
from webapp.mechanics import CONDITIONS, PREFERENCES, SELECTORS, VERBS, Priority, PriorityList, Selector
from webapp.mechanics.data_files import read_toml
from webapp.mechanics.places import CAPTURE, PLACE_SELECTORS
from webapp.mechanics.selectors import SAFE
from webapp.words import name_from_id

Waking = Literal["sees-foe", "sees-prey", "squadmate", "attacked"]
FoeWord = Literal["foes", "prey", "most-wounded", "lethal", "blockers", "foes-near-post"]
PlaceWord = Literal["post", "waypoint", "own-bases", "other-bases"]

TARGETS: Mapping[str, Selector] = {**SELECTORS, **PLACE_SELECTORS}
_VERBS = {**VERBS, "capture": CAPTURE}
_PREFERENCES = {**PREFERENCES, "safe": SAFE}


@dataclass(frozen=True, kw_only=True)
class Row(Model):
    condition: Annotated[Literal["worn", "not-worn"] | None, Field(alias="if")] = None
    do: Literal["attack", "advance", "kite", "capture", "keep-distance", "run"]
    on: Literal[FoeWord, PlaceWord] = "foes"
    prefer: tuple[Literal["lethal", "safe", "fewest-hp"], ...] = ()

    @property
    def priority(self) -> Priority:
        on = TARGETS[self.on].preferring(*(_PREFERENCES[word] for word in self.prefer))
        return Priority(_VERBS[self.do], on, CONDITIONS.get(self.condition or ""))


@dataclass(frozen=True, kw_only=True)
class Trait(Model):
    name: Name = ""
    wakes: tuple[Waking, ...] = ()
    """Any one of them wakes it. With none it starts awake."""
    rows: tuple[Row, ...]

    @cached_property
    def priorities(self) -> PriorityList:
        return PriorityList(self.name, [row.priority for row in self.rows])

    @property
    def watches_for(self) -> str | None:
        return "a foe" if "sees-foe" in self.wakes else "its prey" if "sees-prey" in self.wakes else None

    def goes_for(self, *words: str) -> bool:
        return any(row.on in words for row in self.rows)


NO_TRAIT = Trait(name="no trait", rows=())
"""S15: a base may have none."""


def with_names(traits: Mapping[str, Trait]) -> dict[str, Trait]:
    return {key: replace(trait, name=trait.name or name_from_id(key)) for key, trait in traits.items()}


@cache
def built_in_traits() -> Mapping[str, Trait]:
    return with_names(adapter(dict[str, Trait]).validate_python(read_toml(__package__, "traits.toml")))
