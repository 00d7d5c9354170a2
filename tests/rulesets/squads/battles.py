from random import Random

from hypothesis import strategies as st

from tests.hexes.boards import random_board
from tests.support import document, load
from webapp.rulesets.squads.traits import built_in_traits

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


def random_battle(seed):
    rng = Random(seed)
    board, spots = random_board(rng, ".....frb~#", longest=6 if seed % 2 else 10, least_open=7)

    def stats():
        return {
            "hp": rng.randint(1, 6),
            "max_hp": 6,
            "move": rng.randint(0, 4),
            "range": rng.choice([1, 1, 3, [2, 3]]),
            "defence": rng.randint(0, 1),
            "flying": rng.random() < 0.3,
            "captures": rng.random() < 0.5,
        }

    fort_trait, trait = rng.choices(sorted(built_in_traits()), k=2)
    units = [hero(at, f"hero-{at}", **stats()) for at in spots[:2]]
    units += [orc(at, f"orc-{at}", squad=rng.choice(["band", "fort"]), **stats()) for at in spots[2:5]]
    bases = [base(spots[5], "a", "b", trait=fort_trait), base(spots[6], name="town", side="player")]
    return battle(*units, trait=trait, squad={"waypoints": spots[:3]}, bases=bases, **board)


def battles():
    return st.integers(0, 10**6).map(random_battle)
