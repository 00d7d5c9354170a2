"""Makes the README's picture: python -m e2e.screenshot OUT.png"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from e2e.server import Server, chromium_options
from e2e.table import DESKTOP, TablePage

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(Path(folder, "data"))
    try:
        browser = playwright.chromium.launch(**chromium_options())
        table = TablePage(browser.new_page(**DESKTOP, color_scheme="dark", reduced_motion="reduce"))
        table.page.goto(server.start())
        table.button("The ford").click()
        table.press("Enemy turn")
        table.step_until("Wolf 2 moves")
        table.page.screenshot(path=sys.argv[1])
    finally:
        server.stop()
