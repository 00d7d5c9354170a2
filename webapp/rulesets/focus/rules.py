"""The rules by name. docs/focus.md has their text."""

from webapp.engine.rules import PRINTED, Rule

WALKING = Rule("F1", "walking and ending a move", PRINTED)
LEAPING = Rule("F2", "flying, jumping and teleporting", PRINTED)
SLIDING = Rule("F3", "sliding on ice", PRINTED)
ROUTES = Rule("F4", "harm counts before cost", PRINTED)
PROXIMITY = Rule("F5", "range goes round walls", PRINTED)
SIGHT = Rule("F6", "sight from corner to corner", PRINTED)
ATTACK_HEX = Rule("F7", "attack hexes", PRINTED)
FOCUS = Rule("F8", "finding a focus", PRINTED)
DISADVANTAGE = Rule("F9", "disadvantage", PRINTED)
TARGETS = Rule("F10", "areas and targets", PRINTED)
GROUP = Rule("F11", "the best attack on the focus", PRINTED)
HEX = Rule("F12", "the hex to attack from", PRINTED)
APPROACH = Rule("F13", "closing in", PRINTED)
TIES = Rule("F14", "the players settle ties", PRINTED)
TURN = Rule("F15", "acting order and damage", PRINTED)
