"""A random battle in each game that is written in Python.

Scale 1 is an evening's game: 20×15 hexes, 10 enemies and 4 player units. Scale 10 has ten times as much of
each.
"""

import random

from tests.bench.boards import hex_name
from tests.bench.turns import turn_figure

RULESETS = ("squads", "skirmish", "pool", "voyage", "focus")
TRAITS = ("charge", "ambush", "standoff", "flee", "swarm", "predator", "withdraw", "guard")
ROUGH = {"voyage": "LS", "focus": "ro#t"}


def _add_own_keys(data, players, foes, spot):
    count = len(foes)
    match data["ruleset"]:
        case "squads":
            data["squads"] = [
                {"id": f"s{i}", "trait": TRAITS[i % 8], "sight": 5} for i in range((count + 1) // 2)
            ]
            for i, foe in enumerate(foes):
                foe["squad"] = f"s{i // 2}"
        case "skirmish":
            for i, foe in enumerate(foes):
                foe["row"] = ("white", "gray", "black")[i % 3]
            data["adventures"] = [{"at": spot()} for _ in range(count // 3)]
            data["loot"] = [{"at": spot(), "gold": 2} for _ in range(count // 3)]
            data["rolls"] = [1]
        case "pool":
            data["chips"] = [
                {"faces": [{"level": 1, "name": f"A{i}"}, {"level": 5, "name": f"B{i}"}]} for i in range(20)
            ]
            data["pool"] = {"xp": 5 * count, "adventurers": 1, "numbered": [spot() for _ in range(count)]}
        case "voyage":
            ship = {"id": "ship", "kind": "ship", "count": count, "health": 4, "dice": 3, "engagement": 4}
            data["cards"] = [ship | {"pattern": [*"012345"], "destination": spot()}]
            data["voyage"] = {"spawns": [spot()]}
            for foe in foes:
                del foe["move"], foe["range"]
                foe["card"] = "ship"
        case "focus":
            for i, player in enumerate(players):
                player["initiative"] = i % 99 + 1


def battle(ruleset, scale, seed=1, enemies=0):
    rng, count = random.Random(seed), enemies or round(10 * scale)
    columns, rows = round(20 * scale**0.5), round(15 * scale**0.5)
    free = [(column, row) for column in range(columns) for row in range(rows)]
    rng.shuffle(free)

    def spot():
        return hex_name(*free.pop())

    players = [
        {"id": f"p{i}", "side": "player", "at": spot(), "hp": 900 + i % 50}
        for i in range(min(100, round(4 * scale)))
    ]
    foes = [{"id": f"e{i}", "side": "enemy", "at": spot(), "move": 3, "range": 2} for i in range(count)]
    data = {"format": 1, "ruleset": ruleset, "seed": 7, "units": players + foes}
    _add_own_keys(data, players, foes, spot)
    rough = {cell: rng.choice(ROUGH.get(ruleset, "fr#o")) for cell in free if rng.random() < 0.15}
    lines = (" ".join(rough.get((column, row), ".") for column in range(columns)) for row in range(rows))
    return data | {"board": {"map": "\n".join(lines)}}


def figures():
    for ruleset in RULESETS:
        for scale in (1, 10):
            yield turn_figure(f"A random battle of {ruleset}, {10 * scale}", 2, battle, ruleset, scale)
