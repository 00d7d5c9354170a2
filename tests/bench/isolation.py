"""Long work at one table, and what it does to another."""

import io
import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.bench.boards import battle
from tests.bench.clients import Client, Crowd, start_table
from tests.bench.figures import Figure
from tests.bench.tables import TO_AND_FRO, megabytes, serving

STOP_AFTER = 1
"""Seconds. Work that ends sooner by itself is not counted as stopped."""


def far_shooter(number=0):
    """One activation that takes many seconds: a Focus monster that shoots across the largest board."""
    grid = [["#" if (7 * c + 11 * r + number) % 53 == 1 else "." for c in range(200)] for r in range(200)]
    grid[0][0] = grid[-1][-1] = "."
    units = [
        {"id": "hero", "side": "player", "at": "A1", "initiative": 10},
        {"id": "archer", "side": "enemy", "at": "GR200", "move": 20, "range": 99},
    ]
    board = {"map": "\n".join(map(" ".join, grid))}
    return {"format": 1, "ruleset": "focus", "board": board, "units": units}


class Busy:
    """A table, and one client that waits for each answer."""

    def __init__(self, port, board):
        self.key = start_table(port, file=board)
        self.client, self.address = Client(port, self.key), f"http://127.0.0.1:{port}/t/{self.key}"
        self._ids = itertools.count()

    def ask(self, event, ending="43", **message):
        self.client.socket.send(f"42{next(self._ids)}" + json.dumps([event, message]))
        while not (heard := self.client.read()).startswith(ending):
            pass
        reply = json.loads(heard[heard.index("[") :])[-1]
        assert reply["ok"] or "stopped" in reply["error"], reply
        return reply

    def command(self, do, **fields):
        return self.ask("command", id=f"busy-{next(self._ids)}", seen=self.client.version, do=do, **fields)

    def get(self, route):
        reply = requests.get(f"{self.address}/{route}")
        assert reply.ok or "stopped" in reply.text, reply.text
        return reply.content


def long_work(port):
    """Each with the table whose Stop ends it."""
    far, large = Busy(port, far_shooter()), Busy(port, battle("fronts", 10))
    yield "the first visit to the lobby", None, lambda: requests.get(f"http://127.0.0.1:{port}/")
    yield "a turn of one long activation", far, lambda: far.command("run", procedure="enemy-turn")
    yield "a forecast", far, lambda: far.ask("forecast", '42["forecast"', ticket=1)
    yield "an overlay", far, lambda: far.ask("query", tool="sight", subjects=["archer"])
    yield "the large turn", None, lambda: large.command("run", procedure="enemy-turn")
    large.command("go", to=300)
    yield "a why-not", None, lambda: large.ask("query", tool="why", subjects=["p0"])
    yield "a picture", large, lambda: large.get("step-300.png")
    yield "a replay", large, lambda: large.get("replay-300.html")
    yield "an export", None, lambda: large.get("export")
    for name, file in (
        ("an import", large.get("export")),
        ("a scenario", json.dumps(far_shooter(1)).encode()),
    ):
        yield name, None, lambda file=file: upload(port, file)


def upload(port, file):
    files = {"file": ("table.json", io.BytesIO(file))}
    assert (
        requests.post(f"http://127.0.0.1:{port}/tables", files=files, allow_redirects=False).status_code
        == 303
    )


def beside_long_work():
    delays, stops = {}, {}
    with serving() as server, ThreadPoolExecutor(1) as pool:
        crowd, moves = Crowd(), itertools.cycle(TO_AND_FRO)
        other = crowd.seat(server.port, start_table(server.port, file=battle("scattered", 1)), 1)
        crowd.command(other, "run", procedure="enemy-turn")
        for name, table, work in long_work(server.port):
            began, stopped_at, running = time.perf_counter(), None, pool.submit(work)
            while name not in delays or not running.done():
                delays[name] = max(delays.get(name, 0), crowd.command(other, "go", to=next(moves)))
                crowd.pause(0.025)
                if table and not stopped_at and time.perf_counter() - began > STOP_AFTER:
                    stopped_at = time.perf_counter()
                    requests.post(f"{table.address}/stop")
            running.result()
            if stopped_at:
                stops[name] = 1000 * (time.perf_counter() - stopped_at)
    yield _worst("The slowest step at one table beside long work at another", delays, 250)
    yield _worst("The slowest Stop", stops, 1000)


def _worst(what, times, target):
    detail = ", ".join(f"{name} {time:.0f}" for name, time in times.items())
    return Figure(what, max(times.values()), target, "ms", detail)


def tables_that_come_and_go(many=40):
    """Each has a board of its own, so that it shares no cache with the last."""
    memory = []
    with serving() as server:
        for seed in range(many):
            table = Busy(server.port, battle("scattered", 10, seed))
            table.command("run", procedure="enemy-turn")
            table.command("go", to="last")
            table.client.socket.close()
            memory.append(megabytes(server))
    detail = f"{memory[0]:.0f} MB after the first"
    yield Figure(f"Memory while {many} large tables play a turn and are left", max(memory), 600, "MB", detail)


def figures():
    yield from beside_long_work()
    yield from tables_that_come_and_go()
