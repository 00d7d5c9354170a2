from random import Random

from tests.support import LAYOUTS, document, load
from webapp.rulesets.pool.bags import BAGS

CORRIDOR = ". . . . . . . . . ."


def adventurer(at, name="hero", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def enemy(at, name="wolf", **keys):
    return {"id": name, "side": "enemy", "at": at, **keys}


def chip(low, high, count=1, levels=(1, 5)):
    """A face is written "Name type"."""
    faces = [face.split() for face in (low, high)]
    return {
        "count": count,
        "faces": [
            {"level": level, "name": name, "type": kind}
            for level, (name, kind) in zip(levels, faces, strict=True)
        ],
    }


RATS = chip("Rat beast", "Wolf beast", 9)
BEARS = chip("Bear beast", "Wyrm beast", 9, (10, 20))
THUG = chip("Thug outlaw", "Captain outlaw")


def encounter_file(*units, rows=CORRIDOR, chips=(RATS, BEARS), pool=(), **keys):
    pool = {"adventurers": 1, "shuffle": False, **dict(pool)}
    return document("pool", rows, *units, chips=list(chips), pool=pool, **keys)


def encounter(*units, **keys):
    return load(encounter_file(*units, **keys))


def clash(xp, *units, chips=(RATS, BEARS), rolls=(), **pool):
    pool = {"xp": xp, "numbered": ["E1", "C1", "F1", "D1"], **pool}
    return encounter(adventurer("A1"), *units, chips=chips, rolls=list(rolls), pool=pool)


def dungeon(xp, *units, **pool):
    return clash(xp, *units, **{"mode": "dungeon", "numbered": ["C1", "D1"], **pool})


def crypt(caps=(5, 5), **keys):
    tile = {"id": "crypt", "hexes": ["B1", "C1", "D1", "E1"], "entry": "B1", "revealed": False}
    return {**tile, "scale": {"1": list(caps)}, **keys}


def delve(xp, *tiles, units=(), **keys):
    return encounter(adventurer("A1"), *units, pool={"mode": "delve", "xp": xp}, tiles=list(tiles), **keys)


def deployed(played, field="level"):
    return [step[field] for step in played.of("deploy")]


def unspent(played):
    return [step["amount"] for step in played.of("unspent")]


HEXES = [f"{column}{row}" for column in "ABCDEF" for row in range(1, 6)]
FACES = ["Rat beast", "Wolf beast", "Thug outlaw", "Ghoul undead"]


def random_stats(dice):
    return {
        "hp": dice.randint(1, 4),
        "range": dice.choice([1, 1, 3, [2, 3]]),
        "move": dice.choice([0, 2, 2, 3]),
        "dice": dice.randint(0, 3),
        "targets": dice.choice([1, 2, "all"]),
        "priority": dice.choice(["weakest", "strongest"]),
        "flying": dice.random() < 0.2,
    }


def random_map(dice):
    """The rows, and the open hexes in a random order."""
    spots = dice.sample(HEXES, len(HEXES))
    symbols = {at: dice.choice("#~f") for at in spots[22:]}
    rows = " / ".join(" ".join(symbols.get(f"{c}{row}", ".") for c in "ABCDEF") for row in range(1, 6))
    return {"rows": rows, "layout": dice.choice(LAYOUTS)}, spots[:22]


def random_encounter(seed):
    dice = Random(seed)
    board, spots = random_map(dice)
    chips = [chip(*dice.sample(FACES, 2), dice.randint(0, 3), dice.choice(BAGS)) for _ in range(5)]
    for face in (face for entry in chips for face in entry["faces"]):
        face.update(random_stats(dice))
    pool = {
        "mode": dice.choice(["clash", "delve", "dungeon"]),
        "xp": dice.randint(0, 20),
        "adventurers": 2,
        "shuffle": dice.random() < 0.7,
        "fill_shortfall": dice.random() < 0.5,
        "require": dice.choice([{}, {"type": "beast"}, {"name": ["Thug", "Rat"]}]),
        "numbered": dice.sample(spots, 3),
        "objectives": [{"name": "Rat", "at": dice.choice(spots)}],
        "special": [{"hexes": dice.sample(spots, 2), **dice.choice([{}, {"ep": 7}])} for _ in range(2)],
    }
    tiles = [
        {"id": part[0], "hexes": part, "entry": part[0], "scale": {"2": dice.choices([1, 5, 10, 20], k=3)}}
        for part in (HEXES[:10], HEXES[10:20], HEXES[20:])
    ]
    tiles[2]["revealed"] = dice.random() < 0.5
    units = [adventurer(at, at, **random_stats(dice)) for at in spots[:3]]
    return encounter(*units, enemy(spots[3], "rat"), chips=chips, pool=pool, tiles=tiles, seed=seed, **board)
