import subprocess

from playwright.sync_api import expect

from e2e.server import HEXPLAIN
from e2e.table import PHONE, SMALL_PHONE, TablePage
from e2e.test_play_with_any_hands_or_eyes import check


def test_a_newcomer_guesses_wrong_hears_why_and_goes_on(server, visit):
    table = visit(server.start(), device=PHONE)
    table.page.get_by_role("article", name="Squads").get_by_text("Lessons").tap()
    table.button("The second pass").tap()
    table.expect_said("Whom does it attack this turn?")
    table.answer_with("scout")
    expect(table.region("Lesson")).to_contain_text("Not quite. The answer: Knight.")
    expect(table.region("Lesson")).to_contain_text(
        "Scout is 2 hexes from Hound, and the range of Hound is 1."
    )
    table.expect_said("Hound attacks Knight")

    table.press("Try again")
    table.answer_with("knight")
    expect(table.region("Lesson")).to_contain_text("Right: Knight.")
    table.button("Next lesson").tap()
    table.expect_said("Who else wakes this turn?")


def test_a_teacher_makes_a_lesson_of_a_move_and_it_is_taken_and_kept(start, tmp_path):
    table = start("The ford", device=SMALL_PHONE)
    table.press("Enemy turn")
    table.press_primary()
    table.button("Menu").tap()
    table.button("Make a lesson").tap()
    form = table.page.get_by_role("dialog")
    expect(form.get_by_label("Question")).to_have_value("Whom does Wolf 1 attack?")
    form.get_by_label("What to learn").fill("It takes the nearest hex.")
    form.get_by_label("Ask about").select_option(label="Where it moves")
    expect(form.get_by_label("Question")).to_have_value("Where does Wolf 1 move to?")
    form.get_by_label("Title").fill("Wolves")
    check(table.page)

    with table.page.expect_download() as downloading:
        table.button("Download it").tap()
    downloading.value.save_as(file := tmp_path / downloading.value.suggested_filename)
    assert "G4" in subprocess.check_output([HEXPLAIN, "check", file], text=True)

    with table.page.expect_popup() as opening:
        table.button("Take the lesson").tap()
    lesson = TablePage(opening.value)
    lesson.expect_said("Where does Wolf 1 move to?")
    lesson.expect_at("wolf-1", "I3")
    lesson.click_hex("G4")
    expect(lesson.region("Lesson")).to_contain_text("Right: G4.")
    expect(lesson.region("Lesson")).to_contain_text("It takes the nearest hex.")
