"""Skirmish in the editor."""

from webapp.engine import Json
from webapp.mechanics import editing_from


def _tidy(before: Json, after: Json) -> None:
    heroes = {unit["id"] for unit in after["units"] if unit.get("side") == "player"}
    was, now = ({kind["id"]: kind.get("special") for kind in it["kinds"]} for it in (before, after))
    for unit in after["units"]:
        if unit["id"] in heroes or unit.get("owner") in heroes:  # Only a foe is a minion, or has one.
            unit.pop("owner", None)
            unit["ownerless"] = unit["id"] not in heroes
        # Having been used does not make an ability the unit's own, so it still changes with its kind's.
        old, new = was.get(unit.get("kind")), now.get(unit.get("kind"))
        if old and unit.get("special") == old | {"used": True} and unit["kind"] in now:
            unit["special"] = new and new | {"used": True}


EDITING = editing_from(__package__, tidy=_tidy)
