"""Whole turns, each in a new process so that no search is left over from the last."""

import multiprocessing
import statistics
import time
import tracemalloc

from tests.bench.boards import KINDS, battle, flood_ms
from tests.bench.figures import Figure
from tests.support import load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples

RUNS = 11


def afresh(job, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


def explain(scenario):
    """Every step is written out, with its sentences and marks."""
    began = time.perf_counter()
    steps = [write_step(step) for step in Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn"))]
    assert steps[-1]["kind"] == "end"
    return 1000 * (time.perf_counter() - began)


def floods_per_enemy(kind, scale):
    scenario, before = load(battle(kind, scale)), flood_ms()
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


def figures():
    for scale, target in ((1, 1), (10, 1.5)):
        for kind in KINDS:
            ratio, elapsed = sorted(afresh(floods_per_enemy, kind, scale) for _ in range(RUNS))[RUNS // 2]
            what = f"A squads turn, `{kind}`, {50 * scale} enemies, in floods per enemy"
            yield Figure(what, ratio, target, "×", f"{elapsed:.0f} ms")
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
