"""Films a real turn for the README: python -m e2e.animation OUT.webp"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from e2e.server import Server, chromium_options
from e2e.table import TablePage

MOMENTS_OF_A_MOVE = 6
SEEK = """(share) => document.getAnimations().map((it) => {
    it.pause();
    it.currentTime = share * it.effect.getComputedTiming().duration;
}).length"""


def film(table):
    """Yields each frame, and the milliseconds for which it stays."""

    def still():
        return Image.open(io.BytesIO(table.page.screenshot()))

    table.button("The ford").click()
    table.press("Enemy turn")
    for text in ("Wolf 1 wakes", "Wolf 1 follows", "Wolf 1 moves", "Wolf 1 attacks", "Wolf 2 moves"):
        table.step_until(text)
        for moment in range(MOMENTS_OF_A_MOVE):
            if table.page.evaluate(SEEK, moment / MOMENTS_OF_A_MOVE):
                yield still(), 70
        table.page.evaluate("document.getAnimations().forEach((it) => it.finish())")
        yield still(), 2200
    table.button("Why not?").click()
    table.click_hex("H4")
    expect(table.region("Why not?")).to_contain_text("H4 is 4 move points away")
    yield still(), 4000


with TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(Path(folder, "data"))
    try:
        browser = playwright.chromium.launch(**chromium_options())
        page = browser.new_page(viewport={"width": 1280, "height": 800}, color_scheme="dark")
        page.goto(server.start())
        (first, *rest), durations = zip(*film(TablePage(page)), strict=True)
        first.save(sys.argv[1], save_all=True, append_images=rest, duration=durations, loop=0, quality=85)
    finally:
        server.stop()
