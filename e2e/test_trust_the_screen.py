import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from e2e.relay import Relay
from e2e.table import PHONE
from tests.rulesets.squads.battles import battle_file, hero, orc
from tests.rulesets.voyage.seas import brig, foe, reaver, sea_file


def link_for(host, role):
    host.button("Share").click()
    link = host.page.get_by_label(f"Link for {role}").input_value()
    host.button("Close").click()
    return link


def own_name(table):
    expect(table.page.get_by_role("status")).to_contain_text("connected")
    table.page.get_by_role("status").click()
    return table.page.get_by_label("Your name").input_value()


def test_unnamed_devices_keep_their_names_through_a_restart(start, server, visit, console_errors):
    link = link_for(start("The ford"), "players")
    first = visit(link)
    assert own_name(first) == "Player 1"
    second = visit(link)
    assert own_name(second) == "Player 2"
    for table in (first, second):
        table.page.goto("about:blank")
    server.stop()
    server.start()
    for table, name in [(second, "Player 2"), (first, "Player 1")]:
        table.page.goto(link)
        assert own_name(table) == name
    console_errors[:] = [error for error in console_errors if "net::ERR_" not in error]


@pytest.fixture
def cut_off(server, visit, console_errors):
    """A table, and the network that it is reached through."""
    with closing(Relay(server)) as relay:
        host = visit(server.start("--url", f"http://table.test:{relay.port}/hex"))
        host.button("The ford").click()
        table = visit(link_for(host, "players"))
        table.token("seer").click()
        expect(table.button("−1 health")).to_be_enabled()
        yield table, relay
        table.page.close()
    console_errors[:] = [error for error in console_errors if not re.search("net::ERR_|WebSocket", error)]


def test_a_change_with_no_connection_is_still_said_to_be_undone_when_it_is_back(cut_off):
    table, relay = cut_off
    relay.go_silent()
    expect(table.page.get_by_role("status")).to_contain_text("Reconnecting")
    table.button("−1 health").click()
    expect(table.page.get_by_role("alert")).to_contain_text("not done")
    relay.come_back()
    expect(table.page.get_by_role("alert")).to_contain_text(re.compile("is back.*not done"))
    expect(table.token("seer")).to_have_accessible_name("Seer on C5, 8 of 8 health")


def test_a_change_that_was_on_its_way_is_made_however_long_the_connection_is_down(cut_off):
    table, relay = cut_off
    table.page.clock.install()
    relay.go_silent()
    table.button("−1 health").click()
    expect(table.page.get_by_role("alert")).to_contain_text("will be sent")
    table.page.clock.fast_forward("10:00")
    relay.come_back()
    expect(table.token("seer")).to_have_accessible_name("Seer on C5, 7 of 8 health")
    expect(table.page.get_by_role("alert")).to_have_text("")


def test_holding_a_hero_over_an_enemy_says_that_letting_go_attacks(start):
    table = start(battle_file(hero("A1"), orc("B1")))
    table.token("hero").hover()
    table.page.mouse.down()
    table.page.mouse.move(*table.hex_point("B1"), steps=4)
    expect(table.region("Forecast")).to_contain_text("Let go to attack Orc")
    table.page.mouse.up()
    table.expect_said("Hero attacks Orc")
    expect(table.region("Forecast")).to_be_hidden()


def test_a_tv_follows_whatever_key_is_pressed(start, visit):
    host = start("The ford")
    host.press("Enemy turn")
    link = link_for(host, "watchers")
    tv = visit(f"{link}?tv")
    tv.expect_said("Wolf 1 wakes")
    for key in ("p", "n", "Home", "w"):
        tv.page.keyboard.press(key)
    host.press("Last step")
    tv.expect_said("The enemies are done")
    tv.page.goto(f"{link}?tv&step=0")
    tv.press("Rejoin")
    tv.expect_said("The enemies are done")


def test_why_not_takes_a_tap_on_an_enemy_on_deck_and_shows_its_answer(start):
    table = start("The Lantern Strait", device=PHONE)
    table.press("Draw an enemy aboard Marigold")
    table.button("Why not?").tap()
    card = table.page.locator(".laid-card > button").first
    name = card.locator("span").last.evaluate(
        "it => it.textContent.replace(it.lastElementChild.textContent, '')"
    )
    card.tap()
    expect(table.region("Why not?")).to_contain_text(name.strip())
    expect(table.region("Why not?")).to_be_in_viewport()


def test_a_table_and_its_replay_jump_to_the_start_of_the_game(start, visit, tmp_path):
    table = start(battle_file(hero("A1"), orc("H1")))
    for name in ("Enemy turn", "Last step") * 2:
        table.press(name)
    table.button("Menu").click()
    table.button("Take it away").click()
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="Replay").click()
    download.value.save_as(tmp_path / "replay.html")
    table.button("Close").click()
    table.press("Start of the game")
    table.expect_at("orc", "H1")

    replay = visit((tmp_path / "replay.html").as_uri())
    expect(replay.token("orc")).not_to_have_attribute("data-at", "H1")
    replay.page.keyboard.press("Home")
    replay.expect_at("orc", "H1")
    expect(replay.button("Previous step")).to_be_disabled()


def test_a_rename_reaches_open_pages_even_one_that_looks_at_another_step(start, visit):
    table = start("The ford")
    table.press("Enemy turn")
    alone, lobby = visit(link_for(table, "watchers") + "?step=0"), visit(table.page.url)
    lobby.page.get_by_role("link", name="Hexplain lobby").click()
    lobby.page.get_by_text("Manage").click()
    lobby.page.locator("[name=title]").fill("Friday")
    lobby.button("Rename").click()
    for page in (table.page, alone.page):
        expect(page.locator("h1")).to_have_text("Friday")
        expect(page).to_have_title("Friday · Hexplain")


def test_the_log_strikes_out_what_a_correction_replaced(start):
    table = start(battle_file(hero("A1"), orc("H1")))
    for place in ("B1", "C1"):
        table.drag("hero", place)
        table.expect_at("hero", place)
    table.press("Previous step")
    table.drag("hero", "D1")
    table.press("Correct the game")
    table.button("Log").click()
    expect(table.page.get_by_role("dialog").locator("s")).to_have_text([re.compile("B1 → C1")])


def test_the_panels_stay_on_a_step_that_removes_the_unit_in_focus(start):
    table = start(sea_file(brig("A1"), foe("F1", "w"), cards=[reaver(dice=5, destination="E1")]))
    table.press("Enemy turn")
    table.step_until("is banished")
    expect(table.token("foe")).to_have_count(0)
    expect(table.region("Unit")).to_contain_text("Foe")
