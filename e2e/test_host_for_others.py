from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.relay import Relay


def test_back_shows_the_table_that_was_just_started(server, visit):
    lobby = visit(server.start())
    lobby.button("The ford").click()
    expect(lobby.button("Enemy turn")).to_be_visible()
    lobby.page.go_back()
    expect(lobby.page.get_by_role("article", name="The ford")).to_be_visible()


def test_behind_a_proxy_only_the_owners_latest_key_starts_tables(server, visit):
    with closing(Relay(server)) as relay:
        address = f"http://table.test:{relay.port}/hex/"
        printed = server.start("--url", address)
        guest, at_home = visit(address), visit(printed)
        expect(guest.page.get_by_text("ask its host for a link")).to_be_visible()
        expect(guest.button("The ford")).to_have_count(0)
        guest.page.goto(f"{address}?{urlsplit(printed).query}")
        expect(guest.button("The ford")).to_be_visible()
        assert [cookie["path"] for cookie in guest.page.context.cookies()] == ["/hex/"]

        at_home.page.on("dialog", lambda question: question.accept())
        at_home.page.get_by_text("Show or replace it").click()
        at_home.button("Replace").click()
        expect(at_home.page.get_by_role("status")).to_be_visible()
        guest.page.reload()
        expect(guest.button("The ford")).to_have_count(0)
        guest.page.goto(at_home.page.get_by_label("Owner’s link").input_value())
        expect(guest.button("The ford")).to_be_visible()


def test_the_command_line_replaces_the_owners_key(server):
    links = []
    for options in ([], ["--new-owner-key"], []):
        links.append(server.start(*options))
        server.stop()
    assert links[0] != links[1] == links[2]
