from playwright.sync_api import expect

from e2e.table import PHONE
from tests.formats.test_sheets import WORKBOOKS
from tests.server.test_own_games import GAME, SCENARIO


def drop(page, *paths):
    """As the system does it, so that a folder comes as one."""
    devtools = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for stage in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": stage, "x": 200, "y": 200, "data": dragged})


def test_a_designers_workbook_becomes_kinds_with_a_stat_of_their_own(server, visit):
    table = visit(server.start(), device=PHONE)
    table.page.get_by_label("Open a file").set_input_files(WORKBOOKS / "raiders.xlsx")
    dialog = table.page.get_by_role("dialog")
    dialog.get_by_label("Which rules?").select_option("squads")
    dialog.get_by_role("button", name="Open").click()
    dialog.get_by_role("row", name="Monsters").get_by_role("button", name="As a roster").click()
    expect(dialog.get_by_label("Dmg becomes")).to_have_value("attack")
    dialog.get_by_label("Morale becomes").select_option(label="New stat: number")
    expect(dialog).to_contain_text("now has the stat morale")
    dialog.get_by_role("button", name="Import").click()
    dialog.get_by_role("button", name="Done").click()
    table.button("Żmij").click()
    expect(table.page.get_by_label("Morale")).to_have_value("5")
    expect(table.page.get_by_label("Health")).to_have_value("12")


def test_a_dropped_folder_opens_its_scenario_with_its_game(server, visit, tmp_path):
    (folder := tmp_path / "night" / "files").mkdir(parents=True)
    (folder / "yard.toml").write_text(SCENARIO)
    (folder / "brawl.toml").write_text(GAME)
    table = visit(server.start())
    drop(table.page, folder.parent)
    table.expect_at("hero", "A1")


def test_a_dropped_map_is_shown_and_then_laid(server, visit, tmp_path):
    (tmp_path / "ford.csv").write_text("open,forest\nwater,open\nrock,open\n")
    table = visit(server.start())
    drop(table.page, tmp_path / "ford.csv")
    table.page.get_by_role("dialog").get_by_role("button", name="Open").click()
    table.button("Use this map").click()
    table.expect_said("The board is now the map from ford.csv")
    expect(table.page.locator(".hex-name")).to_have_count(6)
