"""A position as plain data, with the keys of a scenario file, and back again."""

import json
from collections.abc import Callable, Collection
from dataclasses import fields
from functools import lru_cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from pydantic import TypeAdapter

from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.fields import Json, Model
from webapp.engine.model.kinds import with_kinds
from webapp.engine.model.position import AnyPosition, Unit
from webapp.engine.model.terrain import build_board
from webapp.hexes.board import Board, Terrain

adapter: Callable[[Any], TypeAdapter[Any]] = lru_cache(maxsize=128)(TypeAdapter)
"""Bounded, as each game file has types of its own."""

RulesetFinder = Callable[[AnyPosition | Json], AnyRuleset]
"""Gives the ruleset of a position, or of its document."""


def write_model(model: object, board: Board, keys: set[str] | None = None) -> Json:
    """Defaults are written too, so that changing one never changes a stored position."""
    written: Json = adapter(type(model)).dump_python(
        model, mode="json", by_alias=True, exclude_none=True, context=board, include=keys
    )
    return written


def plain(value: Any) -> Any:
    """Display data as JSON would hold it. `dataclasses.asdict` does the same at a fifth of the speed."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    held = value if isinstance(value, dict) else vars(value)
    return {key: inner if isinstance(inner, str) else plain(inner) for key, inner in held.items()}


def write_position(position: AnyPosition, but: Collection[str] = ()) -> Json:
    return write_model(
        position, position.board, {key.name for key in fields(position) if key.name not in but}
    )


@lru_cache(maxsize=32)
def keys_of(kind: type) -> tuple[list[str], Callable[[object], tuple[object, ...]]]:
    """And what fetches their values."""
    keys = [key.name for key in fields(kind)]
    if len(keys) < 2:  # `attrgetter` would give no tuple.
        return keys, lambda model: tuple([getattr(model, key) for key in keys])
    return keys, attrgetter(*keys)


class SeriesWriter:
    """Writes positions that have much in common, and writes what they share only once.

    A game is written as one JSON text. The order of its entries counts, and 0 is not false there, so
    neither a diff nor a tool that sorts an export's keys may look inside it.
    """

    def __init__(self) -> None:
        self._units: dict[int, tuple[Unit, Json]] = {}
        """By `id()`, which stays a unit's own for as long as it is held here."""
        self._last: AnyPosition | None = None
        self._written: Json = {}

    def write(self, position: AnyPosition) -> Json:
        if position is self._last:
            return self._written
        kind: type = type(position)
        last, (keys, values) = self._last, keys_of(kind)
        if last is None or type(last) is not kind or last.board is not position.board:
            self._units, self._written, last = {}, {}, None
        changed = set(compress(keys, map(is_not, values(last), values(position))) if last else keys)
        fresh = write_model(position, position.board, rest) if (rest := changed - {"units"}) else {}
        if "game" in fresh:
            fresh["game"] = json.dumps(fresh["game"], separators=(",", ":"))
        if "units" in changed:
            fresh["units"] = [self._write_unit(unit, position.board) for unit in position.units]
        self._last, self._written = position, self._written | fresh
        for key in changed - fresh.keys():  # It has become None.
            self._written.pop(key, None)
        return self._written

    def _write_unit(self, unit: Unit, board: Board) -> Json:
        if id(unit) not in self._units:
            self._units[id(unit)] = unit, write_model(unit, board)
        return self._units[id(unit)][1]


class SeriesReader:
    """Reads the positions of one history, taking over from the last whatever has not changed."""

    def __init__(self, ruleset_for: RulesetFinder) -> None:
        self._ruleset_for = ruleset_for
        self._last: AnyPosition | None = None
        self._written: Json = {}
        self._units: dict[str, tuple[Json, Unit]] = {}

    def read(self, document: Json) -> AnyPosition:
        last, written = self._last, document["units"]
        same_game = last if "game" in document and document["game"] == self._written.get("game") else None
        ruleset = self._ruleset_for(same_game or document)
        is_alike = type(last) is ruleset.position_type and document["board"] == self._written["board"]
        known = self._units if is_alike else {}
        units = [
            known[it["id"]][1] if it["id"] in known and known[it["id"]][0] == it else it for it in written
        ]
        same = {
            key: value
            for key, value in (vars(last) if is_alike else {}).items()
            if _is_read(value) and key in document and document[key] is self._written.get(key)
        }
        game = {"game": vars(same_game)["game"]} if same_game else {}
        position = read_position(ruleset, document | same | {"units": units} | game)
        self._last, self._written = position, document
        self._units = {unit.id: (it, unit) for it, unit in zip(written, position.units, strict=True)}
        return position


def _is_read(value: object) -> bool:
    """Whether it is a model or a list of them, which pydantic takes as they are."""
    return isinstance(value[0] if isinstance(value, tuple) and value else value, Model)


def read_position(ruleset: AnyRuleset, document: Json) -> AnyPosition:
    """Reads what Hexplain wrote. Users' files go through `formats.scenario`, which checks them."""
    landscape = json.dumps({key: document[key] for key in ("board", "terrain")})
    if isinstance(document.get("game"), str):
        document = document | {"game": json.loads(document["game"])}
    model: Any = ruleset.landscape_type
    board = _shared_board(landscape, model, tuple(ruleset.terrain.items()))
    position: AnyPosition = adapter(ruleset.position_type).validate_python(document, context=board)
    return position if "fallen" in document else with_kinds(position)  # Stores 1 and 2 kept neither.


@lru_cache(maxsize=64)
def _shared_board(landscape: str, model: Any, standard: tuple[tuple[str, Terrain], ...]) -> Board:
    """Positions on one board share it, and with it the searches already made."""
    board, _ = build_board(adapter(model).validate_json(landscape), dict(standard))
    assert board is not None
    return board
