from playwright.sync_api import expect

from e2e.table import DESKTOP, SMALL_PHONE


def test_a_blank_focus_board_asks_for_its_edition_and_the_editor_changes_it(server, visit):
    table = visit(server.start())
    card = table.page.get_by_role("article", name="Focus")
    edition = card.get_by_label("Edition")
    card.get_by_text("Blank board", exact=True).click()
    card.get_by_role("button", name="Start a blank board").click()
    expect(edition).to_be_focused()
    edition.select_option(label="Frosthaven")
    card.get_by_label("Columns").press("Enter")
    expect(table.page.get_by_role("heading", name="My Focus board")).to_be_visible()
    expect(table.region("Edition")).to_contain_text("Frosthaven")
    table.button("Rosters").click()
    table.region("Edit").get_by_text("Edition and level").click()
    table.region("Edit").get_by_label("Edition").select_option(label="Jaws of the Lion")
    expect(table.region("Edition")).to_contain_text("Jaws of the Lion")


def test_a_frosthaven_player_finds_all_that_they_need_on_a_small_phones_first_screen(server, visit):
    table = visit(server.start(), device=SMALL_PHONE)
    card = table.page.get_by_role("article").filter(has_text="Frosthaven")
    edition, sample, own = card.get_by_label("Edition"), table.button("Three rooms"), table.button("Import")
    for part in (card.get_by_text("For players of"), edition, sample, own):
        expect(part).to_be_in_viewport(ratio=1)
    with table.page.expect_file_chooser():
        own.tap()
    edition.select_option(label="Frosthaven")
    sample.tap()
    expect(table.token("warden")).to_be_visible()
    table.page.set_viewport_size(DESKTOP["viewport"])
    expect(table.region("Edition")).to_contain_text("Frosthaven")

    table.page.get_by_role("link", name="Hexplain lobby").click()
    table.page.set_viewport_size(SMALL_PHONE["viewport"])
    expect(table.page.get_by_role("link", name="The tallow vault")).to_be_in_viewport(ratio=1)
