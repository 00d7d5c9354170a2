import math

import pytest
from playwright.sync_api import expect

from e2e.table import PHONE
from tests.rulesets.focus.dungeons import character, dungeon_file, field, monster
from tests.support import LAYOUTS


def test_set_a_card_draw_its_area_and_follow_the_monster_to_its_attack(start):
    archers = [
        monster(at, name, move=1) | {"name": "Archer"} for at, name in (("A1", "first"), ("A3", "second"))
    ]
    party = character("E1", initiative=40), character("E2", "bo", initiative=20)
    table = start(dungeon_file(field(6, 3), *archers, *party, layout="odd-q"))
    table.region("Monster cards").get_by_role("button", name="Archer card").click()
    card = table.region("Unit")
    expect(card.get_by_label("Move", exact=True)).to_be_in_viewport()
    for _ in range(2):
        table.press("Range: one more")
    for number, place in enumerate(("centre", "1 up"), 1):
        card.get_by_role("checkbox", name=place, exact=True).click()
        expect(card.get_by_role("checkbox", checked=True)).to_have_count(number)
    table.expect_said("Every Archer attacks an area of 2 hexes this round.")
    initiative = table.region("Initiative").get_by_label("Anna", exact=True)
    initiative.fill("10")
    initiative.press("Enter")
    table.expect_said("Anna has initiative 10 this round.")

    table.press("Enemy turn")
    table.expect_said("Archer 1 focuses on Anna")
    expect(table.region("Trait").locator("[aria-current] td")).to_have_text(["Anna", "0", "4", "10"])
    table.press("Next step")
    table.expect_said("hits 2 targets: Anna and Bo")
    expect(table.page.locator(".ray")).to_have_count(2)
    table.step_until("How much damage?")
    table.expect_at("first", "B1")
    table.press("Confirm")
    table.press("Confirm")
    table.expect_said("Archer 1 attacks Anna and Bo for 2 damage each.")


def test_a_card_goes_back_to_base_by_its_button_and_when_the_round_ends(start):
    table = start(dungeon_file(field(9, 1), monster("A1", move=2), character("I1")))
    table.region("Monster cards").get_by_role("button", name="Ogre card").click()
    move = table.page.get_by_label("Move", exact=True)
    table.press("Move: one more")
    expect(move).to_have_value("3")
    table.press("Back to base")
    expect(move).to_have_value("2")
    table.press("Move: one less")
    table.press("Enemy turn")
    table.step_until("The enemies are done")
    table.expect_at("ogre", "B1")
    expect(table.region("Monster cards")).to_contain_text("base stats")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_of_sight_joins_the_facing_corners_on_a_turned_board(start, layout):
    table = start(dungeon_file(field(4, 4), monster("A1", move=0, range=9), character("D4"), layout=layout))
    table.press("Enemy turn")
    table.step_until("will attack")
    ends = table.page.locator(".ray circle")
    for _ in range(2):
        expect(ends).to_have_count(2)
        corners = [(float(end.get_attribute("cx")), float(end.get_attribute("cy"))) for end in ends.all()]
        outlines = [table.page.locator(f".outline.{tone}").last for tone in ("place", "target")]
        centres = [
            shape.evaluate("s => { const b = s.getBBox(); return [b.x + b.width / 2, b.y + b.height / 2] }")
            for shape in outlines
        ]
        assert [*map(math.dist, corners, centres)] == pytest.approx([40, 40], abs=0.5)
        assert math.dist(*corners) < math.dist(*centres) - 60
        before = ends.last.get_attribute("cx")
        table.button("Menu").click()
        table.button("Rotate the board").click()
        table.page.keyboard.press("Escape")
        expect(ends.last).not_to_have_attribute("cx", before)


def test_a_phone_follows_the_focus_chart_and_a_watcher_cannot_set_a_card(start, visit):
    table = start("The frozen cistern")
    table.button("Share").click()
    phone = visit(table.page.get_by_label("Link for watchers").input_value(), PHONE)
    table.page.keyboard.press("Escape")
    table.press("Enemy turn")
    expect(phone.region("Trait").get_by_role("row", name="Warden")).to_be_in_viewport()
    expect(phone.region("Trait").get_by_label("Move", exact=True)).to_be_disabled()
    expect(phone.button("Move: one more")).to_be_disabled()
