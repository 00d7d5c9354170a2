"""Which terrain a name means."""

import re
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher, get_close_matches

from webapp.engine.model.terrain import OPEN, STANDARD_TERRAIN
from webapp.formats.maps.imported_map import ImportedMap, Legend

_SYNONYMS: Mapping[tuple[str, ...], str] = {
    ("open",): "open clear floor road path trail bridge flat",
    (
        "land",
        "open",
    ): "land ground grass grassland plain field meadow dirt earth sand beach desert snow island"
    " tundra steppe farmland prairie savanna",
    ("land", "forest"): "forest wood woodland tree jungle grove pine fir thicket",
    ("rough",): "rough difficult rubble swamp marsh bog fen wetland moor mud scrub bush brush shallow ford",
    ("land", "rough"): "hill dune",
    ("port", "building"): "town village city metropolis port harbour harbor",
    ("building",): "building house hut castle tower fort fortress keep palace ruin temple",
    ("sea", "deep water"): "water sea ocean lake river pond",
    ("obstacle",): "obstacle barricade fence crate barrel pit chasm lava",
    ("rock",): "rock wall mountain volcano peak cliff boulder pillar impassable blocked",
    ("no hex",): "none void nothing blank",
}
"""Terrains that the words may stand for, of which the first that a ruleset has is taken."""
_TERRAINS = {word: terrains for terrains, words in _SYNONYMS.items() for word in words.split()}
TWO_WORD_NAMES = r"(?i:(?:deep|shallow) water|no hex)\b"
"""They stay one cell where spaces part the cells."""
FILLER_WORDS = frozenset({"hex", "hexes", "tile", "tiles", "cell", "layer", "terrain", "deep"})
_VAGUE_WORDS = FILLER_WORDS | {"ground", "floor", "land", "flat"}


def guess_terrain(imported: ImportedMap, legend: Legend) -> dict[str, str | None]:
    """Each kind's symbol by its key, or None where its name does not tell."""
    return {kind.key: guess_symbol(kind.name, legend) for kind, _ in imported.counts}


def terrain_symbol(word: str, legend: Legend) -> str | None:
    """The terrain that has this symbol or this name, in any letter case."""
    word = word.strip()
    if symbols := [symbol for symbol in (word, word.swapcase()) if symbol in legend]:
        return symbols[0]
    plain = re.sub(r"[\s_-]+", " ", word).casefold()
    return next((symbol for symbol, terrain in legend.items() if terrain.name.casefold() == plain), None)


def guess_symbol(name: str, legend: Legend) -> str | None:
    """By its whole name, or else by its words, so long as they agree: "hex_GrassTrees_02" is forest."""
    if symbol := terrain_symbol(name, legend):
        is_open_sea = len(name) > 1 and (legend[symbol].name, legend[OPEN].name) == ("deep water", "sea")
        return OPEN if is_open_sea else symbol
    words = _words_in(name)
    if {"shallow", "shallows"} & set(words):
        words = ["shallow"]
    symbols = {symbol for word in words if (symbol := _word_symbol(word, legend))}
    telling = symbols - {OPEN} or symbols
    return telling.pop() if len(telling) == 1 else None


def is_only_terrain(name: str, legend: Legend) -> bool:
    """Unlike "rock golem", it says nothing besides a terrain."""
    if len(name) < 2 or not guess_symbol(name, legend):
        return False
    words = set(_words_in(name)) - FILLER_WORDS
    return bool(terrain_symbol(name, legend)) or all(_word_symbol(word, legend) for word in words)


def is_vague(name: str) -> bool:
    """Map makers call any terrain "ground"."""
    return bool(words := _words_in(name)) and _VAGUE_WORDS.issuperset(words)


def likely_terrain(kind_name: str, legend: Legend) -> str | None:
    """The symbol of the terrain that a misspelt name is close to, to offer as a "did you mean"."""
    known = {*_TERRAINS, *(word for terrain in legend.values() for word in _words_in(terrain.name))}
    return guess_symbol(" ".join(_respelled(word, known) for word in _words_in(kind_name[:80])), legend)


def _words_in(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])", name)]


def _respelled(word: str, known: Collection[str]) -> str:
    """Two letters may be swapped. A changed one makes a short word another: glass is not grass."""
    for close in get_close_matches(word, known, cutoff=0.75):
        if sorted(close) == sorted(word) or SequenceMatcher(None, word, close).ratio() > 0.8:
            return close
    return word


def _standard_names(legend: Legend) -> dict[str, str]:
    """Rock is still rock where a ruleset calls it a wall, but not once its symbol plays otherwise."""
    return {
        usual.name: symbol
        for symbol, usual in STANDARD_TERRAIN.items()
        if symbol in legend and (legend[symbol].cost, legend[symbol].enter) == (usual.cost, usual.enter)
    }


def _word_symbol(word: str, legend: Legend) -> str | None:
    stems = (word, word.removesuffix("s"), word.removesuffix("es"))
    names = [name for stem in stems for name in (stem, *_TERRAINS.get(stem, ())) if len(name) > 1]
    by_name = _standard_names(legend) | {
        terrain.name.casefold(): symbol for symbol, terrain in legend.items()
    }
    return next((by_name[name] for name in names if name in by_name), OPEN if "open" in names else None)
