"""The rules by name. docs/pool.md has their text."""

from webapp.engine.rules import HOUSE, PRINTED, Rule

ENEMY_POOL = Rule("E1", "the enemy pool", PRINTED)
HIGHEST_LEVEL = Rule("E2", "the highest level it can pay for", PRINTED)
LOST_EP = Rule("E3", "leftover EP is lost", PRINTED)
CHIPS = Rule("E4", "chips and bags", PRINTED)
REQUIREMENT = Rule("E5", "a required type or name", PRINTED)
SHORTFALL = Rule("E6", "when the bag falls short", HOUSE)
CLASH = Rule("E7", "numbered hexes in order", PRINTED)
DELVE = Rule("E8", "a fresh EP and a scale for each tile", PRINTED)
FARTHEST_FIRST = Rule("E9", "farthest from the entry first", PRINTED)
DUNGEON = Rule("E10", "setting up a dungeon", PRINTED)
LEFTOVERS = Rule("E11", "taken hexes and shared EP", HOUSE)
ACTING_ORDER = Rule("E12", "higher levels act first", PRINTED)
RANGE_AND_SIGHT = Rule("E13", "range and sight", PRINTED)
SEEKING = Rule("E14", "moving to a target", PRINTED)
CLOSING_IN = Rule("E15", "closing in", PRINTED)
ENGAGING = Rule("E16", "engaging", PRINTED)

DIE = Rule("die", "the faces of the die", HOUSE)
CUT_OFF = Rule("cut-off", "distance where range has no way round", HOUSE)
DISPLACED = Rule("displaced", "a piece whose hex is taken", HOUSE)
