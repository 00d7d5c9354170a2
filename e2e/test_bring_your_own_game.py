import io
import json
from urllib.parse import urljoin

import pytest
from PIL import Image, ImageColor, ImageDraw
from playwright.sync_api import expect

from e2e.table import PHONE, middle
from tests.formats.tiled_maps import FOREST, TILES, WATER, layer, tiled, tmx, tsx
from tests.rulesets.squads.battles import battle_file, hero, orc


@pytest.fixture
def blank(server, visit):
    table = visit(server.start())
    table.button("Start a blank board").click()
    expect(table.region("Edit")).to_contain_text("Tap or drag to paint")
    return table


def test_from_a_blank_board_with_a_custom_trait_to_an_explained_turn(blank):
    table, page = blank, blank.page
    table.button("rock").click()
    table.stroke("E1", "E4")
    table.expect_said("Painted 4 hexes as rock.")

    table.button("Pieces").click()
    table.click_hex("B2")
    table.expect_at("hero-1", "B2")
    table.button("New enemy kind").click()
    table.fill("Name", "Jackal")
    table.fill("Move", "2")
    table.click_hex("H2")
    table.expect_said("Jackal now stands on H2.")

    table.button("Rosters").click()
    table.button("Traits").click()
    page.get_by_label("New trait").select_option("Copy Charge")
    expect(table.region("Forecast")).to_contain_text("Jackal moves to F3.")
    table.button("It sees a foe").click()
    expect(table.region("Forecast")).to_contain_text("No enemy would wake, move or attack.")
    table.button("It sees a foe").click()
    table.button("Add to rows").click()
    last = page.get_by_role("group", name="Rows 5")
    last.get_by_label("Do", exact=True).select_option("Run away")
    table.expect_said("Changed “rows” for My charge.")
    last.get_by_role("button", name="Move up").click()
    expect(table.region("Forecast")).to_contain_text("Jackal moves to J")

    table.press("Enemy turn")
    table.expect_said("Jackal follows row 4 of My charge: run away.")
    expect(table.region("Trait").locator(".fired")).to_contain_text("Run away")


def test_a_refused_value_stays_in_the_form_until_it_is_mended(blank):
    blank.button("Pieces").click()
    blank.button("Change Hero").click()
    blank.page.get_by_label("Range").fill("4-2")
    blank.page.keyboard.press("Tab")
    expect(blank.region("Edit").get_by_role("alert")).to_contain_text(
        "Hero, range: should lie between 1 and 9999"
    )
    blank.fill("Range", "2-4")
    expect(blank.region("Edit").get_by_role("alert")).to_have_count(0)


def test_a_pasted_grid_becomes_the_board(blank):
    blank.region("Edit").get_by_role("button", name="Board").click()
    blank.button("Paste a grid").click()
    blank.page.get_by_label("Copy the cells").fill("Open\tWoods\tgloom\nrock\topen\topen\n")
    blank.button("Read it").click()
    blank.page.get_by_label("Terrain for gloom").select_option("rough")
    blank.press("Use this map")
    blank.page.mouse.move(*blank.hex_point("C1"))
    expect(blank.page.locator(".board-key")).to_contain_text("rough")
    expect(blank.page.locator(".hex-name")).to_have_count(6)


def test_a_refused_grid_is_still_there_to_mend(blank, console_errors):
    blank.region("Edit").get_by_role("button", name="Board").click()
    blank.button("Paste a grid").click()
    cells = blank.page.get_by_label("Copy the cells")
    cells.fill(uneven := ". . .\n. f\n. . .")
    blank.button("Read it").click()
    expect(blank.page.get_by_role("dialog")).to_contain_text("row 2 has 2 hexes, but the others have 3")
    console_errors.remove("Failed to load resource: the server responded with a status of 400 (BAD REQUEST)")
    blank.button("Go back").click()
    expect(cells).to_have_value(uneven)


def test_on_a_phone_a_card_is_changed_from_its_piece_and_by_a_roster(server, visit):
    table = visit(server.start(), device=PHONE)
    card = table.page.get_by_role("article", name="Voyage")
    card.get_by_text("Blank board", exact=True).tap()
    card.get_by_role("button", name="Start a blank board").tap()
    for name in ("Pieces", "Raider", "Change Raider"):
        table.button(name).tap()
    table.fill("Health", "7")
    table.expect_said("Set Raider’s health to 7.")
    table.region("Edit").get_by_role("button", name="Back").tap()
    roster = {"name": "fleet.csv", "mimeType": "text/csv", "buffer": b"Name,Copies\nRaider,1\n"}
    table.page.get_by_label("Import a sheet").set_input_files(roster)
    table.page.get_by_role("dialog").get_by_role("button", name="Import").click()
    table.expect_said("Importing fleet.csv changed Raider.")


def test_four_taps_line_a_slanted_photo_up_with_the_grid(blank, tmp_path):
    corners = {(130, 80): "red", (290, 100): "lime", (380, 330): "blue", (20, 350): "black"}
    picture = Image.new("RGB", (400, 400), "white")
    for point, colour in corners.items():
        ImageDraw.Draw(picture).circle(point, 6, colour)
    picture.save(tmp_path / "table.png")
    edit, hexes = blank.region("Edit"), []
    edit.get_by_role("button", name="Board").click()
    blank.page.get_by_label("Choose a photo").set_input_files(tmp_path / "table.png")
    for number, (x, y) in enumerate(corners, 1):
        expect(edit).to_contain_text(f"Corner {number} of 4")
        hexes.append(edit.get_by_label("That hex is").input_value())
        box = blank.page.locator("#photo image").bounding_box()
        blank.page.mouse.click(box["x"] + box["width"] * x / 400, box["y"] + box["height"] * y / 400)
    blank.expect_said("Lined the photo up")

    photo = blank.page.locator("#photo image")
    served = blank.page.request.get(urljoin(blank.page.url, photo.get_attribute("href"))).body()
    straight, box = Image.open(io.BytesIO(served)).convert("RGB"), photo.bounding_box()
    for name, colour in zip(hexes, corners.values(), strict=True):
        x, y = middle(blank.page.locator(".hex-name").get_by_text(name, exact=True))
        scale = straight.width / box["width"]
        under_its_name = 23 * straight.width / float(photo.get_attribute("width"))
        found = straight.getpixel(((x - box["x"]) * scale, (y - box["y"]) * scale + under_its_name))
        assert found == pytest.approx(ImageColor.getrgb(colour), abs=40)


def test_a_changed_file_is_offered_for_reloading(start, tmp_path):
    table = start(battle_file(hero("A1"), orc("H1")))
    (tmp_path / "scenario.json").write_text(json.dumps(battle_file(hero("C1"), orc("H1"), title="Moved")))
    table.button("Reload it").click()
    table.expect_at("hero", "C1")
    expect(table.page).to_have_title("Moved · Hexplain")
    table.press("Undo")
    table.expect_at("hero", "A1")


def test_a_tiled_map_is_shown_without_a_layer_and_with_a_tileset_chosen_later(blank):
    def choose(label, name, data):
        blank.page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/xml", "buffer": data})

    layers = layer([[FOREST] * 3] * 2), layer([[WATER] * 3] * 2, name="Flood")
    blank.region("Edit").get_by_role("button", name="Board").click()
    choose("Tiled map", "ford.tmx", tmx(tiled(*layers, tilesets=[{"source": "../art/land.tsx"}])))
    choose("Choose art/land.tsx", "land.tsx", tsx({"tiles": TILES}).encode())
    expect(blank.page.get_by_label("Terrain for Water")).to_have_value("~")
    blank.page.get_by_role("checkbox", name="Flood").click()
    expect(blank.page.get_by_label("Terrain for Water")).to_have_count(0)
    blank.press("Use this map")
    expect(blank.page.locator(".hex-name")).to_have_count(6)
    blank.page.mouse.move(*blank.hex_point("C1"))
    expect(blank.page.locator(".board-key")).to_contain_text("forest")
