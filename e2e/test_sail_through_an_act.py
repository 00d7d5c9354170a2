from playwright.sync_api import expect

from e2e.table import PHONE
from tests.rulesets.voyage.seas import brig, drowned, foe, reaver, sea_file


def test_a_table_with_real_dice_and_cards_plays_into_the_second_act(start):
    siren = drowned(
        "siren", act=2, abilities=[{"faces": ["omen", "omen"], "text": "<b>Sings</b>", "damage": 3}]
    )
    cards = [drowned(count=2), siren, reaver(dice=3, destination="D1")]
    table = start(sea_file(brig("A1", "d"), foe("F1", "w"), cards=cards, voyage={"shuffle": True}))
    table.set_automatic("Roll dice and draw for us", False)
    boards, decks, unit = table.region("Ship boards"), table.region("Decks"), table.region("Unit")
    decks.locator("summary").click()

    boards.get_by_role("button", name="Drowned 2/2 health").click()
    expect(unit.get_by_role("img", name="Act I", exact=True)).to_be_visible()
    table.press("1 trauma to Drowned")
    expect(boards).to_contain_text("1/2 health")
    table.press("1 trauma to Drowned")
    table.answer("7")
    table.expect_said("Spoils: the Fate Die shows 7.")
    expect(decks).to_contain_text("1 Discards Drowned")

    expect(decks).to_contain_text("1 Act II, waiting Siren")
    table.press("Begin Act II")
    expect(decks).to_contain_text("2 Enemy deck Drowned and Siren")
    expect(decks).not_to_contain_text("Act II, waiting")
    table.press("Draw an enemy aboard Brig")
    table.answer("Siren")
    expect(unit.get_by_role("img", name="Act II", exact=True)).to_be_visible()
    expect(unit).to_contain_text("<b>Sings</b>")

    table.press("Enemy turn")
    expect(table.answers.get_by_role("button", name="Omen", exact=True).locator(".die svg")).to_be_visible()
    for face in ("Omen", "Omen"):
        table.answer(face)
    table.step_until("How much does Brig take?")
    table.press("Confirm")
    expect(boards).to_contain_text("17/20 health")

    table.step_until("Foe rolls 3 dice")
    for face in ("Damage", "Move", "Damage"):
        table.answer(face)
    table.step_until("move 2 of 2")
    table.expect_at("foe", "D1")
    expect(table.region("Trait").locator(".faces small")).to_have_text(["½ sail", "sail", "½ sail"])
    table.press("Next step")
    table.expect_said("Foe is banished at D1")
    expect(table.region("Voyage").locator("dd")).to_have_text(["II", "5"])


def test_a_phone_reads_an_enemy_ship_and_steers_its_own(start):
    table = start("The Lantern Strait", device=PHONE)
    table.token("ash-corsair-1").tap()
    card = table.page.get_by_role("group", name="Card: Ash corsair")
    for figure in ("Health 5", "Dice 5", "Range 4", "Firing pattern of 6 hexes", "Destination A2"):
        expect(card.get_by_role("img", name=figure)).to_be_visible()
    for mark in (".area.watch", ".area.threat", ".arrow.later"):
        expect(table.page.locator(mark)).to_be_visible()

    table.token("marigold").tap()
    expect(table.region("Unit")).to_contain_text("Marigold")
    table.press("Turn left")
    expect(table.token("marigold").locator(".body")).to_have_css("rotate", "30deg")
    expect(table.region("Unit")).to_contain_text("north-east")
    table.page.touchscreen.tap(*table.hex_point("E5"))
    table.expect_at("marigold", "E5")
