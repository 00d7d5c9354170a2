import json
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from e2e.server import Server, chromium_options
from e2e.table import DESKTOP, TablePage
from webapp.engine.definition.documents import write_position
from webapp.scenarios import samples

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, **chromium_options()}


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "data")
    yield server
    if server.process:
        assert server.stop() == (0, "")


@pytest.fixture
def console_errors():
    return []


@pytest.fixture
def visit(browser, server, console_errors):
    """Opens a link in a browser of its own. A console error, or a request to another host, fails the test."""
    contexts = []

    def visit(link, device=DESKTOP, motion="reduce"):
        contexts.append(browser.new_context(**device, reduced_motion=motion))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on(
            "request",
            lambda sent: (
                sent.url.startswith((urljoin(link, "/"), "data:")) or console_errors.append(sent.url)
            ),
        )
        page.goto(link)
        return TablePage(page)

    yield visit
    for context in contexts:
        context.close()
    assert console_errors == []


@pytest.fixture
def start(server, visit, tmp_path):
    """Starts a table from a sample's title or a scenario's data. The lobby would give a sample new dice."""

    def start(scenario, **options):
        if isinstance(scenario, str):
            scenario = next(
                write_position(it.position) for it in samples().values() if it.position.title == scenario
            )
        (tmp_path / "scenario.json").write_text(json.dumps(scenario))
        table = visit(server.start("scenario.json"), **options)
        expect(table.page.get_by_role("status")).to_contain_text("1 connected")
        return table

    return start
