"""Second taps, on a link so fast that the table changes between the two, or so slow that they queue."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from e2e.table import DESKTOP, PHONE, middle
from tests.rulesets.focus.dungeons import character, dungeon_file, field, monster
from tests.rulesets.voyage.seas import brig, foe, reaver, sea_file

STALL_COMMANDS = """() => {
    const [send, waiting] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) {
        if (data.includes('["command"')) waiting.push(() => send.call(this, data));
        else send.call(this, data);
    };
    window.flow = () => { WebSocket.prototype.send = send; waiting.forEach((it) => it()); };
}"""


@contextmanager
def in_an_instant(table):
    """The page's clock stands still, however long the test takes."""
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 1)
    yield
    table.page.clock.resume()


@contextmanager
def on_a_slow_link(table):
    table.page.evaluate(STALL_COMMANDS)
    yield
    table.page.evaluate("flow()")


def aim(control):
    control.click(trial=True)
    return middle(control)


def step_of(table):
    return table.page.locator("[data-step]").get_attribute("data-step")


def expect_new_step(table, before):
    expect(table.page.locator("[data-step]")).not_to_have_attribute("data-step", before)


def double_tap(table, point, link):
    tap = (
        table.page.touchscreen.tap
        if table.page.viewport_size == PHONE["viewport"]
        else table.page.mouse.click
    )
    before = step_of(table)
    with link(table):
        tap(*point)
        if link is in_an_instant:
            expect_new_step(table, before)
        tap(*point)
    expect_new_step(table, before)


def logged(table):
    """Whatever was still queued is in it too."""
    table.page.set_viewport_size(DESKTOP["viewport"])
    table.button("Menu").click()
    table.page.locator("#menu").get_by_role("checkbox").first.click()
    table.page.keyboard.press("Escape")
    table.button("Log").click()
    entries = table.page.get_by_role("dialog").get_by_role("listitem")
    expect(entries.first).to_contain_text("automatic answers")
    return entries.all_inner_texts()[1:]


def answers_given(table):
    return sum("Answered" in entry for entry in logged(table))


either_link = pytest.mark.parametrize("link", [in_an_instant, on_a_slow_link])


@pytest.fixture
def rolling(start):
    """One question follows another: the faces of a ship's dice."""
    table = start(sea_file(brig("A1"), foe("F1", "w"), cards=[reaver(dice=5)]))
    table.set_automatic("Roll dice and draw for us", False)
    table.press("Enemy turn")
    table.step_until("Foe rolls")
    return table


@either_link
@pytest.mark.parametrize("label", ["Begin Act II", "Draw an enemy aboard Marigold"])
def test_a_double_tap_begins_one_act_and_draws_one_card(start, label, link):
    table = start("The Lantern Strait")
    double_tap(table, aim(table.button(label)), link)
    assert len(logged(table)) == 1


@either_link
def test_a_double_tap_answers_one_question(rolling, link):
    double_tap(rolling, aim(rolling.answers.get_by_role("button").first), link)
    assert answers_given(rolling) == 1


@either_link
def test_a_double_tap_confirms_one_targets_damage(start, link):
    party = character("B1", initiative=10), character("B3", "bo", initiative=20)
    table = start(dungeon_file(field(3, 3), monster("B2", targets=2), *party))
    table.press("Enemy turn")
    table.step_until("How much damage?")
    double_tap(table, aim(table.button("Confirm")), link)
    table.expect_said("attacks Bo. How much damage?")
    assert answers_given(table) == 1


def test_a_held_key_answers_one_question_however_long_it_is_held(rolling):
    first, keyboard, before = (
        rolling.answers.get_by_role("button").first,
        rolling.page.keyboard,
        step_of(rolling),
    )
    expect(first).to_be_enabled()
    keyboard.press("Tab")
    first.focus()
    keyboard.down("Enter")
    expect_new_step(rolling, before)
    expect(rolling.answers.locator(":focus")).to_be_enabled()
    keyboard.down("Enter")
    keyboard.up("Enter")
    assert answers_given(rolling) == 1


def test_a_tap_misses_a_button_that_another_device_has_just_changed(start, visit):
    table = start("The Lantern Strait")
    other, point = visit(table.page.url), aim(table.button("Begin Act II"))
    with in_an_instant(table):
        other.press("Begin Act II")
        expect(table.button("Begin Act III")).to_be_disabled()
        table.page.mouse.click(*point)
        expect(table.page.get_by_role("alert")).to_contain_text("that tap did nothing")
    assert len(logged(table)) == 1


def test_a_queued_tap_is_refused_if_the_board_that_it_was_aimed_at_is_undone(start):
    table = start("The Lantern Strait")
    table.press("Begin Act II")
    with on_a_slow_link(table):
        table.button("Undo").click()
        table.button("Begin Act III").click()
    expect(table.page.get_by_role("alert")).to_contain_text("not done")
    expect(table.button("Begin Act II")).to_have_text("Begin Act II")


def test_a_tap_on_the_board_does_not_answer_a_question_that_has_only_just_come(start, visit):
    table = start("Toll bridge")
    other = visit(table.page.url)
    with in_an_instant(table):
        other.press("Enemy turn")
        other.press("Last step")
        expect(table.answers).to_be_visible()
        first, second, *_ = re.findall(r"\b[A-Z]\d+\b", " ".join(table.answers.all_inner_texts()))
        table.page.mouse.click(*table.hex_point(first))
        expect(table.page.get_by_role("alert")).to_contain_text("that tap did nothing")
    table.click_hex(second)
    (answered,) = (entry for entry in logged(table) if "Answered" in entry)
    assert second in answered.partition("”")[0]


@either_link
def test_a_double_tap_deletes_one_entry(start, link):
    table = start("The ford")
    before = len(table.places())
    for name in ("Edit", "Pieces"):
        table.button(name).first.click()
    expect(table.region("Edit")).to_contain_text("Tap hexes")
    table.token("wolf-1").click()
    double_tap(table, aim(table.button("Delete this unit")), link)
    assert (len(logged(table)), len(table.places())) == (1, before - 1)


@either_link
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_quick_taps_on_health_all_count(start, link, device):
    table = start("The ford", device=device)
    table.token("seer").click()
    double_tap(table, aim(table.button("−1 health")), link)
    expect(table.token("seer")).to_have_accessible_name("Seer on C5, 6 of 8 health")


@either_link
def test_quick_taps_on_a_counter_add_up(start, link):
    table = start("Wolves at the mill")
    field = table.page.get_by_role("spinbutton", name="Party XP")
    before = int(field.input_value())
    double_tap(table, aim(table.button("Party XP: one more")), link)
    assert len(logged(table)) == 2
    expect(field).to_have_value(str(before + 2))
