"""The patch between two positions' documents, found without writing the documents.

A step leaves nearly all of a position as the very same objects, so only the rest is written and compared.
"""

from itertools import compress
from operator import is_not
from typing import Any

from webapp.engine.definition.documents import SeriesWriter, keys_of, write_model
from webapp.engine.history import patches
from webapp.engine.model.copying import differing
from webapp.engine.model.fields import Model
from webapp.engine.model.position import AnyPosition
from webapp.hexes.board import Board


def patch_between(old: AnyPosition, new: AnyPosition, writer: SeriesWriter) -> patches.Patch:
    if old is new:
        return []
    is_on_one_board = type(old) is type(new) and old.board is new.board
    if (
        is_on_one_board
        and len(old.units) == len(new.units)
        and vars(old).get("game") is vars(new).get("game")
    ):
        return _of_model(old, new, "", new.board)
    return patches.diff(writer.write(old), writer.write(new))


def _of_model(old: Any, new: Any, path: str, board: Board) -> patches.Patch:
    kind: type = type(new)
    keys, values = keys_of(kind)
    if type(old) is not kind:
        return patches.diff(write_model(old, board), write_model(new, board), path)
    patch: patches.Patch = []
    for key in compress(keys, map(is_not, values(old), values(new))):
        was, now, inner = getattr(old, key), getattr(new, key), f"{path}/{key}"
        last = now[-1] if type(now) is tuple and now and type(was) is tuple else None
        if now is None:
            patch.append({"op": "remove", "path": inner})
        elif was is None or (isinstance(now, str | int) and was != now):
            value = now if type(now) is str else write_model(new, board, {key})[key]
            patch.append({"op": "add" if was is None else "replace", "path": inner, "value": value})
        elif isinstance(now, Model):
            patch += _of_model(was, now, inner, board)
        elif isinstance(last, Model) and len(was) == len(now):
            for index in differing(was, now):
                patch += _of_model(was[index], now[index], f"{inner}/{index}", board)
        elif type(last) is str and now[:-1] == was:  # As the list of those who have acted grows.
            patch.append({"op": "add", "path": f"{inner}/{len(was)}", "value": last})
        else:
            before, after = (write_model(it, board, {key})[key] for it in (old, new))
            patch += patches.diff(before, after, inner)
    return patch
