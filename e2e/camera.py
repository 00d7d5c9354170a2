"""What the scripts that take the manual's pictures share."""

import io
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.server import Server, chromium_options
from e2e.table import TablePage

SCREEN = {"width": 1280, "height": 800}


def sample_file(name):
    """Opened as a file, a sample keeps its seed, so its pictures come out the same."""
    return next((Path(__file__).parent.parent / "webapp/scenarios").glob(f"*-{name}.toml"))


@contextmanager
def opened(*arguments, **options):
    """The page that `hexplain serve` opens with these arguments. The options are the browser's."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder, "data"))
        link = server.start(*arguments)
        try:
            browser = playwright.chromium.launch(**chromium_options())
            page = browser.new_page(**{"viewport": SCREEN, "reduced_motion": "reduce"} | options)
            page.goto(link)
            yield TablePage(page)
        finally:
            server.stop()


def still(table):
    table.page.mouse.move(0, 0)
    table.page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(table.page.screenshot()))


def save(table, file):
    still(table).save(file, quality=75, method=6)
