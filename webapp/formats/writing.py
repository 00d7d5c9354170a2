"""Writes a position as a scenario file, or a game as a game file, that is fit to read and edit.

The TOML is laid out here because tomlkit takes seconds over a large position, and writes escapes
that `tomllib` does not read.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from webapp.engine.definition.documents import adapter
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import without_implied_kinds
from webapp.engine.model.position import AnyPosition
from webapp.formats.held_photos import PHOTOS_KEY
from webapp.formats.without_defaults import document_without_defaults
from webapp.gamefiles.model import GameFile

Notation = Literal["toml", "json"]

_WIDEST = 110
_HELD_GAME = "\n# The game. Delete the rest of this file to play the game file that `ruleset` names.\n[game]"


def write_scenario(
    position: AnyPosition, notation: Notation, with_game: bool = True, photos: Json | None = None
) -> str:
    """A game that is not built in comes last. Leave it out only if its file will lie beside this one."""
    brief = document_without_defaults(without_implied_kinds(position))
    document = dict(sorted(brief.items(), key=lambda pair: pair[0] == "turn"))
    document |= {PHOTOS_KEY: photos} if photos else {}
    game = {"game": held} if (held := document.pop("game", None)) and with_game else {}
    if notation == "json":
        return _json(document | game, "") + "\n"
    lines = [*_toml_table(document, ())]
    if game:
        lines += [_HELD_GAME, *_game_lines(held, ("game",))]
    return "\n".join(lines) + "\n"


def write_game(game: GameFile) -> str:
    brief = adapter(GameFile).dump_python(game, mode="json", by_alias=True, exclude_defaults=True)
    return "\n".join(_game_lines(brief, ())) + "\n"


def _game_lines(game: Json, path: tuple[str, ...]) -> Iterator[str]:
    """Each trait gets a heading. Other named things get a line each, while all fit on one."""
    tables = {key: value for key, value in game.items() if isinstance(value, dict)}
    yield from (_toml_pair(key, value) for key, value in game.items() if key not in tables)
    for key, table in tables.items():
        lines = [_toml_pair(*pair) for pair in table.items()]
        if key != "traits" and all(len(line) <= _WIDEST for line in lines):
            yield from (_heading((*path, key)), *lines)
        else:
            yield from _toml_table(table, (*path, key))


def _heading(path: tuple[str, ...]) -> str:
    return f"\n[{'.'.join(map(_key, path))}]"


def inline_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline_toml(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline_toml(key)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(inner, dict) for inner in value)


def _toml_table(table: Json, path: tuple[str, ...]) -> Iterator[str]:
    """At the top, tables and lists of them get headings. Below it, only a table that holds nothing else."""
    if path:
        headed = table if all(isinstance(value, dict) for value in table.values()) else {}
    else:
        headed = {key: value for key, value in table.items() if isinstance(value, dict) or _is_tables(value)}
    if path and not headed:
        yield _heading(path)
    yield from (_toml_pair(key, value) for key, value in table.items() if key not in headed)
    for key, value in headed.items():
        if isinstance(value, dict):
            yield from _toml_table(value, (*path, key))
        else:
            for entry in value:
                yield f"\n[[{_key(key)}]]"
                yield from (_toml_pair(*pair) for pair in entry.items())


def _toml_pair(key: str, value: Any) -> str:
    start = f"{_key(key)} = "
    if isinstance(value, str) and "\n" in value:
        lines = "\n".join(inline_toml(line)[1:-1] for line in value.split("\n"))
        return f'{start}"""\n{lines}"""'
    line = start + inline_toml(value)
    if isinstance(value, list) and (len(line) > _WIDEST or (_is_tables(value) and len(value) > 1)):
        entries = [f"{inline_toml(inner)}," for inner in value]
        return "\n  ".join([f"{start}[", *(entries if _is_tables(value) else _filled(entries))]) + "\n]"
    return line


def _filled(entries: list[str]) -> list[str]:
    lines = entries[:1]
    for entry in entries[1:]:
        if len(lines[-1]) + len(entry) + 3 > _WIDEST:
            lines.append(entry)
        else:
            lines[-1] += f" {entry}"
    return lines


def _json(value: Any, indent: str) -> str:
    """Whatever fits on a line stays on one."""
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or (indent and len(indent + line) <= _WIDEST):
        return line
    deeper = indent + "  "
    if isinstance(value, dict):
        entries = [f"{_json(key, deeper)}: {_json(inner, deeper)}" for key, inner in value.items()]
    else:
        entries = [_json(inner, deeper) for inner in value]
    return f"{line[0]}\n{deeper}" + f",\n{deeper}".join(entries) + f"\n{indent}{line[-1]}"
