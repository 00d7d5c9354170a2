"""A position as plain data, with the keys of a scenario file, and back again."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from webapp.engine.fields import Json
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.terrain import Landscape, build_board
from webapp.hexes.board import Board, Terrain

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _write(model: object, board: Board) -> Json:
    """Defaults are written too, so that changing one never changes a stored position."""
    written: Json = adapter(type(model)).dump_python(
        model, mode="json", by_alias=True, exclude_none=True, context=board
    )
    return written


def write_position(position: AnyPosition) -> Json:
    return _write(position, position.board)


class SeriesWriter:
    """Writes the positions of one turn. A step changes few units, so the rest are written only once."""

    def __init__(self) -> None:
        self._units: dict[str, tuple[Unit, Json]] = {}
        self._last: tuple[AnyPosition | None, Json] = None, {}

    def write(self, position: AnyPosition) -> Json:
        if position is not self._last[0]:
            self._last = position, self._write_anew(position)
        return self._last[1]

    def _write_anew(self, position: AnyPosition) -> Json:
        for unit in position.units:
            if unit.id not in self._units or self._units[unit.id][0] is not unit:
                self._units[unit.id] = unit, _write(unit, position.board)
        units = [self._units[unit.id][1] for unit in position.units]
        return write_position(replace(position, units=())) | {"units": units}


def read_position(ruleset: AnyRuleset, document: Json) -> AnyPosition:
    """Reads what `write_position` wrote. Users' files go through `formats.scenario`, which checks them."""
    landscape = json.dumps({key: document[key] for key in ("board", "terrain")})
    board = _shared_board(landscape, tuple(ruleset.terrain.items()))
    position: AnyPosition = adapter(ruleset.position_type).validate_python(document, context=board)
    return position


@lru_cache(maxsize=64)
def _shared_board(landscape: str, standard: tuple[tuple[str, Terrain], ...]) -> Board:
    """Positions on one board share it, and with it the searches already made."""
    board, _ = build_board(adapter(Landscape).validate_json(landscape), dict(standard))
    assert board is not None
    return board
