"""Who is who, what just happened, and what the room sees."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from e2e.table import PHONE
from tests.rulesets.squads.battles import battle_file, hero, orc

RECORD_MOTION = """() => {
    window.moved = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        const name = this.closest("[data-unit]")?.dataset.unit ?? this.getAttribute("class");
        if (this.closest("#pieces")) moved.push(name);
        return animate.apply(this, given);
    };
}"""


def test_a_kind_gets_a_picture_a_colour_and_a_photo_on_a_phone(start, tmp_path):
    table = start(battle_file(hero("A1"), orc("H1")), device=PHONE)
    picture, dialog = table.token("hero").locator(".picture"), table.page.get_by_role("dialog")
    suggested = picture.get_attribute("d")
    table.button("Edit").tap()
    table.button("Pieces").tap()
    table.button("Picture and colour").tap()
    dialog.get_by_label("Find a picture").fill("Dragon")
    expect(dialog.get_by_role("group", name="Pictures").get_by_role("button")).to_have_count(2)
    dialog.get_by_role("button", name="drake").tap()
    expect(picture).not_to_have_attribute("d", suggested)
    dialog.get_by_label("Another colour").fill("#ffee00")
    expect(table.token("hero").locator(".body")).to_have_css("fill", "rgb(255, 238, 0)")

    Image.new("RGB", (90, 160), "teal").save(tmp_path / "miniature.jpg")
    dialog.get_by_label("Use a photo").set_input_files(tmp_path / "miniature.jpg")
    expect(table.token("hero").locator("image")).to_be_visible()
    dialog.get_by_role("button", name="Reset").tap()
    expect(table.token("hero").locator("image")).to_have_count(0)
    expect(picture).to_have_attribute("d", suggested)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_waking_a_blow_and_a_fall_move_unless_stillness_is_asked_for(start, motion):
    scenario = battle_file(hero("A1", hp=1), hero("H1", "other"), orc("B1"), trait="ambush")
    table = start(scenario, motion=motion)
    table.page.evaluate(RECORD_MOTION)
    table.press("Enemy turn")
    while table.token("hero").count():
        table.press("Next step")
    moved = {
        name.split(" ")[-1] if "ripple" in name else name.split(" ")[0]
        for name in table.page.evaluate("moved")
    }
    assert moved == (set() if motion == "reduce" else {"orc", "waking", "blow", "badge", "fallen"})
    expect(table.page.locator("#effects > *")).to_have_count(0)


def test_a_tv_shows_the_turn_order_and_the_drawn_card(start, visit):
    table = start("The witch’s hollow")
    tv = visit(f"{table.page.url}?tv")
    expect(tv.region("Turn order")).to_be_visible()
    expect(tv.region("Card")).to_have_count(0)
    table.press("Enemy turn")
    table.step_until("follows row")
    expect(tv.region("Card")).to_contain_text("drew")
    expect(tv.region("Card")).to_be_in_viewport(ratio=0.99)


def test_the_board_keeps_its_size_from_press_to_press(start, visit):
    table = start("The river keep")
    tv = visit(f"{table.page.url}?tv")
    expect(tv.region("Turn order")).to_be_visible()
    boards = [it.page.locator("#board") for it in (table, tv)]
    sizes = [it.bounding_box() for it in boards]
    while table.page.locator(".round").inner_text() == "Round 1":
        table.press_primary()
        tv.expect_said(table.explanation.locator(".sentence").inner_text())
        assert [it.bounding_box() for it in boards] == sizes
