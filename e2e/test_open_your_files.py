import io
from importlib.resources import files
from urllib.parse import urljoin

import pytest
from PIL import Image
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


def test_a_downloaded_scenario_opens_with_its_photo_and_token_picture(server, visit, tmp_path):
    Image.new("RGB", (160, 120), "teal").save(photo := tmp_path / "photo.jpg")
    table = visit(lobby := server.start())
    page = table.page
    page.get_by_label("Open a file").set_input_files(files("webapp.scenarios") / "01-the-ford.toml")
    table.button("Edit").click()
    table.button("Pieces").click()
    table.button("Picture and colour").click()
    page.get_by_label("Use a photo").set_input_files(photo)
    expect(page.locator("#pieces image").first).to_be_visible()
    page.keyboard.press("Escape")
    table.region("Edit").get_by_role("button", name="Board").click()
    page.get_by_label("Choose a photo").set_input_files(photo)
    expect(page.locator("#photo image")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="TOML").click()
    saved.value.save_as(tmp_path / "ford.toml")

    page = visit(lobby).page
    page.get_by_label("Open a file").set_input_files(tmp_path / "ford.toml")
    for image in (page.locator("#photo image"), page.locator("#pieces image").first):
        address = image.get_attribute("href")
        served = page.request.get(urljoin(page.url, address))
        assert Image.open(io.BytesIO(served.body())).getpixel((9, 9)) == pytest.approx((0, 128, 128), abs=4)
