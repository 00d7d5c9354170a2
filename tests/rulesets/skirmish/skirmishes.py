import re
from random import Random

from hypothesis import strategies as st

from tests.hexes.boards import random_board
from tests.support import document, load

LINE = ". . . . . . . . . . . ."


def hero(at, name="hero", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def foe(at, name="foe", goal="attack", **keys):
    """With Luck 1, the row decides the goal."""
    row = {"attack": "white", "special": "gray", "adventure": "black"}[goal]
    return {"id": name, "side": "enemy", "at": at, "row": row, **keys}


def skirmish_file(*units, rows=LINE, **keys):
    return document("skirmish", rows, *units, **{"rolls": [1, 1], **keys})


def skirmish(*units, **keys):
    return load(skirmish_file(*units, **keys))


def asked(played, topic="choice"):
    return [[option.value for option in q.options] for q in played.questions if q.topic == topic]


def taken(played, unit="foe"):
    """The option that it took, as "attack-2", or as "special-6 attack-2" if its goal fell back on another."""
    (step,) = (step for step in played.of("goal") if step["unit"] == unit)
    return " ".join(rule["id"] for rule in step["rules"] if re.fullmatch(r"\w+-\d", rule["id"]))


def random_skirmish(seed):
    """Mostly crowded, so that foes stack."""
    rng = Random(seed)
    board, spots = random_board(
        rng, f"......f{rng.choice('bD')}~#", longest=5 if seed % 3 else 9, least_open=7
    )

    def stats():
        extras = {
            "range": rng.choice([2, [2, 3]]),
            "flying": True,
            "gold": rng.randint(0, 2),
            "aura": {"radius": 1, "helpful": rng.random() < 0.5},
            "special": {"radius": 1},
        }
        some = {key: value for key, value in extras.items() if rng.random() < 0.4}
        return {"hp": rng.randint(1, 4), "move": rng.randint(0, 4), **some}

    units = [hero(at, f"hero-{at}", **stats()) for at in spots[:2]]
    units += [
        foe(at, f"foe-{at}", rng.choice(["attack", "special", "adventure"]), **stats()) for at in spots[2:7]
    ]
    units[-1]["minions"] = [{"id": "pup"}]
    features = rng.sample(spots, len(spots))
    return skirmish(
        *units,
        rolls=[rng.randint(1, 6)],
        adventures=[{"at": features[0]}, {"at": features[1], "pay": 1}],
        loot=[{"at": features[2], "gold": 1}],
        dome_keys=[{"hexes": features[3:]}],
        skirmish={"route": rng.choice(["least", "best"])},
        seed=seed,
        **board,
    )


def skirmishes():
    return st.integers(0, 10**6).map(random_skirmish)
