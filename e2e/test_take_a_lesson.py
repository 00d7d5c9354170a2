from playwright.sync_api import expect

from e2e.table import PHONE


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
