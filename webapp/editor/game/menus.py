"""The words that one game offers in its menus."""

import keyword
from collections.abc import Mapping
from functools import cached_property

from webapp.engine.model.fields import Json
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.formulas import BadFormula
from webapp.gamefiles.functions import FUNCTIONS
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.sorts import Sort
from webapp.gamefiles.stats import stat_word
from webapp.gamefiles.verbs import VERBS, GameVerb
from webapp.gamefiles.vocabulary import Vocabulary

Choices = Mapping[str, str]
"""What each reads as, by what the file says."""

_NEEDS = {
    "bases": ("capture", "enter", "own-bases", "other-bases"),
    "transports": ("board", "unload", "ferry"),
    "squads": ("waypoint",),
    "skills": ("cast",),
    "markers": ("drop", "clear"),
}
"""Words that are of no use in a game without that part."""


def suits(verb: GameVerb, gives: str) -> bool:
    return verb.needs == "anything" or gives in ("foes", verb.needs)


class Menus:
    def __init__(self, position: GamePosition) -> None:
        self.position, self.game = position, game_of(position)
        self.file = self.game.file
        self.words = Vocabulary(self.file)
        """Not the game's own, which notes each word that it is asked for as one in use."""
        has = {*self.file.uses, *(part for part in ("skills", "markers") if getattr(self.file, part))}
        self._useless = {word for part, words in _NEEDS.items() if part not in has for word in words}

    @cached_property
    def verbs(self) -> dict[str, Json]:
        """With the targets that each can take."""
        gives = {word: self.words.selector(word).gives for word in self.targets}
        return {
            key: {"words": verb.words, "meaning": verb.meaning, "on": verb.on}
            | {"targets": [word for word in gives if suits(verb, gives[word])]}
            | {"is_offered": key not in self._useless}
            for key, verb in VERBS.items()
        }

    @cached_property
    def targets(self) -> Choices:
        used = {row.on or VERBS[row.do].on for trait in self.file.traits.values() for row in trait.rows}
        words = [it for it in self.words.target_words if it in used or it not in self._useless]
        own_first = sorted(words, key=lambda word: (word != "foes", word not in self.file.targets))
        return {word: self.words.selector(word).words for word in own_first}

    @cached_property
    def tests(self) -> Choices:
        """Of a target."""
        tags = ["flying", *(name for name, stat in self.file.stats.items() if isinstance(stat, bool))]
        given = {word: it.words for word, it in self.file.conditions.items()}
        named = {word: given.get(word) or word.replace("-", " ") for word in self.words.condition_words}
        return named | {f"{way}{tag}": f"{way}{stat_word(tag)}" for tag in tags for way in ("", "not ")}

    @cached_property
    def conditions(self) -> Choices:
        """Of the unit itself, so not those that speak of a target."""
        return {word: words for word, words in self.tests.items() if self._needs_no_target(word)}

    def _needs_no_target(self, word: str) -> bool:
        try:
            self.words.test(word)
        except BadFormula:
            return False
        return True

    @cached_property
    def numbers(self) -> Choices:
        own = (name for name, stat in self.file.stats.items() if type(stat) in (int, float))
        return {name: stat_word(name) for name in (*NEW_DEFAULTS, *own)}

    @cached_property
    def preferences(self) -> Choices:
        named = {word: self.words.preference(word, Sort.UNIT).words for word in self.words.preference_words}
        ways = ("least", "most")
        return named | {f"{way} {it}": f"{way} {words}" for it, words in self.numbers.items() for way in ways}

    @property
    def avoided(self) -> Choices:
        places = {
            it: words for it, words in self.targets.items() if self.words.selector(it).gives == "places"
        }
        return {"threat": "threatened hexes", "zones": "hexes beside a foe", **places}

    @property
    def wakings(self) -> Choices:
        seen = {
            f"sees-{it}": f"it sees {words}"
            for it, words in self.targets.items()
            if it in ("prey", *self.file.targets)
        }
        usual = {
            "sees-foe": "it sees a foe",
            "squadmate": "a squadmate is awake",
            "attacked": "it is attacked",
        }
        return {**usual, **seen, **self.conditions}

    @property
    def names_in_formulas(self) -> list[str]:
        names = self.words.names
        return [
            *names.words,
            *names.properties,
            *names.signatures,
            *self.file.dice,
            *self.file.tracks,
            *keyword.kwlist,
            *FUNCTIONS,
            "round",
            "self",
            "target",
        ]

    @property
    def traits(self) -> Choices:
        return {key: self.game.trait_name(key) for key in self.file.traits}

    @property
    def cards(self) -> set[str]:
        return {card for trait in self.file.traits.values() for card in trait.draws}
