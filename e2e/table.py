"""The table page, as a person uses it."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 331}}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class TablePage:
    def __init__(self, page):
        self.page = page
        self.explanation = self.region("Explanation")
        self.primary = page.locator("[data-primary]")
        self.count = page.locator(".count")
        self.answers = page.get_by_role("group", name="Answers", exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def token(self, unit):
        return self.page.locator(f'[data-unit="{unit}"]')

    def expect_at(self, unit, place):
        expect(self.token(unit)).to_have_attribute("data-at", place)

    def expect_said(self, text):
        expect(self.explanation).to_contain_text(text)

    def places(self):
        return self.page.locator("[data-unit]").evaluate_all(
            "all => all.map(t => [t.dataset.unit, t.dataset.at])"
        )

    def hex_point(self, name):
        """Just below the hex's printed name."""
        label = self.page.locator(".hex-name").get_by_text(name, exact=True)
        x, y = middle(label)
        return x, y + label.bounding_box()["height"]

    def click_hex(self, name):
        expect(self.page.locator("#board")).to_be_enabled()
        self.page.mouse.click(*self.hex_point(name))

    def answer_with(self, unit):
        """Taps a token, once the question has been up for long enough to be seen."""
        expect(self.answers).to_be_visible()
        expect(self.page.locator("#board")).to_be_enabled()
        self.token(unit).tap()

    def drag(self, unit, place):
        self.token(unit).hover()
        self.page.mouse.down()
        self.page.mouse.move(*self.hex_point(place), steps=4)
        self.page.mouse.up()

    def stroke(self, first, *rest):
        self.page.mouse.move(*self.hex_point(first))
        self.page.mouse.down()
        for name in rest:
            self.page.mouse.move(*self.hex_point(name))
        self.page.mouse.up()

    def fill(self, label, text):
        """Changes a field of the editor's form, and waits until that is saved."""
        self.region("Edit").get_by_role("textbox", name=label).or_(
            self.page.get_by_role("spinbutton", name=label)
        ).fill(text)
        self.page.keyboard.press("Tab")
        self.expect_said(label.lower())

    def press(self, name):
        """Presses a button that changes the step, and waits until it has."""
        self.step_by(self.button(name).click)

    def press_primary(self):
        self.step_by(self.primary.click)

    def step_by(self, act):
        before = self.page.locator("[data-step]").get_attribute("data-step")
        act()
        expect(self.page.locator("[data-step]")).not_to_have_attribute("data-step", before)
        expect(self.primary).not_to_have_attribute("aria-busy", "true")

    def step_until(self, text):
        while text not in self.explanation.inner_text():
            self.press("Next step")

    def set_automatic(self, label, is_on):
        self.button("Menu").click()
        self.page.get_by_label(label).set_checked(is_on)
        self.page.keyboard.press("Escape")

    def answer(self, label):
        self.step_by(self.answers.get_by_role("button", name=label, exact=True).click)
