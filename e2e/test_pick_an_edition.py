from playwright.sync_api import expect


def test_a_blank_focus_board_asks_for_its_edition_and_the_editor_changes_it(server, visit):
    table = visit(server.start())
    edition = table.page.get_by_label("Edition")
    expect(edition).to_be_hidden()
    table.page.get_by_label("Rules").select_option("focus")
    table.button("Start a blank board").click()
    expect(edition).to_be_focused()
    edition.select_option(label="Frosthaven")
    table.button("Start a blank board").click()
    expect(table.region("Edition")).to_contain_text("Frosthaven")
    table.button("Rosters").click()
    table.region("Edit").get_by_text("Edition and level").click()
    table.region("Edit").get_by_label("Edition").select_option(label="Jaws of the Lion")
    expect(table.region("Edition")).to_contain_text("Jaws of the Lion")
