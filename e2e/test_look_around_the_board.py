import math

import pytest
from playwright.sync_api import expect

from e2e.table import PHONE, middle
from tests.rulesets.squads.battles import battle_file, hero, orc
from tests.support import LAYOUTS
from webapp.hexes.grid import grid_of


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_drawn_and_picked_as_the_rules_see_it(start, layout):
    grid = grid_of(layout, 3, 3)
    units = [orc(grid.name(place), f"orc{place}") for place in range(8)]
    table = start(battle_file(*units, rows=". . . / . . . / . . .", layout=layout))
    points = [middle(table.token(f"orc{place}").locator(".grip")) for place in range(8)]
    pitch = math.dist(points[0], points[1])
    touching = [
        place for place in range(8) if math.dist(points[4], points[place]) == pytest.approx(pitch, abs=1)
    ]
    assert touching == [place for place in grid.neighbours[4] if place < 8]
    table.drag("orc0", "C3")
    table.expect_at("orc0", "C3")


def after(table, gesture):
    """How far the ranger's token moved, and by what factor it grew."""
    grip = table.token("ranger").locator(".grip")
    (x, y), width = middle(grip), grip.bounding_box()["width"]
    before = grip.evaluate("(grip) => JSON.stringify(grip.getBoundingClientRect())")
    gesture()
    # The camera has settled once it no longer scales the wrapper.
    table.page.wait_for_function(
        """([grip, before]) => JSON.stringify(grip.getBoundingClientRect()) !== before
            && !document.getElementById("lens").style.transform.includes("scale")""",
        arg=[grip.element_handle(), before],
    )
    return (
        round(middle(grip)[0] - x),
        round(middle(grip)[1] - y),
        round(grip.bounding_box()["width"] / width, 1),
    )


def test_pan_and_zoom_by_mouse_and_keys(start):
    table = start("The ford")
    mouse, keyboard = table.page.mouse, table.page.keyboard

    def drag_the_ground():
        x, y = table.hex_point("H9")
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 50, y - 30, steps=3)
        mouse.up()

    assert after(table, drag_the_ground) == (50, -30, 1)
    mouse.move(*middle(table.token("ranger").locator(".grip")))
    assert after(table, lambda: mouse.wheel(0, -200)) == pytest.approx((0, 0, 1.4), rel=0.05, abs=1)
    assert after(table, lambda: keyboard.press("Shift+ArrowLeft")) == (70, 0, 1)
    assert after(table, lambda: keyboard.press("+"))[2] == 1.3
    assert after(table, lambda: keyboard.press("0"))[2] == 0.5


def test_pan_pinch_drag_and_tap_by_touch(start):
    table = start("The ford", device=PHONE)
    touch = table.page.context.new_cdp_session(table.page)

    def swipe(starts, ends):
        for kind, points in [("touchStart", starts), ("touchMove", ends), ("touchEnd", [])]:
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    swipe([middle(table.token("ranger"))], [table.hex_point("D2")])
    table.expect_at("ranger", "D2")
    table.token("ranger").tap()
    x, y = table.hex_point("E2")
    swipe([(x, y)], [(x + 10, y)])  # A thumb that rolls still taps.
    table.expect_at("ranger", "E2")
    x, y = table.hex_point("H5")
    assert after(table, lambda: swipe([(x, y)], [(x - 40, y + 30)])) == (-40, 30, 1)
    assert after(table, lambda: swipe([(x - 30, y), (x + 30, y)], [(x - 60, y), (x + 60, y)]))[2] == 2


def test_on_a_phone_the_panels_leave_the_selected_unit_in_view(start):
    table = start("The ford", device=PHONE)
    table.token("archer-2").tap()
    expect(table.region("Unit").get_by_text("Archer 2")).to_be_in_viewport()
    token, sheet = table.token("archer-2").bounding_box(), table.page.locator("#panel-tabs").bounding_box()
    assert token["y"] + token["height"] < sheet["y"]
    assert table.page.evaluate("document.documentElement.scrollWidth") == 390


def forest(side):
    return " / ".join([" ".join("f" * side)] * side)


def test_a_step_leaves_the_terrain_alone_even_if_the_camera_follows_it(start):
    heroes = hero("A1"), hero("BV100", "other")
    table = start(battle_file(*heroes, orc("H1"), orc("CV100", "far"), rows=forest(100)))
    table.page.evaluate("""() => {
        window.touched = 0;
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        new MutationObserver(() => window.touched++).observe(document.getElementById("terrain"), all);
    }""")
    table.press("Enemy turn")
    table.step_until("Far moves")
    expect(table.token("far")).to_be_in_viewport()
    expect(table.token("orc")).not_to_be_in_viewport()
    just_out_of_view = table.token("other").locator(".body")
    expect(just_out_of_view).to_be_visible()  # A pan would bring it in.
    expect(just_out_of_view).not_to_be_in_viewport()
    assert table.page.evaluate("window.touched") == 0


def test_following_a_unit_at_the_edge_of_a_large_board_wastes_no_room_and_loses_no_token(start):
    table = start(battle_file(hero("BH60"), orc("A1"), rows=forest(60)))
    far_off = table.token("hero").locator(".body")
    expect(far_off).to_be_visible()

    table.press("Enemy turn")
    expect(far_off).to_be_hidden()
    table.expect_at("hero", "BH60")
    (x, y), board = middle(table.token("orc")), table.page.locator("#board").bounding_box()
    assert 0 < x - board["x"] < 100
    assert 0 < y - board["y"] < 100

    table.page.keyboard.press("0")
    expect(far_off).to_be_visible()


def test_the_zoom_buttons_cover_none_of_the_boards_key(start):
    table = start("The tallow vault")
    table.page.locator(".token.enemy").first.click()
    expect(table.page.get_by_text("Tap a hex to move it there")).to_be_visible()
    key, zoom = (table.page.locator(it).bounding_box() for it in ("#board-key", "#zoom"))
    assert key["x"] + key["width"] <= zoom["x"]
