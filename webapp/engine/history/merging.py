"""Makes a change that was made to one document in another that has since gone its own way."""

from collections.abc import Collection
from typing import Any

from webapp.engine.model.fields import Json


def merged(base: Any, before: Any, after: Any, kept: Collection[str], key: str = "") -> Any:
    """`base`, with whatever differs between `before` and `after`, but for the `kept` keys at any depth.

    None stands for a missing value.
    """
    if before == after or key in kept:
        return base
    if not (type(base) is type(before) is type(after)):
        return after
    if isinstance(base, dict):
        values = {it: merged(base.get(it), before.get(it), after.get(it), kept, it) for it in base | after}
        return {it: value for it, value in values.items() if value is not None}
    if base == before:
        return after
    if isinstance(base, list):
        mine, old, new = (_by_identity(it) for it in (base, before, after))
        if mine is not None and old is not None and new is not None:
            # A change to an entry that `base` never had does not bring it in.
            wanted = [it for it in mine | new if it in mine or it not in old]
            entries = (merged(mine.get(it), old.get(it), new.get(it), kept) for it in wanted)
            return list(filter(None, entries))
    if (isinstance(base, list) or key == "map") and len(base) == len(before) == len(after):
        parts = [merged(*values, kept) for values in zip(base, before, after, strict=True)]
        return "".join(parts) if key == "map" else parts
    return after


def _by_identity(entries: list[Any]) -> Json | None:
    found = {it.get("id") or it.get("at") or "": it for it in entries if isinstance(it, dict)}
    return found if len(found) == len(entries) and "" not in found else None
