"""A position to make edits to."""

from tests.support import play
from webapp.editor import board_edits, entries
from webapp.editor.draft import Draft
from webapp.editor.rosters import import_roster
from webapp.editor.view import editor_view
from webapp.engine.definition.documents import write_position
from webapp.formats.rosters import RosterChoices
from webapp.formats.scenario import Scenario
from webapp.formats.sheets import read_sheets
from webapp.rulesets import ruleset_for


class Editor:
    def __init__(self, scenario):
        self.ruleset, self.position, self.text = scenario.ruleset, scenario.position, ""

    @property
    def scenario(self):
        return Scenario(self.ruleset, self.position)

    def path(self, path):
        """Tests name an entry by its index, and the editor by its id."""
        if not path or not isinstance(path[-1], int):
            return path
        keys = next(it["keys"] for it in self.view()["sections"] if it["path"] == path[:-1])
        return (*path[:-1], keys[path[-1]] if path[-1] < len(keys) else "gone")

    def edit(self, make, *arguments):
        if make in (entries.change_entry, entries.delete_entry):
            arguments = (self.path(arguments[0]), *arguments[1:])
        step = make(Draft(self.ruleset, self.position), *arguments)
        self.ruleset, self.position, self.text = ruleset_for(step.position), step.position, step.text
        return write_position(self.position)

    def import_roster(self, path, text, **choices):
        (sheet,) = read_sheets(text.encode(), "ours.csv")
        return self.edit(import_roster, path, sheet, "ours.csv", RosterChoices(**choices))

    def change(self, *path, **changes):
        return self.edit(entries.change_entry, path, changes)

    def run(self, *calls):
        self.position = (played := play(self.scenario, *calls)).position
        return played

    def view(self, path=None):
        return editor_view(self.ruleset, self.position, self.path(path))


def blank(ruleset="squads", columns=8, rows=3):
    return Editor(board_edits.blank_scenario(ruleset, "odd-q", columns, rows))
