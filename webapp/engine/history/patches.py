"""What changed between two JSON values, as a JSON Patch (RFC 6902).

The `jsonpatch` library hunts for moved values and copies whole documents, which is too slow for every step.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from webapp.engine.model.fields import Json

Patch = list[Json]


def diff(old: Any, new: Any) -> Patch:
    return list(_changes(old, new, ""))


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


def _changes(old: Any, new: Any, path: str) -> Iterator[Json]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _dict_changes(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    elif old != new:
        yield {"op": "replace", "path": path, "value": new}


def _dict_changes(old: Json, new: Json, path: str) -> Iterator[Json]:
    for key in old | new:
        if key in old and key in new and (old[key] is new[key] or old[key] == new[key]):
            continue
        inner = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            yield {"op": "remove", "path": inner}
        elif key not in old:
            yield {"op": "add", "path": inner, "value": new[key]}
        else:
            yield from _changes(old[key], new[key], inner)


def _list_changes(old: list[Any], new: list[Any], path: str) -> Iterator[Json]:
    same_tail = 0  # It matters only where items come or go, and mostly they are added at the end.
    if len(old) > len(new) or (len(old) < len(new) and new[: len(old)] != old):
        same_tail = next(_differing(old[::-1], new[::-1]), min(len(old), len(new)))
    old_end, new_end = len(old) - same_tail, len(new) - same_tail
    paired = min(old_end, new_end)
    differing = _differing(old[:paired] if same_tail else old, new)
    changes = [change for i in differing for change in _changes(old[i], new[i], f"{path}/{i}")]
    changes += [{"op": "remove", "path": f"{path}/{paired}"}] * (old_end - paired)
    changes += [{"op": "add", "path": f"{path}/{i}", "value": new[i]} for i in range(paired, new_end)]
    if len(changes) > max(1, len(new)):
        yield {"op": "replace", "path": path, "value": new}
    else:
        yield from changes


def _differing(old: list[Any], new: list[Any]) -> Iterator[int]:
    """Indexes. Most items are the very same object, and those are passed over without running any Python."""
    return (i for i in compress(count(), map(is_not, old, new)) if old[i] != new[i])
