"""The built-in games: each folder or module here that exports `RULESET`, and each file in `webapp/games/`."""

import pkgutil
import tomllib
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from webapp.engine import Ruleset, adapter
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.ruleset import ruleset_of

_GAMES = files("webapp") / "games"


def game_names() -> list[str]:
    return sorted(it.name.removesuffix(".toml") for it in _GAMES.iterdir() if it.name.endswith(".toml"))


def game_text(name: str) -> str:
    return (_GAMES / f"{name}.toml").read_text(encoding="utf-8")


def ruleset_names() -> list[str]:
    return [*(module.name for module in pkgutil.iter_modules(__path__)), *game_names()]


@cache
def _load_game(name: str) -> Ruleset[Any]:
    return ruleset_of(adapter(GameFile).validate_python(tomllib.loads(game_text(name))), is_built_in=True)


def load_ruleset(name: str) -> Ruleset[Any]:
    ruleset: Ruleset[Any] = (
        _load_game(name) if name in game_names() else import_module(f"{__name__}.{name}").RULESET
    )
    return ruleset
