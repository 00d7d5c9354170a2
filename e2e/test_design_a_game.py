import re
import tomllib
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from e2e.game_tab import GameTab
from e2e.table import DESKTOP, PHONE, middle
from e2e.test_play_with_any_hands_or_eyes import check
from e2e.tutorial import STAGES
from tests.docs import ROOT
from tests.own_game import held

ARMIES = {
    "format": 1,
    "ruleset": "armies",
    "board": {"layout": "odd-q", "map": "\n".join([" ".join("." * 12)] * 3)},
    "units": [{"id": "hero", "side": "player", "at": "A2"}, {"id": "orc", "side": "enemy", "at": "H2"}],
}


def copy_of(table, trait=None):
    table.button("Edit").click()
    tab = GameTab(table)
    tab.open()
    table.press("Copy this game to change it")
    tab.open(trait)
    return tab


@pytest.fixture
def pursue(start):
    rows = [{"do": "advance", "by": by} for by in ("walk", "terrain", "distance")]
    table = start(held(traits={"pursue": {"rows": rows}}))
    table.button("Edit").click()
    (tab := GameTab(table)).open("Pursue")
    return tab


def test_a_copy_of_armies_is_changed_undone_downloaded_and_uploaded(start):
    tab = copy_of(table := start(ARMIES), "Charge")
    expect(tab.forecast).to_contain_text("Orc moves to E")
    tab.pick(4, "Verb", "retreat from …")
    tab.expect_row(4, "If|it can|retreat from|a foe")
    expect(tab.forecast).to_contain_text("Orc moves to K")
    tab.open()
    changed = tab.download()
    assert tomllib.loads(changed)["traits"]["charge"]["rows"][3] == {"do": "retreat"}

    table.press("Undo")
    expect(tab.forecast).to_contain_text("Orc moves to E")
    file = {"name": "timid.toml", "mimeType": "text/plain", "buffer": changed.encode()}
    tab.panel.get_by_label("Upload").set_input_files(file)
    expect(tab.forecast).to_contain_text("Orc moves to K")

    table.press("Enemy turn")
    table.step_until("Orc moves")
    expect(table.region("Trait").locator(".fired")).to_contain_text("Retreat from the nearest foe")
    table.button("Why not?").click()
    table.click_hex("G2")
    expect(table.region("Why not?")).to_contain_text("G2 is 6 hexes from Hero")
    table.button("Overlays").click()
    expect(table.region("Overlays")).to_contain_text("could attack")


def test_the_tutorial_builds_its_file_and_shows_its_pictures(server, visit):
    table = visit(link := server.start())
    for stage in STAGES.values():
        stage(table, tab := GameTab(table))
    table.button("Edit").click()
    tab.open()
    printed = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs/designing-a-game.md").read_text("utf-8"), re.DOTALL
    )
    assert tab.download() == printed[1]

    manual = visit(urljoin(link, tab.panel.get_by_role("link", name="Tutorial").get_attribute("href"))).page
    widths = manual.locator("main img").evaluate_all("all => all.map((it) => it.naturalWidth)")
    assert widths == [1280] * len(STAGES)


def test_a_double_tap_moves_or_deletes_one_row(pursue):
    tab, mouse = pursue, pursue.table.page.mouse

    def double_tap(number, name):
        expect(button := tab.row(number).get_by_role("button", name=name)).to_be_enabled()
        point = middle(button)
        with tab.saving():
            mouse.click(*point)
        mouse.click(*point)

    double_tap(2, "Move up")
    tab.expect_row(1, "If|it can|advance on|a foe|measured|over the terrain")
    double_tap(1, "Delete")
    tab.expect_row(2, "If|it can|advance on|a foe|measured|as the crow flies")
    tab.open()
    assert [it["by"] for it in tomllib.loads(tab.download())["traits"]["pursue"]["rows"]] == [
        "walk",
        "distance",
    ]


def test_a_refused_formula_stays_with_its_row_as_that_moves_and_changes(pursue):
    tab = pursue
    tab.row(2).get_by_label("Condition").select_option(label="Type a formula…")
    expect(tab.row(2).get_by_role("textbox")).to_be_focused()
    tab.table.page.keyboard.type("armuor > 1")
    expect(tab.button("Add a row")).to_be_enabled()
    with tab.saving():  # As if from another browser, with the box still in use.
        tab.button("Add a row").dispatch_event("click")
    expect(tab.row(4)).to_be_visible()
    tab.table.page.keyboard.press("Enter")
    expect(tab.row(2).get_by_role("alert")).to_contain_text('did you mean "armour"?')
    tab.pick(2, "Add a part", "weakest")
    tab.row(2).get_by_role("button", name="Move down").press("Enter")
    expect(tab.row(3).get_by_role("button", name="Move down")).to_be_focused()
    expect(tab.row(3).get_by_role("textbox")).to_have_value("armuor > 1")
    tab.save("Condition", "armour > 1", tab.row(3))
    tab.table.expect_said("Row 3 of Pursue is now “If it has more than 1 armour")
    expect(tab.panel.get_by_role("alert")).to_have_count(0)


def test_a_trait_of_squads_stays_open_as_it_is_renamed_and_that_is_undone(start):
    tab = copy_of(start("The ford"), "Ambush")
    tab.save("Name", "Lurk")
    expect(tab.panel.get_by_role("heading", name="Lurk", exact=True)).to_be_visible()
    tab.pick(4, "Target", "its prey")
    expect(tab.table.region("Turn order")).to_contain_text("Wolf pack Lurk")
    tab.row(4).get_by_label("Target").press("Control+z")
    tab.expect_row(4, "If|it can|advance on|a foe")
    tab.table.press("Undo")
    expect(tab.panel.get_by_label("Name", exact=True)).to_have_value("Ambush")


def test_a_lesson_explains_a_wrong_guess_by_the_games_own_rows(start):
    rows = [{"do": "advance", "prefer": ["most hp"]}, {"do": "attack", "prefer": ["most hp"]}]
    scenario = held(traits={"bully": {"rows": rows}})
    scenario["units"].append({"id": "squire", "side": "player", "at": "E1", "hp": 2})
    lesson = {"question": "Whom does it attack?", "step": "attack", "answer": "targets"}
    table = start(scenario | {"lesson": lesson}, device=PHONE)
    table.answer_with("squire")
    expect(table.region("Lesson")).to_contain_text("Not quite. The answer: Hero.")
    expect(table.region("Lesson")).to_contain_text("Squire is 3 hexes from Thug")


def test_the_tab_suits_any_hands_and_eyes(start):
    table = start("The witch’s hollow", device=PHONE)
    tab = copy_of(table)
    check(table.page)
    for name in ("Stats", "Movement", "Howl"):
        tab.open(name)
        if name == "Howl":
            tab.row(1).get_by_role("button", name="More").tap()
        expect(tab.forecast).to_be_attached()
        check(table.page)
    table.page.set_viewport_size(DESKTOP["viewport"])
    check(table.page)
