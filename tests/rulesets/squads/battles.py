from tests.support import document, load

LINE = ". . . . . . . . . . . ."


def hero(at, name="hero", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def orc(at, name="orc", **keys):
    return {"id": name, "side": "enemy", "at": at, "squad": "band", **keys}


def base(at, *reserves, name="fort", **keys):
    return {
        "id": name,
        "at": at,
        "reserves": [{"id": r} if isinstance(r, str) else r for r in reserves],
        **keys,
    }


def battle_file(*units, trait="charge", rows=LINE, squad=(), **keys):
    """A `trait` that is a table is the scenario's own."""
    if isinstance(trait, dict):
        keys["traits"], trait = {"own": trait}, "own"
    keys.setdefault("squads", [{"id": "band", "trait": trait, **dict(squad)}])
    return document("squads", rows, *units, **keys)


def battle(*units, **keys):
    return load(battle_file(*units, **keys))
