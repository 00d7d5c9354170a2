"""A trait as a priority list. Its words are those of every game file."""

from collections.abc import Mapping
from functools import lru_cache

from webapp.mechanics import (
    CONDITIONS,
    PREFERENCES,
    SELECTORS,
    VERBS,
    Preference,
    Priority,
    PriorityList,
    Selector,
    criteria,
)
from webapp.mechanics.places import CAPTURE, PLACE_SELECTORS
from webapp.rulesets.squads.model import rules
from webapp.rulesets.squads.traits import Trait

TARGETS: Mapping[str, Selector] = {**SELECTORS, **PLACE_SELECTORS}
_VERBS = {**VERBS, "capture": CAPTURE}
_SAFE = Preference(
    "safe",
    lambda actor: criteria.preferring(
        "safe to attack", rules.TARGETS, actor.is_safe_from, "could not strike back", "would strike back"
    ),
    "A safe target could not strike back.",
)


@lru_cache(maxsize=256)
def priorities_of(trait: Trait | None) -> PriorityList:
    if trait is None:
        return PriorityList("its base has no trait to follow", ())
    preferences = {**PREFERENCES, "safe": _SAFE}
    rows = [
        Priority(
            _VERBS[row.do],
            TARGETS[row.on].preferring(*(preferences[word] for word in row.prefer)),
            CONDITIONS.get(row.condition or ""),
        )
        for row in trait.rows
    ]
    return PriorityList(trait.name, rows)
