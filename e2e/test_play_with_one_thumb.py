"""A small phone, the primary button and taps on the board."""

import pytest
from playwright.sync_api import expect

from e2e.table import ON_ITS_SIDE, PHONE, SMALL_PHONE
from e2e.test_play_with_any_hands_or_eyes import ONE_OF_EACH_RULESET, check
from e2e.test_tap_on_what_you_saw import on_a_slow_link
from tests.rulesets.skirmish.skirmishes import foe, skirmish_file
from tests.rulesets.skirmish.skirmishes import hero as duelist
from tests.rulesets.squads.battles import battle_file, hero, orc

MOST_PRESSES = 30
ORCS = [orc(at) | {"id": f"orc-{number}"} for number, at in enumerate(("F1", "G1", "H1"), 1)]


def expect_whole(control):
    expect(control).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("title", ONE_OF_EACH_RULESET.values())
def test_a_round_of_every_game(start, title):
    table = start(title, device=SMALL_PHONE)
    place, before = table.primary.bounding_box(), table.places()
    expect_whole(table.button("Menu"))
    table.page.locator(".token.player").first.tap()
    expect_whole(table.button("−1 health"))
    check(table.page)

    has_instructed = False
    for _ in range(MOST_PRESSES):
        expect_whole(table.primary)
        assert table.primary.bounding_box() == place
        table.press_primary()
        if not has_instructed and table.explanation.locator(".instruction").count():
            has_instructed = True
            expect_whole(table.explanation.locator(".instruction"))
            check(table.page)
        if table.page.locator(".round").inner_text() == "Round 2":
            break
    expect(table.page.locator(".round")).to_have_text("Round 2")
    assert has_instructed
    assert table.places() != before


def test_three_enemies_take_four_presses_and_an_early_one_plays_the_next(start):
    table = start(battle_file(hero("A1"), *ORCS), device=SMALL_PHONE, motion="no-preference")
    table.press("Enemy turn")
    with on_a_slow_link(table):
        table.primary.tap()
        table.primary.tap()
    expect(table.explanation.locator(".instruction")).to_contain_text("Orc 2")
    expect(table.explanation.locator(".hurried-past")).to_contain_text("Orc 1")
    table.expect_at("orc-3", "H1")
    expect(table.primary).to_have_attribute("aria-busy", "false")

    with on_a_slow_link(table):
        table.primary.tap()
        table.primary.tap()
    expect(table.primary).to_have_text("Enemy turn")
    expect(table.primary).to_have_attribute("aria-busy", "false")
    expect(table.page.locator(".round")).to_have_text("Round 2")
    table.expect_said("Your move")


@pytest.mark.parametrize("device", [SMALL_PHONE, ON_ITS_SIDE, PHONE], ids=["small", "side", "tall"])
def test_tap_a_hero_and_an_enemy_to_win_and_take_the_party_to_another_map(start, device):
    table = start(battle_file(hero("A1"), orc("B1", hp=1)), device=device)
    table.token("hero").tap()
    for name in ("Attack Orc", "−1 health", "More"):
        expect_whole(table.button(name))
    table.token("orc").tap()
    expect_whole(table.explanation.get_by_text("Victory!"))

    table.primary.tap()
    expect(table.button("The barrow")).to_be_visible()
    check(table.page)
    table.press("The barrow")
    expect(table.page.locator("h1")).to_have_text("The barrow")
    expect(table.page.locator(".token.player")).to_have_attribute("data-unit", "hero")


def test_where_the_table_rolls_a_tap_on_an_enemy_asks_for_the_damage(start):
    table = start(skirmish_file(duelist("A1"), foe("B1", hp=5)), device=SMALL_PHONE)
    table.token("hero").tap()
    table.token("foe").tap()
    table.page.get_by_role("alert").get_by_role("button", name="3").tap()
    expect(table.token("foe")).to_have_accessible_name("Foe on B1, 2 of 5 health")


def test_a_stray_tap_in_the_middle_of_a_turn_makes_no_ruling(start):
    table = start(battle_file(hero("A1"), *ORCS), device=SMALL_PHONE)
    table.press("Enemy turn")
    before = table.places()
    for unit, place in (("hero", "B1"), ("orc-1", "E1")):
        table.token(unit).tap()
        expect(table.page.locator(".area.reach")).to_be_visible()
        table.click_hex(place)
        expect(table.page.get_by_role("alert")).to_contain_text(place)
        table.button("Dismiss").tap()
        table.page.keyboard.press("Escape")
    assert table.places() == before


def test_the_panels_and_tools_come_out_and_a_long_list_shows_that_it_scrolls(start):
    table = start("The ford", device=SMALL_PHONE)
    panels = table.page.locator("#panel-area")
    table.button("Panels").tap()
    table.page.get_by_role("button", name="Table", exact=True).tap()
    expect(table.region("Turn order")).to_be_in_viewport()
    expect(panels).to_contain_class("scrolls")
    panels.evaluate("it => it.scrollTo(0, it.scrollHeight)")
    expect(panels).not_to_contain_class("scrolls")
    table.button("Tools").tap()
    table.button("Overlays").tap()
    expect(table.page.get_by_text("could attack").first).to_be_in_viewport()
    check(table.page)
