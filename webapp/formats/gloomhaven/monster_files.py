"""Monsters and decks as Gloomhaven Secretariat keeps them. Keys that are not named here are passed over."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from webapp.engine.definition.documents import adapter
from webapp.engine.model.fields import LARGEST_NUMBER, Id
from webapp.formats.gloomhaven.board_file import CamelCased
from webapp.formats.model_files import BadFile, check_model
from webapp.formats.spelling import folded
from webapp.formats.uploads import Upload


def _as_text(given: object) -> object:
    return str(given) if type(given) in (int, float) else "" if given is None else given


def _as_keyword(given: object) -> object:
    """In the letter case of "specialTarget", as far as that can be told."""
    if not isinstance(given, str):
        return given
    word = unicodedata.normalize("NFKC", given).strip()
    return word.lower() if word.isupper() else word[:1].lower() + word[1:]


Keyword = Annotated[str, BeforeValidator(_as_keyword)]
Value = Annotated[str, BeforeValidator(_as_text)]
"""A number, a formula, a word or the key of a label."""
Kind = Literal["monster", "deck"]


@dataclass(frozen=True)
class Action(CamelCased):
    type: Keyword
    value: Value = ""
    value_type: Keyword = "fixed"
    sub_actions: tuple["Action", ...] = ()
    value_object: Any = None
    hidden: bool = False


@dataclass(frozen=True)
class Stat(CamelCased):
    """What it leaves out comes from the monster's `base_stat`."""

    type: Literal["normal", "elite", "boss"] | None = None
    level: int | None = None
    health: Value | None = None
    movement: Value | None = None
    attack: Value | None = None
    range: Value | None = None
    actions: tuple[Action, ...] | None = None
    immunities: tuple[str, ...] | None = None
    special: tuple[tuple[Action, ...], ...] | None = None
    note: str | None = None


@dataclass(frozen=True)
class Monster(CamelCased):
    name: Id
    edition: Id
    deck: str = ""
    count: Value = ""
    flying: bool = False
    boss: bool = False
    immortal: bool = False
    bb: bool = False
    base_stat: Stat = Stat()
    stats: tuple[Stat, ...] = ()


@dataclass(frozen=True)
class Card(CamelCased):
    initiative: Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
    card_id: int | None = None
    name: str = ""
    shuffle: bool = False
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Deck(CamelCased):
    name: Id
    edition: Id
    abilities: Annotated[tuple[Card, ...], Field(min_length=1, max_length=60)]


class FileKey(NamedTuple):
    edition: str
    """Secretariat's word for a game or an expansion, such as "gh"."""
    kind: Kind
    name: str


def _plain(name: str) -> str:
    """The same for the obvious spellings of a name."""
    return folded(name.casefold().removeprefix("the-").removeprefix("the ").replace("'", "")).removesuffix(
        "s"
    )


@dataclass(frozen=True)
class MonsterFiles:
    texts: Mapping[FileKey, str] = field(default_factory=dict)
    """Each is JSON that has been checked."""
    faults: Mapping[str, BadFile] = field(default_factory=dict)
    """Of the files that could not be read, by their names without the ending."""

    @property
    def editions(self) -> list[str]:
        return sorted({key.edition for key in self.texts if key.kind == "monster"})

    @cached_property
    def _by_spelling(self) -> dict[tuple[Kind, str], list[FileKey]]:
        found: dict[tuple[Kind, str], list[FileKey]] = {}
        for key in self.texts:
            found.setdefault((key.kind, _plain(key.name)), []).append(key)
        return found

    def find(self, kind: Kind, name: str, *editions: str) -> FileKey | None:
        """In the first of these editions that has it, or else in the only other one, as for an expansion."""
        keys = sorted(self._by_spelling.get((kind, _plain(name)), ()), key=lambda key: key.name != name)
        found = next((key for edition in editions for key in keys if key.edition == edition), None)
        if not found and name in self.faults:
            raise self.faults[name]
        return found or (keys[0] if len({key.edition for key in keys}) == 1 else None)

    def monster(self, name: str, edition: str) -> Monster | None:
        key = self.find("monster", name, edition)
        return adapter(Monster).validate_json(self.texts[key]) if key else None

    def deck_of(self, monster: Monster, edition: str) -> Deck | None:
        key = self.find("deck", monster.deck or monster.name, monster.edition, edition)
        return adapter(Deck).validate_json(self.texts[key]) if key else None


def _kind_of(file: Upload) -> Kind | None:
    """A character has `stats` too, but neither of a monster's other keys."""
    if file.has_key("baseStat") or (file.has_key("stats") and file.has_key("count")):
        return "monster"
    return "deck" if file.has_key("abilities") else None


def is_monster_file(file: Upload) -> bool:
    return file.ending == ".json" and file.has_key("edition") and bool(_kind_of(file))


def _checked(file: Upload) -> dict[FileKey, str]:
    parsed = file.parsed()
    if (kind := _kind_of(file)) is None:
        return {}
    model: type[Monster | Deck] = Monster if kind == "monster" else Deck
    read = parsed.checked(lambda document: check_model(document, model, lambda _: ()))
    text = adapter(model).dump_json(read, by_alias=True, exclude_defaults=True).decode()
    return {FileKey(read.edition, kind, read.name): text}


def read_monster_files(files: Iterable[Upload]) -> MonsterFiles:
    """Passes over the rest of Secretariat's data. A faulty file stops only a scenario that needs it."""
    texts, faults = dict[FileKey, str](), dict[str, BadFile]()
    for file in sorted(files, key=lambda it: it.path):
        if file.ending != ".json" or "/character/deck/" in f"/{file.path}":
            continue
        try:
            texts |= _checked(file)
        except BadFile as error:
            faults[file.name.rpartition(".")[0]] = error
    return MonsterFiles(texts, faults)
