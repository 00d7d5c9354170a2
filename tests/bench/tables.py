"""A real server, with its clients in this process."""

import multiprocessing
import resource
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from e2e.server import Server
from tests.bench.boards import battle
from tests.bench.clients import Crowd, start_table
from tests.bench.figures import Figure, p95
from tests.bench.turns import explain
from tests.server.site import Site
from tests.support import load
from webapp.scenarios import samples

STEPS = 40
TO_AND_FRO = ["next"] * 10 + ["previous"] * 10


@contextmanager
def serving():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most_files), most_files))
    with TemporaryDirectory() as folder:
        server = Server(Path(folder, "data"))
        server.start()
        try:
            yield server
        finally:
            server.stop()


def megabytes(server):
    """Of the server and its workers together. A page that they share counts once."""
    total, root = 0, psutil.Process(server.process.pid)
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


@contextmanager
def sampling_memory(server, every=0.5):
    """The list is filled meanwhile."""
    found, is_done = [megabytes(server)], threading.Event()

    def sample():
        while not is_done.wait(every):
            found.append(megabytes(server))

    (thread := threading.Thread(target=sample)).start()
    try:
        yield found
    finally:
        is_done.set()
        thread.join()


def step_figures(what, sent, tables, memory, most_memory):
    arrivals = [(client.heard_at.get(version), at) for clients, version, at in sent for client in clients]
    delays = [1000 * (when - at) for when, at in arrivals if when]
    everyone = [client for clients in tables for client in clients]
    lost = len(arrivals) - len(delays) + sum(client.gaps + client.refusals for client in everyone)
    detail = f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    yield Figure(f"{what}: a step's delay, p95", p95(delays), 100, "ms", detail)
    yield Figure("The same: the memory of the server and its workers", max(memory), most_memory, "MB")
    yield Figure("The same: steps lost or refused", lost, 0, "", f"of {len(arrivals)}")


def a_step_to_many_watchers():
    bare = subprocess.Popen([sys.executable, "-m", "tests.bench.bare"], stdout=subprocess.PIPE)
    try:
        with serving() as server:
            crowd, times = Crowd(), ([], [])
            ours = crowd.seat(server.port, start_table(server.port, "the-ford"), 101)
            theirs = crowd.seat(int(bare.stdout.readline()), "", 101)
            crowd.command(ours, "run", procedure="enemy-turn")
            for to in TO_AND_FRO * 10:
                crowd.pause(0.025)
                times[0].append(crowd.command(ours, "go", to=to))
                crowd.pause(0.025)
                times[1].append(crowd.command(theirs, "go", size=ours[0].sizes[-1] - 40))
    finally:
        bare.kill()
    detail = f"{p95(times[0]):.0f} and {p95(times[1]):.0f} ms"
    yield Figure(
        "A step reaching 100 watchers, p95, against a bare broadcast",
        p95(times[0]) / p95(times[1]),
        2,
        "×",
        detail,
    )


def the_size_of_a_step():
    sizes, times = [], []
    with serving() as server:
        for scale in (1, 10):
            crowd = Crowd()
            clients = crowd.seat(server.port, start_table(server.port, file=battle("scattered", scale)), 1)
            turn = crowd.command(clients, "run", procedure="enemy-turn")
            step = statistics.median(crowd.command(clients, "go", to="next") for _ in range(STEPS * 2))
            sizes.append(statistics.mean(clients[0].sizes[2:]))
            times.append(f"{turn:.0f} ms a turn and {step:.0f} ms a step")
    detail = f"{sizes[1]:.0f} and {sizes[0]:.0f} bytes. At a table, large: {times[1]}; small: {times[0]}"
    yield Figure("A step's message, large board against small", sizes[1] / sizes[0], 1.5, "×", detail)


def a_busy_evening(seconds=15):
    with serving() as server, sampling_memory(server) as memory:
        crowd, port, sent = Crowd(), server.port, []
        large = crowd.seat(port, start_table(port, file=battle("scattered", 10)), 5)
        tables = [crowd.seat(port, start_table(port, "the-ford"), 5) for _ in range(100)]
        for clients in tables:
            crowd.command(clients, "run", procedure="enemy-turn")
        began, turns, awaited = time.perf_counter(), 0, 0
        for tick, clients in zip(range(100 * seconds), cycle(tables)):
            crowd.listen(lambda due=began + tick / 100: time.perf_counter() >= due)
            if large[0].version >= awaited:  # The large turn is undone and run again, so it never lets up.
                awaited, _ = (
                    large[0].send("undo") if turns % 2 else large[0].send("run", procedure="enemy-turn")
                )
                turns += 1
            sent.append((clients, *clients[0].send("go", to="next")))
        crowd.pause(3)
    yield from step_figures("100 tables of 5 beside the large turn", sent, tables, memory, 500)


def a_club(many=500, seconds=30):
    """The tables are of every sample that starts with enemies on the board."""
    names = [name for name, sample in samples().items() if sample.position.enemies]
    with serving() as server, sampling_memory(server) as memory:
        crowd, port, sent, tables, moves = Crowd(), server.port, [], [], []
        for name in islice(cycle(names), many):
            tables.append(clients := crowd.seat(port, start_table(port, name), 3))
            crowd.command(clients, "run", procedure="enemy-turn")
            moves.append(cycle(["last", "previous", "previous", "next", "next"]))
        began = time.perf_counter()
        for tick in range(many * seconds // 5):
            crowd.listen(lambda due=began + 5 * tick / many: time.perf_counter() >= due)
            clients = tables[tick % many]
            sent.append((clients, *clients[0].send("go", to=next(moves[tick % many]))))
        crowd.pause(3)
    yield from step_figures(f"{many} tables of 3, each stepping every 5 s", sent, tables, memory, 600)


@cache
def large_battle():
    return load(battle("scattered", 10))


def load_large_battle():
    large_battle()


def bare_turn():
    return explain(large_battle())


def a_saved_turn(runs=41):
    def pair(is_bare_first):
        """Both are made ready first, as the machine's speed drifts within seconds."""
        with serving() as server, multiprocessing.get_context("spawn").Pool(1) as process:
            crowd = Crowd()
            clients = crowd.seat(server.port, start_table(server.port, file=battle("scattered", 10)), 1)
            process.apply(load_large_battle)
            bare = is_bare_first and process.apply(bare_turn)
            return crowd.command(clients, "run", procedure="enemy-turn"), bare or process.apply(bare_turn)

    pairs = [pair(run % 2) for run in range(runs)]
    ratios = statistics.quantiles([saved / bare for saved, bare in pairs])
    saved, bare = map(statistics.median, zip(*pairs, strict=True))
    detail = f"{saved:.0f} and {bare:.0f} ms; quartiles {ratios[0]:.2f} and {ratios[2]:.2f}"
    yield Figure("The large turn, saved and sent, against the bare turn", ratios[1], 1.3, "×", detail)


def play_on(site, steps):
    """Both sides are too tough to fall, so every turn is as long as the last."""
    data = battle("scattered", 1)
    data["units"] = [unit | {"hp": 9999} for unit in data["units"][8:16]]
    key = site.tables.start(load(data))
    while site.store.record(site.store.keys.find(key).table_id).node_count < steps:
        seat = site.sit(key)  # A new connection has a new allowance of messages.
        seat.send("run", procedure="enemy-turn")
        seat.send("go", to="last")
        seat.socket.disconnect()
    return key


def a_long_history():
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        times = {play_on(site, steps): [] for steps in (100, 10_000)}
        for key in [*times] * 15:
            site.restart()
            began = time.perf_counter()
            seat = site.sit(key)
            for to in ("previous", "previous", "next", "next"):
                assert seat.send("go", to=to)["ok"]
            times[key].append(1000 * (time.perf_counter() - began))
        site.store.close()
    short, long = map(statistics.median, times.values())
    yield Figure(
        "Opening and stepping, 10,000 steps against 100",
        long / short,
        2,
        "×",
        f"{long:.0f} and {short:.0f} ms",
    )


def figures():
    for part in (a_step_to_many_watchers, the_size_of_a_step, a_saved_turn, a_busy_evening, a_long_history):
        yield from part()
