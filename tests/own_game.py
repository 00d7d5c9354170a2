"""A user's own game, and a scenario for it."""

import tomllib

GAME = """game = 1
title = "Brawl"

[stats]
armour = 0

[terrain]
m = { name = "mud", cost = 3 }

[combat]
damage = "max(0, attack - target.armour)"

[traits.bully]
rows = [
  { do = "attack", text = "It hits <b>whoever</b> is near.", source = "Rulebook, page 4" },
  { do = "advance" },
]
"""
SCENARIO = """format = 1
ruleset = "brawl.toml"
title = "The yard"

[board]
layout = "odd-r"
map = ". . . . m"

[[units]]
id = "hero"
side = "player"
at = "A1"
hp = 9
armour = 1

[[units]]
id = "thug"
side = "enemy"
at = "D1"
attack = 3
"""


def held(**changes):
    """The scenario's document, holding its game with these keys changed."""
    return tomllib.loads(SCENARIO) | {"game": tomllib.loads(GAME) | changes}
