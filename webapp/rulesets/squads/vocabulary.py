"""A trait as a priority list. Its words are those of every game file."""

from collections.abc import Mapping
from functools import lru_cache

from webapp.mechanics import CONDITIONS, PREFERENCES, SELECTORS, VERBS, Priority, PriorityList, Selector
from webapp.mechanics.places import CAPTURE, PLACE_SELECTORS
from webapp.mechanics.selectors import SAFE
from webapp.rulesets.squads.traits import Trait

TARGETS: Mapping[str, Selector] = {**SELECTORS, **PLACE_SELECTORS}
_VERBS = {**VERBS, "capture": CAPTURE}
_PREFERENCES = {**PREFERENCES, "safe": SAFE}


@lru_cache(maxsize=256)
def priorities_of(trait: Trait | None) -> PriorityList:
    if trait is None:
        return PriorityList("its base has no trait to follow", ())
    rows = [
        Priority(
            _VERBS[row.do],
            TARGETS[row.on].preferring(*(_PREFERENCES[word] for word in row.prefer)),
            CONDITIONS.get(row.condition or ""),
        )
        for row in trait.rows
    ]
    return PriorityList(trait.name, rows)
