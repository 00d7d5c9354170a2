"""Whole turns, each in a new process so that no search is left over from the last."""

import gc
import multiprocessing
import statistics
import time
import tracemalloc

from tests.bench.boards import KINDS, battle, data_battle, flood_ms
from tests.bench.figures import Figure
from tests.support import load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples

RUNS = 11
DATA_GAMES = {"armies": 10, "arena": 2, "mechs": 2, "omens": 2}


def afresh(job, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


def explain(scenario):
    """Every step is written out, with its sentences and marks."""
    gc.collect()  # Or the full collection that is due after loading falls in some turns and not in others.
    began = time.perf_counter()
    steps = [write_step(step) for step in Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn"))]
    assert steps[-1]["kind"] == "end"
    return 1000 * (time.perf_counter() - began)


def floods_per_enemy(make, *arguments):
    scenario, before = load(make(*arguments)), flood_ms()
    elapsed = explain(scenario)
    return elapsed / statistics.mean([before, flood_ms()]) / len(scenario.position.enemies), elapsed


def peak_memory(kind, scale):
    data = battle(kind, scale)
    load(battle_file_of_one_hex(data))
    tracemalloc.start()
    explain(load(data))
    return tracemalloc.get_traced_memory()[1] / 1e6


def battle_file_of_one_hex(data):
    """Loading it first keeps the ruleset's own code out of the count."""
    return data | {"board": {"map": "."}, "units": []}


def sample_turn(name):
    scenario = samples()[name]
    if not scenario.position.enemies:
        hidden = [tile.id for tile in scenario.position.tiles if not tile.revealed]
        *_, last = Runner(scenario.ruleset).run(
            scenario.position, Call.parse(f"reveal:{hidden[0]}" if hidden else "deploy")
        )
        scenario = type(scenario)(scenario.ruleset, last.position)
    return explain(scenario)


def turn_figure(what, target, *how):
    ratio, elapsed = sorted(afresh(floods_per_enemy, *how) for _ in range(RUNS))[RUNS // 2]
    return Figure(f"{what} enemies, in floods per enemy", ratio, target, "×", f"{elapsed:.0f} ms")


def figures():
    for scale, target in ((1, 1), (10, 1.5)):
        for kind in KINDS:
            yield turn_figure(f"A squads turn, `{kind}`, {50 * scale}", target, battle, kind, scale)
    for game, target in DATA_GAMES.items():
        for kind in KINDS:
            yield turn_figure(f"A turn of {game}, `{kind}`, 50", target, data_battle, game, kind)
    for kind in KINDS:
        small, large = (afresh(peak_memory, kind, scale) for scale in (1, 10))
        yield Figure(
            f"Memory, `{kind}`, large against small",
            large / small,
            12,
            "×",
            f"{large:.1f} and {small:.1f} MB",
        )
    times = {name: statistics.median(afresh(sample_turn, name) for _ in range(3)) for name in samples()}
    slowest = max(times, key=times.get)
    yield Figure(
        "The slowest sample's enemy turn", times[slowest], 50, "ms", samples()[slowest].position.title
    )
