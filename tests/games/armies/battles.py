"""Small seeded battles that use every part of Armies, and a comparison of the product with the oracle."""

import random
from itertools import count, groupby

from tests.games.armies.oracle import GAITS, TERRAIN, Battle
from tests.support import LAYOUTS, document, load, play
from webapp.hexes.grid import Grid

TRAITS = ["charge", "ambush", "raid", "predator", "swarm", "flee", "withdraw", "standoff"]
SKILLS = ["boost", "cleanse", "drain", "weaken", "poison"]
SIDES = ["enemy", "player", "neutral"]
KINDS = {"wake", "move", "attack", "counter", "remove", "capture", "cast", "board", "unload", "enter"}
KINDS |= {"deploy", "heal", "poison", "wait"}


def _some(rng, share, **choices):
    """Each key has that chance of being given."""
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < share}


def _unit(rng, ids, squads, transports):
    full = rng.choice([8, 8, 8, 3, 12])
    unit = {"id": f"u{next(ids)}", "hp": rng.choice([full, rng.randint(1, full)]), "max_hp": full}
    unit |= _some(rng, 0.9, attack=[0, 10, 10, 20, 20, 45], defence=[0, 10, 20, 20, 21, 30, 60], squad=squads)
    unit |= _some(rng, 0.4, move=[0, 1, 2, 2, 4, 6], range=[2, 3, [2, 3], [2, 2]], gait=GAITS[:-1])
    unit |= _some(rng, 0.4, air_attack=[10, 20, 40], captures=[True])
    unit |= _some(rng, 0.15, flying=[True], pierce=[0.25, 0.5, 1], level=[2, 41, 98], hit_and_run=[True])
    unit |= _some(rng, 0.15, awake=[True], skill=SKILLS)
    while rng.random() < 0.2:
        skill = rng.choice(SKILLS[:1] + SKILLS[2:])
        amount = {"boost": 40, "drain": -80}.get(skill, 0)
        unit.setdefault("effects", []).append({"skill": skill, "amount": amount, "turns": rng.randint(1, 3)})
    if rng.random() < transports:
        unit |= {"capacity": rng.choice([2, 3]), "skill": None, "move": rng.choice([0, 3, 6, 6])}
        unit["passengers"] = [_unit(rng, ids, squads, 0) for _ in range(rng.randint(0, 2))]
    return {key: value for key, value in unit.items() if value is not None}


def _squad(rng, squad_id, traits):
    settings = _some(rng, 0.3, order=[0, 1, 2], sight=[0, 2, 4, 6], stack=[0, 1, 2], retreat=[0, 25, 75])
    return {"id": squad_id, "trait": rng.choice(traits), **settings}


def random_document(seed):
    rng, ids = random.Random(seed), count(1)
    columns, rows = rng.choice([(4, 3), (5, 4), (7, 5), (9, 6), (12, 3), (16, 3)])
    grid = Grid(LAYOUTS[seed % 4], columns, rows)
    palette, rough = rng.sample([*TERRAIN, "-", "z"], 5), rng.choice([0.1, 0.3, 0.6])
    symbols = [rng.choice(palette) if rng.random() < rough else "." for _ in range(grid.size)]
    if rng.random() < 0.1:
        symbols[columns // 2 * rows : (columns // 2 + 1) * rows] = rng.choice("~eu") * rows
    spots = rng.sample(range(grid.size), 12)
    if rng.random() < 0.3:  # The sides start apart.
        spots.sort()
    for at in spots:
        symbols[at] = "." if symbols[at] in "-#~o" else symbols[at]
    traits = rng.choice([TRAITS, TRAITS, [rng.choice(TRAITS)], [rng.choice(TRAITS)], ["raid"]])
    transports = 0.4 if traits == ["raid"] else 0.1
    squads = [_squad(rng, f"s{n}", traits) for n in range(rng.randint(1, 3))]
    bases = [_squad(rng, f"b{n}", traits) for n in range(rng.randint(traits == ["raid"], 3))]
    teams = [it["id"] for it in squads * 2 + bases]
    for base, at in zip(bases, rng.sample(spots, 3), strict=False):
        base |= {"at": grid.name(at), "side": rng.choice(SIDES), **_some(rng, 0.2, home=SIDES, hq=[True])}
        base |= _some(rng, 0.1, awake=[True])
        base["reserves"] = [
            _unit(rng, ids, [None], 0.1) | _some(rng, 0.4, loyalty=SIDES) for _ in range(rng.randint(0, 2))
        ]
        if rng.random() < 0.2:
            del base["trait"]
    sides = ["enemy"] * rng.randint(1, 6) + ["player"] * rng.randint(0, 5)
    units = [
        _unit(rng, ids, teams if side == "enemy" else [None], transports)
        | {"side": side, "at": grid.name(at)}
        for side, at in zip(sides, spots, strict=False)
    ]
    lines = " / ".join(" ".join(symbols[row::rows]) for row in range(rows))
    own = {"name": "bog", "costs": "2/3/1/4/2/1/2", "attack": 0.7, "defence": 1.1, "sight": 0}
    terrain = {"z": own, "f": _some(rng, 0.2, costs=["1/2/x/1/1/2/3"], defence=[2], sight=["x", 1])}
    data = document("armies", lines, *units, layout=grid.layout, squads=squads, bases=bases, terrain=terrain)
    if rng.random() < 0.3:
        held = [it["id"] for it in units + bases if it["side"] == "player"]
        guard = [rng.sample(held, min(2, len(held)))] if held else []
        data["victory"] = _some(
            rng, 0.4, limit=[1, 2], bosses=[[units[0]["id"]]], take_hq=[True], guard=[guard]
        )
    return data


def random_armies(seed):
    return load(random_document(seed))


def calls(battle, rng, rounds):
    """Enemy turns, with lawful moves and attacks by the players between them."""
    for _ in range(rounds):
        yield "enemy-turn"
        for unit in battle.side("player"):
            if unit in battle.units and (to := rng.choice(battle.reach(unit))) != unit.at:
                yield f"move:{unit.id}:{battle.name(to)}"
            if unit in battle.units and battle.strikable(unit) and rng.random() < 0.7:
                yield f"attack:{unit.id}:{rng.choice(battle.strikable(unit)).id}"


def _state(position, bases, result):
    def held(unit):
        effects = [it if isinstance(it, dict) else vars(it) for it in unit.effects]
        effects = [(it["skill"], it["amount"], it["turns"]) for it in effects]
        return unit.id, unit.hp, unit.level, effects, [*map(held, unit.passengers)]

    return {
        **{unit.id: (unit.at, unit.side, held(unit)) for unit in position.units},
        **{base.id: (base.side, [(held(it), it.loyalty) for it in base.reserves]) for base in bases},
        "round": position.round,
        "result": result,
    }


def _comparable(steps):
    """The rules give no order to what happens as a side begins its turn."""
    runs = groupby(steps, lambda step: step["kind"] in ("heal", "poison"))
    return [
        it for is_free, run in runs for it in (sorted(run, key=lambda it: it["unit"]) if is_free else run)
    ]


def compare(seed, rounds=3):
    """Fails at the first difference. Gives the oracle, which has counted the rows that it used."""
    data = random_document(seed)
    battle, scenario = Battle(data), load(data)
    for call in calls(battle, random.Random(seed), rounds):
        played, wanted = play(scenario, call), _comparable(battle.run(call))
        steps = _comparable(played.of(*KINDS))
        for step, fields in zip(steps, wanted, strict=False):
            step["corridor"] = sorted(step.get("path", []) + step.get("also_via", []))
            assert {key: step.get(key) for key in fields} == fields, (seed, call, step["text"], fields)
        assert len(steps) == len(wanted), (
            seed,
            call,
            [it["text"] for it in steps[len(wanted) :]],
            wanted[len(steps) :],
        )
        position = played.position
        result = position.victory.result if position.victory else "ongoing"
        assert _state(position, position.bases, result) == _state(battle, battle.bases, battle.result), (
            seed,
            call,
        )
        scenario = type(scenario)(scenario.ruleset, position)
        if result != "ongoing":
            break
    return battle
