from playwright.sync_api import expect

from e2e.table import PHONE, middle
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish_file


def test_type_a_luck_settle_a_tie_and_watch_a_push_back(start, visit, server):
    units = (
        hero("A1", "anna"),
        hero("G1", "bruno"),
        foe("C1", "wolf", "special"),
        foe("F1", "troll", "special", move=0),
    )
    host = start(skirmish_file(*units, rolls=[]))
    host.set_automatic("Roll dice and draw for us", False)
    host.press("Enemy turn")
    host.answer("3")
    gray_row = host.region("Tactics bar").get_by_role("group", name="Gray row")
    expect(gray_row.locator("[aria-current]")).to_have_text("Attack")

    host.step_until("These tie as Wolf’s target")
    expect(host.region("Trait").locator(".passed")).to_contain_text("It has no ranged weapon")
    link = host.page.url
    host.page.goto("about:blank")
    server.stop()
    server.start()
    host.page.goto(link)
    guest = visit(link, PHONE)
    expect(guest.page.locator("[data-option]")).to_have_count(2)
    guest.answer_with("bruno")

    host.expect_at("wolf", "F1")
    host.expect_at("troll", "F1")
    assert middle(host.token("wolf")) != middle(host.token("troll"))
    host.step_until("Wolf is pushed back to E1")
    guest.expect_at("wolf", "E1")
    host.step_until("How much damage?")
    host.page.get_by_label("Result", exact=True).fill("7")
    host.press("Confirm")
    guest.expect_said("Troll strikes Bruno for 7 damage")


def test_send_a_foe_down_a_corridor_and_compare_the_two_paths(start):
    table = start(skirmish_file(hero("D1"), foe("A1"), rows=". f . . / . . - -"))
    table.press("Enemy turn")
    table.step_until("equal routes")
    table.click_hex("B1")
    expect(table.page.locator(".cost")).to_have_text(["2", "3"])
    table.press("Undo")
    table.answer("As drawn")
    table.button("Compare Best Path").click()
    table.expect_said(
        "Least Path costs 3, with 3 exposed hexes (A2, B2 and C1). Best Path costs 3, with 1 exposed"
    )
    expect(table.page.locator(".cost.alternative")).to_have_text(["2", "3"])


def test_let_the_table_answer_everything(start):
    table = start("Toll bridge")
    for label in ("Settle ties for us", "Pick among equal routes", "Take the suggested result"):
        table.set_automatic(label, True)
    table.press("Enemy turn")
    table.step_until("Harpy flies")
    table.expect_said("Walking falls short")
    expect(table.page.locator(".arrow.flight")).to_be_visible()
    table.press("Last step")
    table.expect_said("Your move")


def test_a_campaign_locks_the_route_setting(start):
    table = start(skirmish_file(foe("A1"), skirmish={"campaign": True}))
    table.region("Routes").locator("summary").click()
    expect(table.button("Best Path")).to_be_disabled()
    expect(table.button("Least Path")).to_have_attribute("aria-pressed", "true")
