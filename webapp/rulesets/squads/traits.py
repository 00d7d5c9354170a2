"""S1: a trait is a wake condition and an ordered table of rows."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine.documents import adapter
from webapp.engine.fields import Model, Name
from webapp.engine.words import capitalised, name_from_id

Waking = Literal["sees-foe", "sees-prey", "squadmate", "attacked"]
Condition = Literal["worn", "not-worn"]
Deed = Literal["attack", "advance", "kite", "capture", "keep-distance", "run"]
Preference = Literal["lethal", "safe", "fewest-hp"]
Aim = Literal[
    "foes",
    "prey",
    "most-wounded",
    "lethal",
    "blockers",
    "foes-near-post",
    "post",
    "waypoint",
    "own-bases",
    "other-bases",
]

PLACE_AIMS = ("post", "waypoint", "own-bases", "other-bases")

DEED_WORDS: Mapping[Deed, str] = {
    "attack": "attack {}",
    "advance": "advance on {}",
    "kite": "back off, keeping {} in range",
    "capture": "capture a base",
    "keep-distance": "shadow {} from a safe distance",
    "run": "run away",
}
AIM_WORDS: Mapping[Aim, str] = {
    "foes": "a foe",
    "prey": "its prey",
    "most-wounded": "the most wounded",
    "lethal": "a foe it can finish off",
    "blockers": "a foe in its way",
    "foes-near-post": "a foe near its post",
    "post": "its post",
    "waypoint": "its next waypoint",
    "own-bases": "a base of its own",
    "other-bases": "another side’s base",
}
_PREFERENCE_WORDS: Mapping[Preference, str] = {"lethal": "a kill", "safe": "safe", "fewest-hp": "weakest"}


@dataclass(frozen=True, kw_only=True)
class Row(Model):
    condition: Annotated[Condition | None, Field(alias="if")] = None
    do: Deed
    on: Aim = "foes"
    prefer: tuple[Preference, ...] = ()

    @property
    def moves(self) -> bool:
        return self.do != "attack"

    @cached_property
    def label(self) -> str:
        is_nearest = self.on == "foes" and not self.prefer and self.do != "kite"
        words = DEED_WORDS[self.do].format("the nearest foe" if is_nearest else AIM_WORDS[self.on])
        if self.prefer:
            words += f" ({', '.join(_PREFERENCE_WORDS[word] for word in self.prefer)}, then nearest)"
        return capitalised(f"if {self.condition.replace('-', ' ')}, {words}" if self.condition else words)


@dataclass(frozen=True, kw_only=True)
class Trait(Model):
    name: Name = ""
    wakes: tuple[Waking, ...] = ()
    """Any one of them wakes it. With none it starts awake."""
    rows: tuple[Row, ...]


def with_names(traits: Mapping[str, Trait]) -> dict[str, Trait]:
    return {key: replace(trait, name=trait.name or name_from_id(key)) for key, trait in traits.items()}


@cache
def built_in_traits() -> Mapping[str, Trait]:
    text = files(__package__).joinpath("traits.toml").read_text(encoding="utf-8")
    return with_names(adapter(dict[str, Trait]).validate_python(tomllib.loads(text)))
