"""Films a real turn for the README: python -m e2e.animation OUT.webp"""

import sys

from playwright.sync_api import expect

from e2e.camera import opened, sample_file, still

MOMENTS_OF_A_STEP = 4
SEEK = """(share) => document.getAnimations().map((it) => {
    it.pause();
    it.currentTime = share * it.effect.getComputedTiming().duration;
}).length"""
# A press goes on to its next step by a timer, which must wait until each frame is taken.
HOLD_PAUSES = """() => {
    const set = setTimeout;
    window.setTimeout = (act, ms) =>
        new Error().stack.includes("presses.js") ? (window.goOn = act) : set(act, ms);
}"""


def _press(table):
    step = table.page.locator("[data-step]")
    before = step.get_attribute("data-step")
    table.primary.click()
    while True:
        expect(step).not_to_have_attribute("data-step", before)
        for moment in range(MOMENTS_OF_A_STEP):
            if table.page.evaluate(SEEK, moment / MOMENTS_OF_A_STEP):
                yield still(table), 90
        table.page.evaluate("document.getAnimations().forEach((it) => it.finish())")
        if table.primary.get_attribute("aria-busy") != "true":
            yield still(table), 2600
            return
        yield still(table), 600
        before = step.get_attribute("data-step")
        table.page.evaluate("goOn()")


def film(table):
    """Yields each frame, and the milliseconds for which it stays."""
    table.press("Enemy turn")
    table.page.evaluate(HOLD_PAUSES)
    yield still(table), 2000
    yield from _press(table)
    yield from _press(table)
    table.button("Why not?").click()
    table.token("ranger").click()
    expect(table.region("Why not?")).to_contain_text("Ranger")
    yield still(table), 4000


if __name__ == "__main__":
    with opened(sample_file("the-ford"), color_scheme="dark", reduced_motion="no-preference") as table:
        (first, *rest), durations = zip(*film(table), strict=True)
    first.save(
        sys.argv[1],
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        quality=65,
        minimize_size=True,
    )
