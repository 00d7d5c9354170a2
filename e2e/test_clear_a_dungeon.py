"""A whole evening of Focus, on small phones."""

import re

from playwright.sync_api import expect

from e2e.table import SMALL_PHONE

PARTY = {"Warden": "17", "Ranger": "43"}
MOST_PRESSES = 150


def tap_on_the_board(table, piece):
    table.page.keyboard.press("0")  # In place of a pinch.
    expect(table.page.locator("#board")).to_be_enabled()
    piece.tap()


def take_a_turn(table, character):
    """It attacks a monster, or with none left goes through the next door."""
    monsters = table.page.locator(".token.enemy")
    tap_on_the_board(table, table.token(character))
    expect(table.page.get_by_text("Tap a hex to move it")).to_be_visible()
    if monsters.count():
        tap_on_the_board(table, monsters.first)
        expect(table.answers).to_be_visible()
        table.answer("8")
    else:
        tap_on_the_board(table, table.page.locator('[data-subject^="door:"]').first)
        table.expect_said("opens")


def type_an_initiative(table):
    expect(table.page.get_by_role("spinbutton", name="Result")).to_be_focused()
    table.page.keyboard.type(next(PARTY[it] for it in PARTY if it in table.explanation.inner_text()))


def test_the_sample_is_played_to_its_last_monster(start):
    table = start("The tallow vault", device=SMALL_PHONE)
    seen = set()
    for _ in range(MOST_PRESSES):
        said, label = table.explanation.inner_text(), table.primary.inner_text()
        if "initiative? A long rest" in said:
            type_an_initiative(table)
        elif acting := next((it for it in PARTY if f"Ends {it}’s turn" in label), None):
            take_a_turn(table, acting.lower())
        seen |= {unit.rsplit("-")[0] for unit, _ in table.places()}
        if "Victory!" in table.explanation.inner_text():
            break
        table.press_primary()
    table.expect_said("Victory!")
    assert seen >= {"porch", "vats", "vault"}
    expect(table.page.locator(".token.enemy")).to_have_count(0)
    expect(table.primary).to_have_text("Next battle")


def test_each_phone_gives_an_initiative_that_the_other_is_not_sent(start, visit):
    first = start("The tallow vault", device=SMALL_PHONE)
    second, heard = visit(first.page.url, SMALL_PHONE), []
    second.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    second.page.reload()

    def give(table, character, number):
        table.token(character).tap()
        table.region("Unit").get_by_role("spinbutton", name="Initiative").fill(number)
        table.page.keyboard.press("Enter")

    give(first, "warden", "87")
    second.expect_said("Warden’s initiative is in. Waiting for Ranger.")
    expect(second.primary).to_contain_text("Asks for Ranger’s initiative")
    assert heard
    assert not [it for it in heard if re.search(r"(?<![\w.#-])87(?![\w.])|Slinger|witch", it)]

    give(second, "ranger", "5")
    first.expect_said("Initiative: Ranger 5 and Warden 87.")
    first.press("Draw cards")
    second.expect_said("It is Ranger’s turn")
    expect(second.explanation.get_by_text("Cutthroat acts on")).to_be_in_viewport()
