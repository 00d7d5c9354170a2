"""The rules by name. docs/focus.md has their text."""

from webapp.engine.rules import Rule

WALKING = Rule("F1", "walking and ending a move", is_printed=True)
LEAPING = Rule("F2", "flying, jumping and teleporting", is_printed=True)
SLIDING = Rule("F3", "sliding on ice", is_printed=True)
ROUTES = Rule("F4", "harm counts before cost", is_printed=True)
PROXIMITY = Rule("F5", "range goes round walls", is_printed=True)
SIGHT = Rule("F6", "sight from corner to corner", is_printed=True)
ATTACK_HEX = Rule("F7", "attack hexes", is_printed=True)
FOCUS = Rule("F8", "finding a focus", is_printed=True)
DISADVANTAGE = Rule("F9", "disadvantage", is_printed=True)
TARGETS = Rule("F10", "areas and targets", is_printed=True)
GROUP = Rule("F11", "the best attack on the focus", is_printed=True)
HEX = Rule("F12", "the hex to attack from", is_printed=True)
APPROACH = Rule("F13", "closing in", is_printed=True)
TIES = Rule("F14", "the players settle ties", is_printed=True)
TURN = Rule("F15", "acting order and damage", is_printed=True)
