"""A small phone, the primary button and taps on the board."""

import re

import pytest
from playwright.sync_api import expect

from e2e.table import ON_ITS_SIDE, PHONE, SMALL_PHONE
from e2e.test_play_with_any_hands_or_eyes import ONE_OF_EACH_RULESET, check
from e2e.test_tap_on_what_you_saw import on_a_slow_link
from tests.rulesets.focus.dungeons import character, dungeon_file, field, monster
from tests.rulesets.skirmish.skirmishes import foe, skirmish_file
from tests.rulesets.skirmish.skirmishes import hero as duelist
from tests.rulesets.squads.battles import battle_file, hero, orc
from webapp.engine.definition.documents import write_position
from webapp.scenarios import samples

MOST_PRESSES = 30
ORCS = [orc(at) | {"id": f"orc-{number}"} for number, at in enumerate(("F1", "G1", "H1"), 1)]


def expect_whole(control):
    expect(control).to_be_in_viewport(ratio=0.99)


def tap_hex(table, name):
    expect(table.page.locator("#board")).to_be_enabled()
    table.page.touchscreen.tap(*table.hex_point(name))


def first_move(title):
    """A hero, and a free hex beside it."""
    scenario = next(it for it in samples().values() if it.position.title == title)
    ruleset, position = scenario.ruleset, scenario.position
    unit = next(it for it in position.units if it.side == "player")
    # A Focus character goes as far as its cards allow, so it is given no reach.
    reach = ruleset.geometry.reach(position, unit) or [
        at for at in position.board.links[unit.at] if position.board.terrain(at).enter == "all"
    ]
    free = set(reach) - {it.at for it in position.units}
    return unit.id, position.hex_name(min(free.intersection(position.board.grid.neighbours[unit.at])))


@pytest.mark.parametrize("title", ONE_OF_EACH_RULESET.values())
def test_a_round_of_every_game(start, title):
    table = start(title, device=SMALL_PHONE)
    unit, to = first_move(title)
    place = table.primary.bounding_box()
    expect_whole(table.button("Menu"))
    table.token(unit).tap()
    expect_whole(table.button("−1 health"))
    check(table.page)
    tap_hex(table, to)
    table.expect_at(unit, to)

    before, has_instructed = table.places(), False
    for _ in range(MOST_PRESSES):
        expect_whole(table.primary)
        assert table.primary.bounding_box() == place
        if tied := re.fullmatch(r"Pick ([A-Z]\d+)", table.primary.inner_text()):
            table.step_by(lambda name=tied[1]: tap_hex(table, name))
        else:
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
    check(table.page)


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
    expect_whole(table.page.get_by_text("or an enemy to attack"))
    for name in ("Attack Orc", "−1 health", "More"):
        expect_whole(table.button(name))
    table.token("orc").tap()
    expect_whole(table.explanation.get_by_text("Victory!"))
    expect_whole(table.explanation.locator(".sentence"))

    table.primary.tap()
    expect(table.button("The barrow")).to_be_visible()
    check(table.page)
    table.press("The barrow")
    expect(table.page.locator("h1")).to_have_text("The barrow")
    expect(table.page.locator(".token.player")).to_have_attribute("data-unit", "hero")


def test_a_defeat_is_said_once(start):
    table = start("The flooded quarter", device=SMALL_PHONE)
    for _ in range(2 * MOST_PRESSES):
        if table.primary.inner_text() != "Next battle":
            table.press_primary()
    assert table.explanation.inner_text().count("The players have lost") == 1


def test_where_the_table_rolls_a_tap_on_an_enemy_asks_for_the_damage(start):
    table = start(skirmish_file(duelist("A1"), foe("B1", hp=9)), device=SMALL_PHONE)
    table.token("hero").tap()
    table.token("foe").tap()
    table.page.get_by_role("alert").get_by_role("button", name="7").tap()
    expect(table.token("foe")).to_have_accessible_name("Foe on B1, 2 of 9 health")


def test_a_tap_on_an_enemy_out_of_range_says_why_and_changes_nothing(start):
    table = start(battle_file(hero("A1"), orc("D1")), device=SMALL_PHONE)
    table.token("hero").tap()
    table.token("orc").tap()
    expect(table.page.get_by_role("alert")).to_contain_text("3 hexes")
    expect(table.token("orc")).to_have_accessible_name("Orc on D1, 5 of 5 health")


@pytest.mark.parametrize(
    "title", ["The frozen cistern", "The tallow vault"], ids=["no-rounds", "initiatives"]
)
def test_a_focus_attack_outside_a_round_is_confirmed_and_follows_the_rules(start, title):
    scenario = next(write_position(it.position) for it in samples().values() if it.position.title == title)
    monster = next(it for it in scenario["units"] if it["side"] == "enemy")
    monster["conditions"] = [{"name": "poisoned"}]
    table = start(scenario, device=SMALL_PHONE)
    table.page.locator(".token.player").first.tap()
    table.token(monster["id"]).tap()
    table.step_by(table.page.get_by_role("alert").get_by_role("button", name="Attack").tap)
    table.answer("1")
    table.expect_said("Attack 1, +1 for poison")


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


def test_a_tap_between_two_small_hexes_zooms_in_and_moves_nobody(start):
    table = start("The ford", device=SMALL_PHONE)
    fit = table.button("Fit the board")
    table.token("ranger").tap()
    expect(fit).to_be_hidden()
    (x, above), (_, below) = table.hex_point("E4"), table.hex_point("E5")
    table.page.touchscreen.tap(x, (above + below) / 2)
    expect(fit).to_be_visible()
    expect_whole(table.page.get_by_text("Tap again"))
    table.expect_at("ranger", "E3")
    check(table.page)
    tap_hex(table, "E5")
    table.expect_at("ranger", "E5")
    fit.tap()
    expect_whole(table.token("warden"))
    expect(fit).to_be_hidden()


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
    table.button("Menu").tap()
    expect(table.page.locator(".menu")).to_contain_class("scrolls")


def test_each_step_is_read_from_its_first_line(start):
    party = [character(f"{it}1", f"bartholomew-the-bold-{it.lower()}") for it in "CDEFGHIJ"]
    scenario = dungeon_file(field(10, 1), monster("A1", move=0, range=9, targets="all"), *party)
    table = start(scenario, device=SMALL_PHONE)
    table.press("Enemy turn")
    table.step_until("best attack")
    table.explanation.evaluate("it => it.scrollTo(0, it.scrollHeight)")
    expect(table.explanation).not_to_have_js_property("scrollTop", 0)
    table.step_until("will attack")
    expect(table.explanation).to_have_js_property("scrollTop", 0)


def test_the_editor_leaves_room_to_paint_the_board(start):
    table = start("The ford", device=SMALL_PHONE)
    table.button("Tools").tap()
    table.button("Edit").tap()
    expect_whole(table.region("Edit").get_by_role("button", name="forest", exact=True))
    assert table.page.locator("#board").bounding_box()["height"] > 200


def test_a_row_of_targets_shows_that_it_scrolls(start):
    around = [orc(at) | {"id": f"orc-{at.lower()}"} for at in ("A1", "B1", "D1", "E1", "F1")]
    table = start(battle_file(hero("C1", range=3), *around), device=SMALL_PHONE)
    table.token("hero").tap()
    targets = table.region("Unit").locator(".actions.list")
    expect(targets).to_contain_class("scrolls-across")
    targets.evaluate("it => it.scrollTo(it.scrollWidth, 0)")
    expect(targets).not_to_contain_class("scrolls-across")


def test_a_boarder_is_hit_from_its_ship(start):
    table = start("The Lantern Strait", device=SMALL_PHONE)
    table.token("petrel").tap()
    expect_whole(table.button("Hit Bilge creeper 1"))
    table.press("Hit Bilge creeper 1")
    table.expect_said("Bilge creeper 1 takes 1")


def test_a_tied_route_is_settled_by_tapping_its_hexes_in_any_order(start):
    rows = " / ".join([". . . . . ."] * 4)
    table = start(skirmish_file(duelist("F4"), foe("A1", move=5), rows=rows), device=SMALL_PHONE)
    while "equal routes" not in table.explanation.inner_text():
        table.press_primary()
    table.step_by(lambda: tap_hex(table, "C3"))
    table.expect_said("equal routes to D4 by C3")
    table.step_by(lambda: tap_hex(table, "B1"))
    table.expect_said("by C3 and B1")
    expect(table.answers.get_by_role("button", name="A2")).to_have_count(0)
    table.step_by(lambda: tap_hex(table, "D3"))
    table.expect_at("foe", "D4")


def test_the_screen_is_kept_awake_again_once_the_browser_lets_go(start):
    table = start(battle_file(hero("A1"), orc("H1")), device=SMALL_PHONE)
    table.page.add_init_script("""window.locks = [];
        navigator.wakeLock.request = async () => locks[locks.push({ released: false }) - 1];""")
    table.page.reload()
    table.token("hero").tap()
    expect_whole(table.button("More"))
    assert table.page.evaluate("locks") == [{"released": False}]
    table.page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert table.page.evaluate("locks") == [{"released": True}, {"released": False}]
