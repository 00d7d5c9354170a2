from playwright.sync_api import expect

from e2e.table import PHONE


def enemies(table):
    return table.page.locator(".token.enemy")


def marker(table, name):
    return table.page.get_by_role("img", name=name)


def test_a_table_that_draws_real_chips_plays_a_clash(start):
    table = start("Wolves at the mill")
    pool, bags = table.region("Enemy pool"), table.region("Bags")
    table.press("Adventurers: one less")
    pool.get_by_label("Party XP", exact=True).fill("3")
    table.page.keyboard.press("Enter")
    expect(pool).to_contain_text("3 XP × 2 in party = 6 EP")
    expect(marker(table, "Numbered hex 1 on H4")).to_be_visible()

    table.set_automatic("Roll dice and draw for us", False)
    table.press_primary()
    table.answer("Hag")
    expect(bags.get_by_role("listitem").filter(has_text="Set aside")).to_have_text("1 Set aside Crow/Hag")
    table.press("Previous step")
    table.expect_said("Hag (fey) is drawn and set aside")
    table.press("Back to now")
    table.answer("Wolf")
    table.expect_at("wolf-1", "H4")
    table.expect_said("6 EP pays for level 5 at most")
    expect(pool.get_by_role("meter")).to_have_attribute("aria-valuenow", "1")
    table.press("Next step")
    table.answer("Crow")
    table.expect_said("taken back from those set aside")
    table.press("Next step")

    table.drag("miller", "F4")
    table.expect_at("miller", "F4")
    table.press("Enemy turn")
    table.press("Next step")
    table.expect_at("wolf-1", "G4")
    expect(table.region("Trait")).to_contain_text("Weakest first")
    expect(table.region("Trait").locator("[aria-current]")).to_contain_text("Move toward a hex with a target")
    expect(table.region("Squad").get_by_role("button")).to_have_text(["Level 5 Wolf 1", "Level 1 Crow 1"])
    table.press("Next step")
    table.answer("2")
    table.answer("1")
    table.expect_said("Miller takes 3, leaving 3 of 6 health")

    table.token("crow-1").click()
    expect(table.region("Unit")).to_contain_text("Crow 1")
    table.press("−1 health")
    expect(table.token("crow-1")).to_have_count(0)
    expect(bags).to_contain_text("1 Defeated Crow/Hag")


def test_a_phone_reveals_a_tile_of_a_delve_from_the_board(start):
    table = start("The salt mine", device=PHONE)
    expect(marker(table, "Enemy hex")).to_have_count(0)
    marker(table, "Hidden tile on E4").tap()
    table.region("Unit").get_by_role("button", name="Reveal").tap()
    table.expect_said("Gallery is revealed")
    expect(marker(table, "Hidden tile")).to_have_count(2)
    expect(marker(table, "Enemy hex, 3 from the entry on F5")).to_be_visible()
    expect(table.region("Challenge scale").locator("[aria-current] td")).to_have_text(
        ["2", "5", "5", "1", ""]
    )

    table.step_until("equally far from the entry")
    expect(enemies(table)).to_have_attribute("data-at", "F5")
    marker(table, "on F3").tap()
    table.expect_said("deploys on F3")
    table.press("Last step")
    table.expect_said("the challenge scale allows no more enemies. 3 EP is lost.")
    expect(enemies(table)).to_have_count(3)


def test_a_dungeon_is_deployed_fought_and_packed_away(start):
    table = start("The bell crypt")
    expect(marker(table, "Lettered hex A")).to_have_count(2)
    expect(marker(table, "Star hex on H4")).to_be_visible()
    table.set_automatic("Settle ties for us", True)
    table.press_primary()
    expect(enemies(table)).to_have_count(7)
    table.press("First step")
    table.expect_at("bellringer", "J4")
    table.step_until("A separate 7 EP")
    expect(enemies(table)).to_have_count(4)
    table.step_until("The deployment is over")
    expect(enemies(table)).to_have_count(7)
    expect(table.region("Enemy pool").get_by_role("meter", name="EP lost")).to_contain_text("1 of 18")

    table.press("Enemy turn")
    table.expect_said("Bellringer acts first")
    table.press("Last step")
    table.expect_said("The enemies are done")
    table.press("End battle")
    expect(enemies(table)).to_have_count(0)
    expect(table.region("Bags").locator(".pile")).to_have_text(["9", "3", "0"])
