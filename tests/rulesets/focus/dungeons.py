"""Tiny focus positions, and random ones."""

from dataclasses import replace
from random import Random

from tests.support import LAYOUTS, document, load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome
from webapp.hexes.grid import grid_of

AREAS = (
    ["0"],
    ["0", "1"],
    ["0", "00"],
    ["", "0", "1"],
    ["00"],
    ["", "0", "01", "33"],
    ["5", "0", "00", "001"],
)


def monster(at, name="ogre", **keys):
    return {"id": name, "side": "enemy", "at": at, "hp": 20, **keys}


def character(at, name="anna", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def dungeon_file(rows, *units, **keys):
    return document("focus", rows, *units, **keys)


def dungeon(rows, *units, **keys):
    return load(dungeon_file(rows, *units, **keys))


def field(columns, rows):
    return " / ".join([" ".join("." * columns)] * rows)


def outcomes(scenario):
    return every_outcome(scenario.ruleset, scenario.position, [Call.parse("activate:ogre")])


def ending(outcome):
    """The ogre's hex, and then whom it hit."""
    position = outcome.position
    hit = sorted(one for step in outcome.steps if step.kind == "attack" for one in step.facts["targets"])
    return " ".join([position.hex_name(position.by_id["ogre"].at), *hit])


def endings(rows, *units, **keys):
    return {ending(outcome) for outcome in outcomes(dungeon(rows, *units, **keys))}


def in_edition(scenario, edition):
    return replace(scenario, position=scenario.position.in_edition(edition))


def random_card(rng):
    card = {"move": rng.choice([0, 1, 1, 2, 2, 3, 5]), "range": rng.choice([1, 1, 2, 2, 3, 5, [2, 3]])}
    card["targets"] = rng.choice([0, 1, 1, 1, 2, 2, 3, 4, "all"])
    card |= {key: True for key in ("flying", "jumping", "teleporting", "muddled") if rng.random() < 0.13}
    card |= {"ranged": rng.random() < 0.5} if rng.random() < 0.15 else {}
    return card | ({"area": rng.choice(AREAS)} if rng.random() < 0.4 else {})


def random_dungeon(seed, columns=7, rows=5):
    rng = Random(seed)
    grid = grid_of(rng.choice(LAYOUTS), columns, rows)
    ground = "." * 9 + "".join(rng.sample(["##", "#", "oo", "rr", "ttt", "z", "iiii", "ii", "-", "b"], 4))
    symbols = [rng.choice(ground) for _ in range(grid.size)]
    places = rng.sample(range(grid.size), 9)
    for place in places:
        symbols[place] = "." if symbols[place] in "#-o" else symbols[place]
    ogre, *others = map(grid.name, places)
    units = [monster(ogre, hp=99, **random_card(rng))]
    units += [monster(at, f"imp-{n}", **random_card(rng)) for n, at in enumerate(others[: rng.randint(0, 2)])]
    for n, at in enumerate(others[2 : rng.randint(3, 8)]):
        hidden = ["hidden"] if rng.random() < 0.05 else []
        units.append(character(at, f"hero-{n}", initiative=rng.choice([10, 10, 20]), conditions=hidden))
    sides = [(place, rng.choice(grid.neighbours[place])) for place in rng.sample(range(grid.size), 5)]
    walls = [[*map(grid.name, side)] for side in sides[: rng.choice([0, 2, 5])]]
    lines = " / ".join(" ".join(symbols[row::rows]) for row in range(rows))
    return dungeon(lines, *units, layout=grid.layout, walls=walls)
