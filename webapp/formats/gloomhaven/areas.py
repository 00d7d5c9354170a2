"""An attack's area, from Secretariat's list of hexes to a pattern of walks."""

import re

from webapp.formats.gloomhaven.coordinates import axial, length, minus, turned
from webapp.hexes.grid import AXIAL_STEPS, Axial

_HEX = re.compile(r"\((-?[0-9]{1,2}),(-?[0-9]{1,2}),(\w+)\)")
_UNSEEN = ("blank", "invisible")
_LONGEST_WALK, _LARGEST = 8, 61


def area_keys(given: str) -> dict[str, object] | None:
    """A line's `area` and `ranged`. None if it holds more than targets and one attacker."""
    found = [_HEX.fullmatch(part) for part in given.replace(" ", "").split("|")]
    hexes = [(it[3], axial(int(it[1]), int(it[2]))) for it in found if it]
    targets, active = ([at for kind, at in hexes if kind == wanted] for wanted in ("target", "active"))
    is_known = all(found) and all(kind in ("target", "active", *_UNSEEN) for kind, _ in hexes)
    if not (is_known and 0 < len(targets) <= _LARGEST and len(active) <= 1):
        return None
    origin = min(active or targets, key=lambda at: sum(length(minus(at, it)) for it in targets))
    # It may be laid any way round, so the way that points ahead is written.
    walks = min(sorted({_walk(turned(minus(at, origin), turns)) for at in targets}) for turns in range(6))
    return {"area": walks, "ranged": not active} if max(map(len, walks)) <= _LONGEST_WALK else None


def _walk(offset: Axial) -> str:
    digits = ""
    while far := length(offset):
        digit = next(n for n, step in enumerate(AXIAL_STEPS) if length(minus(offset, step)) < far)
        digits, offset = digits + str(digit), minus(offset, AXIAL_STEPS[digit])
    return digits
