import signal

from playwright.sync_api import expect

from e2e.table import PHONE
from tests.rulesets.squads.battles import battle_file, hero, orc


def test_two_browsers_play_a_round_and_come_back_after_a_restart(server, visit, console_errors):
    host = visit(server.start())
    host.page.wait_for_function("[...document.images].every(image => image.naturalWidth > 0)")
    host.button("The ford").click()

    host.token("wolf-2").click()
    expect(host.region("Unit")).to_contain_text("Wolf 2 on K2")
    expect(host.region("Trait")).to_contain_text("Ambush")
    expect(host.region("Squad")).to_contain_text("Wolf pack")
    assert host.page.locator(".outline.mate").get_attribute("d").count("M") == 2
    expect(host.page.locator(".area.watch")).to_be_visible()

    guest = visit(host.page.url, PHONE)
    expect(host.page.get_by_role("status")).to_contain_text("2 connected")
    host.press("Enemy turn")
    guest.expect_said("Wolf 1 wakes: it sees Knight")
    host.step_until("Wolf 1 follows row 4")
    expect(host.region("Trait").locator("[aria-current]")).to_contain_text("Advance on the nearest foe")
    expect(host.region("Trait").locator(".passed small")).to_have_text(
        ["It cannot capture", "It has no ranged attack", "No foe is within range 1"]
    )
    host.press("Next step")
    guest.expect_at("wolf-1", "G4")
    expect(guest.page.locator(".cost")).to_have_text(["1", "2"])
    guest.press("Previous step")
    host.expect_at("wolf-1", "I3")

    while host.button("Next step").is_enabled():
        host.press("Next step")
        expect(guest.explanation).to_have_text(host.explanation.text_content())
        assert guest.places() == host.places()
    host.expect_at("bandit", "L5")

    host.drag("ranger", "F2")
    guest.expect_at("ranger", "F2")
    host.button("Attack Wolf 1").click()
    guest.expect_said("Wolf 1 falls")
    expect(guest.token("wolf-1")).to_have_count(0)
    host.drag("ranger", "H3")
    host.expect_said("Ranger attacks Wolf 3 for 3 damage")
    host.expect_at("ranger", "F2")

    host.press("Enemy turn")
    host.step_until("moves")
    said, places = host.explanation.text_content(), host.places()
    assert console_errors == []

    server.stop(signal.SIGKILL)
    expect(guest.page.get_by_role("status")).to_contain_text("Reconnecting")
    back = visit(server.start())
    back.page.get_by_role("link", name="The ford").click()
    expect(back.explanation).to_have_text(said)
    assert back.places() == places
    expect(back.page.get_by_role("status")).to_contain_text("3 connected")
    back.press("Last step")
    guest.expect_said("Your move")
    # Browsers log each attempt to reach a server that is down.
    console_errors[:] = [error for error in console_errors if "ERR_CONNECTION_REFUSED" not in error]


def test_play_runs_a_turn_to_its_end(start):
    table = start(battle_file(hero("A1"), orc("H1")), motion="no-preference")
    table.press("Enemy turn")
    table.button("Play").click()
    table.expect_said("Your move")
    table.expect_at("orc", "E1")
    expect(table.button("Play")).to_be_disabled()


def test_quick_presses_each_take_a_step(start):
    table = start("The ford")
    table.press("Enemy turn")
    table.button("Next step").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    expect(table.count).to_contain_text("Step 4 of")


def test_a_change_to_an_earlier_step_asks_first_and_can_be_undone(start):
    table = start(battle_file(hero("A1"), orc("H1")))
    table.press("Enemy turn")
    table.press("Last step")
    table.press("Previous step")
    table.drag("orc", "B1")
    expect(table.page.get_by_role("alert")).to_contain_text("earlier step")
    table.expect_at("orc", "E1")
    table.press("Correct the game")
    table.press("Next step")
    table.expect_said("Orc attacks Hero")
    table.press("Undo")
    table.expect_at("orc", "E1")
    table.expect_said("Undone: Orc is moved E1 → B1.")
    table.expect_said("Your move")


def test_names_stay_text(start):
    name = "<img src=x onerror=alert(1)> (.*"
    units = hero("A1"), orc("B1") | {"name": name}
    table = start(battle_file(*units, title=name, description=name, squad={"name": name}))
    table.press("Enemy turn")
    for shown in (
        table.explanation,
        table.region("Unit"),
        table.region("Turn order"),
        table.page.locator("h1"),
    ):
        expect(shown).to_contain_text(name)
    assert table.page.locator('img[src="x"]').count() == 0
