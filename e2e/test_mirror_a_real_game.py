import re
from contextlib import closing
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from e2e.relay import Relay
from e2e.table import PHONE, middle
from tests.rulesets.squads.battles import battle_file, hero, orc

TV = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as relay:
        yield relay


@pytest.fixture
def host(server, relay, visit):
    """Everyone else comes in by a plain-HTTP host name, under a proxy's path."""
    host = visit(server.start("--url", f"http://table.test:{relay.port}/hex"))
    host.button("The ford").click()
    return host


def link_for(host, role):
    host.button("Share").click()
    expect(host.page.get_by_alt_text("QR code for players")).to_be_visible()
    link = host.page.get_by_label(f"Link for {role}").input_value()
    host.button("Close").click()
    return link


def ignore(console_errors, pattern):
    console_errors[:] = [error for error in console_errors if not re.search(pattern, error)]


def test_a_host_a_phone_and_a_tv_play_a_whole_round(host, visit):
    phone, tv = visit(link_for(host, "players"), PHONE), visit(link_for(host, "watchers") + "?tv", TV)
    assert phone.page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    name = "<img src=x onerror=alert(1)>"
    phone.page.get_by_role("status").tap()
    phone.page.get_by_label("Your name").fill(name)
    phone.button("Save").tap()
    expect(phone.page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        ["Host host", f"{name} player", "TV watcher"]
    )
    phone.button("Close").tap()

    phone.token("seer").tap()
    expect(phone.page.locator(".area.reach")).to_be_visible()
    phone.page.touchscreen.tap(*phone.hex_point("B1"))
    tv.expect_at("seer", "B1")
    tv.expect_said("cannot get there in one move")
    phone.press("−1 health")
    tv.expect_said("Seer takes 1 damage")
    phone.token("warden").tap()
    expect(phone.region("Unit")).to_contain_text("Warden")
    phone.button("More").tap()
    phone.press("Stunned")

    host.press("Enemy turn")
    host.step_until("Wolf 2 moves")
    tv.expect_said("Wolf 2 moves")
    expect(tv.region("Trait")).to_be_hidden()
    host.drag("wolf-2", "F3")
    host.expect_at("wolf-2", "F3")
    host.expect_said("ruling")
    host.step_until("Wolf 2 attacks")
    host.step_until("Warden is stunned")
    phone.press("Last step")
    expect(tv.page.get_by_label("To change on the real board")).to_contain_text("Wolf 2: K2 → F3, −3")
    assert tv.places() == phone.places()

    host.button("Log").click()
    entries = host.page.get_by_role("dialog").get_by_role("listitem")
    expect(entries.first).to_have_text(re.compile(r"Host\s+ruling\s+Wolf 2"))
    expect(entries.last).to_contain_text(f"{name} Seer is moved C5 → B1.")
    assert host.page.locator('img[src="x"]').count() == 0


def test_a_watcher_is_refused_and_then_shut_out(host, visit):
    watcher = visit(link_for(host, "watchers"))
    watcher.drag("ranger", "D2")
    expect(watcher.page.get_by_role("alert")).to_contain_text("You are watching")
    watcher.expect_at("ranger", "E3")
    host.button("Share").click()
    host.page.once("dialog", lambda question: question.accept())
    host.region("Watchers").get_by_role("button", name="Replace").click()
    expect(watcher.page.get_by_role("alert")).to_contain_text("no longer opens a table")


def test_a_host_who_replaces_their_own_link_keeps_the_table(host, visit):
    other = visit(old := host.page.url)
    other.button("Share").click()
    other.page.once("dialog", lambda question: question.accept())
    with other.page.expect_response(lambda response: response.request.method == "HEAD"):
        other.region("Host").get_by_role("button", name="Replace").click()
    expect(other.page).not_to_have_url(old)
    other.page.goto(urljoin(old, ".."))
    other.page.get_by_role("link", name="The ford").click()
    other.press("Enemy turn")


@pytest.mark.parametrize("is_told", [True, False], ids=["the phone knows", "silently"])
def test_a_phone_loses_the_network_says_so_and_catches_up(host, relay, visit, console_errors, is_told):
    phone = visit(link_for(host, "players"), PHONE)
    phone.expect_at("wolf-1", "I3")
    relay.go_silent()
    phone.page.context.set_offline(is_told)
    expect(phone.page.get_by_role("status")).to_contain_text("Reconnecting")
    host.press("Enemy turn")
    host.press("Last step")
    relay.come_back()
    phone.page.context.set_offline(False)
    phone.expect_at("wolf-1", "G4")
    ignore(console_errors, "net::ERR_|WebSocket")


def test_a_tap_on_a_line_that_has_silently_died_is_applied_once_it_is_back(
    host, relay, visit, console_errors
):
    phone = visit(link_for(host, "players"), PHONE)
    phone.press("Enemy turn")
    relay.go_silent()
    phone.button("Next step").tap()
    expect(phone.page.get_by_role("status")).to_contain_text("Reconnecting")
    relay.come_back()
    expect(host.count).to_contain_text("Step 2 of")
    ignore(console_errors, "net::ERR_|WebSocket")


def test_a_phone_falls_back_to_polling_where_websockets_are_blocked(host, relay, visit, console_errors):
    relay.blocks_websockets = True
    phone = visit(link_for(host, "players"), PHONE)
    phone.expect_at("wolf-1", "I3")
    phone.press("Enemy turn")
    host.expect_said("Wolf 1 wakes")
    ignore(console_errors, "WebSocket")


def test_add_activate_report_damage_redo_and_begin_the_next_battle(start):
    table = start(battle_file(hero("A1"), orc("C1")))
    table.token("orc").click()
    expect(table.page.locator(".area.reach")).to_be_visible()
    table.click_hex("H1")
    expect(table.page.get_by_role("alert")).to_contain_text("Move it anyway")
    table.button("Dismiss").click()
    table.page.keyboard.press("Escape")
    table.click_hex("H1")
    table.press("Add Orc")
    table.expect_at("orc-2", "H1")
    table.set_automatic("Work out damage for us", False)
    table.token("orc").click()
    expect(table.region("Unit")).to_contain_text("on C1")
    table.button("More").click()
    table.region("Unit").get_by_role("button", name="Activate", exact=True).click()
    table.expect_said("Orc 1 follows row")
    table.step_until("How much damage?")
    table.page.get_by_label("Result", exact=True).fill("6")
    table.press("Confirm")
    table.step_until("How much damage?")
    table.answer("None")
    table.step_until("1 enemy has yet to act")
    table.press("Undo")
    table.press("Redo")
    table.drag("hero", "E1")
    expect(table.region("On the real board")).to_contain_text("Hero: −6")

    table.button("Menu").click()
    table.button("Next battle").click()
    table.press("This map again")
    # The second orc came before the first turn, so it is part of the set-up.
    assert table.places() == [["hero", "A1"], ["orc", "C1"], ["orc-2", "H1"]]
    expect(table.token("hero")).to_have_accessible_name("Hero on A1, 14 of 20 health")


def test_rotate_the_board_on_one_device_and_play_only_the_changes(start):
    table = start(battle_file(hero("A1"), orc("H1"), rows=". . . . . . . ."))
    table.button("Menu").click()
    table.button("Rotate the board").click()
    table.page.get_by_label("Play stops only at board changes").check()
    table.page.reload()
    table.drag("hero", "B1")
    table.expect_at("hero", "B1")
    (hero_x, hero_y), (orc_x, orc_y) = (
        middle(table.token(unit).locator(".grip")) for unit in ("hero", "orc")
    )
    assert (hero_x, hero_y < orc_y) == (pytest.approx(orc_x, abs=1), True)
    table.press("Enemy turn")
    table.press("Play")
    table.expect_said("Orc moves")


def test_export_import_and_delete_from_the_lobby(start, tmp_path):
    table = start("The ford")
    table.press("Enemy turn")
    table.page.get_by_role("link", name="Hexplain lobby").click()
    table.page.get_by_text("Manage").click()
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "export.json")
    table.page.once("dialog", lambda question: question.accept())
    table.button("Delete").click()
    expect(table.page.get_by_text("Carry on")).to_be_hidden()
    table.page.get_by_label("Open a file").set_input_files(tmp_path / "export.json")
    table.expect_said("Wolf 1 wakes")
