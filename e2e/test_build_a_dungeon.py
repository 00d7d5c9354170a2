import pytest
from playwright.sync_api import expect

from e2e.table import DESKTOP, PHONE


class Builder:
    """The host, in the editor."""

    def __init__(self, table):
        self.table, self.panel = table, table.region("Edit")

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def saving(self, act):
        step = self.table.page.locator("[data-step]")
        before = step.get_attribute("data-step")
        act()
        expect(step).not_to_have_attribute("data-step", before)

    def put(self, brush, *hexes):
        self.press(brush)
        for name in hexes:
            self.saving(lambda name=name: self.table.click_hex(name))

    def type_in(self, box, text):
        box.fill(text)
        self.saving(lambda: self.table.page.keyboard.press("Tab"))

    def choose(self, holder, menu, label):
        self.saving(lambda: holder.get_by_label(menu, exact=True).select_option(label=label))

    def group(self, *names):
        found = self.panel
        for name in names:
            found = found.get_by_role("group", name=name, exact=True)
        return found


def make_a_type_with_two_cards(host):
    host.press("New monster type")
    name = host.panel.get_by_label("Name", exact=True)
    expect(name).to_be_focused()
    host.type_in(name, "Bone guard")
    host.type_in(host.group("Normal").get_by_label("Health"), "7")
    host.choose(host.group("Elite"), "More", "Shield")

    host.press("Change its deck")
    host.type_in(host.group("card 1").get_by_label("Initiative"), "20")
    host.type_in(host.group("card 1").get_by_label("Attack", exact=True), "-1")
    host.choose(host.group("card 1", "line 2"), "More", "Immobilize")
    host.saving(lambda: host.press("Add a card"))
    initiative = host.group("card 2").get_by_label("Initiative")
    expect(initiative).to_be_focused()
    host.type_in(initiative, "30")
    host.type_in(host.group("card 2").get_by_label("Attack", exact=True), "−1")
    host.choose(host.group("card 2", "line 2"), "More", "Immobilize")
    host.choose(host.group("card 2"), "Add a line", "Heal")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_two_rooms_and_a_deck_are_made_from_a_blank_board_and_played(server, visit, device):
    table = visit(server.start(), device)
    card = table.page.get_by_role("article", name="Focus")
    card.get_by_label("Edition").select_option("first")
    card.get_by_text("Blank board", exact=True).click()
    card.get_by_label("Columns").fill("7")
    card.get_by_label("Rows").fill("3")
    card.get_by_role("button", name="Start a blank board").click()
    host = Builder(table)
    host.put("wall", "D1", "D2", "D3")
    host.press("Pieces")
    host.put("Hero", "A2")
    host.put("door", "D2")
    host.put("room", "F2")
    expect(host.panel.get_by_label("Closed")).to_be_checked()
    host.press("Pieces")
    make_a_type_with_two_cards(host)

    host.press("Pieces")
    host.put("Bone guard", "C1", "G2")
    table.token("monster-2").click()
    host.choose(host.panel, "With two characters", "Elite")
    expect(host.panel.get_by_label("Health", exact=True)).to_have_value("8")
    expect(host.panel.get_by_label("Attack", exact=True)).to_have_count(0)
    watcher = visit(table.page.url)
    watcher.expect_at("monster-1", "C1")
    expect(watcher.token("monster-2")).to_have_count(0)

    host.press("Close Edit")
    expect(table.token("monster-2")).to_have_count(0)
    table.press_primary()
    table.answers.get_by_role("spinbutton").fill("60")
    table.press_primary()
    while "Done" not in table.primary.inner_text():
        table.press_primary()
    expect(table.region("Monster cards")).to_contain_text("Attack 1, immobilize")
    assert table.token("monster-1").get_attribute("data-at") != "C1"
    table.drag("hero-1", "D2")
    watcher.expect_at("monster-2", "G2")
    while "Start the round" not in table.primary.inner_text():
        table.press_primary()
    assert table.token("monster-2").get_attribute("data-at") != "G2"
