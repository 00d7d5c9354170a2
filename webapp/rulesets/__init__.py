"""Finds a ruleset: a folder or module here that exports `RULESET`, a file in `webapp/games/`, or a user's."""

import json
import pkgutil
import tomllib
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from webapp.engine import Json, Position, Ruleset, adapter
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.ruleset import ruleset_of

_GAMES = files("webapp") / "games"


def game_names() -> list[str]:
    return sorted(it.name.removesuffix(".toml") for it in _GAMES.iterdir() if it.name.endswith(".toml"))


def game_text(name: str) -> str:
    return (_GAMES / f"{name}.toml").read_text(encoding="utf-8")


@cache
def ruleset_names() -> list[str]:
    return [*(module.name for module in pkgutil.iter_modules(__path__)), *game_names()]


@cache
def load_ruleset(name: str) -> Ruleset[Any]:
    """A built-in one."""
    if name in game_names():
        file = adapter(GameFile).validate_python(tomllib.loads(game_text(name)))
        return ruleset_of(file, is_built_in=True)
    ruleset: Ruleset[Any] = import_module(f"{__name__}.{name}").RULESET
    return ruleset


def ruleset_for(position: Position[Any] | Json) -> Ruleset[Any]:
    """Of a position or its document: the game that it holds, or else the built-in one that it names."""
    keys = position if isinstance(position, dict) else vars(position)
    game: Any = keys.get("game")
    if game is None:
        return load_ruleset(keys["ruleset"])
    if isinstance(game, dict | str):
        return _own_ruleset(game if isinstance(game, str) else json.dumps(game))
    if "_text" not in vars(game):
        vars(game)["_text"] = adapter(GameFile).dump_json(game, by_alias=True)
    return _own_ruleset(vars(game)["_text"])


@lru_cache(maxsize=32)
def _own_ruleset(text: str | bytes) -> Ruleset[Any]:
    """By its text, since equal tables may differ in their order, or hold 0 and false."""
    return ruleset_of(adapter(GameFile).validate_python(json.loads(text)))
