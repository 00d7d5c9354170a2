import re

import pytest
from playwright.sync_api import expect

from e2e.relay import Relay


@pytest.fixture
def ford(start):
    table = start("The ford")
    table.button("Edit").click()
    table.button("Rosters").click()
    return table


def open_unit(table, label):
    table.button("Units on the board").click()
    table.region("Edit").get_by_role("button", name=label).click()
    expect(table.region("Edit").get_by_role("heading", name=label)).to_be_visible()


def test_a_refused_value_holds_no_other_back_and_is_named_on_leaving(ford):
    open_unit(ford, "Wolf 1")
    ford.page.get_by_role("textbox", name="Range").fill("2,4")
    ford.page.keyboard.press("Tab")
    expect(ford.region("Edit").get_by_role("alert")).to_contain_text("range")
    ford.fill("Attack", "7")
    ford.region("Edit").get_by_role("button", name="Back").click()
    expect(ford.page.get_by_role("alert")).to_contain_text("Not saved: Range")
    ford.region("Edit").get_by_role("button", name="Wolf 1").click()
    expect(ford.page.get_by_role("spinbutton", name="Attack")).to_have_value("7")


def test_a_form_stays_with_its_unit_when_undo_brings_an_earlier_one_back(ford):
    open_unit(ford, "Wolf 1")
    ford.press("Delete this unit")
    ford.region("Edit").get_by_role("button", name="Wolf 2").click()
    expect(ford.region("Edit").get_by_role("heading", name="Wolf 2")).to_be_visible()
    ford.press("Undo")
    ford.fill("Attack", "7")
    ford.expect_said("Wolf 2’s attack")


def test_a_chips_form_stays_open_through_changes_and_undo(start):
    table = start("Wolves at the mill")
    table.button("Edit").click()
    table.button("Rosters").click()
    table.button(re.compile(r"^Chips \d")).click()
    table.button("Stray / Wolf").click()
    copies = table.page.get_by_role("spinbutton", name="Copies")
    for number in ("8", "9"):
        copies.fill(number)
        table.page.keyboard.press("Tab")
    table.expect_said("copies to 9")
    table.press("Undo")
    expect(copies).to_have_value("8")


def test_a_change_made_with_no_connection_is_saved_when_it_is_back(server, visit, console_errors):
    link = server.start()
    relay = Relay(server)
    table = visit(link.replace(f":{server.port}/", f":{relay.port}/hex/"))
    table.button("Start a blank board").click()
    table.button("Pieces").click()
    table.button("Change Hero").click()
    move = table.page.get_by_role("spinbutton", name="Move")
    expect(move).to_be_visible()
    relay.go_silent()
    expect(table.page.get_by_role("status")).to_contain_text("Reconnecting")
    move.fill("6")
    table.page.keyboard.press("Tab")
    expect(table.region("Edit").get_by_role("alert")).to_contain_text("no connection")
    relay.come_back()
    table.expect_said("Hero’s move to 6")
    expect(table.region("Edit").get_by_role("alert")).to_have_count(0)
    table.page.close()
    relay.close()
    console_errors.clear()  # The attempts to reconnect.
