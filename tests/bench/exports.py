"""A long game on the large board, exported, imported and copied by a real server."""

import time
from pathlib import Path

import requests

from tests.bench.boards import battle
from tests.bench.clients import Crowd, start_table
from tests.bench.figures import Figure
from tests.bench.tables import sampling_memory, serving

ROUNDS = 10


def figures():
    with serving() as server:
        crowd, board = Crowd(), battle("scattered", 10)
        board["units"] = [unit | {"hp": 9999} for unit in board["units"]]
        clients = crowd.seat(server.port, key := start_table(server.port, file=board), 1)
        for _ in range(ROUNDS):
            crowd.command(clients, "run", procedure="enemy-turn")
            crowd.command(clients, "go", to="last")
        site, file = f"http://127.0.0.1:{server.port}", Path(server.data.parent, "export.json")

        def post(route, **files):
            assert requests.post(f"{site}/{route}", files=files, allow_redirects=False).status_code == 303

        for what, work in {
            "Exporting": lambda: file.write_bytes(requests.get(f"{site}/t/{key}/export").content),
            "Importing": lambda: post("tables", file=(file.name, file.read_bytes())),
            "Copying": lambda: post(f"t/{key}/copy"),
        }.items():
            server.stop()
            server.start()
            Crowd().seat(server.port, start_table(server.port, "the-ford"), 1)  # The workers are then up.
            began = time.perf_counter()
            with sampling_memory(server, every=0.1) as memory:
                work()
            detail = f"{file.stat().st_size / 1e6:.0f} MB in {time.perf_counter() - began:.0f} s"
            added = max(memory) - memory[0]
            yield Figure(f"{what} {ROUNDS} rounds of 500 enemies: memory added", added, 100, "MB", detail)
