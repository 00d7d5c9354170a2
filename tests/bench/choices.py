"""`hexplain run --all`, as a command, and what Focus keeps in memory."""

import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import pairwise
from operator import truediv
from pathlib import Path

from tests.bench.boards import flood_ms, hex_name
from tests.bench.figures import Figure
from tests.bench.games import battle
from tests.bench.turns import afresh, explain
from tests.support import load
from webapp.rulesets.focus.model import EDITIONS

PUZZLES = 16
AREAS = ([], [], [], ["", "0", "1"], ["", *"012345"])


def puzzle(edition, seed):
    """One monster's activation on 16×7 hexes, like a position that players argue over."""
    rng = random.Random(seed)
    rows = [rng.choices(".#otr", [80, 7, 6, 4, 3], k=16) for _ in range(7)]
    free = [hex_name(column, row) for column in range(16) for row in range(7) if rows[row][column] == "."]
    rng.shuffle(free)
    monster = {"id": "monster", "side": "enemy", "at": free.pop(), "hp": 99, "move": rng.randint(1, 5)}
    monster |= {"range": rng.choice([1, 1, 3, 4]), "targets": rng.choice([1, 1, 2, 3])}
    monster |= {"area": rng.choice(AREAS) if monster["range"] > 1 else [], "jumping": rng.random() < 0.2}
    units = [monster, *({"id": f"e{i}", "side": "enemy", "at": free.pop()} for i in range(rng.randint(0, 3)))]
    units += [
        {"id": f"p{i}", "side": "player", "at": free.pop(), "initiative": rng.choice([10, 20, 30])}
        for i in range(rng.randint(1, 6))
    ]
    board = {"map": "\n".join(map(" ".join, rows))}
    return {"format": 1, "ruleset": "focus", "options": {"edition": edition}, "board": board, "units": units}


def run_all(data, procedure):
    """What the command prints, and the seconds that all of it takes."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "scenario.json")).write_text(json.dumps(data))
        command = [Path(sys.executable).with_name("hexplain"), "run", file, procedure]
        began = time.perf_counter()
        done = subprocess.run([*command, "--all", "--json", "--timing"], capture_output=True, check=True)
        seconds = time.perf_counter() - began
    return json.loads(done.stdout), seconds


def focus_floods(edition, seed):
    floods, times = [flood_ms()], []
    for _ in range(3):
        times.append(run_all(puzzle(edition, seed), "activate:monster")[0]["elapsed_ms"])
        floods.append(flood_ms())
    return statistics.median(map(truediv, times, map(statistics.mean, pairwise(floods))))


def memory_kept(monsters):
    """In MB, after a turn of monsters whose range spans the board."""
    data = battle("focus", 12, enemies=monsters)
    for unit in data["units"][-monsters:]:
        unit["range"] = 100
    scenario = load(data)
    tracemalloc.start()
    explain(scenario)
    del scenario
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 1e6


def figures():
    for key, edition in EDITIONS.items():
        floods = [focus_floods(key, seed) for seed in range(PUZZLES)]
        what = f"Every outcome of an activation in {edition.name}, in floods: the mean"
        yield Figure(what, statistics.mean(floods), 3, "×", f"of {PUZZLES} positions")
        yield Figure("The same: the slowest", max(floods), 40, "×")
    for ruleset in ("pool", "voyage"):
        for enemies in (4, 10):
            printed, seconds = run_all(battle(ruleset, 1, enemies=enemies), "enemy-turn")
            what = f"`run --all` on a {ruleset} turn of {enemies} enemies"
            yield Figure(what, 1000 * seconds, 2000, "ms", f"{len(printed['outcomes'])} outcomes")
    few, many = (afresh(memory_kept, monsters) for monsters in (10, 30))
    what = "Memory kept after a turn of long-ranged Focus monsters, 30 against 10"
    yield Figure(what, many / few, 1.5, "×", f"{many:.1f} and {few:.1f} MB")
