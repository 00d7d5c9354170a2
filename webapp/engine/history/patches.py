"""What changed between two JSON values, as a JSON Patch (RFC 6902).

The `jsonpatch` library hunts for moved values and copies whole documents, which is too slow for every step.
"""

from collections.abc import Sequence
from typing import Any

from webapp.engine.model.copying import differing
from webapp.engine.model.fields import Json

Patch = list[Json]


def diff(old: Any, new: Any, path: str = "") -> Patch:
    return [] if old is new else _changes(old, new, path)


def apply(document: Json, patch: Patch) -> Json:
    """A changed copy, which shares what is untouched."""
    for change in patch:
        keys = [key.replace("~1", "/").replace("~0", "~") for key in change["path"].split("/")[1:]]
        document = _changed(document, keys, change)
    return document


def _changed(holder: Any, keys: Sequence[str], change: Json) -> Any:
    copy = holder.copy()
    key = int(keys[0]) if isinstance(copy, list) else keys[0]
    if len(keys) > 1:
        copy[key] = _changed(copy[key], keys[1:], change)
    elif change["op"] == "remove":
        del copy[key]
    elif change["op"] == "add" and isinstance(copy, list):
        copy.insert(int(key), change["value"])
    else:
        copy[key] = change["value"]
    return copy


def _changes(old: Any, new: Any, path: str) -> Patch:
    if isinstance(old, dict) and isinstance(new, dict):
        return _dict_changes(old, new, path)
    if isinstance(old, list) and isinstance(new, list):
        return _list_changes(old, new, path)
    return [] if old == new else [{"op": "replace", "path": path, "value": new}]


def _dict_changes(old: Json, new: Json, path: str) -> Patch:
    changes = [{"op": "remove", "path": _inner(path, key)} for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            changes.append({"op": "add", "path": _inner(path, key), "value": value})
        elif (was := old[key]) is not value and was != value:
            changes += _changes(was, value, _inner(path, key))
    return changes


def _inner(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _list_changes(old: list[Any], new: list[Any], path: str) -> Patch:
    paired, same_tail, changes = len(old), 0, []
    if len(old) >= len(new) or new[:paired] != old:  # Mostly, a list that grows does so at its end.
        if len(old) != len(new):
            same_tail = next(differing(old[::-1], new[::-1]), min(len(old), len(new)))
        paired = min(len(old), len(new)) - same_tail
        unlike = differing(old[:paired] if same_tail else old, new)
        changes = [change for i in unlike for change in _changes(old[i], new[i], f"{path}/{i}")]
        changes += [{"op": "remove", "path": f"{path}/{paired}"}] * (len(old) - same_tail - paired)
    changes += [
        {"op": "add", "path": f"{path}/{i}", "value": new[i]} for i in range(paired, len(new) - same_tail)
    ]
    return [{"op": "replace", "path": path, "value": new}] if len(changes) > max(1, len(new)) else changes
