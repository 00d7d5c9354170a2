"""The patch between two positions' documents, found without writing the documents.

A step leaves nearly all of a position as the very same objects, so only the rest is written and compared.
"""

from functools import lru_cache
from itertools import compress
from operator import is_not
from typing import Any, get_args, get_type_hints

from pydantic import PlainSerializer, WrapSerializer
from pydantic.fields import FieldInfo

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


def _has_own_form(hint: object) -> bool:
    if isinstance(hint, FieldInfo):
        return bool(hint.serialization_alias or hint.exclude)
    return isinstance(hint, PlainSerializer | WrapSerializer) or any(map(_has_own_form, get_args(hint)))


@lru_cache(maxsize=32)
def _keys_with_own_form(kind: type) -> set[str]:
    """Those that are written under another name or in another shape, so that only writing them tells how."""
    return {key for key, hint in get_type_hints(kind, include_extras=True).items() if _has_own_form(hint)}


def _of_model(old: Any, new: Any, path: str, board: Board) -> patches.Patch:
    kind: type = type(new)
    (keys, values), with_own_form = keys_of(kind), _keys_with_own_form(kind)
    if type(old) is not kind:
        return patches.diff(write_model(old, board), write_model(new, board), path)
    patch: patches.Patch = []
    for key in compress(keys, map(is_not, values(old), values(new))):
        was, now, inner = getattr(old, key), getattr(new, key), f"{path}/{key}"
        is_plain = key not in with_own_form
        last = now[-1] if is_plain and type(now) is tuple and now and type(was) is tuple else None
        if is_plain and now is None:
            patch.append({"op": "remove", "path": inner})
        elif was is None or (isinstance(now, str | int) and was != now):
            written = {key: now} if is_plain and type(now) is str else write_model(new, board, {key})
            for name, value in written.items():
                patch.append(
                    {"op": "add" if was is None else "replace", "path": f"{path}/{name}", "value": value}
                )
        elif is_plain and isinstance(now, Model):
            patch += _of_model(was, now, inner, board)
        elif isinstance(last, Model) and len(was) == len(now):
            for index in differing(was, now):
                patch += _of_model(was[index], now[index], f"{inner}/{index}", board)
        elif type(last) is str and now[:-1] == was:  # As the list of those who have acted grows.
            patch.append({"op": "add", "path": f"{inner}/{len(was)}", "value": last})
        else:
            patch += patches.diff(write_model(old, board, {key}), write_model(new, board, {key}), path)
    return patch
