"""From a game file to what plays it, or to everything that is wrong with it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from webapp.engine import Fault, Rulebook, adapter
from webapp.gamefiles import combat
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.declarations import chain, declaration_faults
from webapp.gamefiles.definitions import require
from webapp.gamefiles.model import GameFile, Trait
from webapp.gamefiles.phrases import naming
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.rows import RowBuilder
from webapp.gamefiles.rulebook import rules_of_game
from webapp.gamefiles.settings import Settings
from webapp.gamefiles.targets import GameSelector
from webapp.gamefiles.vocabulary import Vocabulary
from webapp.mechanics import Preference, Priority, When
from webapp.words import name_from_id

LARGEST_GAME = 100_000
"""A larger one would hold the server up while it is checked."""


@dataclass(frozen=True)
class Waking:
    words: str
    """They follow "wakes when"."""
    sought: GameSelector | None = None
    when: When | None = None
    """With neither, a squadmate wakes it."""


@dataclass(frozen=True)
class CompiledGame:
    file: GameFile
    actor: type[GameActor]
    vocabulary: Vocabulary
    rows: Mapping[str, Sequence[Priority]]
    """Each trait's own."""
    wakings: Mapping[str, Sequence[Waking]]
    order: Sequence[Preference]
    skill_dice: Mapping[str, Sequence[str]]
    faults: Sequence[Fault]
    strike: Callable[..., Any] = field(default=combat.strike)

    @property
    def has_posts(self) -> bool:
        """Whether a unit must remember where it began."""
        return "POST" in self.vocabulary.cited

    def trait_name(self, key: str) -> str:
        return self.file.traits[key].name or name_from_id(key)

    def chain(self, key: str) -> list[str]:
        return chain(self.file, key)


def game_of(position: GamePosition) -> CompiledGame:
    return compiled(position.file)


def compiled(file: GameFile) -> CompiledGame:
    """Kept on the file, and by its text for the equal files that a table's positions hold."""
    if "_compiled" not in vars(file):
        vars(file)["_compiled"] = _compile(adapter(GameFile).dump_json(file, by_alias=True))
    game: CompiledGame = vars(file)["_compiled"]
    return game


@lru_cache(maxsize=32)
def _compile(text: bytes) -> CompiledGame:
    # Each game's position type holds a game file, whose docstrings pydantic would read again for each.
    GameFile.__pydantic_core_schema__ = adapter(GameFile).core_schema  # type: ignore[attr-defined]
    file = adapter(GameFile).validate_json(text)
    if (size := len(adapter(GameFile).dump_json(file, exclude_defaults=True))) > LARGEST_GAME:
        fault = Fault((), f"the game takes {size:,} bytes as compact JSON; the limit is {LARGEST_GAME:,}")
        return replace(
            compiled(GameFile(game=1, title=file.title, traits={"none": Trait()})), faults=(fault,)
        )
    words, rules = Vocabulary(file), rules_of_game(file)
    faults = words.definitions.faults
    faults += declaration_faults(file)
    words.check_all()
    settings, builder = Settings(words), RowBuilder(words, rules)
    rows = {key: [*builder.rows_of(key)] for key in file.traits}
    wakings = {key: [*_wakings(words, key)] for key in file.traits}
    keys = {
        "file": file,
        "formulas": settings.formulas,
        "rules": Rulebook(**rules),
        "ties": file.turn.ties,
        "needs_sight": file.sight.needed_to_attack,
    }
    actor: Any = type("Actor", (GameActor,), keys)
    game = CompiledGame(file, actor, words, rows, wakings, settings.order, settings.skill_dice, tuple(faults))
    actor.game = game
    return game


def _wakings(words: Vocabulary, trait: str) -> Iterator[Waking]:
    for index, word in enumerate(words.file.traits[trait].wakes):
        with words.at("traits", trait, "wakes", index):
            if word == "squadmate":
                yield Waking("a squadmate is awake")
            elif word.startswith("sees-") and word not in words.condition_words:
                require(word, ["sees-foe", *(f"sees-{it}" for it in words.target_words)], "way to wake")
                sought = words.selector("all-foes" if word == "sees-foe" else word.removeprefix("sees-"))
                yield Waking(f"it sees {'a foe' if word == 'sees-foe' else sought.words}", sought)
            elif word != "attacked":
                if word.isalpha() and not (words.names.is_stat(word) or word in words.names.signatures):
                    require(word, ["squadmate", "attacked", *words.names.words], "way to wake")
                yield Waking(naming(words.test(word).clause), when=words.when(word))
