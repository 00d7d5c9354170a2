import json

from playwright.sync_api import expect

from e2e.table import PHONE
from tests.formats.gloomhaven_files import CELLAR, MOLES, write_files


def test_a_scenario_asks_for_its_monsters_and_party_and_the_next_needs_only_its_own_file(
    server, visit, tmp_path
):
    write_files(tmp_path, MOLES | {"cellar.json": json.dumps(CELLAR)})
    table = visit(server.start(), device=PHONE)
    page, dialog, lobby = table.page, table.page.get_by_role("dialog"), table.page.url
    page.get_by_label("Open a file").set_input_files(tmp_path / "cellar.json")
    expect(dialog).to_contain_text("no data for Mole")
    dialog.get_by_label("Add monsters").set_input_files([tmp_path / name for name in MOLES])
    expect(dialog.get_by_label("Level")).to_be_visible()
    expect(dialog).not_to_contain_text("no data")
    expect(dialog.get_by_label("Character 3")).to_be_hidden()
    dialog.get_by_label("Characters").select_option("3")
    dialog.get_by_label("Character 3").fill("Ada")
    dialog.get_by_role("button", name="Open").click()
    table.expect_at("character-3", "A3")
    table.expect_at("mole-1", "C1")
    expect(page.get_by_role("region", name="Turn order")).to_contain_text("Ada")
    expect(page.locator("[data-unit=mole-2]")).to_have_count(0)

    page.goto(lobby)
    expect(page.get_by_role("form", name="Kept monsters")).to_contain_text("home")
    page.get_by_label("Edition").select_option("jaws")
    page.get_by_label("Open a file").set_input_files(tmp_path / "cellar.json")
    expect(dialog.get_by_label("Rules")).to_have_value("jaws")
    expect(dialog).not_to_contain_text("no data")
