from tests.support import document, load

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
