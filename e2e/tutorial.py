"""Follows docs/designing-a-game.md on the page. For its pictures: python -m e2e.tutorial FOLDER"""

import sys
from pathlib import Path

from playwright.sync_api import expect

from e2e.camera import opened, save
from e2e.game_tab import GameTab


def _start(table, tab):
    table.button("Start a blank board").click()
    tab.open()
    table.press("Start a new game from nothing")
    tab.open("Title and parts")
    tab.save("Title", "Goblin raid")
    table.token("grunt-1").click()
    tab.expect_row(2, "If|it can|advance on|a foe")
    expect(tab.forecast).to_contain_text("Archer moves to F1 and attacks Hero 1.")


def _hunter(table, tab):
    tab.open()
    tab.button("New trait").click()
    expect(tab.panel.get_by_role("heading", name="New trait")).to_be_visible()
    tab.save("Name", "Hunter")
    with tab.saving():
        tab.panel.get_by_label("Give it to").select_option(label="Every Archer")
    tab.pick(1, "Add a part", "weakest")
    tab.pick(2, "Add a part", "weakest")
    tab.expect_row(2, "If|it can|advance on|a foe|preferring|weakest")
    expect(tab.forecast).to_contain_text("Archer moves to E4 and attacks Hero 2.")


def _rage(table, tab):
    tab.open("Stats")
    tab.panel.get_by_label("Units’ stats: new name").fill("rage")
    tab.save("Units’ stats: new value", "0")
    tab.open("After an action")
    tab.panel.get_by_label("Attack: new name").select_option(label="rage")
    tab.save("Attack: new value", "rage + 1")
    tab.open("Combat")
    tab.type("Damage", "attack + rag")
    expect(tab.panel.get_by_role("alert")).to_contain_text('did you mean "rage"?')


def _retreat(table, tab):
    tab.save("Damage", "attack + rage")
    tab.open("Fighter")
    table.press("Add a row")
    tab.pick(3, "Verb", "retreat from …")
    tab.row(3).get_by_label("Condition").select_option(label="Type a formula…")
    expect(tab.row(3).get_by_role("textbox", name="Condition")).to_be_focused()
    tab.save("Condition", "worn and rage < 2", tab.row(3))
    for number in (3, 2):
        with tab.saving():
            tab.row(number).get_by_role("button", name="Move up").click()
        expect(tab.row(number - 1).get_by_role("textbox")).to_have_value("worn and rage < 2")
    tab.row(1).get_by_role("button", name="More").click()
    with tab.saving():
        tab.row(1).get_by_label("Rule text").fill("A hurt goblin runs, unless it is in a rage.")
        table.page.keyboard.press("Tab")
    tab.save("Source", "Goblin raid, page 2", tab.row(1))
    tab.row(1).get_by_role("button", name="More").click()
    tab.button("Rosters").click()
    table.token("grunt-1").click()
    tab.save("Health", "2")
    tab.open("Fighter")
    expect(tab.forecast).to_contain_text("Grunt moves to I3.")


def _play(table, tab):
    tab.open("Victory")
    tab.save("Last round", "6")
    table.press("Enemy turn")
    table.step_until("Archer moves")
    expect(table.region("Trait").locator(".fired")).to_contain_text("Advance on a foe (weakest)")
    table.button("Why not?").click()
    table.token("hero-1").click()
    expect(table.region("Why not?")).to_contain_text("Hero 1 has 10")


STAGES = {"new-game": _start, "hunter": _hunter, "refused": _rage, "retreat": _retreat, "why-not": _play}
"""By the name of the picture that is taken after each."""


if __name__ == "__main__":
    with opened() as table:
        for name, stage in STAGES.items():
            stage(table, GameTab(table))
            save(table, Path(sys.argv[1], f"{name}.webp"))
