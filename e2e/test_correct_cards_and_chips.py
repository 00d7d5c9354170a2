from playwright.sync_api import expect

from e2e.table import PHONE


def test_a_voyage_is_set_back(start):
    table = start("The Lantern Strait")
    table.button("Begin Act II").dblclick(delay=75)
    table.expect_said("Act II begins")
    table.press("1 trauma to Bilge creeper 1")
    expect(table.region("Ship boards")).to_contain_text("1/2 health")
    table.press("1 trauma to Bilge creeper 1")
    table.region("Decks").locator("summary").click()
    table.button("Correct the Act").click()
    unit = table.region("Unit")
    expect(unit.get_by_role("button", name="Act II", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(unit.get_by_role("spinbutton", name="Bilge creeper")).to_have_value("1")
    unit.get_by_role("button", name="Act I", exact=True).click()
    table.expect_said("It is Act I again")

    table.token("petrel").click()
    unit.get_by_role("button", name="More").click()
    unit.get_by_role("button", name="Bilge creeper 1").click()
    expect(table.region("Ship boards")).to_contain_text("Bilge creeper 1 2/2 health")


def test_a_phone_hides_a_tile_that_was_revealed_by_mistake(start):
    table = start("The salt mine", device=PHONE | {"viewport": {"width": 375, "height": 553}})
    doors = table.page.get_by_role("img", name="Hidden tile")
    doors.first.tap()
    table.region("Unit").get_by_role("button", name="Reveal").tap()
    expect(doors).to_have_count(2)
    table.button("Panels").tap()
    table.button("Correct chips or tiles").tap()
    expect(table.button("Hide Gallery")).to_be_visible()
    table.button("Hide Gallery").tap()
    expect(doors).to_have_count(3)
