import random

from tests.support import LAYOUTS, document, load
from webapp.hexes.headings import hex_ahead
from webapp.rulesets.voyage.dice import FACES

LINE = ". . . . . . . . . ."
OPEN_SEA = " / ".join([". . . . . . ."] * 7)


def brig(at, *aboard, name="brig", **keys):
    """`aboard` are ids of drowned sailors, or whole entries."""
    on_deck = [{"id": entry, "card": "drowned"} if isinstance(entry, str) else entry for entry in aboard]
    return {"id": name, "side": "player", "at": at, "hp": 20, "on_deck": on_deck, **keys}


def foe(at, facing="e", name="foe", **keys):
    return {"id": name, "side": "enemy", "at": at, "card": "reaver", "facing": facing, **keys}


def drowned(name="drowned", **keys):
    return {"id": name, "kind": "on-deck", "act": 1, "health": 2, "dice": 2, "spoils": 1, **keys}


def reaver(name="reaver", **keys):
    return {
        "id": name,
        "kind": "ship",
        "health": 5,
        "dice": 4,
        "engagement": 3,
        "pattern": ["0", "00"],
        **keys,
    }


def sea_file(*units, cards=None, rows=LINE, rolls="", voyage=(), **keys):
    """`rolls` is faces and numbers, with spaces between."""
    cards = [drowned(), reaver()] if cards is None else cards
    results = [int(word) if word.isdigit() else word for word in rolls.split()]
    settings = {"shuffle": False, **dict(voyage)}
    return document("voyage", rows, *units, cards=cards, rolls=results, voyage=settings, **keys)


def sea(*units, **keys):
    return load(sea_file(*units, **keys))


def duel(*units, rolls, rows=LINE, voyage=(), walls=(), **card):
    """Ships whose card has as many dice as `rolls` has faces, unless it says otherwise."""
    dice = sum(not word.isdigit() for word in rolls.split())
    return sea(
        *units, cards=[reaver(**{"dice": dice, **card})], rows=rows, rolls=rolls, voyage=voyage, walls=walls
    )


def moves_from(position, start):
    """The fewest moves to each hex and heading, by a search that shares no code with the ruleset's."""
    found, edge = {tuple(start): 0}, [tuple(start)]
    for at, heading in edge:
        ahead = hex_ahead(position.board.grid, at, heading)
        is_open = ahead is not None and position.board.terrain(ahead).admits(False)
        for pose in [(at, (heading + 1) % 6), (at, (heading - 1) % 6), *[(ahead, heading)] * is_open]:
            if pose not in found:
                found[pose] = found[at, heading] + 1
                edge.append(pose)
    return found


def random_cards(rng, waters):
    def abilities():
        return [
            {"faces": rng.choices(FACES, k=rng.randint(1, 2)), "damage": rng.randint(0, 2)}
            for _ in range(rng.randint(0, 2))
        ]

    def ship(name):
        pattern = ["".join(rng.choices("012345", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 4))]
        bound = {"destination": rng.choice(waters)} if rng.random() < 0.8 else {}
        return reaver(
            name, count=2, dice=rng.randint(0, 7), engagement=rng.randint(1, 5), pattern=pattern, **bound
        )

    acts = {"drowned": 1, "crab": 1, "siren": 2, "horror": 3}
    boarders = [
        drowned(name, act=act, count=rng.randint(1, 3), spoils=rng.randint(0, 2), abilities=abilities())
        for name, act in acts.items()
    ]
    return [*boarders, ship("reaver"), ship("hulk")]


def random_sea(seed):
    rng = random.Random(seed)
    rows = [rng.choices("........LSP", k=6) for _ in range(5)]
    waters = [
        f"{'ABCDEF'[x]}{y + 1}" for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "L"
    ]
    at = rng.sample(waters, 4)
    return sea(
        brig(at[0], "a", {"id": "b", "card": "siren"}, hp=rng.randint(1, 9)),
        brig(at[1], name="cog", hp=rng.randint(1, 9)),
        foe(at[2], rng.choice(["ne", "se", "sw", "nw"])),
        foe(at[3], "sw", name="other", card="hulk"),
        cards=random_cards(rng, waters),
        rows=" / ".join(map(" ".join, rows)),
        layout=LAYOUTS[seed % 4],
        seed=seed,
        voyage={
            "shuffle": rng.random() < 0.7,
            "ship_deck": rng.choice(["separate", "mixed"]),
            "spawns": rng.sample(waters, 3),
        },
    )
