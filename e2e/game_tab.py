"""The editor's Game tab, as a designer uses it."""

from contextlib import contextmanager

from playwright.sync_api import expect


class GameTab:
    def __init__(self, table):
        self.table, self.panel, self.forecast = table, table.region("Edit"), table.region("Forecast")

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def open(self, name=None):
        """From the tab's first page."""
        self.button("Game").click()
        if name:
            self.panel.locator(".entry").filter(has=self.table.page.get_by_text(name, exact=True)).click()
            expect(self.panel.get_by_role("heading", name=name, exact=True)).to_be_visible()

    def row(self, number):
        return self.panel.get_by_role("group", name=f"Row {number}", exact=True)

    def expect_row(self, number, words):
        """As the sentence reads, without what its menus hold."""
        parts = self.row(number).locator(".row-sentence > :not(.comma, .phrase), .phrase:not(.adding) > span")
        expect(parts).to_have_text(words.split("|"))

    @contextmanager
    def saving(self):
        step = self.table.page.locator("[data-step]")
        before = step.get_attribute("data-step")
        yield
        expect(step).not_to_have_attribute("data-step", before)

    def pick(self, number, menu, words):
        with self.saving():
            self.row(number).get_by_label(menu, exact=True).select_option(label=words)

    def type(self, label, text, within=None):
        box = (within or self.panel).get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    def save(self, label, text, within=None):
        with self.saving():
            self.type(label, text, within)

    def download(self):
        with self.table.page.expect_download() as download:
            self.panel.get_by_role("link", name="Download").click()
        return download.value.path().read_text(encoding="utf-8")
