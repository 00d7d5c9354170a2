from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from e2e.table import DESKTOP, PHONE
from webapp.formats.manual import page_names
from webapp.scenarios import samples

AXE = Path(__file__).parent.parent / "node_modules/axe-core/axe.min.js"
ONE_OF_EACH_RULESET = {sample.position.ruleset: sample.position.title for sample in samples().values()}
ONE_OF_EACH_RULESET["focus"] = "The tallow vault"  # It is played in rounds.
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ""}`))"""
TARGETS = "button, a, input, select, summary, textarea, [role=checkbox]"
TOO_SMALL = """(targets) => targets
    .filter((it) => it.checkVisibility() && !it.matches("main p a, main li a, main td a"))
    .map((it) => [it.outerHTML.slice(0, 120), (it.closest("label") ?? it).getBoundingClientRect()])
    .filter(([, { width, height }]) => Math.min(width, height) < 43.5)
    .map(([html, { width, height }]) => `${Math.round(width)}×${Math.round(height)}: ${html}`)"""


def check(page):
    """In both themes. A link inside a sentence is as tall as its line, and is let off."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text(encoding='utf-8')} }} }}")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert not (found := page.evaluate(VIOLATIONS)), "\n".join(found)
    if min(page.viewport_size.values()) <= PHONE["viewport"]["width"]:
        assert not (found := page.locator(TARGETS).evaluate_all(TOO_SMALL)), "\n".join(found)


def test_the_main_job_by_keyboard_alone(start):
    table = start("The ford")
    press, says = table.page.keyboard.press, table.page.locator("#cursor-says")
    press("]")
    expect(says).to_have_text("E3, Ranger, open · costs 1")
    press("Enter")
    expect(table.region("Unit")).to_contain_text("Ranger")
    press("ArrowLeft")
    expect(table.region("Forecast")).to_contain_text("If Ranger stood on D3")
    press("Enter")
    table.expect_at("ranger", "D3")

    press("Control+Enter")
    table.expect_said("Wolf 1 wakes")
    for _ in range(5):
        press("n")
    table.expect_said("Wolf 1 moves")
    expect(table.explanation).to_have_attribute("aria-live", "polite")
    press("w")
    press("Enter")
    expect(table.region("Why not?")).to_contain_text("Knight is 2 move points away; Ranger is 4")
    press("l")
    table.expect_said("The enemies are done")
    press("?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_contain_text("Move the hex cursor")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_lobby_and_the_manual(server, visit, device, console_errors):
    table = visit(link := server.start(), device=device)
    table.button("The ford").click()
    table.page.goto(urljoin(link, "/"))
    table.page.get_by_text("Manage").click()
    check(table.page)
    for name in page_names() if device is DESKTOP else ["squads"]:
        table.page.goto(urljoin(link, f"/manual/{name}"))
        check(table.page)
    table.page.goto(urljoin(link, "/nowhere"))
    check(table.page)
    console_errors.remove("Failed to load resource: the server responded with a status of 404 (NOT FOUND)")


@pytest.mark.parametrize("title", ONE_OF_EACH_RULESET.values())
def test_a_table_of_each_ruleset(start, title):
    table = start(title, device=PHONE)
    table.page.locator(".token").last.tap()
    table.page.get_by_role("button", name="More", exact=True).tap()
    check(table.page)
    table.page.set_viewport_size(DESKTOP["viewport"])
    table.press_primary()
    if table.button("Last step").is_enabled():
        table.press("Last step")
    check(table.page)


def test_the_tools_the_editor_and_the_dialogs(start):
    table = start("The ford", device=PHONE)
    check(table.page)
    table.press("Enemy turn")
    for *buttons, sign in [
        ("Overlays", "could attack"),
        ("What if?", "Start from this step", "Compare", "Both come out the same"),
        ("Menu", "Automatic answers"),
        ("Menu", "Share", "Players"),
        ("Menu", "Take it away", "A link to this step"),
        ("Edit", "Tap or drag to paint"),
        ("Edit", "Rosters", "Squads", "Wolf pack", "Waypoints"),
    ]:
        for name in buttons:
            table.button(name).first.tap()
        expect(table.page.get_by_text(sign).first).to_be_visible()
        check(table.page)
        table.page.keyboard.press("Escape")


def test_the_keyboard_stays_on_the_primary_button_and_goes_from_the_last_step_to_the_answers(start):
    table = start("Toll bridge")
    table.page.keyboard.press("Tab")
    table.button("Enemy turn").press("Enter")
    table.expect_said("Luck")
    expect(table.primary).to_be_focused()
    table.button("Last step").press("Enter")
    expect(table.answers.locator(":focus")).to_have_count(1)


SPILLING = """(buttons) => buttons.filter((it) => it.checkVisibility()).filter((it) => {
    const [own, around] = [it, it.parentElement].map((box) => box.getBoundingClientRect());
    return own.left < around.left - 1 || own.right > around.right + 1 || own.height > 46;
}).map((it) => it.innerText)"""


@pytest.mark.parametrize("title", ["The ford", "Wolves at the mill"])
def test_no_tool_or_step_button_spills_or_wraps_at_any_width(start, title):
    page = start(title).page
    for width in (320, 600, 941, 1024, 1200, 1280, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".tools button, .controls button").evaluate_all(SPILLING) == [], width
