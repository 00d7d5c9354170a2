from playwright.sync_api import expect

from e2e.table import PHONE
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish_file


def pressed(table, name):
    return table.region("Unit").get_by_role("button", name=name, exact=True, pressed=True)


def test_overrule_a_capture_and_set_a_bases_owner(start):
    table = start("Night raid")
    table.press("Enemy turn")
    table.step_until("Raider 2 captures Well")
    table.drag("raider-2", "H2")
    table.expect_said("Well is neutral again")
    table.page.locator('.marker[data-subject="well"]').click(force=True)
    expect(pressed(table, "Neutral")).to_be_visible()
    table.press("Players")
    expect(pressed(table, "Players")).to_be_visible()
    expect(table.page.locator('.marker.player[data-subject="well"]')).to_be_visible()


def test_a_hero_captures_an_adventure_and_loot_is_put_down(start):
    scenario = skirmish_file(hero("A1"), foe("D2"), adventures=[{"at": "A1"}], rows=". . . . / . . . .")
    table = start(scenario, device=PHONE)
    table.token("hero").tap()
    table.button("More").tap()
    table.press("Gold: one more")
    expect(table.region("Unit")).to_contain_text("It holds 1 gold")
    table.region("Unit").get_by_role("button", name="Heroes").tap()
    expect(pressed(table, "Heroes")).to_be_visible()
    table.click_hex("C1")
    table.press("Put loot here")
    table.press("Cards: one more")
    table.expect_said("The loot on C1 is 1 gold and 1 card")
