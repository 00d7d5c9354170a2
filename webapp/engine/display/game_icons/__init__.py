"""Drawings from game-icons.net, and the words that suggest each. See LICENSE for their credit."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_CHOSEN = tomllib.loads((_FOLDER / "chosen.toml").read_text("utf-8"))
_PATHS = json.loads((_FOLDER / "paths.json").read_text("utf-8"))
_SHORTEST_ENDING = 5
"""A Mindthief is a thief, but a Brat is no rat."""

LICENCE = (_FOLDER / "LICENSE").read_text("utf-8")
CREDIT = "Icons by Lorc, Delapouite and others, game-icons.net, CC BY 3.0"


def _paths(table: str) -> dict[str, str]:
    return {name: _PATHS[it["icon"]] for name, it in _CHOSEN[table].items()}


def _by_word(table: str) -> dict[str, str]:
    return {word: name for name, it in _CHOSEN[table].items() for word in (name, *it.get("words", ()))}


PICTURES = _paths("pictures")
GLYPH_PATHS = _paths("conditions") | _paths("glyphs")
CONDITION_COLOURS: Mapping[str, str] = {name: it["colour"] for name, it in _CHOSEN["conditions"].items()}
PICTURE_WORDS = _by_word("pictures")
_CONDITION_WORDS = _by_word("conditions")


def _suggested(name: str, by_word: Mapping[str, str]) -> str:
    """The noun comes last, as in Bandit Archer, or before "of", as in Captain of the Guard."""
    for part in name.lower().split(" of "):
        words = re.findall(r"[^\W\d_]+", part)
        for end in range(len(words), 0, -1):
            word = words[end - 1]
            singulars = (word.removesuffix("s"), re.sub("ves$", "f", word), re.sub("men$", "man", word))
            for spelling in (" ".join(words[max(0, end - 2) : end]), word, *singulars):
                if spelling in by_word:
                    return by_word[spelling]
    endings = (word for word in by_word if len(word) >= _SHORTEST_ENDING)
    return next((by_word[it] for it in endings if name.lower().rstrip(" #0123456789").endswith(it)), "")


@lru_cache(maxsize=4096)
def picture_for(name: str) -> str:
    """A key of `PICTURES`, or "" if the name suggests none."""
    return _suggested(name, PICTURE_WORDS)


@lru_cache(maxsize=256)
def condition_glyph(name: str) -> str:
    return _suggested(name, _CONDITION_WORDS)
