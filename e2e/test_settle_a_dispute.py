from playwright.sync_api import expect

from e2e.table import PHONE


def test_a_group_asks_why_not_reads_the_rule_and_tries_a_what_if(start):
    table = start("The ford")
    table.press("Enemy turn")
    table.step_until("Wolf 1 moves")

    table.button("Why not?").click()
    table.token("ranger").click()
    expect(table.region("Why not?")).to_contain_text(
        "Knight is 2 move points away; Ranger is 3 move points away."
    )
    table.click_hex("H6")
    expect(table.region("Why not?")).to_contain_text("H6 is 5 move points away; Wolf 1 has 3.")
    table.region("Why not?").get_by_role("button", name="house default: moving").click()
    expect(table.page.get_by_role("dialog")).to_contain_text("A unit may pass through friends but not foes")
    table.page.keyboard.press("Escape")

    table.button("What if?").click()
    table.press("Start before this turn")
    table.token("knight").hover()
    table.page.mouse.down()
    table.page.mouse.move(*table.hex_point("H6"), steps=4)
    expect(table.region("Forecast")).to_contain_text("If Knight stood on H6")
    expect(table.region("Forecast")).to_contain_text("Warden moves to I7 and attacks Knight.")
    table.page.mouse.up()
    table.expect_at("knight", "H6")
    table.press("Enemy turn")
    table.button("Compare").click()
    expect(table.page.get_by_role("row", name="Warden")).to_contain_text("attacked Knight")
    table.page.keyboard.press("Escape")

    table.press("Back to the real game")
    table.expect_said("Wolf 1 moves")
    table.expect_at("knight", "F4")


def test_a_change_to_an_earlier_step_can_be_tried_as_a_what_if(start):
    table = start("The ford")
    table.press("Enemy turn")
    table.press("Previous step")
    table.drag("knight", "D6")
    table.button("Try a what-if").click()
    table.expect_at("knight", "D6")
    table.press("Back to the real game")
    table.expect_at("knight", "F4")


def test_the_ruler_and_an_overlay_on_a_phone(start):
    table = start("The ford", device=PHONE)
    table.button("Ruler").tap()
    table.token("ranger").tap()
    table.token("archer-1").tap()
    expect(table.region("Ruler")).to_contain_text("Ranger to Archer 1: 7 hexes.")
    expect(table.region("Ruler")).to_contain_text("Sight: blocked by the wall between")
    table.button("Overlays").tap()
    table.button("Wake zones").tap()
    expect(table.page.locator(".area.watch")).to_be_visible()


def test_others_follow_the_presenter_look_around_and_rejoin(start, visit):
    host = start("The ford")
    host.button("Share").click()
    guest = visit(host.page.get_by_label("Link for watchers").input_value())
    host.page.keyboard.press("Escape")
    host.press("Enemy turn")
    host.step_until("Wolf 1 moves")
    host.button("Menu").click()
    host.button("Present").click()
    host.token("warden").click()
    expect(guest.region("Unit")).to_contain_text("Warden")
    host.button("Notes").click()
    host.button("Arrow").click()
    host.drag("knight", "D6")
    expect(guest.page.locator(".arrow.note")).to_have_count(1)
    host.expect_at("knight", "F4")

    guest.press("Previous step")
    guest.expect_said("Wolf 1 follows row")
    host.press("Next step")
    host.button("Why not?").click()
    host.token("ranger").click()
    guest.expect_said("Wolf 1 follows row")
    guest.button("Rejoin").click()
    guest.expect_said("Wolf 1 attacks")
    expect(guest.region("Why not?")).to_contain_text("Ranger is 2 hexes from Wolf 1")


def test_a_link_opens_its_step_after_the_table_has_moved_on(start, visit):
    table = start("The ford")
    table.press("Enemy turn")
    table.step_until("Wolf 1 moves")
    table.button("Menu").click()
    table.button("Take it away").click()
    link = table.page.get_by_label("Link to this step").input_value()
    table.page.keyboard.press("Escape")
    table.press("Last step")
    visit(link).expect_said("Wolf 1 moves I3 → G4")


def test_a_replay_steps_from_disk_with_no_server(start, visit, server, tmp_path):
    table = start("The ford")
    table.press("Enemy turn")
    table.button("Menu").click()
    table.button("Take it away").click()
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="The game as a replay").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    table.page.close()
    assert server.stop() == (0, "")

    replay = visit(file.as_uri())
    replay.expect_said("Wolf 1 wakes")
    replay.step_until("Wolf 1 moves")
    replay.expect_at("wolf-1", "G4")
    replay.token("warden").click()
    expect(replay.region("Trait")).to_contain_text("Patrol")
    replay.press("Last step")
    expect(replay.button("Next step")).to_be_disabled()
    replay.press("First step")
    replay.expect_at("wolf-1", "I3")


def test_a_note_is_typed_straight_after_tapping_its_hex(start):
    table = start("The ford")
    table.button("Notes").click()
    table.page.get_by_role("button", name="Note", exact=True).click()
    table.click_hex("C3")
    expect(table.page.get_by_role("textbox", name="Note")).to_be_focused()
    table.page.keyboard.type("not then, later\n")
    table.expect_said("Host on C3: not then, later")


def test_escape_breaks_off_a_drag(start):
    table = start("The ford")
    table.token("knight").hover()
    table.page.mouse.down()
    table.page.mouse.move(*table.hex_point("D6"), steps=4)
    table.page.keyboard.press("Escape")
    table.page.mouse.up()
    table.press("Enemy turn")
    table.expect_at("knight", "F4")
