"""S1: a trait is a wake condition and an ordered table of rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine import Model, adapter
from webapp.engine.model.fields import Name
from webapp.mechanics.data_files import read_toml
from webapp.words import name_from_id

Waking = Literal["sees-foe", "sees-prey", "squadmate", "attacked"]
FoeWord = Literal["foes", "prey", "most-wounded", "lethal", "blockers", "foes-near-post"]
PlaceWord = Literal["post", "waypoint", "own-bases", "other-bases"]


@dataclass(frozen=True, kw_only=True)
class Row(Model):
    """`vocabulary.py` says what each word does."""

    condition: Annotated[Literal["worn", "not-worn"] | None, Field(alias="if")] = None
    do: Literal["attack", "advance", "kite", "capture", "keep-distance", "run"]
    on: Literal[FoeWord, PlaceWord] = "foes"
    prefer: tuple[Literal["lethal", "safe", "fewest-hp"], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Trait(Model):
    name: Name = ""
    wakes: tuple[Waking, ...] = ()
    """Any one of them wakes it. With none it starts awake."""
    rows: tuple[Row, ...]

    def __hash__(self) -> int:
        """Its priority list is looked up for every activation, and hashing the rows would be slow."""
        return hash(self.name)


def with_names(traits: Mapping[str, Trait]) -> dict[str, Trait]:
    return {key: replace(trait, name=trait.name or name_from_id(key)) for key, trait in traits.items()}


@cache
def built_in_traits() -> Mapping[str, Trait]:
    return with_names(adapter(dict[str, Trait]).validate_python(read_toml(__package__, "traits.toml")))
