"""The rules by name. docs/squads.md has their text."""

from webapp.engine.rules import Rule

PRINTED, HOUSE = True, False

TRAIT = Rule("S1", "traits", PRINTED)
VISIBLE_ONLY = Rule("S2", "enemies use only the board", PRINTED)
SQUAD = Rule("S3", "the trait is the squad’s", PRINTED)
FIRST_ROW = Rule("S4", "the first row that fits", PRINTED)
ONE_MOVE = Rule("S5", "one move a turn", PRINTED)
SECOND_PASS = Rule("S6", "the second pass", PRINTED)
SLEEPING = Rule("S7", "sleeping and waking", PRINTED)
WOKEN_BY_ATTACK = Rule("S8", "an attack wakes", PRINTED)
WOKEN_BY_SQUADMATE = Rule("S9", "a squad wakes together", PRINTED)
WHEN_TO_WAKE = Rule("S10", "when waking is tested", HOUSE)
ACTING_ORDER = Rule("S11", "the front acts first", PRINTED)
DEPLOYING = Rule("S12", "a base deploys", PRINTED)
DEPLOYMENT_HEX = Rule("S13", "reserves face the foe", PRINTED)
FRESHLY_DEPLOYED = Rule("S14", "reserves act next turn", PRINTED)
BASE_WITHOUT_TRAIT = Rule("S15", "a base with no trait", PRINTED)
TIES = Rule("S16", "closeness and ties", HOUSE)
MOVING = Rule("S17", "moving", HOUSE)
SEEING = Rule("S18", "sight and range", HOUSE)
DAMAGE = Rule("S19", "damage and striking back", HOUSE)
CAPTURING = Rule("S20", "capturing a base", HOUSE)

TARGETS = Rule("targets", "picking a target", HOUSE)
ADVANCE = Rule("advance", "how to advance", HOUSE)
KITE = Rule("kite", "how to back off", HOUSE)
KEEP_DISTANCE = Rule("keep-distance", "how to keep distance", HOUSE)
RUN = Rule("run", "how to run", HOUSE)
HEALING = Rule("healing", "healing on a base", HOUSE)
BUILT_IN_ROWS = Rule("rows", "the trait’s rows", HOUSE)
