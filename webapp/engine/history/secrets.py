"""What a position keeps from the players, in any ruleset."""

from functools import lru_cache

from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.position import AnyPosition

_shared = lru_cache(maxsize=64)(frozenset[str])
"""Most steps have the same secrets as the step before."""


def secrets_of(ruleset: AnyRuleset, position: AnyPosition) -> frozenset[str]:
    """Its secret keys, hidden hexes and units there. Hexes go by name, as resizing renumbers them."""
    hidden = frozenset(ruleset.display.hidden_hexes(position))
    units = (f"unit:{unit.id}" for unit in position.units if unit.at in hidden)
    keys = (f"key:{key}" for key in position.SECRET_KEYS if getattr(position, key))
    return _shared(frozenset((*map(position.hex_name, hidden), *units, *keys)))
