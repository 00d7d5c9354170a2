"""The table page in headless Chromium."""

import statistics
from itertools import cycle
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from e2e.server import chromium_options
from e2e.table import DESKTOP, TablePage, middle
from tests.bench.boards import battle
from tests.bench.clients import start_table
from tests.bench.figures import Figure, p95
from tests.bench.tables import serving
from webapp.hexes.grid import grid_of

RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const tick = (last) => requestAnimationFrame((now) => (frameTimes.push(now - last), tick(now)));
    requestAnimationFrame(tick);
}"""
FRAMES_PASS = """async (many) => { while (many--) await new Promise(requestAnimationFrame); }"""
TAKE_A_STEP = """async () => {
    const terrain = new MutationObserver((changes) => (touched += changes.length));
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    let touched = 0;
    terrain.observe(document.getElementById("terrain"), everything);
    const view = () => document.getElementById("photo").getScreenCTM().e;
    const before = view();
    const began = performance.now();
    document.querySelector('[aria-label="Next step"]').click();
    await new Promise((drawn) =>
        new MutationObserver(drawn).observe(document.querySelector("[data-step]"), { attributes: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const elapsed = performance.now() - began;
    terrain.disconnect();
    return [elapsed, touched, view() !== before];
}"""


def ten_thousand_hexes():
    """The large board cut down to 100×100, with 200 of its units."""
    data = battle("scattered", 10)
    rows = [row.split()[:100] for row in data["board"]["map"].splitlines()]
    rows += rows[:5]
    names = set(grid_of("odd-q", 100, 100).names)
    units = [unit for unit in data["units"] if unit["at"] in names]
    for unit, name in zip(units, cycle(["Wolf", "Guard", "Archer", "Golem"])):
        unit["name"] = name  # So that each token has a picture and a number.
    return data | {"board": {"map": "\n".join(map(" ".join, rows))}, "units": units[:30] + units[-170:]}


def pan_and_zoom(page):
    x, y = middle(page.locator("#board"))
    page.mouse.move(x, y)
    for turns in (-120, -120, 120, 120):
        for _ in range(12):
            page.mouse.wheel(0, turns / 2)
        page.evaluate(FRAMES_PASS, 20)
        page.mouse.down(button="middle")
        page.mouse.move(x + 200, y + 100, steps=30)
        page.mouse.move(x, y, steps=30)
        page.mouse.up(button="middle")
        page.evaluate(FRAMES_PASS, 20)


def frame_times(page, act):
    page.evaluate(RECORD_FRAMES)
    act()
    return page.evaluate("frameTimes")


def figures():
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        page, loaded = browser.new_page(**DESKTOP), []
        empty = statistics.mean(frame_times(page, lambda: page.evaluate(FRAMES_PASS, 120)))
        page.on("requestfinished", loaded.append)
        page.goto(f"http://127.0.0.1:{server.port}/t/{start_table(server.port, file=ten_thousand_hexes())}")
        page.locator(".token").first.wait_for()
        code = [it for it in loaded if urlsplit(it.url).path.endswith((".js", ".css"))]
        size = sum(request.sizes()["responseBodySize"] for request in code) / 1000
        page.evaluate(FRAMES_PASS, 60)

        frames = frame_times(page, lambda: pan_and_zoom(page))
        mean = statistics.mean(frames)
        what = "Panning and zooming 10,000 hexes with 200 tokens"
        yield Figure(
            f"{what}: the mean frame against an empty page's",
            mean / empty,
            1.3,
            "×",
            f"{mean:.1f} and {empty:.1f} ms",
        )
        yield Figure("The same: the longest frame", max(frames), 100, "ms")

        page.keyboard.press("0")  # From the fitted view, the camera closes in and follows whoever acts.
        TablePage(page).press("Enemy turn")
        steps = [page.evaluate(FRAMES_PASS, 40) or page.evaluate(TAKE_A_STEP) for _ in range(120)]
        for has_moved, what in ((False, "A step on that board"), (True, "A step that moves the camera")):
            times = [time for time, _, moved in steps if moved == has_moved]
            detail = f"median {statistics.median(times):.0f} ms, of {len(times)}"
            yield Figure(f"{what}, from click to paint, p95", p95(times), 50, "ms", detail)
        yield Figure("Changes to terrain nodes in those steps", sum(count for _, count, _ in steps), 0, "")
        page.goto(f"http://127.0.0.1:{server.port}/t/{start_table(server.port, 'the-ford')}")
        TablePage(page).press("Enemy turn")
        times = [(page.evaluate(FRAMES_PASS, 40) or page.evaluate(TAKE_A_STEP))[0] for _ in range(17)]
        yield Figure("A step in The ford, from click to paint, the slowest of 17", max(times), 50, "ms")
        yield Figure(
            "Code and styles that the table page loads, as sent", size, 150, "kB", f"{len(code)} files"
        )
