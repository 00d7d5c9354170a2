"""The rules by name. docs/voyage.md has their text."""

from webapp.engine.rules import HOUSE, PRINTED, Rule

GROUPS = Rule("V1", "four groups of cards", PRINTED)
ACTS = Rule("V2", "each Act adds its cards", PRINTED)
EMPTY_DECK = Rule("V3", "an empty deck is remade", PRINTED)
SHIP_DECK = Rule("V4", "a deck of ships", PRINTED)
DRAWING = Rule("V5", "drawing the kind wanted", HOUSE)
ON_DECK = Rule("V6", "on-deck enemies", PRINTED)
TRAUMA = Rule("V7", "trauma and spoils", PRINTED)
SHIP_CARD = Rule("V8", "a ship’s card", PRINTED)
ACTING_ORDER = Rule("V9", "on deck first, then ships", PRINTED)
ON_DECK_ROLL = Rule("V10", "an on-deck enemy’s roll", HOUSE)
SPOTTING = Rule("V11", "rolling and spotting", PRINTED)
TARGET = Rule("V12", "the target takes fewest moves", PRINTED)
SAILING = Rule("V13", "sailing and turning", HOUSE)
PAIRS = Rule("V14", "the shot, and pairs of dice", PRINTED)
APPROACH = Rule("V15", "paying for the approach", HOUSE)
LINE_OF_FIRE = Rule("V16", "the line of fire", PRINTED)
ONWARD = Rule("V17", "spare moves go to the destination", PRINTED)
BANISHMENT = Rule("V18", "banishment", PRINTED)
NEW_SHIP = Rule("V19", "where a ship appears", HOUSE)

FATE_TIES = Rule("fate-ties", "the highest Fate roll is the target", HOUSE)
OUT_OF_REACH = Rule("out-of-reach", "a ship that cannot be hit is no target", HOUSE)
DECK_ORDER = Rule("deck-order", "the order of enemies on deck", HOUSE)
SINKING = Rule("sinking", "a sunk ship’s deck is cleared", HOUSE)
