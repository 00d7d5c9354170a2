import json
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from e2e.server import HEXPLAIN
from tests.rulesets.squads.battles import battle_file, hero

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stop_quietly_while_someone_is_connected(start, server, console_errors, how):
    table = start("The ford")
    assert server.stop(how) == (0, "")
    table.page.close()
    console_errors.clear()


def test_start_on_a_port_that_is_taken(server, tmp_path):
    assert server.start().startswith("http://127.0.0.1:")
    command = [HEXPLAIN, "serve", "--port", str(server.port), "--data", tmp_path / "other", "--no-browser"]
    second = subprocess.run(command, capture_output=True, text=True, check=False)
    assert second.returncode == 2
    assert second.stderr.startswith(f"Port {server.port} is already in use")


def test_open_a_faulty_file_and_then_a_sound_one(server, visit, console_errors):
    lobby = visit(server.start())

    def open_file(scenario):
        file = {"name": "mine.json", "mimeType": "application/json", "buffer": json.dumps(scenario).encode()}
        lobby.page.get_by_label("Open a file").set_input_files(file)

    open_file(battle_file(hero("Z9")))
    expect(lobby.page.get_by_role("alert")).to_contain_text(
        'mine.json: units "hero", at: Z9 is off the board'
    )
    console_errors[:] = [error for error in console_errors if "status of 400" not in error]
    open_file(battle_file(hero("B1")))
    lobby.expect_at("hero", "B1")


def test_install_a_wheel_built_from_the_sdist_and_play(server, visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", site, wheel], check=True
    )
    (site / "webapp/static/installed.txt").write_text("the wheel")
    server.command, server.environment = site / "bin/hexplain", {"PYTHONPATH": str(site)}

    link = server.start()
    assert urlopen(urljoin(link, "static/installed.txt")).read() == b"the wheel"
    table = visit(link)
    table.button("The ford").click()
    table.press("Enemy turn")
    table.expect_said("Wolf 1 wakes")
