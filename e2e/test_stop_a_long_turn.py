from contextlib import suppress

import psutil
from playwright.sync_api import expect


def test_stop_a_turn_that_has_yet_to_make_its_first_step(start, server):
    page = start("The ford").page
    process = psutil.Process(server.process.pid)
    workers = set(process.children(recursive=True)) - set(process.children())
    assert workers
    try:
        for worker in workers:  # To the server, that is a turn which never ends.
            worker.suspend()
        page.get_by_role("button", name="Enemy turn").first.click()
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.get_by_text("That was stopped")).to_be_visible()
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
    page.get_by_role("button", name="Enemy turn").first.click()
    expect(page.get_by_role("button", name="Undo").first).to_be_enabled()
